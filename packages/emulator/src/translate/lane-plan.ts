// Reduces every form of a vector ALU instruction (e32, e64, SDWA, DPP, op_sel, packed, mixed) to one description: which
// bits of which registers feed the operation in each lane, and which bits its result replaces.
import { Feature } from '@wavesmith/amdgpu/generated/features';
import { OperandName } from '@wavesmith/amdgpu/generated/operands';
import { isVOP3P } from '@wavesmith/amdgpu/generated/queries';
import { Reg } from '@wavesmith/amdgpu/generated/registers';
import { SourceModifier } from '@wavesmith/amdgpu/syntax/source-modifiers';
import type { Operation, Signature, SourceType, ValueType } from '../semantics/operation';
import { Cell } from '../state/cells';
import { cellSource, constantSource, type Decoded, type Source } from './decoded';
import { bitsOf } from './generate';
import { extendLiteral } from './scalar-alu';

export interface Field {
  readonly offset: number;
  readonly width: number;
}

export interface LaneSource {
  readonly type: ValueType | 'lane';
  readonly source: Source;
  readonly field: Field;
  readonly signExtends: boolean;
  readonly isAbsolute: boolean;
  readonly isNegated: boolean;
}

/** What becomes of the destination's other bits, as `dst_unused` numbers it. */
export enum Rest {
  Zero,
  SignExtended,
  Kept,
}

/** One use of the operation. A packed instruction has two. */
export interface LanePart {
  readonly sources: readonly LaneSource[];
  readonly target: number;
  readonly field: Field;
  readonly rest: Rest;
}

export interface LanePlan {
  readonly parts: readonly LanePart[];
  /** The mask of the lanes that take part. */
  readonly enable: number;
  /** The masks that get each lane's flag, or the result of a comparison. */
  readonly flagTargets: readonly number[];
  readonly clamps: boolean;
  /** The output modifier: 1, 2, 4 or 0.5. */
  readonly scale: number;
}

export const WHOLE: Field = { offset: 0, width: 32 };
const HALVES: readonly Field[] = [0, 16].map((offset) => ({ offset, width: 16 }));
const SDWA_FIELDS: readonly Field[] = [...[0, 8, 16, 24].map((offset) => ({ offset, width: 8 })), ...HALVES, WHOLE];
const SDWA_WHOLE = SDWA_FIELDS.length - 1;
const OUTPUT_SCALES = [1, 2, 4, 0.5];

/** A source with what the instruction says about it. */
export interface Input {
  readonly source: Source;
  readonly modifiers: number;
  readonly field: Field;
}

export function plainInput(source: Source, modifiers = 0): Input {
  return { source, modifiers, field: WHOLE };
}

const SOURCE_NAMES = [
  [OperandName.src0, OperandName.src0_modifiers, OperandName.src0_sel],
  [OperandName.src1, OperandName.src1_modifiers, OperandName.src1_sel],
  [OperandName.src2, OperandName.src2_modifiers],
  [OperandName.imm],
];

/** In the order of the operands, which puts the constant of v_madmk second and that of v_madak third. */
export function inputsOf(decoded: Decoded): Input[] {
  const immediate = (name: OperandName | undefined, whenAbsent: number): number =>
    name === undefined ? whenAbsent : decoded.immediate(name, whenAbsent);
  return SOURCE_NAMES.filter(([name]) => decoded.has(name))
    .sort(([first], [second]) => decoded.indexOf(first) - decoded.indexOf(second))
    .map(([name, modifiers, select]) => ({
      source: decoded.source(name),
      modifiers: immediate(modifiers, 0) | (decoded.namesHighHalf(name) ? SourceModifier.Select : 0),
      field: SDWA_FIELDS[immediate(select, SDWA_WHOLE)] ?? WHOLE,
    }));
}

export function planLanes(
  decoded: Decoded,
  operation: Operation,
  signature: Signature,
  given: readonly Input[],
): LanePlan {
  const target = decoded.has(OperandName.vdst) ? decoded.target(OperandName.vdst) : Cell.Discard;
  const inputs = signature.sources.map((type, position) => given[position] ?? plainInput(impliedSource(type, target)));
  const planSources = (plan: (input: Input, type: SourceType) => LaneSource | LaneSource[]): LaneSource[] =>
    signature.sources.flatMap((type, position) => plan(inputs[position], type));

  const parts = operation.isPacked
    ? HALVES.map((field, half) => ({
        sources: planSources((input, type) => packedSource(decoded, input, type as ValueType, half)),
        target,
        field,
        rest: Rest.Kept,
      }))
    : [
        {
          sources: planSources((input, type) =>
            operation.mixesPrecisions ? mixedSource(input) : unpackedSources(decoded, input, type),
          ),
          target,
          ...placeResult(decoded, operation, signature.result),
        },
      ];
  const isInteger = 'iu'.includes(signature.result[0]);
  return {
    parts,
    enable: Cell.EXEC,
    flagTargets: signature.setsFlag || signature.result === 'bit' ? flagTargetsOf(decoded) : [],
    clamps: decoded.immediate(OperandName.clamp) !== 0 && (!isInteger || decoded.gpu.has(Feature.IntClamp)),
    scale: OUTPUT_SCALES[decoded.immediate(OperandName.omod)],
  };
}

