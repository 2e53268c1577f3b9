import { fail, flatMap, type SourceFile } from '@wavesmith/support';
import type { DataLayout } from '../model/data-layout';
import { type Instruction, IrOpcode } from '../model/instruction';
import { I1, I32, shapedLike, type Type, TypeKind } from '../model/types';
import { type Value, ValueKind } from '../model/values';

/** Checks what the grammar alone does not: that an instruction's or expression's operands suit its opcode. */
export function checkOperandTypes(instruction: Instruction, source: SourceFile, layout: DataLayout): void {
  const requirement = brokenRequirement(instruction, layout);
  if (requirement === undefined) return;
  const types = instruction.operands.map(({ type }) => `'${type}'`).join(', ');
  const name = IrOpcode[instruction.opcode].toLowerCase();
  const found = types === '' ? '' : ` (its operands are ${types})`;
  fail(`'${name}' ${requirement}${found}`, source.at(instruction.sourceOffset));
}

type Problem = string | undefined;

function unless(holds: boolean, requirement: string): Problem {
  return holds ? undefined : requirement;
}

const isInteger = (type: Type): boolean => type.kind === TypeKind.Integer;
const isFloat = (type: Type): boolean => type.kind === TypeKind.Float;
const isPointer = (type: Type): boolean => type.kind === TypeKind.Pointer;
const isVector = (type: Type): boolean => type.kind === TypeKind.Vector;

function brokenRequirement(instruction: Instruction, layout: DataLayout): Problem {
  const { opcode, operands, type } = instruction;
  if (opcode === IrOpcode.Call) return checkCall(instruction);
  if (opcode === IrOpcode.Fence) return checkOrdering(instruction);
  if (operands.length === 0) return undefined;
  const first = operands[0].type;
  if (opcode >= IrOpcode.Add && opcode <= IrOpcode.Xor) return unless(isInteger(type.scalar), 'takes integers');
  if (opcode >= IrOpcode.Trunc && opcode <= IrOpcode.AddrSpaceCast) {
    return canCast(opcode, first, type) ? undefined : `cannot give '${type}'`;
  }
  switch (opcode) {
    case IrOpcode.FNeg:
    case IrOpcode.FAdd:
    case IrOpcode.FSub:
    case IrOpcode.FMul:
    case IrOpcode.FDiv:
    case IrOpcode.FRem:
    case IrOpcode.FCmp:
      return unless(isFloat(first.scalar), 'takes floating-point values');
    case IrOpcode.ICmp:
      return unless(isInteger(first.scalar) || isPointer(first.scalar), 'takes integers or pointers');
    case IrOpcode.Select:
      return unless(
        (first === I1 || first === shapedLike(type, I1)) && operands[2].type === type,
        'takes an i1 condition and two values of one type',
      );
    case IrOpcode.Switch:
      return checkSwitch(instruction);
    case IrOpcode.ExtractElement:
      return unless(isVector(first) && isInteger(operands[1].type), 'takes a vector and an integer');
    case IrOpcode.InsertElement:
      return unless(
        isVector(first) && operands[1].type === first.element && isInteger(operands[2].type),
        'takes a vector, one of its elements and an integer',
      );
    case IrOpcode.ShuffleVector:
      return unless(
        operands[1].type === first && instruction.indices.every((index) => index < 2 * first.length),
        'takes two vectors of one type, and a mask that stays within them',
      );
    case IrOpcode.Alloca:
      return unless(isInteger(first), 'takes an integer count');
    case IrOpcode.GetElementPtr:
      return checkAddress(instruction);
    case IrOpcode.VaArg:
      return unless(isPointer(first), 'takes a pointer');
    case IrOpcode.Load:
      return checkAccess(instruction, first, type, layout);
    case IrOpcode.Store:
      return checkAccess(instruction, operands[1].type, first, layout);
    case IrOpcode.CmpXchg:
    case IrOpcode.AtomicRmw:
      return checkAccess(instruction, first, operands[1].type, layout) ?? checkUpdate(instruction);
    default:
      return undefined;
  }
}

