// The llvm.experimental.constrained intrinsics. Instructions round by the mode that is set when they run, so these are
// the plain operations, except that none may be merged with one from before a change of mode.
import { Instruction, IrOpcode, type MetadataValue, ValueKind } from '@wavesmith/ir';
import { NodeFlag } from '../../dataflow/node';
import type { Lowering, Parts } from '../context';
import { lowerInstruction } from '../instructions';
import { lowerIntrinsic } from './intrinsics';

export const CONSTRAINED_PREFIX = 'llvm.experimental.constrained.';

const OPCODES: Readonly<Record<string, IrOpcode | undefined>> = {
  fadd: IrOpcode.FAdd,
  fsub: IrOpcode.FSub,
  fmul: IrOpcode.FMul,
  fdiv: IrOpcode.FDiv,
  frem: IrOpcode.FRem,
  fcmp: IrOpcode.FCmp,
  fcmps: IrOpcode.FCmp,
  fpext: IrOpcode.FPExt,
  fptrunc: IrOpcode.FPTrunc,
  fptosi: IrOpcode.FPToSI,
  fptoui: IrOpcode.FPToUI,
  sitofp: IrOpcode.SIToFP,
  uitofp: IrOpcode.UIToFP,
};

export function lowerConstrained(lowering: Lowering, call: Instruction, fullName: string): Parts | void {
  const name = fullName.slice(CONSTRAINED_PREFIX.length);
  const opcode = OPCODES[name.split('.')[0]];
  const values = call.operands.filter((value) => value.kind !== ValueKind.Metadata);
  const plain = new Instruction(opcode ?? IrOpcode.Call, call.type, values, call.sourceOffset);
  if (opcode === IrOpcode.FCmp) plain.predicate = (call.operands[2] as MetadataValue).metadata as string;
  lowering.builder.forget();
  lowering.builder.flags |= NodeFlag.Constrained;
  return opcode === undefined ? lowerIntrinsic(lowering, plain, `llvm.${name}`) : lowerInstruction(lowering, plain);
}
