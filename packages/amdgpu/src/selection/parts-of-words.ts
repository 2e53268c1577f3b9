// The `ComplexPattern`s of patterns/Packed.td and Parts.td: the bytes or halves that an operand can pick itself.
import type { FlowGraph } from '@wavesmith/passes/dataflow/flow-graph';
import type { Node } from '@wavesmith/passes/dataflow/node';
import { Op } from '@wavesmith/passes/dataflow/operations';
import type { Splitter } from '@wavesmith/passes/patterns/shapes';
import { Feature } from '../generated/features';
import type { PatternHooks } from '../generated/patterns';
import type { Gpu } from '../gpu';
import { SourceModifier } from '../syntax/source-modifiers';

type PartPicker = Extract<keyof PatternHooks, `${string}Source`>;

/** The values of an SDWA selection. The bytes are 0 to 3. */
const [LOW_HALF, HIGH_HALF, WHOLE_WORD] = [4, 5, 6];
const BOTH_SIGNS = 0x80008000 | 0;

export function partPickers(gpu: Gpu): Pick<PatternHooks, PartPicker> {
  const takesScalars = gpu.has(Feature.SDWAScalar);
  const isReadable = (word: Node): boolean => word.isVector || (takesScalars && word.block !== undefined);
  const isSmall = ({ isConstant, value }: Node): boolean => takesScalars && isConstant && value >= -16 && value <= 64;
  const field: Splitter = (value, _, graph) => {
    const found = value.isVector ? fieldOf(value) : undefined;
    return found && isReadable(found.word) ? operandOf(graph, found) : undefined;
  };
  const highHalf: Splitter = (value, _, graph) => {
    const { word, isHigh, modifiers } = halfOf(value);
    return isHigh && word.isVector ? operandOf(graph, { word, selection: HIGH_HALF, modifiers }) : undefined;
  };
  return {
    FieldSource: field,
    AnyFieldSource: (value, root, graph) =>
      field(value, root, graph) ??
      (isReadable(value) || isSmall(value)
        ? operandOf(graph, { word: value, selection: WHOLE_WORD, modifiers: 0 })
        : undefined),
    HighHalfSource: highHalf,
    AnyHalfSource(value, root, graph) {
      const { word, isHigh, modifiers } = halfOf(value);
      return isReadable(word)
        ? operandOf(graph, { word, selection: isHigh ? HIGH_HALF : LOW_HALF, modifiers })
        : undefined;
    },
    WidenedSource: (value, _, graph) => widened(graph, value),
    AnyWidthSource(value, _, graph) {
      const [bare, modifiers] = withoutSign(value);
      // The operand would take a constant for a half.
      return value.isConstant ? undefined : (widened(graph, value) ?? [bare, graph.word(modifiers)]);
    },
    PackedSource: (value, _, graph) => packed(graph, value, 0, (half) => (half << 16) >> 16),
    PackedFloatSource(value, _, graph) {
      const isNegated = value.op === Op.xor && value.inputs[1].isConstant && value.inputs[1].value === BOTH_SIGNS;
      const signs = isNegated ? SourceModifier.Negate | SourceModifier.NegateHigh : 0;
      return packed(graph, isNegated ? value.inputs[0] : value, signs, (half) => half);
    },
  };
}

interface Field {
  readonly word: Node;
  readonly selection: number;
  readonly modifiers: number;
}

function operandOf(graph: FlowGraph, { word, selection, modifiers }: Field): Node[] {
  return [word, graph.word(selection), graph.word(modifiers)];
}

function constantInput({ op, inputs }: Node, wanted: Op): number | undefined {
  return op === wanted && inputs[1].isConstant ? inputs[1].value : undefined;
}

/** The byte or half of a word that a value is, with zeros or its sign above. */
export function fieldOf(value: Node): Field | undefined {
  const mask = constantInput(value, Op.and);
  const kept = mask === 0xff ? 8 : mask === 0xffff ? 16 : constantInput(value, Op.sext_inreg);
  const shifted = kept === undefined ? value : value.inputs[0];
  const start = constantInput(shifted, Op.srl) ?? (kept === undefined ? constantInput(shifted, Op.sra) : undefined);
  if (kept === undefined && start === undefined) return undefined;
  const bits = kept ?? 32 - start!;
  if (bits !== 8 && bits !== 16) return undefined;
  const isAligned = start !== undefined && start % bits === 0 && start >= 0 && start + bits <= 32;
  if (kept === undefined && !isAligned) return undefined;
  const position = isAligned ? start / bits : 0;
  return {
    word: isAligned ? shifted.inputs[0] : shifted,
    selection: bits === 8 ? position : LOW_HALF + position,
    modifiers: value.op === Op.sext_inreg || value.op === Op.sra ? SourceModifier.SignExtend : 0,
  };
}

/** What lies under a negation and an absolute value, and the modifiers that stand for those. */
export function withoutSign(value: Node): [bare: Node, modifiers: number] {
  const isNegated = value.op === Op.fneg;
  const positive = isNegated ? value.inputs[0] : value;
  const negation = isNegated ? SourceModifier.Negate : 0;
  return positive.op === Op.fabs ? [positive.inputs[0], negation | SourceModifier.Absolute] : [positive, negation];
}

/** Where a 16-bit float lies. */
function halfOf(value: Node): { word: Node; isHigh: boolean; modifiers: number } {
  const [bare, modifiers] = withoutSign(value);
  const isHigh = bare.op === Op.trunc && constantInput(bare.inputs[0], Op.srl) === 16;
  return { word: isHigh ? bare.inputs[0].inputs[0] : bare, isHigh, modifiers };
}

/** A float that was a half, as a source of mixed precision. */
function widened(graph: FlowGraph, value: Node): Node[] | undefined {
  const [bare, outer] = withoutSign(value);
  if (bare.op !== Op.fpextend || bare.inputs[0].width !== 16) return undefined;
  const { word, isHigh, modifiers: inner } = halfOf(bare.inputs[0]);
  const signs = outer & SourceModifier.Absolute ? outer : outer ^ inner;
  return word.isConstant
    ? undefined
    : [word, graph.word(signs | SourceModifier.SelectForHigh | (isHigh ? SourceModifier.Select : 0))];
}

/** Two halves that come from one word need not be put together first. */
function packed(graph: FlowGraph, value: Node, signs: number, toInline: (half: number) => number): Node[] {
  if (value.isConstant && value.value >>> 16 === (value.value & 0xffff))
    return [graph.word(toInline(value.value & 0xffff)), graph.word(signs)];
  const [low, high] = value.op === Op.or ? value.inputs : [];
  const lowFromHigh = low && constantInput(low, Op.srl) === 16;
  const highFromHigh = high && constantInput(high, Op.and) === ~0xffff;
  const word = high && (highFromHigh || constantInput(high, Op.shl) === 16) ? high.inputs[0] : undefined;
  const isOneWord = word && (lowFromHigh || constantInput(low, Op.and) === 0xffff) && low.inputs[0] === word;
  if (!isOneWord) return [value, graph.word(signs | SourceModifier.SelectForHigh)];
  return [
    word,
    graph.word(signs | (lowFromHigh ? SourceModifier.Select : 0) | (highFromHigh ? SourceModifier.SelectForHigh : 0)),
  ];
}