function canCast(opcode: IrOpcode, source: Type, result: Type): boolean {
  const [from, to] = [source.scalar, result.scalar];
  if (opcode === IrOpcode.BitCast) {
    if (isPointer(from)) return from === to && source.length === result.length;
    return from.bits > 0 && from.bits * source.length === to.bits * result.length;
  }
  if (isVector(source) !== isVector(result) || source.length !== result.length) return false;
  switch (opcode) {
    case IrOpcode.Trunc:
      return isInteger(from) && isInteger(to) && from.bits > to.bits;
    case IrOpcode.ZExt:
    case IrOpcode.SExt:
      return isInteger(from) && isInteger(to) && from.bits < to.bits;
    case IrOpcode.FPTrunc:
      return isFloat(from) && isFloat(to) && from.bits > to.bits;
    case IrOpcode.FPExt:
      return isFloat(from) && isFloat(to) && from.bits < to.bits;
    case IrOpcode.FPToUI:
    case IrOpcode.FPToSI:
      return isFloat(from) && isInteger(to);
    case IrOpcode.UIToFP:
    case IrOpcode.SIToFP:
      return isInteger(from) && isFloat(to);
    case IrOpcode.PtrToInt:
      return isPointer(from) && isInteger(to);
    case IrOpcode.IntToPtr:
      return isInteger(from) && isPointer(to);
    default:
      return isPointer(from) && isPointer(to) && from !== to;
  }
}

function checkSwitch({ operands: [value, ...cases] }: Instruction): Problem {
  const distinct = new Set(flatMap(cases, (label) => (label.kind === ValueKind.Scalar ? [label.bits] : [])));
  return unless(isInteger(value.type) && distinct.size === cases.length, 'takes an integer and distinct constants');
}

function checkAddress({ operands, type, elementType }: Instruction): Problem {
  if (!isPointer(type.scalar)) return 'takes a pointer first';
  let indexed = elementType!;
  if (!indexed.isSized && operands.length > 1) return `cannot step over '${indexed}', which has no size`;
  for (let position = 1; position < operands.length; position++) {
    const index = operands[position];
    if (!isInteger(index.type.scalar)) return 'takes integer indices';
    if (isVector(index.type) && index.type.length !== type.length) return 'takes vectors of one length';
    if (position === 1) continue;
    if (indexed.element === indexed && indexed.kind !== TypeKind.Struct) return `cannot index into '${indexed}'`;
    const member = indexed.kind === TypeKind.Struct ? indexed.fields[fieldNumber(index)] : indexed.element;
    if (!member) return `takes the i32 constant of a field of '${indexed}'`;
    indexed = member;
  }
  return undefined;
}

/** The field that an index of a `getelementptr` picks from a struct, or -1. */
export function fieldNumber(index: Value): number {
  if (index.type.scalar !== I32) return -1;
  if (index.kind === ValueKind.Aggregate) return fieldNumber(index.members[0]);
  return index.kind === ValueKind.Scalar ? index.signed : index.kind === ValueKind.Zero ? 0 : -1;
}

function checkAccess(access: Instruction, pointer: Type, value: Type, layout: DataLayout): Problem {
  if (!isPointer(pointer)) return 'takes a pointer as its address';
  if (!value.isSized) return 'takes a value that has a size';
  if (!access.atomicity) return undefined;
  const bits = layout.sizeInBits(value);
  const isWholeBytes = !value.isAggregate && bits >= 8 && (bits & (bits - 1)) === 0;
  return isWholeBytes ? checkOrdering(access) : 'is atomic only on a power of two of bytes';
}

function checkUpdate({ opcode, operands, predicate }: Instruction): Problem {
  const { type } = operands[1];
  if (opcode === IrOpcode.CmpXchg) {
    return unless(operands[2].type === type && !isFloat(type.scalar), 'takes two integers or pointers of one type');
  }
  if (predicate === 'xchg') return undefined;
  return unless(predicate[0] === 'f' ? isFloat(type.scalar) : isInteger(type), `cannot apply '${predicate}' here`);
}

const FORBIDDEN_ORDERINGS: Partial<Record<IrOpcode, readonly string[]>> = {
  [IrOpcode.Load]: ['release', 'acq_rel'],
  [IrOpcode.Store]: ['acquire', 'acq_rel'],
  [IrOpcode.Fence]: ['unordered', 'monotonic'],
  [IrOpcode.CmpXchg]: ['unordered'],
  [IrOpcode.AtomicRmw]: ['unordered'],
};

function checkOrdering({ opcode, atomicity }: Instruction): Problem {
  const { ordering } = atomicity!;
  return unless(!FORBIDDEN_ORDERINGS[opcode]!.includes(ordering), `cannot have the ordering '${ordering}'`);
}

/** Any function but an intrinsic may be called with another signature than its own. */
function checkCall({ call, operands, type }: Instruction): Problem {
  const { callee } = call!;
  if (callee.kind !== ValueKind.Function || !callee.name.startsWith('llvm.')) return undefined;
  const { parameters, resultType, isVariadic } = callee;
  const fits = parameters.every((parameter, index) => operands[index]?.type === parameter.type);
  if (fits && resultType === type && (isVariadic || parameters.length === operands.length)) return undefined;
  return `does not match the declaration of '@${callee.name}'`;
}
