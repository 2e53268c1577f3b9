// Partial evaluation. A term is compiled once; each frame then runs only the parts that wait for what it supplies,
// each shared part once, and leaves the rest as it is. Operands go left to right, since class calls are numbered
// in the order in which their arguments become known.
// The hot functions of this package hold no closures: V8 allocates what one captures at every call, used or not.
import { bitAt, integerOf, spreadBits } from '../model/conversions';
import type { Name } from '../model/names';
import { type Operator, Strategy } from '../model/operator';
import type { Draft } from '../model/record';
import {
  type BitOfTerm,
  type BitsTerm,
  type CallTerm,
  type CompositeTerm,
  type DagTerm,
  type FieldOfTerm,
  Kind,
  type ListTerm,
  makeBits,
  makeDag,
  makeFieldOf,
  makeInt,
  makeList,
  makeOperation,
  makeString,
  Need,
  type OperationTerm,
  type Term,
  UNSET,
  type VariableTerm,
} from '../model/terms';
import type { Type } from '../model/types';
import { raise } from '../problem';
import { callClass } from './calls';
import type { Frame } from './frame';

export function evaluate(term: Term, frame: Frame): Term {
  return (term.needs & frame.supplies) === 0 ? term : evaluateComposite(term as CompositeTerm, frame);
}

/** Only a term that has been reached twice in one frame keeps its results, since they have to survive collections. */
function evaluateComposite(term: CompositeTerm, frame: Frame): Term {
  if (term.kind === Kind.Variable) return lookUp(term, frame);
  while ((term.needs & frame.varying) === 0) frame = frame.invariant;
  const isRepeated = term.stamp === frame.stamp;
  if (isRepeated && term.value !== undefined) return term.value;
  let result: Term;
  if (term.kind === Kind.Operation) result = evaluateOperation(term, frame);
  else if (term.kind === Kind.FieldOf) result = evaluateFieldOf(term, frame);
  else if (term.kind === Kind.Bits) result = evaluateBits(term, frame);
  else if (term.kind === Kind.BitOf) result = evaluateBitOf(term, frame);
  else if (term.kind === Kind.Call) result = evaluateCall(term, frame);
  else result = evaluateElements(term, frame);
  term.stamp = frame.stamp;
  if (isRepeated || term.value !== undefined) term.value = result;
  return result;
}

function evaluateFieldOf(term: FieldOfTerm, frame: Frame): Term {
  const record = evaluate(term.first, frame);
  return record === term.first ? term : selectField(record, term.detail, term.type);
}

function evaluateBitOf(term: BitOfTerm, frame: Frame): Term {
  const source = evaluate(term.first, frame);
  return source === term.first ? term : bitAt(source, term.detail);
}

function evaluateCall(term: CallTerm, frame: Frame): Term {
  const args = evaluateAll(term.elements, frame.postponingLookUps());
  const isWaiting = args === term.elements && (term.needs & Need.AnyVariable) !== 0;
  return isWaiting ? term : callClass(term.detail, args, frame);
}

function evaluateElements(term: ListTerm | DagTerm, frame: Frame): Term {
  const elements = evaluateAll(term.elements, frame);
  if (elements === term.elements) return term;
  return term.kind === Kind.Dag ? makeDag(elements, term.detail) : makeList(elements, term.type);
}

/** Gives the same array when nothing changes. */
function evaluateAll(terms: readonly Term[], frame: Frame): readonly Term[] {
  let results: Term[] | undefined;
  for (let index = 0; index < terms.length; index++) {
    const result = evaluate(terms[index], frame);
    if (result !== terms[index]) (results ??= terms.slice())[index] = result;
  }
  return results ?? terms;
}

function lookUp(variable: VariableTerm, frame: Frame): Term {
  const name = variable.detail;
  if (frame.outer !== undefined) {
    return frame.hides(name) ? variable : lookUp(variable, frame.outer);
  }
  if (name.owner !== undefined)
    return (name.owner === frame.template ? readArgument(name.index, frame) : undefined) ?? variable;
  for (let binding = frame.bindings; binding !== undefined; binding = binding.outer) {
    if (binding.name !== name) continue;
    const { value } = binding;
    if (value === undefined) return variable;
    binding.value = undefined;
    const result = evaluate(value, frame);
    binding.value = value;
    return result;
  }
  if (!frame.isFinal) return variable;
  if ((variable.needs & Need.AnonymousName) !== 0) return makeString(name.text);
  return (frame.record === undefined ? undefined : readField(frame.record, name, frame)) ?? variable;
}

