import { type Instruction, IrFlag, IrOpcode, TypeKind, ValueKind } from '@wavesmith/ir';
import { Op } from '../dataflow/operations';
import { isMultiple } from '../patterns/constant-division';
import { lowerElementAddress } from './addresses';
import { lowerAtomicUpdate, lowerCompareAndSwap } from './atomics';
import type { Lowering, Parts } from './context';
import { changeSign, compute, convertFloat, floatCompare, floatToInteger, integerToFloat, toOperand } from './floats';
import { integerBinary, integerCompare, resize, selectParts } from './integers';
import { lowerIntrinsic } from './intrinsics/intrinsics';
import { lowerLoad, lowerStore } from './memory';
import { changeSigns, lowerPacked, lowerWordwise } from './packed';
import { elementBits, fromWords, toWords } from './parts';
import { remainder } from './remainder';
import {
  elementwise,
  lowerExtractElement,
  lowerExtractValue,
  lowerInsertElement,
  lowerInsertValue,
  lowerShuffle,
} from './vectors';

type Lower = (lowering: Lowering, instruction: Instruction) => Parts | void;

/** Lowers an instruction that treats each element alike. */
function eachElement(apply: (lowering: Lowering, instruction: Instruction, ...elements: Parts[]) => Parts): Lower {
  return (lowering, instruction) =>
    elementwise(lowering, instruction.operands, (...elements) => apply(lowering, instruction, ...elements));
}

function packedOr(op: Op, otherwise: Lower): Lower {
  return (lowering, instruction) =>
    lowerPacked(lowering, op, instruction.type, instruction.operands) ?? otherwise(lowering, instruction);
}

const integer = (op: Op): Lower =>
  packedOr(
    op,
    eachElement(({ builder }, { type }, left, right) => integerBinary(builder, op, left, right, type.scalar.bits)),
  );

const bitwise =
  (op: Op, otherwise = integer(op)): Lower =>
  (lowering, instruction) =>
    lowerWordwise(lowering, instruction.type, instruction.operands, (left, right) =>
      lowering.builder.binary(op, left, right),
    ) ?? otherwise(lowering, instruction);

const negating = eachElement((lowering, { type }, value) => changeSign(lowering, Op.fneg, value, type.scalar));

const float = (op: Op): Lower =>
  packedOr(
    op,
    eachElement((lowering, { type: { scalar } }, left, right) =>
      compute(lowering, op, scalar, [toOperand(lowering, left, scalar), toOperand(lowering, right, scalar)]),
    ),
  );

const resizing = (isSigned: boolean): Lower =>
  eachElement((lowering, { type, operands }, value) =>
    resize(lowering.builder, value, elementBits(lowering, operands[0].type), elementBits(lowering, type), isSigned),
  );

const toInteger = (isSigned: boolean): Lower =>
  eachElement((lowering, { type, operands }, value) =>
    floatToInteger(lowering, value, operands[0].type.scalar, type.scalar.bits, isSigned),
  );

const toFloat = (isSigned: boolean): Lower =>
  eachElement((lowering, { type, operands }, value) =>
    integerToFloat(lowering, value, operands[0].type.scalar.bits, type.scalar, isSigned),
  );

const converting = eachElement((lowering, { type, operands }, value) =>
  convertFloat(lowering, value, operands[0].type.scalar, type.scalar),
);

/** An `or` of inputs with no bit in common is a sum, which addresses can fold. Narrow ones may share unused bits. */
const lowerOr: Lower = (lowering, instruction) => {
  const [, constant] = instruction.operands;
  const isOffset =
    instruction.has(IrFlag.Disjoint) && instruction.type.bits === 32 && constant.kind === ValueKind.Scalar;
  return integer(isOffset && constant.bits < 1n << 16n ? Op.add : Op.or)(lowering, instruction);
};

const comparing = eachElement((lowering, { predicate, operands }, left, right) => [
  integerCompare(lowering.builder, predicate, left, right, elementBits(lowering, operands[0].type)),
]);

