import { type MachineBlock, type MachineInstruction, type Operand, OperandKind } from '@wavesmith/machine';
import { fail, type SourceLocation } from '@wavesmith/support';
import { Binding, type SectionKind, SymbolType, Visibility } from '../elf/model';
import { binary, type Expression, expressionOf, symbolExpression } from '../syntax/expression';
import type { Integer } from '../syntax/integer';
import type { AssemblyTarget } from '../target';
import { SymbolTable } from './symbols';

/** Each is named as its directive. */
export const SYMBOL_ATTRIBUTES = {
  globl: { binding: Binding.Global },
  weak: { binding: Binding.Weak },
  local: { binding: Binding.Local },
  hidden: { visibility: Visibility.Hidden },
  protected: { visibility: Visibility.Protected },
  internal: { visibility: Visibility.Internal },
} as const;

/** Each is named as `.type` has it. */
export const SYMBOL_TYPES = {
  function: SymbolType.Function,
  object: SymbolType.Object,
  notype: SymbolType.None,
} as const;

export type SymbolAttribute = keyof typeof SYMBOL_ATTRIBUTES;
export type SymbolTypeName = keyof typeof SYMBOL_TYPES;

/** A value that is repeated to fill a gap. */
export interface Filler {
  readonly value: Integer;
  /** In bytes: 1, 2, 4 or 8. */
  readonly size: number;
}

/**
 * Where the assembler's parser and the compiler both send a program: to text or to an object.
 * It starts in `.text`. A name that starts with `.L` stays out of the object's symbols.
 * A mistake throws a `DiagnosticError`, at once if it can be known then and otherwise from `finish`.
 */
export abstract class Streamer {
  readonly symbols = new SymbolTable();
  /** The label that a Block operand stands for. The compiler sets it for each function. */
  labelOfBlock = (block: MachineBlock): string => `.LBB${block.id}`;
  /** The statement to blame for what is being emitted, should it fail later. */
  locate = (): SourceLocation | undefined => undefined;

  /** The compiler changes the target for a function that has features of its own. */
  constructor(public target: AssemblyTarget) {}

  /** How far into its section the next byte lies, if that is known yet. Text never knows. */
  abstract get offset(): number | undefined;

  /** Takes, for instance, `sectionNamed('.rodata')`. */
  abstract section(kind: SectionKind): void;
  abstract label(name: string): void;
  /** `.set` */
  abstract assign(name: string, value: Expression): void;
  abstract symbolAttribute(name: string, attribute: SymbolAttribute): void;
  abstract symbolType(name: string, type: SymbolTypeName): void;
  abstract symbolSize(name: string, size: Expression): void;
  /** Zeroed storage that the linker places, or that lies in `.bss` if the symbol is local. */
  abstract common(name: string, size: number, alignment: number): void;
  /** Little-endian, in 1, 2, 4 or 8 bytes. */
  abstract value(value: Expression, size: number): void;
  abstract bytes(bytes: Uint8Array): void;
  /** Zero bytes, unless there is a filler. */
  abstract fill(count: number, filler?: Filler): void;
  /** Pads to a power of two in bytes, unless that takes more than `limit`. With no filler, code gets no-ops. */
  abstract align(alignment: number, filler?: Filler, limit?: number): void;
  /** Its operands may be of the kinds Block, Symbol and Expression. It is not kept. */
  abstract instruction(instruction: MachineInstruction): void;
  /** Stands on lines of its own, in text only. */
  abstract comment(text: string): void;
  /** A whole statement that means nothing to an object, such as `.ident`. Gives whether it is kept. */
  abstract annotation(statement: string): boolean;
  abstract finish(): string | Uint8Array;

  /** What a Block, Symbol or Expression operand refers to. */
  protected referenceOf(operand: Operand): Expression {
    if (operand.kind === OperandKind.Block) return symbolExpression(this.labelOfBlock(operand.block));
    if (operand.kind === OperandKind.Expression) return expressionOf(operand);
    const { name, offset, specifier: flag } = operand.symbol;
    const kind = flag ? this.target.relocations.find(({ targetFlag }) => targetFlag === flag) : undefined;
    if (flag && !kind) fail(`the target flag '${flag}' is not supported`);
    const symbol = symbolExpression(name, kind?.specifier);
    return offset === 0 ? symbol : binary(symbol, '+', offset);
  }
}
