// How a shader gets its arguments and leaves its results. The driver sets the hardware up to match, so these are LLVM's
// rules: `inreg` arguments fill scalar registers and the others vector ones; floats return in vector registers and all
// else in scalar ones.
import { BFLOAT, NO_VALUE_ATTRIBUTES, type Type, TypeKind } from '@wavesmith/ir';
import type { MachineFunction, PhysicalRegister } from '@wavesmith/machine';
import type { Node } from '@wavesmith/passes/dataflow/node';
import { Op } from '@wavesmith/passes/dataflow/operations';
import type { Lowering, Parts } from '@wavesmith/passes/lowering/context';
import { leavesOf } from '@wavesmith/passes/lowering/parts';
import { functionInfo } from '../../function-info';
import { Feature } from '../../generated/features';
import { Opcode } from '../../generated/opcodes';
import { TargetOp } from '../../generated/operations';
import { Reg } from '../../generated/registers';
import type { Gpu } from '../../gpu';
import type { Return } from '../../selection/calls';
import { WordCodec } from '../conventions';
import type { Entry } from '../entry';
import { choosePixelInputs, type PixelInputs } from './pixel-inputs';

const [SCALAR_REGISTERS, VECTOR_REGISTERS] = [44, 136];
/** From GFX9 on, a hull or geometry shader is merged with the stage before it, and finds its scratch offset here. */
const MERGED_WAVE_OFFSET = Reg.SGPR5;

/** Hands out registers of both kinds, in order. */
class Registers {
  scalars = 0;
  vectors = 0;

  constructor(
    private readonly lowering: Lowering,
    private readonly what: string,
  ) {}

  next(isScalar: boolean): PhysicalRegister {
    const [used, limit] = isScalar ? [this.scalars++, SCALAR_REGISTERS] : [this.vectors++, VECTOR_REGISTERS];
    if (used === limit)
      this.lowering.unsupported(
        `a shader whose ${this.what} fill more than ${limit} ${isScalar ? 'scalar' : 'vector'} registers`,
      );
    return (isScalar ? Reg.SGPR0 : Reg.VGPR0) + used;
  }
}

export function shaderParameters(lowering: Lowering, fn: MachineFunction<Gpu>, entry: Entry): Parts[] {
  const gpu = fn.target;
  const info = functionInfo(fn);
  const codec = new WordCodec(gpu, lowering);
  const registers = new Registers(lowering, 'arguments');
  if (gpu.os === 'amdhsa')
    lowering.unsupported(`the convention ${fn.callingConvention} on HSA, which runs only kernels`);
  if (gpu.os === 'mesa3d') {
    info.argumentInfo.implicitBufferPtr = { register: Reg.SGPR0_SGPR1 };
    entry.preloads.set('implicitBufferPtr', entry.readRegister(Reg.SGPR0_SGPR1));
    registers.scalars = 2;
  }
  const inputs: PixelInputs =
    fn.callingConvention === 'amdgpu_ps' ? choosePixelInputs(lowering, fn) : { absent: new Set(), leadingVectors: 0 };
  registers.vectors = inputs.leadingVectors;
  const words = lowering.fn.parameters.map((parameter) =>
    Array.from({ length: codec.count(parameter.type) }, () =>
      inputs.absent.has(parameter)
        ? lowering.graph.undef(32)
        : entry.readRegister(registers.next(parameter.attributes.named.has('inreg'))),
    ),
  );
  info.numWaveDispatchSGPRs = registers.scalars;
  info.numWaveDispatchVGPRs = registers.vectors;
  const isMerged = gpu.generation >= 9 && /^amdgpu_[hg]s$/.test(fn.callingConvention);
  info.argumentInfo.privateSegmentWaveByteOffset = {
    register: isMerged ? MERGED_WAVE_OFFSET : Reg.SGPR0 + registers.scalars,
  };
  return lowering.fn.parameters.map(({ type, attributes }, index) => codec.decode(words[index], type, attributes));
}

/** With results, the shader runs on into the code that the driver appends. */
export function returnFromShader(lowering: Lowering, gpu: Gpu, parts: Parts): void {
  const { builder, fn } = lowering;
  const codec = new WordCodec(gpu, lowering);
  const registers = new Registers(lowering, 'results');
  const results = new Map<PhysicalRegister, Node>();
  for (const { type, start, end } of leavesOf(lowering, fn.resultType)) {
    const isScalar = returnsInScalars(gpu, type);
    for (const word of codec.encode(
      parts.slice(start, end),
      type,
      type === fn.resultType ? fn.resultAttributes : NO_VALUE_ATTRIBUTES,
    )) {
      const register = registers.next(isScalar);
      if (word.op !== Op.undef) results.set(register, isScalar ? builder.unary(TargetOp.first_lane, word) : word);
    }
  }
  const exit: Return = {
    opcode: fn.resultType.isSized ? Opcode.SI_RETURN_TO_EPILOG : Opcode.S_ENDPGM,
    registers: [...results.keys()],
  };
  builder.build(Op.ret, 0, [...results.values()], exit);
}

/** A double, and a pair of bfloats in one word, travel as integers. */
function returnsInScalars(gpu: Gpu, type: Type): boolean {
  if (type.scalar.kind !== TypeKind.Float || type.scalar.bits > 32) return true;
  return type.kind === TypeKind.Vector && type.scalar === BFLOAT && gpu.has(Feature.Insts16Bit);
}
