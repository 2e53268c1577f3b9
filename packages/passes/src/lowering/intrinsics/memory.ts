// memcpy, memmove and memset: straight code for a short known length, and otherwise loops.
import { type Instruction, IrOpcode, pointerType, ValueKind } from '@wavesmith/ir';
import { AccessFlag, type MemoryAccess } from '@wavesmith/machine';
import type { Node } from '../../dataflow/node';
import { Op } from '../../dataflow/operations';
import type { IntrinsicLowering, Lowering } from '../context';
import { resize } from '../integers';
import { repeat, when } from '../loops';
import { loadWords, pieceOf, storeWords } from '../memory';
import { originOf, underlyingObject } from '../origins';

/** In bytes. */
const LONGEST_UNROLLED = 128;
const STEP = 16;

/** Writes some bytes at an offset. It reads them all first, so source and destination may overlap. */
type Transfer = (offset: Node, size: number) => void;
type Pointer = (offset: Node, size: number) => [Node, MemoryAccess];

/** One of a call's pointers, at offsets that are multiples of the step or of the size. */
function pointerOf(lowering: Lowering, call: Instruction, index: number, flags: number): Pointer {
  const { builder } = lowering;
  const pointer = call.operands[index];
  const base = lowering.scalarOf(pointer);
  const alignment = Number(call.call!.argumentAttributes[index].named.get('align') ?? 1);
  const volatility = lowering.scalarOf(call.operands[3]).value === 0 ? 0 : AccessFlag.Volatile;
  const whole: MemoryAccess = {
    flags: flags | volatility,
    size: 0,
    alignment,
    addressSpace: pointer.type.addressSpace,
    origin: originOf(pointer),
  };
  return (offset, size) => [
    builder.binary(Op.add, base, resize(builder, [offset], offset.width, base.width, false)[0]),
    pieceOf(whole, offset.isConstant ? offset.value : size, size),
  ];
}

function copying(lowering: Lowering, call: Instruction): Transfer {
  const [to, from] = [pointerOf(lowering, call, 0, AccessFlag.Store), pointerOf(lowering, call, 1, AccessFlag.Load)];
  return (offset, size) => {
    const words = loadWords(lowering, ...from(offset, size));
    const [address, access] = to(offset, size);
    storeWords(lowering, address, words, access);
  };
}

function filling(lowering: Lowering, call: Instruction): Transfer {
  const { builder } = lowering;
  const to = pointerOf(lowering, call, 0, AccessFlag.Store);
  const word = builder.binary(Op.mul, builder.binary(Op.and, lowering.scalarOf(call.operands[1]), 0xff), 0x01010101);
  return (offset, size) => {
    const [address, access] = to(offset, size);
    storeWords(lowering, address, new Array<Node>(Math.ceil(size / 4)).fill(word), access);
  };
}

function lengthOf(lowering: Lowering, { operands: [, , length] }: Instruction): Node {
  const [wide] = resize(lowering.builder, lowering.partsOf(length), length.type.bits, 64, false);
  const high = lowering.builder.word(wide, 1);
  return high.isConstant && high.value === 0 ? lowering.builder.word(wide, 0) : wide;
}

const isShort = (length: Node): boolean => length.isConstant && length.bits <= LONGEST_UNROLLED;

function transferInLoop({ builder }: Lowering, transfer: Transfer, start: Node, end: Node, step: number): void {
  when(builder, builder.compare(Op.setne, start, end), () =>
    repeat(builder, [start], ([offset]) => {
      const next = builder.binary(Op.add, offset, step);
      transfer(step > 0 ? offset : next, Math.abs(step));
      return { next: [next], isDone: builder.compare(Op.seteq, next, end) };
    }),
  );
}

function transferUpwards(lowering: Lowering, transfer: Transfer, length: Node): void {
  const { builder, graph } = lowering;
  const bulk = isShort(length) ? graph.word(0) : builder.binary(Op.and, length, -STEP);
  if (!isShort(length)) transferInLoop(lowering, transfer, graph.constant(length.width, 0n), bulk, STEP);
  if (length.isConstant) transfer(bulk, Number(length.bits - bulk.bits));
  else transferInLoop(lowering, transfer, bulk, length, 1);
}

/** The scheduler knows that a stack object is apart from other memory, so it can choose how far to read ahead. */
const copy: IntrinsicLowering = (lowering, call) => {
  const transfer = copying(lowering, call);
  const inSteps: Transfer = (offset, size) => {
    for (let done = 0; done < size; done += STEP)
      transfer(lowering.builder.binary(Op.add, offset, done), Math.min(STEP, size - done));
  };
  const object = underlyingObject(call.operands[0]);
  const isToStack = object.kind === ValueKind.Instruction && object.opcode === IrOpcode.Alloca;
  transferUpwards(lowering, isToStack ? inSteps : transfer, lengthOf(lowering, call));
};
const fill: IntrinsicLowering = (lowering, call) =>
  transferUpwards(lowering, filling(lowering, call), lengthOf(lowering, call));

const move: IntrinsicLowering = (lowering, call) => {
  const { builder, graph, hooks } = lowering;
  const [to, from] = call.operands;
  const length = lengthOf(lowering, call);
  const transfer = copying(lowering, call);
  if (isShort(length)) return transferUpwards(lowering, transfer, length);
  // Addresses in different spaces compare in the generic one, which is 0.
  const [destination, source] = [to, from].map(({ type }, index) => {
    const address = lowering.partsOf(call.operands[index]);
    return (to.type === from.type ? address : hooks.castAddress(lowering, address, type, pointerType(0)))[0];
  });
  const goesDown = builder.compare(Op.setult, source, destination);
  when(builder, goesDown, () => transferInLoop(lowering, transfer, length, graph.constant(length.width, 0n), -1));
  when(builder, builder.not(goesDown), () => transferUpwards(lowering, transfer, length));
};

export const MEMORY_INTRINSICS: Readonly<Record<string, IntrinsicLowering>> = {
  'llvm.memcpy': copy,
  'llvm.memcpy.inline': copy,
  'llvm.memmove': move,
  'llvm.memset': fill,
  'llvm.memset.inline': fill,
};
