// Calls, parameters and results, by the `CallingConv` of core/Cpu.td.
import type { Type, ValueAttributes } from '@wavesmith/ir';
import {
  AccessFlag,
  type MachineFunction,
  type MemoryAccess,
  NO_REGISTER,
  type PhysicalRegister,
} from '@wavesmith/machine';
import type { Builder } from '@wavesmith/passes/dataflow/builder';
import type { Node } from '@wavesmith/passes/dataflow/node';
import { Op } from '@wavesmith/passes/dataflow/operations';
import type { Parts } from '@wavesmith/passes/lowering/context';
import { extend } from '@wavesmith/passes/lowering/integers';
import { isOdd } from '@wavesmith/passes/lowering/parts';
import type { Cpu } from '../cpu';

/** How one argument or result is passed. */
export interface Passed {
  /** Of its parts. */
  readonly widths: readonly number[];
  /** For a scalar, its own width. */
  readonly bits: number;
  /** What the giver puts above those bits. */
  readonly extension?: 'signext' | 'zeroext';
  readonly isVariadic?: boolean;
}

/** The data of a `call` node. Its inputs are the values for `registers`, and then the address of an unnamed callee. */
export interface Call {
  readonly callee: string | undefined;
  readonly registers: readonly PhysicalRegister[];
  readonly results: readonly PhysicalRegister[];
}

/** A register, or an offset from the stack pointer at the call. */
type Place = { readonly register: PhysicalRegister } | { readonly offset: number };

export function passed(type: Type, widths: readonly number[], { named }: ValueAttributes): Passed {
  const extension = (['signext', 'zeroext'] as const).find((name) => named.has(name));
  return { widths, bits: type.element === type && !type.isAggregate ? type.bits : 0, extension };
}

export class Convention {
  private readonly cpu: Cpu;

  constructor(
    private readonly fn: MachineFunction<Cpu>,
    private readonly builder: Builder,
  ) {
    this.cpu = fn.target;
  }

  fitsInResults({ widths }: Passed): boolean {
    return this.wordCount(widths) <= this.cpu.description.convention.results.length;
  }

  /** Also gives how many argument registers and bytes of the stack they take. */
  parameters(parameters: readonly Passed[]): { values: Parts[]; registerCount: number; stackBytes: number } {
    const { places, ...usage } = this.assign(parameters);
    const registers = places.flat().flatMap((place) => ('register' in place ? place.register : []));
    for (const register of registers) this.fn.liveIns.push({ register, copy: NO_REGISTER });
    const words = parameters.map((parameter, index) => this.readWords(parameter, places[index]));
    return { values: parameters.map((parameter, index) => this.fromWords(parameter, words[index])), ...usage };
  }

  returnValue(result: Passed, parts: Parts): void {
    const words = this.toWords(result, parts);
    this.builder.build(Op.ret, 0, words, this.cpu.description.convention.results.slice(0, words.length));
  }

  call(callee: string | Node, args: readonly Passed[], values: readonly Parts[], result: Passed): Parts {
    const { builder, cpu, fn } = this;
    const { places, stackBytes } = this.assign(args);
    const words = args.flatMap((argument, index) => this.toWords(argument, values[index]));
    const inputs: Node[] = [];
    const registers: PhysicalRegister[] = [];
    const stackPointer = stackBytes > 0 ? this.read(cpu.description.stackPointer) : undefined;
    places.flat().forEach((place, index) => {
      if ('offset' in place) return this.storeWord(words[index], builder.binary(Op.add, stackPointer!, place.offset));
      inputs.push(words[index]);
      registers.push(place.register);
    });
    fn.frame.maxCallFrameSize = Math.max(fn.frame.maxCallFrameSize ?? 0, stackBytes);
    const results = cpu.description.convention.results.slice(0, this.wordCount(result.widths));
    const isNamed = typeof callee === 'string';
    const data: Call = { callee: isNamed ? callee : undefined, registers, results };
    builder.build(Op.call, 0, isNamed ? inputs : [...inputs, callee], data);
    return this.fromWords(
      result,
      this.readWords(
        result,
        results.map((register) => ({ register })),
      ),
    );
  }

  read(register: PhysicalRegister, width = this.cpu.wordBits): Node {
    return this.builder.build(Op.read_register, width, [], register);
  }

  /** The address of a place among the arguments that the caller left on the stack, or just below them. */
  incoming(offset: number, size: number): Node {
    const index = -this.fn.frame.fixedObjects.push({ kind: 'default', size, alignment: this.cpu.wordBytes, offset });
    return this.builder.graph.leaf(Op.frameindex, this.cpu.wordBits, index);
  }

  storeWord(value: Node, address: Node): void {
    const { builder, cpu } = this;
    const word = value.width < cpu.wordBits ? builder.concat([value, builder.shift(Op.sra, value, 31)]) : value;
    builder.build(Op.store, 0, [word, address], this.wordAccess(AccessFlag.Store));
  }

  wordAccess(flags: AccessFlag): MemoryAccess {
    return { flags, size: this.cpu.wordBytes, alignment: this.cpu.wordBytes, addressSpace: 0 };
  }

  private wordCount(widths: readonly number[]): number {
    return widths.reduce((count, width) => count + Math.ceil(width / this.cpu.wordBits), 0);
  }

  private assign(args: readonly Passed[]): { places: Place[][]; registerCount: number; stackBytes: number } {
    const { wordBits, wordBytes, description } = this.cpu;
    const registers = description.convention.arguments;
    let next = 0;
    const places = args.map(({ widths, bits, isVariadic }) => {
      const onStack = next - registers.length;
      if (bits === 2 * wordBits) next += onStack >= 0 ? onStack % 2 : isVariadic ? next % 2 : 0;
      return Array.from({ length: this.wordCount(widths) }, (): Place =>
        next < registers.length ? { register: registers[next++] } : { offset: (next++ - registers.length) * wordBytes },
      );
    });
    const registerCount = Math.min(next, registers.length);
    return { places, registerCount, stackBytes: (next - registerCount) * wordBytes };
  }

  /** A value that comes extended is already held as a 32-bit one is. */
  private readWords({ bits, extension }: Passed, places: readonly Place[]): Node[] {
    const { builder, cpu } = this;
    const isExtended = extension === 'signext' ? bits <= 32 : extension === 'zeroext' && bits < 32;
    return places.map((place) => {
      if ('register' in place) return this.read(place.register, isExtended ? 32 : cpu.wordBits);
      return builder.load(cpu.wordBits, this.incoming(place.offset, cpu.wordBytes), this.wordAccess(AccessFlag.Load));
    });
  }

  private fromWords({ widths }: Passed, words: readonly Node[]): Parts {
    const { builder } = this;
    let next = 0;
    return widths.map((width) => {
      const word = words[next++];
      if (width > word.width) return builder.concat([word, words[next++]]);
      return width === 64 ? word : width === 32 ? builder.word(word, 0) : isOdd(builder, builder.word(word, 0));
    });
  }

  private toWords({ bits, extension }: Passed, parts: Parts): Node[] {
    const { builder, cpu } = this;
    const { graph } = builder;
    const isSigned = extension === 'signext';
    return (extension && bits > 1 ? extend(builder, parts, bits, isSigned) : parts).flatMap((part) => {
      if (part.width === 1) return builder.select(part, graph.word(isSigned ? -1 : 1), graph.word(0));
      if (part.width > cpu.wordBits) return builder.words(part);
      return extension === 'zeroext' && bits === 32 && cpu.wordBits === 64
        ? builder.concat([part, graph.word(0)])
        : part;
    });
  }
}
