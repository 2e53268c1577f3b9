import { convert, spreadBits } from '../model/conversions';
import { Kind, makeOperation, type Term, UNSET } from '../model/terms';
import { type Type, TypeKind } from '../model/types';
import { CAST } from './operators/records';

/** The term as the other type, by a cast that waits if it has to. Gives undefined when the types rule it out. */
export function castTo(term: Term, type: Type): Term | undefined {
  if (term === UNSET || term.type.isA(type)) return term;
  return convert(term, type) ?? (term.type.convertsTo(type) ? makeOperation(CAST, type, term) : undefined);
}

/** As castTo, in the form that a field holds. */
export function castToField(term: Term, type: Type): Term | undefined {
  const cast = term.type === type ? term : castTo(term, type);
  return type.kind === TypeKind.Bits && cast !== undefined && cast.kind !== Kind.Bits ? spreadBits(cast, type) : cast;
}
