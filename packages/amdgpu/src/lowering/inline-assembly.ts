// Inline assembly: from its constraints to where each argument and result has to be.
import { type InlineAssembly, type Instruction, type Type, TypeKind, type Value, ValueKind } from '@wavesmith/ir';
import { immediate, type Operand, type PhysicalRegister, symbolOperand } from '@wavesmith/machine';
import { symbolName } from '@wavesmith/mc/emit/symbols';
import type { Node } from '@wavesmith/passes/dataflow/node';
import { Op } from '@wavesmith/passes/dataflow/operations';
import type { Lowering, Parts } from '@wavesmith/passes/lowering/context';
import { fromWords, toWords } from '@wavesmith/passes/lowering/parts';
import { Bank, Reg, registers } from '../generated/registers';
import type { Gpu } from '../gpu';
import { mostSgprs } from '../object/descriptors/register-counts';
import type { AssemblyBlock, AssemblyOperand, Place } from '../selection/inline-assembly';

/** One entry of the list of constraints, such as `=&v` or `~{vcc}`. */
interface Constraint {
  readonly role: 'output' | 'input' | 'clobber';
  readonly isEarlyClobber: boolean;
  /** The alternatives: letters, the number of an output, or a register in braces. */
  readonly codes: readonly string[];
}

const CONSTANT_CODES = new Set(['i', 'n', 'I', 'J', 'A', 'B', 'C', 'DA', 'DB', 'X']);

function readConstraints(list: string): Constraint[] {
  return list
    .split(',')
    .filter((entry) => entry !== '')
    .map((entry) => ({
      role: entry.startsWith('=') ? 'output' : entry.startsWith('~') ? 'clobber' : 'input',
      isEarlyClobber: /^=\*?&/.test(entry),
      codes: [...entry.matchAll(/\{[^}]*\}|\d+|\^(\w\w)|[A-Za-z*]/g)].map(([code, pair]) => pair ?? code),
    }));
}

export function lowerInlineAssembly(lowering: Lowering, gpu: Gpu, call: Instruction): Parts {
  const { text, constraints, hasSideEffects } = call.call!.callee as InlineAssembly;
  return new AssemblyLowering(lowering, gpu).lower(text, constraints, hasSideEffects, call.type, call.operands);
}

export class AssemblyLowering {
  private readonly inputs: Node[] = [];

  constructor(
    private readonly lowering: Lowering,
    private readonly gpu: Gpu,
  ) {}

  lower(text: string, list: string, hasSideEffects: boolean, type: Type, values: readonly Value[]): Parts {
    const { lowering } = this;
    const constraints = readConstraints(list);
    const [outputs, inputs, clobbers] = ['output', 'input', 'clobber'].map((role) =>
      constraints.filter((each) => each.role === role),
    );
    const types = type.kind === TypeKind.Struct ? type.fields : type.isSized ? [type] : [];
    if (constraints.some(({ codes }) => codes.includes('*')))
      lowering.unsupported('an operand of inline assembly in memory');
    if (outputs.length !== types.length || inputs.length !== values.length) {
      lowering.unsupported(`inline assembly whose constraints '${list}' do not match its type`);
    }

    const places = outputs.map((output, index) => this.placeOf(output, types[index]));
    const block: AssemblyBlock = {
      text,
      hasSideEffects,
      touchesMemory: clobbers.some(({ codes }) => codes.includes('{memory}')),
      inputs: inputs.map((input, index) => this.readInput(input, values[index], places)),
      outputs: [],
      clobbers: clobbers.flatMap(({ codes }) => codes.flatMap((code) => clobberedBy(this.gpu, code))),
    };
    const node = lowering.builder.build(Op.inline_asm, 0, this.inputs, block);
    return places.flatMap((place, index) => {
      const result = lowering.graph.append(lowering.builder.block, Op.in_register, place.width, [node]);
      // Even in a scalar register, a truth value has a bit for each lane.
      result.isDivergent = place.isVector || place.width === 1;
      block.outputs.push({ ...place, node: result, isEarlyClobber: outputs[index].isEarlyClobber });
      return place.width === 1 ? [result] : fromWords(lowering, lowering.builder.words(result), types[index]);
    });
  }