/** `x % c == 0` needs no remainder. This has to see the IR, since the graph never holds a division by a constant. */
function lowerMultipleTest(lowering: Lowering, { predicate, operands: [rest, zero] }: Instruction): Parts | undefined {
  if (rest.kind !== ValueKind.Instruction || rest.opcode !== IrOpcode.URem) return undefined;
  const { bits, kind } = rest.type;
  if (kind !== TypeKind.Integer || bits > 32) return undefined;
  const [dividend, divisor] = rest.operands;
  const isTest = (predicate === 'eq' || predicate === 'ne') && zero.kind === ValueKind.Scalar && zero.bits === 0n;
  if (!isTest || divisor.kind !== ValueKind.Scalar || (divisor.bits & (divisor.bits - 1n)) === 0n) return undefined;
  const divides = isMultiple(
    lowering.builder,
    resize(lowering.builder, lowering.partsOf(dividend), bits, 32, false)[0],
    Number(divisor.bits),
  );
  return [predicate === 'eq' ? divides : lowering.builder.not(divides)];
}

const lowerSelect: Lower = (lowering, { type, operands }) => {
  const choose = ([condition]: Parts, whenTrue: Parts, whenFalse: Parts): Parts =>
    selectParts(lowering.builder, condition, whenTrue, whenFalse);
  if (operands[0].type.kind === TypeKind.Vector) return elementwise(lowering, operands, choose);
  const condition = lowering.partsOf(operands[0]);
  return (
    lowerWordwise(
      lowering,
      type,
      operands.slice(1),
      (whenTrue, whenFalse) => choose(condition, [whenTrue], [whenFalse])[0],
    ) ?? choose(condition, lowering.partsOf(operands[1]), lowering.partsOf(operands[2]))
  );
};

const lowerBitCast: Lower = (lowering, { type, operands: [value] }) => {
  const parts = lowering.partsOf(value);
  return type.length === value.type.length ? parts : fromWords(lowering, toWords(lowering, parts, value.type), type);
};

/** Gives `undef` one value, which all uses then agree on. */
const lowerFreeze: Lower = (lowering, { operands: [value] }) =>
  lowering.partsOf(value).map((part) => (part.op === Op.undef ? lowering.graph.constant(part.width, 0n) : part));

const lowerAlloca: Lower = (lowering, { elementType, operands: [count], alignment, block }) => {
  const { builder, layout, hooks } = lowering;
  const [elements] = resize(builder, lowering.partsOf(count), count.type.bits, 32, false);
  const size = builder.binary(Op.mul, elements, layout.allocationSize(elementType!));
  if (!size.isConstant || block !== 0) return [hooks.allocate(lowering, size, alignment)];
  const variable = { size: size.value >>> 0, address: hooks.allocate(lowering, size.value >>> 0, alignment) };
  lowering.variables.push(variable);
  return [variable.address];
};

const lowerCall: Lower = (lowering, instruction) => {
  const { callee } = instruction.call!;
  if (callee.kind === ValueKind.InlineAssembly) return lowering.hooks.inlineAssembly(lowering, instruction);
  const isIntrinsic = callee.kind === ValueKind.Function && callee.name.startsWith('llvm.');
  return isIntrinsic ? lowerIntrinsic(lowering, instruction, callee.name) : lowering.hooks.call(lowering, instruction);
};

const lowerFence: Lower = (lowering, instruction) => {
  lowering.hooks.order(lowering, 'before', instruction);
  lowering.hooks.order(lowering, 'after', instruction);
};

type Flow = IrOpcode.Ret | IrOpcode.Br | IrOpcode.Switch | IrOpcode.Unreachable | IrOpcode.Phi;

