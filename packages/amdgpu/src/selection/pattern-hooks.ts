import { Op } from '@wavesmith/passes/dataflow/operations';
import { fitsSigned } from '@wavesmith/passes/dataflow/ranges';
import { genericHooks } from '@wavesmith/passes/patterns/generic-hooks';
import type { PatternHooks } from '../generated/patterns';
import type { Gpu } from '../gpu';
import { cachePolicyOf } from '../lowering/memory-model';
import { CachePolicy } from '../syntax/memory';
import { addressingModes } from './addressing';
import { distance, product, sumOverBytes } from './byte-sums';
import { isUnwritten } from './optimization';
import { partPickers } from './parts-of-words';

/** The code that the patterns name. */
export function patternHooks(gpu: Gpu): PatternHooks {
  const policyBits = CachePolicy.Glc | CachePolicy.Slc | (gpu.generation >= 10 ? CachePolicy.Dlc : 0);
  return {
    ...genericHooks,
    ...addressingModes(gpu),
    ...partPickers(gpu),
    cachePolicy: (_, { access }) => cachePolicyOf(gpu, access),
    stackDescriptor: (_, __, { graph }) => graph.leaf(Op.in_register, 128, graph.stackRegister),
    bufferPolicy: ([flags]) => flags.value & policyBits,
    Signed24: (value) =>
      value.op === Op.sext_inreg && value.inputs[1].value === 24
        ? [value.inputs[0]]
        : fitsSigned(value, 24)
          ? [value]
          : undefined,
    SignedBytes: sumOverBytes(product, true),
    UnsignedBytes: sumOverBytes(product, false),
    ByteDistances: sumOverBytes(distance, false),
    isUnwritten,
  };
}
