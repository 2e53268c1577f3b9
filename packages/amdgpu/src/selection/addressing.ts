// The `ComplexPattern`s of patterns/Memory.td and Buffers.td: which parts of an address an instruction can add itself.
import type { FlowGraph } from '@wavesmith/passes/dataflow/flow-graph';
import type { Node } from '@wavesmith/passes/dataflow/node';
import { Op } from '@wavesmith/passes/dataflow/operations';
import type { Splitter } from '@wavesmith/passes/patterns/shapes';
import { AddressSpace } from '../address-spaces';
import { Feature } from '../generated/features';
import { TargetOp } from '../generated/operations';
import type { PatternHooks } from '../generated/patterns';
import type { Gpu } from '../gpu';

const BUFFER_OFFSET_LIMIT = 1 << 12;
const LOCAL_OFFSET_LIMIT = 1 << 16;
const LOCAL_PAIR_LIMIT = 1 << 8;

type AddressingMode = Extract<keyof PatternHooks, `${string}Address` | 'BufferOffset'>;
type Accepts = (offset: number, base: Node) => boolean;

/** An address as a base and a constant, which is 0 unless it is accepted. */
function peel(address: Node, accepts: Accepts): [base: Node, offset: number] {
  if (address.op !== Op.add || !address.inputs[1].isConstant) return [address, 0];
  const [base, { width, bits }] = address.inputs;
  const offset = Number(BigInt.asIntN(width, bits));
  return accepts(offset, base) ? [base, offset] : [address, 0];
}

function withOffset(accepts: Accepts): Splitter {
  return (address, _, graph) => {
    const [base, offset] = peel(address, accepts);
    return [base, graph.word(offset)];
  };
}

/** The two terms of a sum of which just one is scalar, that one first. */
function scalarPlusVector({ op, inputs }: Node): Node[] | undefined {
  if (op !== Op.add || inputs[0].isVector === inputs[1].isVector) return undefined;
  return inputs[0].isVector ? inputs.toReversed() : inputs;
}

const below =
  (limit: number): Accepts =>
  (offset) =>
    offset >= 0 && offset < limit;

/** Older GPUs check the range of the base alone, so that may not be a negative one that the offset makes good. */
function isSafeBase(base: Node, isChecked: boolean): boolean {
  return !isChecked || base.knownZeros < 0 || base.op === TargetOp.frame_address;
}

export function addressingModes(gpu: Gpu): Pick<PatternHooks, AddressingMode> {
  const { generation } = gpu;
  const globalLimit = generation === 10 ? 1 << 11 : 1 << 12;
  const fitsGlobal: Accepts = (offset) => offset >= -globalLimit && offset < globalLimit;
  const hasFlatOffsets = gpu.has(Feature.FlatInstOffsets) && !gpu.has(Feature.FlatSegmentOffsetBug);
  const flatAddress = withOffset(below(hasFlatOffsets ? globalLimit : 0));
  // Unlike flat instructions, buffer ones have offsets. Under HSA their descriptors would need more than an address.
  const usesBuffers = generation === 7 && gpu.os !== 'amdhsa';
  const scalarUnit = generation < 8 ? 4 : 1;
  const fitsScalar = below(generation < 8 ? 1 << 10 : 1 << 20);

  const localAddress = (address: Node, graph: FlowGraph, fits: (offset: number) => boolean): [Node, number] => {
    if (address.isConstant && address.value >= 0 && fits(address.value)) return [graph.word(0), address.value];
    return peel(address, (offset, base) => offset >= 0 && fits(offset) && isSafeBase(base, generation === 6));
  };

  return {
    GlobalAddress: withOffset(fitsGlobal),
    BufferOffset: withOffset(below(BUFFER_OFFSET_LIMIT)),

    ScalarBaseAddress(address, _, graph) {
      const [base, offset] = peel(address, fitsGlobal);
      if (!base.isVector) {
        // The register for the lane's offset has to be loaded anyway, so it can take what the instruction cannot.
        const [start, far] = peel(base, below(2 ** 31));
        const near = far % globalLimit;
        return [start, graph.word(far - near), graph.word(offset + near)];
      }
      const [scalar, vector] = scalarPlusVector(base) ?? [];
      const isWord = vector?.op === Op.concat && vector.inputs[1] === graph.word(0);
      return isWord ? [scalar, vector.inputs[0], graph.word(offset)] : undefined;
    },

    FlatAddress: (address, root, graph) =>
      usesBuffers && root.access.addressSpace !== AddressSpace.Flat ? undefined : flatAddress(address, root, graph),

    ScalarBufferAddress(address, _, graph) {
      const [base, offset] = peel(address, below(BUFFER_OFFSET_LIMIT));
      return base.isVector ? undefined : [base, graph.word(offset)];
    },

    BufferAddress(address, _, graph) {
      const [base, offset] = peel(address, below(BUFFER_OFFSET_LIMIT));
      return [...(scalarPlusVector(base) ?? [graph.constant(64, 0n), base]), graph.word(offset)];
    },

    StackAddress(address, _, graph) {
      const fits: Accepts = (offset, base) =>
        below(BUFFER_OFFSET_LIMIT)(offset, base) &&
        isSafeBase(base, generation < 9 || gpu.has(Feature.ArchitectedFlatScratch));
      const [base, offset] = peel(address, fits);
      return [base.op === TargetOp.frame_address ? base.inputs[0] : base, graph.word(offset)];
    },

    OutgoingAddress(address, _, graph) {
      const [base, offset] = peel(address, below(BUFFER_OFFSET_LIMIT));
      return base.op === TargetOp.outgoing_arguments ? [graph.word(offset)] : undefined;
    },

    ScalarAddress(address, _, graph) {
      const [base, offset] = peel(address, (bytes, node) => bytes % 4 === 0 && fitsScalar(bytes, node));
      return [base, graph.word(offset / scalarUnit)];
    },

    LocalAddress(address, _, graph) {
      const [base, offset] = localAddress(address, graph, (bytes) => bytes < LOCAL_OFFSET_LIMIT);
      return [base, graph.word(offset)];
    },

    LocalPairAddress(address, { access }, graph) {
      const half = access.size / 2;
      const [base, offset] = localAddress(
        address,
        graph,
        (bytes) => bytes % half === 0 && bytes / half + 1 < LOCAL_PAIR_LIMIT,
      );
      return [base, graph.word(offset / half), graph.word(offset / half + 1)];
    },
  };
}