/** A default may use other arguments, and is evaluated only if it is read. */
function readArgument(index: number, frame: Frame): Term | undefined {
  const value = frame.args[index];
  if (value === undefined || (value.needs & frame.supplies) === 0) return value;
  frame.args[index] = undefined;
  const result = evaluateComposite(value as CompositeTerm, frame);
  frame.args[index] = value;
  return result;
}

/** Gives undefined for a field that is unset or is being evaluated, so that the reference to it stays. */
function readField(record: Draft, name: Name, frame: Frame): Term | undefined {
  const value = record.get(name);
  if (value === undefined || value === UNSET) return undefined;
  if (name.readBy === frame.id) {
    frame.metCycle ||= name.readValue === undefined;
    return name.readValue;
  }
  if ((value.needs & frame.supplies) === 0) return value;
  name.readBy = frame.id;
  name.readValue = undefined;
  const result = evaluateComposite(value as CompositeTerm, frame);
  name.readBy = frame.id;
  name.readValue = result;
  if (frame.metCycle) frame.forget();
  return result;
}

function evaluateOperation(term: OperationTerm, frame: Frame): Term {
  const operator = term.detail;
  const first = evaluate(term.first, frame);
  let thirdFrame = frame;
  if (operator.strategy === Strategy.Branch) {
    const condition = integerOf(first);
    if (condition !== undefined) return evaluate(condition === 0 ? term.third : term.second, frame);
  } else if (operator.strategy === Strategy.ShortCircuit) {
    if (integerOf(first) === operator.absorbs) return makeInt(operator.absorbs!);
  } else if (operator.strategy === Strategy.Binder) {
    thirdFrame = frame.hiding(operator.variables);
  }
  const second = evaluate(term.second, frame);
  const third = evaluate(term.third, thirdFrame);
  const isUnchanged = first === term.first && second === term.second && third === term.third;
  if (isUnchanged && (operator.needs & frame.supplies) === 0) return term;
  return (
    operator.fold(first, second, third, term.type, frame) ??
    (isUnchanged ? term : makeOperation(operator, term.type, first, second, third))
  );
}

/** The operator's result if its operands allow, and otherwise the operation. */
export function apply(
  frame: Frame,
  operator: Operator,
  type: Type,
  first: Term,
  second: Term = UNSET,
  third: Term = UNSET,
): Term {
  const result = operator.fold(first, second, third, type, frame);
  if (result !== undefined) return result;
  // llvm-tblgen short-circuits only when it evaluates, so a class prints `!and(0, x)` as it was written.
  const isDecided = operator.strategy === Strategy.ShortCircuit && integerOf(first) === operator.absorbs;
  return makeOperation(operator, type, first, second, third, isDecided ? Need.AnyEvaluation : undefined);
}

/** A field that is still unresolved in its own record is not copied, since its variables would mean nothing here. */
export function selectField(record: Term, name: Name, type: Type): Term {
  if (record.kind !== Kind.Record) return makeFieldOf(record, name, record.type.fieldType(name) ?? type);
  if (record.index < 0) raise(`'${record.text}' cannot read its own field '${name.text}' through its name`);
  const value = record.get(name) ?? raise(`'${record.text}' has no field '${name.text}'`);
  return value.needs === 0 ? value : makeFieldOf(record, name, type);
}

/** When a record is finished, a bit that refers to an unset bit stays a reference: that is how encodings name operands. */
function evaluateBits(term: BitsTerm, frame: Frame): Term {
  const { elements, detail: whole } = term;
  const keepsReferences = frame.isFinal && frame.outer === undefined;
  if (whole !== undefined) {
    const result = evaluate(whole, frame);
    if (result === whole) return term;
    if (result.kind !== Kind.Bits) {
      if (result !== UNSET || !keepsReferences) return spreadBits(result, term.type);
    } else if (result.type === term.type && !(keepsReferences && result.elements.includes(UNSET))) return result;
  }
  let bits: Term[] | undefined;
  let source: Term = UNSET;
  let sourceResult: Term = UNSET;
  for (let index = 0; index < elements.length; index++) {
    const bit = elements[index];
    if ((bit.needs & frame.supplies) === 0) continue;
    let result: Term;
    if (bit.kind === Kind.BitOf) {
      if (bit.first !== source) sourceResult = evaluate((source = bit.first), frame);
      if (sourceResult === source) continue;
      result = bitAt(sourceResult, bit.detail);
    } else {
      result = bitAt(evaluateComposite(bit as CompositeTerm, frame), 0);
    }
    if (result !== bit && (result !== UNSET || !keepsReferences)) (bits ??= elements.slice())[index] = result;
  }
  return bits === undefined ? term : makeBits(bits, undefined, term.type);
}
