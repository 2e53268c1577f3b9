// The intrinsics of Shaders.td whose arguments have to be cut into words first.
import { type Value, ValueKind } from '@wavesmith/ir';
import type { Node } from '@wavesmith/passes/dataflow/node';
import type { Lowering } from '@wavesmith/passes/lowering/context';
import { fromWords, toWords } from '@wavesmith/passes/lowering/parts';
import { TargetOp } from '../../generated/operations';
import type { GpuIntrinsic } from '../intrinsics';

export function wordsOf(lowering: Lowering, value: Value): Node[] {
  return toWords(lowering, lowering.partsOf(value), value.type);
}

/** An argument that has to be a constant, unsigned. */
export function constantOf(lowering: Lowering, value: Value | undefined, what: string): number {
  return value?.kind === ValueKind.Scalar ? Number(value.bits) : lowering.unsupported(`${what} that is not a constant`);
}

/** With `isCompressed`, two words hold the four channels. */
const exportWords =
  (isCompressed: boolean): GpuIntrinsic =>
  (lowering, { operands }) => {
    const { builder, graph } = lowering;
    const controls = [0, 1, -2, -1].map((index) => constantOf(lowering, operands.at(index), 'a setting of an export'));
    const [target, enabled, done, validMask] = controls.map((value) => graph.word(value));
    const sources = Array.from({ length: 4 }, (_, index) => {
      const channels = isCompressed ? 0b11 << (2 * index) : 1 << index;
      return enabled.value & channels & 0xf ? wordsOf(lowering, operands[2 + index])[0] : graph.undef(32);
    });
    builder.build(TargetOp.export_words, 0, [
      target,
      enabled,
      ...sources,
      done,
      validMask,
      graph.word(Number(isCompressed)),
    ]);
  };

/** An operation on the same word of each argument. */
const onEachWord =
  (op: TargetOp): GpuIntrinsic =>
  (lowering, { type, operands }) => {
    const inputs = operands.map((value) => wordsOf(lowering, value));
    const words = inputs[0].map((_, index) =>
      lowering.builder.build(
        op,
        32,
        inputs.map((input) => input[index]),
      ),
    );
    return fromWords(lowering, words, type);
  };

const onWords =
  (op: TargetOp): GpuIntrinsic =>
  (lowering, { operands }) => [
    lowering.builder.build(
      op,
      32,
      operands.map((value) => wordsOf(lowering, value)[0]),
    ),
  ];

/** By the name after `llvm.amdgcn.`. */
export const SHADER_INTRINSICS: Readonly<Record<string, GpuIntrinsic>> = {
  exp: exportWords(false),
  'exp.compr': exportWords(true),
  'interp.p1.f16': onWords(TargetOp.interp_p1_half),
  'interp.p2.f16': onWords(TargetOp.interp_p2_half),
  wqm: onEachWord(TargetOp.in_quads),
  softwqm: onEachWord(TargetOp.in_quads_if_any),
  'strict.wqm': onEachWord(TargetOp.in_strict_quads),
  wwm: onEachWord(TargetOp.in_whole_wave),
  'strict.wwm': onEachWord(TargetOp.in_whole_wave),
  'set.inactive': onEachWord(TargetOp.set_inactive),
  'implicit.buffer.ptr': (lowering, _, target) => [target.preloaded(lowering, 'implicitBufferPtr')],
};
