import { AccessFlag } from '@wavesmith/machine';
import { type Node, NodeFlag } from '@wavesmith/passes/dataflow/node';
import { Op } from '@wavesmith/passes/dataflow/operations';
import type { RunMember } from '@wavesmith/passes/optimize/access-runs';
import type { OptimizationHooks } from '@wavesmith/passes/optimize/hooks';
import { AddressSpace } from '../address-spaces';
import { TargetOp } from '../generated/operations';
import type { Gpu } from '../gpu';
import { widestPiece } from '../lowering/accesses';
import { isSegment } from '../lowering/addresses';

/** A pair's offsets have 8 bits, and count elements or steps of 64. */
const [PAIR_OFFSETS, SPREAD] = [256, 64];
const INDEXED_LENGTHS = [8, 12, 16, 32];
const SCALAR_SIZES = [8, 16, 32, 64];

/** Whether the scalar cache, which does not see vector stores, may serve a load. */
export function isUnwritten(load: Node): boolean {
  const { addressSpace, flags, ordering } = load.access;
  if (ordering !== undefined) return false;
  if (addressSpace === AddressSpace.Constant) return true;
  if (addressSpace !== AddressSpace.Global || flags & AccessFlag.Volatile) return false;
  return load.has(NodeFlag.Unclobbered) || (flags & AccessFlag.Invariant) !== 0;
}

export function optimizationHooks(gpu: Gpu): OptimizationHooks {
  return {
    mayOverlap: (first, second) =>
      first === second ||
      first === AddressSpace.Flat ||
      second === AddressSpace.Flat ||
      !(isSegment(first) || isSegment(second)),

    canMerge(access, member) {
      const isScalar = member.op === Op.load && !member.isDivergent && isUnwritten(member) && access.alignment >= 4;
      return (
        (isScalar && SCALAR_SIZES.includes(access.size)) ||
        (!(isScalar && access.size === 12) && widestPiece(gpu, access) === access.size)
      );
    },

    canPair(first, second) {
      const { addressSpace, size } = first.node.access;
      const fits = ({ node: { access } }: RunMember): boolean => access.size === size && access.alignment >= size;
      const isElement = (size === 4 || size === 8) && fits(first) && fits(second);
      return (
        addressSpace === AddressSpace.Local && gpu.generation > 6 && isElement && unitOf(first, second) !== undefined
      );
    },

    pair(builder, base, first, second) {
      const { node } = first;
      const unit = unitOf(first, second)!;
      // What the offsets cannot hold goes into the address, as round a number as will do so that other pairs share it.
      const start = [PAIR_OFFSETS, PAIR_OFFSETS / 2, 1]
        .map((round) => first.offset - modulo(first.offset - modulo(first.offset, unit), round * unit))
        .find((candidate) => (second.offset - candidate) / unit < PAIR_OFFSETS)!;
      const offsets = [first, second].map(({ offset }) => builder.graph.word((offset - start) / unit));
      const address = [
        builder.binary(Op.add, base, start),
        ...offsets,
        builder.graph.word(Number(unit > node.access.size)),
      ];
      const access = { ...node.access, size: 0 };
      if (node.op === Op.load) return builder.build(TargetOp.load_pair, 2 * node.width, address, access);
      return builder.build(TargetOp.store_pair, 0, [node.inputs[0], second.node.inputs[0], ...address], access);
    },

    runLength: (words) => INDEXED_LENGTHS.find((length) => length >= words)!,

    indexUniformly: (builder, run, index, replacement) =>
      replacement
        ? builder.build(TargetOp.write_indexed, run.width, [run, index, replacement])
        : builder.build(TargetOp.read_indexed, 32, [run, index]),
  };
}

/** The number of bytes in which the distance between two accesses can be counted. */
function unitOf(first: RunMember, second: RunMember): number | undefined {
  const { size } = first.node.access;
  const distance = second.offset - first.offset;
  return [size, size * SPREAD].find((unit) => distance % unit === 0 && distance / unit < PAIR_OFFSETS);
}

function modulo(value: number, divisor: number): number {
  return ((value % divisor) + divisor) % divisor;
}
