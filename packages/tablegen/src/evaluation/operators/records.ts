// Casts, and questions about types and records.
import { didYouMean } from '@wavesmith/support';
import { convert, integerOf } from '../../model/conversions';
import { defineOperator, Notation } from '../../model/operator';
import type { DefTerm } from '../../model/def';
import { isString, Kind, makeInt, makeList, makeString, Need, type Term, UNSET } from '../../model/terms';
import { STRING, TypeKind } from '../../model/types';
import { raise } from '../../problem';
import type { Frame } from '../frame';
import { compareNumerically } from '../../name-order';
import { compileRegex } from '../regex';

/** A def can find itself only at its end, when it has its whole type. */
function findDef(name: string, { world, record }: Frame): DefTerm | undefined {
  return world.defs.find(name) ?? (record?.text === name ? world.defs.selfOf(record) : undefined);
}

export const CAST = defineOperator(
  '!cast',
  1,
  (term, _second, _third, type) => {
    if (type !== STRING) return convert(term, type);
    if (term.kind === Kind.Record) return term.name;
    const value = integerOf(term);
    return value === undefined ? convert(term, type) : makeString(String(value));
  },
  { notation: Notation.TypedCall },
);

/** A cast to a record type, which also finds a def by its name. */
export const CAST_TO_RECORD = defineOperator(
  '!cast',
  1,
  (term, _second, _third, type, frame) => {
    if (!isString(term)) return convert(term, type);
    const def = findDef(term.value, frame);
    if (def === undefined) {
      return frame.isFinal
        ? raise(`undefined reference to record '${term.value}'${didYouMean(term.value, frame.world.defs.names)}`)
        : undefined;
    }
    return def.type.isA(type) ? def : raise(`record '${def.text}' has type '${def.type.name}', not '${type.name}'`);
  },
  { notation: Notation.TypedCall, needs: Need.Finish },
);

function truth(holds: boolean): Term {
  return makeInt(holds ? 1 : 0);
}

export const IS_A = defineOperator(
  '!isa',
  1,
  (term, carrier) => {
    const wanted = carrier.type.element!;
    if (term === UNSET) return undefined;
    if (term.type.convertsTo(wanted)) return truth(true);
    return wanted.kind !== TypeKind.Record || term.needs === 0 ? truth(false) : undefined;
  },
  { notation: Notation.Query },
);

export const EXISTS = defineOperator(
  '!exists',
  1,
  (name, carrier, _third, _type, frame) => {
    if (!isString(name)) return undefined;
    const def = findDef(name.value, frame);
    return def === undefined && !frame.isFinal ? undefined : truth(def?.type.isA(carrier.type.element!) ?? false);
  },
  { notation: Notation.Query, needs: Need.Finish },
);

export function instancesOf(pattern: Term, carrier: Term, { world }: Frame): Term | undefined {
  if (!isString(pattern)) return undefined;
  const defs = world.defs.ofType(carrier.type.element!, compileRegex(pattern.value));
  return makeList(
    defs.sort((left, right) => compareNumerically(left.text, right.text)),
    carrier.type,
  );
}

/** Inside a record it waits for the record's end. */
export const INSTANCES = defineOperator(
  '!instances',
  1,
  (pattern, carrier, _third, _type, frame) => (frame.isFinal ? instancesOf(pattern, carrier, frame) : undefined),
  { notation: Notation.Query, needs: Need.Finish },
);

export const INITIALIZED = defineOperator('!initialized', 1, (term) =>
  term.needs === 0 ? truth(term !== UNSET) : undefined,
);
