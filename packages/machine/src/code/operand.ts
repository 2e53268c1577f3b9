import { type Register, type SubRegisterIndex, WHOLE_REGISTER } from '../description/registers';
import type { MachineBlock } from './block';

export enum OperandKind {
  Register,
  Immediate,
  Block,
  FrameIndex,
  Symbol,
  /** What a call preserves. */
  RegisterMask,
  /** An assembler expression whose value is not known yet. */
  Expression,
  /** MIR that no pass looks into, such as metadata, kept as its text. */
  Verbatim,
}

export enum OperandFlag {
  None = 0,
  Def = 1 << 0,
  Implicit = 1 << 1,
  /** A hint: no later instruction reads this value. */
  Kill = 1 << 2,
  /** A hint: nothing reads what this writes. */
  Dead = 1 << 3,
  /** On a use, the value does not matter; on a write of a part, the rest of the register does not. */
  Undef = 1 << 4,
  EarlyClobber = 1 << 5,
  Renamable = 1 << 6,
  /** Reads a value written earlier in the same bundle. */
  Internal = 1 << 7,
  Debug = 1 << 8,
  /** An immediate that takes the long encoding even where a short one would do. */
  Literal = 1 << 9,
}

export interface SymbolReference {
  /** `@name`, `&name` and `<mcsymbol name>` in MIR. */
  readonly scope: 'global' | 'external' | 'label';
  readonly name: string;
  readonly offset: number;
  /** Which part of the address is meant, as MIR's `target-flags(…)` spells it; empty for the address itself. */
  readonly specifier: string;
}

export interface RegisterMask {
  readonly name: string;
  preserves(register: Register): boolean;
}

/**
 * One class for every kind, so that loops over operands stay monomorphic. An operand belongs to one instruction, except
 * that immediates and implicit reads of a mode may be shared: to change one of those, put another in its place.
 */
export class Operand {
  /** For either end of a tie, the index of the other end; otherwise -1. */
  tiedTo = -1;
  /**
   * The register, the frame index, or the immediate (rounded beyond 53 bits: see `exactValue`).
   * It starts as no number at all. Otherwise the first wide immediate makes V8 box this field in every operand.
   */
  value: number = undefined!;

  constructor(
    public kind: OperandKind,
    value: number,
    public flags: number = OperandFlag.None,
    public subRegister: SubRegisterIndex = WHOLE_REGISTER,
    /** What the kinds that are not a number refer to. */
    public payload: unknown = undefined,
  ) {
    this.value = value;
  }

  get isRegister(): boolean {
    return this.kind === OperandKind.Register;
  }

  get isImmediate(): boolean {
    return this.kind === OperandKind.Immediate;
  }

  /** Only a register has the flag. */
  get isDef(): boolean {
    return (this.flags & OperandFlag.Def) !== 0;
  }

  get isUse(): boolean {
    return this.kind === OperandKind.Register && (this.flags & OperandFlag.Def) === 0;
  }

  get exactValue(): bigint {
    return (this.payload as bigint | undefined) ?? BigInt(this.value);
  }

  get block(): MachineBlock {
    return this.payload as MachineBlock;
  }

  get symbol(): SymbolReference {
    return this.payload as SymbolReference;
  }

  get mask(): RegisterMask {
    return this.payload as RegisterMask;
  }

  /** Of a `Verbatim` operand. */
  get text(): string {
    return this.payload as string;
  }

  /** Whether the register's old value matters: a write of a part keeps the rest. */
  get readsRegister(): boolean {
    if (this.kind !== OperandKind.Register || (this.flags & (OperandFlag.Undef | OperandFlag.Debug)) !== 0)
      return false;
    return (this.flags & OperandFlag.Def) === 0 || this.subRegister !== WHOLE_REGISTER;
  }

  has(flag: OperandFlag): boolean {
    return (this.flags & flag) !== 0;
  }

  /** An untied copy, for another instruction. */
  clone(): Operand {
    return new Operand(this.kind, this.value, this.flags, this.subRegister, this.payload);
  }
}

export function use(register: Register, subRegister = WHOLE_REGISTER, flags: number = OperandFlag.None): Operand {
  return new Operand(OperandKind.Register, register, flags, subRegister);
}

export function def(register: Register, subRegister = WHOLE_REGISTER, flags: number = OperandFlag.None): Operand {
  return new Operand(OperandKind.Register, register, flags | OperandFlag.Def, subRegister);
}

/** A signed 64-bit immediate. */
export function immediate(value: number | bigint): Operand {
  const rounded = Number(value);
  const exact = Number.isSafeInteger(rounded) ? undefined : BigInt(value);
  return new Operand(OperandKind.Immediate, rounded, OperandFlag.None, WHOLE_REGISTER, exact);
}

export function blockOperand(block: MachineBlock): Operand {
  return new Operand(OperandKind.Block, 0, OperandFlag.None, WHOLE_REGISTER, block);
}

export function symbolOperand(symbol: SymbolReference): Operand {
  return new Operand(OperandKind.Symbol, 0, OperandFlag.None, WHOLE_REGISTER, symbol);
}

export function maskOperand(mask: RegisterMask): Operand {
  return new Operand(OperandKind.RegisterMask, 0, OperandFlag.None, WHOLE_REGISTER, mask);
}

/** Fixed objects, such as arguments on the stack, have negative indices. */
export function frameIndex(index: number): Operand {
  return new Operand(OperandKind.FrameIndex, index);
}
