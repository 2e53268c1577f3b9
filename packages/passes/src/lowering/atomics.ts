// `atomicrmw` and `cmpxchg`: one instruction where the target has it, and otherwise a compare-and-swap loop.
import type { Instruction, Type } from '@wavesmith/ir';
import { AccessFlag, type MemoryAccess } from '@wavesmith/machine';
import { flatMap } from '@wavesmith/support';
import type { Node } from '../dataflow/node';
import { Op } from '../dataflow/operations';
import type { Lowering, Parts } from './context';
import { compute, toOperand } from './floats';
import { Integers } from './integers';
import { repeat } from './loops';
import { accessOf, loadWords, ordered, storeWords } from './memory';
import { elementBits, elementsOf, fromWords, toWords } from './parts';

type Update = (integers: Integers, old: Parts, operand: Parts) => Parts;

const applying =
  (op: Op): Update =>
  (integers, old, operand) =>
    integers.apply(op, old, operand);

const INTEGER_UPDATES: Readonly<Record<string, Update>> = {
  xchg: (_, __, operand) => operand,
  add: applying(Op.add),
  sub: applying(Op.sub),
  and: applying(Op.and),
  or: applying(Op.or),
  xor: applying(Op.xor),
  min: applying(Op.smin),
  max: applying(Op.smax),
  umin: applying(Op.umin),
  umax: applying(Op.umax),
  nand: (integers, old, operand) => integers.apply(Op.xor, integers.apply(Op.and, old, operand), -1),
  uinc_wrap: (integers, old, operand) =>
    integers.select(integers.compare('uge', old, operand), 0, integers.apply(Op.add, old, 1)),
  udec_wrap: (integers, old, operand) => {
    const less = integers.apply(Op.sub, old, 1);
    return integers.select(integers.compare('uge', less, operand), operand, less);
  },
  usub_cond: (integers, old, operand) =>
    integers.select(integers.compare('uge', old, operand), integers.apply(Op.sub, old, operand), old),
  usub_sat: (integers, old, operand) => integers.apply(Op.sub, integers.apply(Op.umax, old, operand), operand),
};

/** The declared operation that does each floating-point update. */
const FLOAT_UPDATES: Readonly<Record<string, string>> = {
  fadd: 'fadd',
  fsub: 'fsub',
  fmin: 'llvm.minnum',
  fmax: 'llvm.maxnum',
  fminimum: 'llvm.minimum',
  fmaximum: 'llvm.maximum',
};

export function lowerAtomicUpdate(lowering: Lowering, instruction: Instruction): Parts {
  const { builder, graph, hooks } = lowering;
  const { type, predicate, operands } = instruction;
  const access = accessOf(lowering, instruction, operands[0], type);
  const address = lowering.scalarOf(operands[0]);
  const operand = lowering.partsOf(operands[1]);
  const pack = (parts: Parts): Node => builder.concat(toWords(lowering, parts, type));
  const unpack = (bits: Node): Parts => fromWords(lowering, builder.words(bits), type);

  return ordered(lowering, instruction, access, () => {
    if (!hooks.isLanePrivate(access.addressSpace) && hooks.hasAtomic(instruction, access)) {
      const op = graph.operations.fromIr(`atomicrmw.${predicate}`)!;
      return unpack(builder.build(op, access.size * 8, [address, pack(operand)], access));
    }
    return unpack(
      modify(lowering, address, access, (old) => pack(update(lowering, predicate, type, unpack(old), operand))),
    );
  });
}

export function lowerCompareAndSwap(lowering: Lowering, instruction: Instruction): Parts {
  const { builder, hooks } = lowering;
  const [pointer, expected, desired] = instruction.operands;
  const access = accessOf(lowering, instruction, pointer, expected.type);
  const [address, wanted, next] = [pointer, expected, desired].map((value) => lowering.scalarOf(value));
  const integers = new Integers(builder, access.size * 8);
  const matches = (old: Node): Node => integers.compare('eq', [old], [wanted]);

  const old = ordered(lowering, instruction, access, () =>
    access.size >= 4 && !hooks.isLanePrivate(access.addressSpace)
      ? builder.build(Op.atomic_cmp_swap, wanted.width, [address, wanted, next], access)
      : modify(lowering, address, access, (found) => builder.select(matches(found), next, found)),
  );
  return [old, matches(old)];
}

function update(lowering: Lowering, kind: string, type: Type, old: Parts, operand: Parts): Parts {
  const others = elementsOf(operand, type);
  return flatMap(elementsOf(old, type), (element, index) => {
    if (kind in INTEGER_UPDATES) {
      return INTEGER_UPDATES[kind](new Integers(lowering.builder, elementBits(lowering, type)), element, others[index]);
    }
    const op = lowering.graph.operations.fromIr(FLOAT_UPDATES[kind]) ?? lowering.unsupported(`atomicrmw ${kind}`);
    const inputs = [element, others[index]].map((value) => toOperand(lowering, value, type.scalar));
    return compute(lowering, op, type.scalar, inputs);
  });
}

/** Replaces what is in memory by a function of it, as one step, and gives the old bits. */
function modify(lowering: Lowering, address: Node, access: MemoryAccess, change: (old: Node) => Node): Node {
  const { builder } = lowering;
  const plain = (flags: number): MemoryAccess => ({ ...access, flags, ordering: undefined });
  if (lowering.hooks.isLanePrivate(access.addressSpace)) {
    const old = builder.concat(loadWords(lowering, address, plain(AccessFlag.Load)));
    storeWords(lowering, address, builder.words(change(old)), plain(AccessFlag.Store));
    return old;
  }
  if (access.size < 4) return modifyWithinWord(lowering, address, access, change);
  const guess = builder.concat(loadWords(lowering, address, plain(AccessFlag.Load)));
  return repeat(builder, [guess], ([old]) => {
    const found = builder.build(Op.atomic_cmp_swap, old.width, [address, old, change(old)], access);
    return { next: [found], isDone: builder.compare(Op.seteq, found, old) };
  })[0];
}

function modifyWithinWord(lowering: Lowering, address: Node, access: MemoryAccess, change: (old: Node) => Node): Node {
  const { builder, graph } = lowering;
  const shift = builder.shift(Op.shl, builder.binary(Op.and, builder.word(address, 0), 3), 3);
  const mask = builder.shift(Op.shl, graph.word(2 ** (access.size * 8) - 1), shift);
  const word = modify(lowering, builder.binary(Op.and, address, -4), { ...access, size: 4, alignment: 4 }, (old) => {
    const changed = builder.shift(Op.shl, change(builder.shift(Op.srl, old, shift)), shift);
    return builder.binary(Op.xor, old, builder.binary(Op.and, builder.binary(Op.xor, old, changed), mask));
  });
  return builder.shift(Op.srl, word, shift);
}