const LOWERINGS: Readonly<Record<Exclude<IrOpcode, Flow>, Lower>> = {
  [IrOpcode.Add]: integer(Op.add),
  [IrOpcode.Sub]: integer(Op.sub),
  [IrOpcode.Mul]: integer(Op.mul),
  [IrOpcode.UDiv]: integer(Op.udiv),
  [IrOpcode.SDiv]: integer(Op.sdiv),
  [IrOpcode.URem]: integer(Op.urem),
  [IrOpcode.SRem]: integer(Op.srem),
  [IrOpcode.Shl]: integer(Op.shl),
  [IrOpcode.LShr]: integer(Op.srl),
  [IrOpcode.AShr]: integer(Op.sra),
  [IrOpcode.And]: bitwise(Op.and),
  [IrOpcode.Or]: bitwise(Op.or, lowerOr),
  [IrOpcode.Xor]: bitwise(Op.xor),

  [IrOpcode.FNeg]: (lowering, instruction) =>
    changeSigns(lowering, Op.fneg, instruction.operands[0]) ?? negating(lowering, instruction),
  [IrOpcode.FAdd]: float(Op.fadd),
  [IrOpcode.FSub]: float(Op.fsub),
  [IrOpcode.FMul]: float(Op.fmul),
  [IrOpcode.FDiv]: float(Op.fdiv),
  [IrOpcode.FRem]: eachElement((lowering, { type }, left, right) => remainder(lowering, left, right, type.scalar)),

  [IrOpcode.Trunc]: resizing(false),
  [IrOpcode.ZExt]: resizing(false),
  [IrOpcode.SExt]: resizing(true),
  [IrOpcode.PtrToInt]: resizing(false),
  [IrOpcode.IntToPtr]: resizing(false),
  [IrOpcode.FPTrunc]: converting,
  [IrOpcode.FPExt]: converting,
  [IrOpcode.FPToUI]: toInteger(false),
  [IrOpcode.FPToSI]: toInteger(true),
  [IrOpcode.UIToFP]: toFloat(false),
  [IrOpcode.SIToFP]: toFloat(true),
  [IrOpcode.BitCast]: lowerBitCast,
  [IrOpcode.AddrSpaceCast]: eachElement((lowering, { type, operands }, address) =>
    lowering.hooks.castAddress(lowering, address, operands[0].type.scalar, type.scalar),
  ),

  [IrOpcode.ICmp]: (lowering, instruction) =>
    lowerMultipleTest(lowering, instruction) ?? comparing(lowering, instruction),
  [IrOpcode.FCmp]: eachElement((lowering, { predicate, operands }, left, right) => [
    floatCompare(lowering, predicate, left, right, operands[0].type.scalar),
  ]),
  [IrOpcode.Select]: lowerSelect,
  [IrOpcode.Freeze]: lowerFreeze,
  [IrOpcode.Call]: lowerCall,
  [IrOpcode.VaArg]: (lowering, instruction) =>
    lowering.hooks.nextVariableArgument?.(lowering, instruction) ?? lowering.unsupported('va_arg'),

  [IrOpcode.ExtractElement]: lowerExtractElement,
  [IrOpcode.InsertElement]: lowerInsertElement,
  [IrOpcode.ShuffleVector]: lowerShuffle,
  [IrOpcode.ExtractValue]: lowerExtractValue,
  [IrOpcode.InsertValue]: lowerInsertValue,

  [IrOpcode.Alloca]: lowerAlloca,
  [IrOpcode.Load]: lowerLoad,
  [IrOpcode.Store]: lowerStore,
  [IrOpcode.GetElementPtr]: lowerElementAddress,
  [IrOpcode.Fence]: lowerFence,
  [IrOpcode.CmpXchg]: lowerCompareAndSwap,
  [IrOpcode.AtomicRmw]: lowerAtomicUpdate,
};

/** Lowers a constant expression, or any instruction but a phi or a terminator. */
export function lowerInstruction(lowering: Lowering, instruction: Instruction): Parts {
  return LOWERINGS[instruction.opcode as keyof typeof LOWERINGS](lowering, instruction) ?? [];
}
