import { fromByteString } from '../byte-strings';
import type { DefTerm } from '../model/def';
import { type DagTerm, Kind, type Term } from '../model/terms';
import { termText } from '../print/terms';
import { type Bit, type Dag, type Def, isList, type Value } from './types';

interface Views {
  viewOf(record: DefTerm): Def;
  readonly dags: Map<DagTerm, Dag>;
}

export function toValue(term: Term, views: Views): Value {
  switch (term.kind) {
    case Kind.Unset:
    case Kind.Bit:
    case Kind.Int:
      return term.value;
    case Kind.String:
    case Kind.Code:
      return fromByteString(term.value);
    case Kind.Record:
      return views.viewOf(term);
    case Kind.Bits:
      return { kind: 'bits', bits: term.elements.map(toBit) };
    case Kind.List:
      return term.elements.map((element) => toValue(element, views));
    case Kind.Dag:
      return toDag(term, views);
    default:
      return { kind: 'unresolved', text: fromByteString(termText(term)) };
  }
}

export function toBit(bit: Term): Bit {
  if (bit.kind === Kind.Bit || bit.kind === Kind.Unset) return bit.value as Bit;
  const source = bit.kind === Kind.BitOf ? bit.first : bit;
  const field = source.kind === Kind.Variable ? source.detail.text : fromByteString(termText(source));
  return { field, index: bit.kind === Kind.BitOf ? bit.detail : 0 };
}

/** Records that share a dag give one object for it, so a reader can remember what it made of that. */
export function toDag(term: DagTerm, views: Views): Dag {
  let dag = views.dags.get(term);
  if (dag === undefined) views.dags.set(term, (dag = convertDag(term, views)));
  return dag;
}

function convertDag({ elements, detail: names }: DagTerm, views: Views): Dag {
  const nameAt = (index: number): string | undefined => names && (toValue(names[index], views) as string | undefined);
  const args = elements.slice(1).map((element, index) => ({ value: toValue(element, views), name: nameAt(index + 1) }));
  return { kind: 'dag', operator: toValue(elements[0], views), name: nameAt(0), args };
}

/** A value as TableGen spells it, for messages. */
export function formatValue(value: Value): string {
  if (typeof value !== 'object') return typeof value === 'string' ? `"${value}"` : `${value ?? '?'}`;
  if (isList(value)) return `[${value.map(formatValue).join(', ')}]`;
  switch (value.kind) {
    case 'def':
      return value.name;
    case 'bits':
      return `{ ${value.bits.map(formatBit).reverse().join(', ')} }`;
    case 'dag': {
      const args = value.args.map((argument) => formatNamed(argument.value, argument.name)).join(', ');
      return `(${formatNamed(value.operator, value.name)}${args && ` ${args}`})`;
    }
    case 'unresolved':
      return value.text;
  }
}

function formatBit(bit: Bit): string {
  return typeof bit === 'object' ? `${bit.field}{${bit.index}}` : formatValue(bit);
}

function formatNamed(value: Value, name: string | undefined): string {
  return name === undefined ? formatValue(value) : `${formatValue(value)}:$${name}`;
}