  private readInput(constraint: Constraint, value: Value, outputs: readonly Place[]): AssemblyOperand {
    const { lowering } = this;
    const constant = constraint.codes.some((code) => CONSTANT_CODES.has(code)) ? this.constantOf(value) : undefined;
    if (constant) return { constant };
    const tiedTo = Number(constraint.codes.find((code) => /^\d/.test(code)) ?? -1);
    if (tiedTo >= outputs.length)
      lowering.unsupported(`inline assembly with no output ${tiedTo} to share a register with`);
    const place = tiedTo < 0 ? this.placeOf(constraint, value.type) : outputs[tiedTo];
    const parts = lowering.partsOf(value);
    const words = place.width === 1 ? parts : toWords(lowering, parts, value.type);
    while (words.length * 32 < place.width) words.push(lowering.graph.undef(32));
    const input = this.inputs.push(lowering.builder.concat(words.slice(0, Math.ceil(place.width / 32)))) - 1;
    return { ...place, input, tiedTo };
  }

  private constantOf(value: Value): Operand | undefined {
    const { lowering } = this;
    if (value.kind === ValueKind.Function || value.kind === ValueKind.Variable) {
      if (!lowering.scalarOf(value).isConstant)
        return symbolOperand({ scope: 'external', name: symbolName(value), offset: 0, specifier: '' });
    }
    const bits = lowering.layout.sizeInBits(value.type);
    const node = lowering.builder.concat(toWords(lowering, lowering.partsOf(value), value.type));
    return node.isConstant ? immediate(bits === 1 ? node.bits : BigInt.asIntN(bits, node.bits)) : undefined;
  }

  private placeOf({ codes }: Constraint, type: Type): Place {
    const { lowering, gpu } = this;
    if (type.isAggregate) lowering.unsupported(`a ${type.name} as an operand of inline assembly`);
    const bits = lowering.layout.sizeInBits(type);
    const width = Math.ceil(bits / 32) * 32;
    for (const code of codes) {
      if (code === 'v') return { width, isVector: true };
      if (code === 's' || code === 'r') return { width: bits === 1 ? 1 : width, isVector: false };
      const named = registersNamed(code);
      if (named.length === 0) continue;
      const isVector = registers.bank(named[0]) === Bank.VGPR;
      const isMask = bits === 1 && !isVector;
      const register = sized(named, isMask ? gpu.waveSize : width);
      if (register) return { width: isMask ? 1 : width, isVector, register };
    }
    return lowering.unsupported(`the constraint '${codes.join('')}' for ${type.name}`);
  }
}

/** The registers that `{name}` may stand for, narrowest first. The GPUs here have no accumulators. */
function registersNamed(code: string): PhysicalRegister[] {
  const name = /^\{(.*)\}$/
    .exec(code)?.[1]
    .toLowerCase()
    .replace(/\[(\d+)(?::\1)?\]/, '$1');
  if (name === undefined) return [];
  if (name === 'scc') return [Reg.SCC];
  const named = registers.findByAssemblyName(name).filter((register) => registers.bank(register) !== Bank.AGPR);
  return named.toSorted((first, second) => registers.sizeInBits(first) - registers.sizeInBits(second));
}

/** Naming a scalar register that no wave can be given asks for as many as it can. */
function clobberedBy(gpu: Gpu, code: string): PhysicalRegister[] {
  const register = registersNamed(code).at(-1);
  if (register === undefined) return [];
  const last = Reg.SGPR0 + mostSgprs(gpu, { vcc: true, flatScratch: true, xnack: true }) - 1;
  const isBeyond = (word: PhysicalRegister): boolean => word > last && word <= Reg.SGPR105;
  const words = Array.from(registers.units(register), (unit) => registers.unitRegister(unit));
  return words.some(isBeyond) ? [...new Set(words.map((word) => Math.min(word, last)))] : [register];
}

/** A name may also be that of the first word of a wider value, or of a pair whose low half is meant. */
function sized(named: readonly PhysicalRegister[], bits: number): PhysicalRegister | undefined {
  const exact = named.find((register) => registers.sizeInBits(register) === bits);
  if (exact) return exact;
  const first = registers.unitRegister(registers.units(named[0])[0]);
  return (bits === 32 ? first : registers.tupleFrom(first, bits)) || undefined;
}