function impliedSource(type: SourceType, target: number): Source {
  return type === 'lane' ? constantSource(0) : cellSource(type === 'bit' ? Cell.VCC : target);
}

export function laneSource({ source, modifiers, field }: Input, type: ValueType | 'lane'): LaneSource {
  return {
    type,
    source: extendLiteral(source, type),
    field,
    signExtends: (modifiers & SourceModifier.SignExtend) !== 0,
    isAbsolute: (modifiers & SourceModifier.Absolute) !== 0,
    isNegated: (modifiers & SourceModifier.Negate) !== 0,
  };
}

function unpackedSources(decoded: Decoded, input: Input, type: SourceType): LaneSource | LaneSource[] {
  if (type === 'f16x2' || type === 'i16x2' || type === 'u16x2') {
    return HALVES.map((_, half) => packedSource(decoded, input, type.slice(0, 3) as ValueType, half));
  }
  const takesHighHalf = type.endsWith('16') && input.modifiers & SourceModifier.Select;
  return laneSource(takesHighHalf ? { ...input, field: HALVES[1] } : input, type);
}

/** What feeds one half of a packed operation. A form without op_sel takes each half from its own place. */
function packedSource(decoded: Decoded, input: Input, type: ValueType, half: number): LaneSource {
  if (!isVOP3P(decoded.opcode)) return laneSource({ ...input, field: HALVES[half] }, type);
  const modifiers = input.modifiers >> half;
  const field = HALVES[modifiers & SourceModifier.Select ? 1 : 0];
  return laneSource({ ...input, field, modifiers: type === 'f16' ? modifiers & SourceModifier.Negate : 0 }, type);
}

function mixedSource(input: Input): LaneSource {
  if (!(input.modifiers & SourceModifier.SelectForHigh)) return laneSource(input, 'f32');
  return laneSource({ ...input, field: HALVES[input.modifiers & SourceModifier.Select ? 1 : 0] }, 'f16');
}

function placeResult(decoded: Decoded, { resultOffset }: Operation, type: ValueType): { field: Field; rest: Rest } {
  if (resultOffset !== undefined) return { field: HALVES[resultOffset / 16], rest: Rest.Kept };
  const selected = SDWA_FIELDS[decoded.immediate(OperandName.dst_sel, SDWA_WHOLE)] ?? WHOLE;
  if (selected !== WHOLE) return { field: selected, rest: decoded.immediate(OperandName.dst_unused) };
  if (bitsOf(type) !== 16) return { field: WHOLE, rest: Rest.Zero };
  const isHigh =
    decoded.namesHighHalf(OperandName.vdst) ||
    decoded.immediate(OperandName.src0_modifiers) & SourceModifier.SelectResult;
  return { field: HALVES[isHigh ? 1 : 0], rest: isHigh || keepsOtherHalf(decoded) ? Rest.Kept : Rest.Zero };
}

/** GFX8 clears the half that a 16-bit result leaves, and GFX10 keeps it. GFX9 keeps it for op_sel and multiply-adds. */
function keepsOtherHalf(decoded: Decoded): boolean {
  if (decoded.has(OperandName.dst_sel)) return false;
  if (decoded.gpu.generation !== 9) return decoded.gpu.generation > 9;
  const accumulates = decoded.instruction.descriptor.operands[decoded.indexOf(OperandName.src2)]?.tiedTo === 0;
  return decoded.has(OperandName.op_sel) || decoded.has(OperandName.imm) || accumulates;
}

function flagTargetsOf(decoded: Decoded): number[] {
  const { implicitDefs } = decoded.instruction.descriptor;
  return [
    ...(decoded.has(OperandName.sdst)
      ? [decoded.target(OperandName.sdst)]
      : implicitDefs.includes(Reg.VCC)
        ? [Cell.VCC]
        : []),
    ...(implicitDefs.includes(Reg.EXEC) ? [Cell.EXEC] : []),
  ];
}
