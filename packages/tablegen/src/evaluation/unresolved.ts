import { Notation } from '../model/operator';
import { Kind, Need, partsOf, type Term, UNSET } from '../model/terms';
import { describe, excerpt } from '../print/terms';
import { CAST } from './operators/records';

/** Why a term stayed unresolved, told of its first part that waits for no smaller part. */
export function explainUnresolved(term: Term): string {
  for (let part = firstUnresolvedPart(term); part !== undefined; part = firstUnresolvedPart(term)) term = part;
  if (term.kind === Kind.Variable) {
    return `'${term.detail.text}' ${(term.needs & Need.Field) === 0 ? 'has no value' : 'is unset or depends on itself'}`;
  }
  if (term.kind === Kind.FieldOf)
    return `'${excerpt(term)}' ${term.first === UNSET ? "reads a field of '?'" : 'is not fully known'}`;
  if (term.kind !== Kind.Operation) return excerpt(term);
  if (term.detail === CAST) return `${describe(term.first)} does not fit '${term.type.name}'`;
  return `${term.detail.notation === Notation.Index ? 'an index is out of range in' : 'there is no result for'} ${excerpt(term)}`;
}

function firstUnresolvedPart(term: Term): Term | undefined {
  return partsOf(term).find((part) => part.needs !== 0);
}
