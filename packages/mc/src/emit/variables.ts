import {
  type GlobalAlias,
  type GlobalVariable,
  type Instruction,
  type IrModule,
  IrOpcode,
  type ScalarConstant,
  type Type,
  TypeKind,
  type Value,
  ValueKind,
} from '@wavesmith/ir';
import { fail } from '@wavesmith/support';
import { SectionFlag } from '../elf/model';
import { sectionNamed } from '../streamer/sections';
import type { Streamer } from '../streamer/streamer';
import { binary, type Expression, symbolExpression } from '../syntax/expression';
import { declareSymbol, symbolName } from './symbols';

/** Writes a module's variables and aliases. */
export class DataEmitter {
  private sourceOffset = 0;

  constructor(
    private readonly module: IrModule,
    private readonly streamer: Streamer,
    /** The value of a constant `addrspacecast`, given that of its operand; undefined when only running code can tell. */
    private readonly castAddress: (address: Expression, from: Type, to: Type) => Expression | undefined,
  ) {}

  variable(variable: GlobalVariable): void {
    const { streamer } = this;
    const { dataLayout } = this.module;
    const name = symbolName(variable);
    const size = dataLayout.allocationSize(variable.valueType);
    this.sourceOffset = variable.sourceOffset;
    streamer.section(this.sectionOf(variable));
    declareSymbol(streamer, variable, 'object');
    streamer.align(variable.alignment || dataLayout.alignment(variable.valueType));
    streamer.label(name);
    this.constant(variable.initializer!, size);
    streamer.symbolSize(name, size);
  }

  alias(alias: GlobalAlias): void {
    this.sourceOffset = alias.sourceOffset;
    declareSymbol(this.streamer, alias, alias.valueType.isSized ? 'object' : 'function');
    this.streamer.assign(symbolName(alias), this.expression(alias.aliasee));
  }

  private sectionOf({ section, isConstant, initializer }: GlobalVariable): ReturnType<typeof sectionNamed> {
    const hasAddresses = containsAddress(initializer!);
    const isWritten = !isConstant || hasAddresses;
    if (section !== '')
      return { ...sectionNamed(section), flags: SectionFlag.Allocate | (isWritten ? SectionFlag.Write : 0) };
    if (isConstant) return sectionNamed(hasAddresses ? '.data.rel.ro' : '.rodata');
    return sectionNamed(isEmpty(initializer!) ? '.bss' : '.data');
  }

  /** Emits a value, and zeros up to a size. */
  private constant(value: Value, size: number): void {
    const used = isEmpty(value) ? 0 : this.contents(value);
    if (used < size) this.streamer.fill(size - used);
  }

  /** Gives the number of bytes. */
  private contents(value: Value): number {
    const { dataLayout } = this.module;
    const { type } = value;
    const size = dataLayout.storeSize(type);
    if (value.kind === ValueKind.Bytes) this.streamer.bytes(value.bytes);
    else if (value.kind === ValueKind.Scalar) this.bits(value.bits, size);
    else if (value.kind !== ValueKind.Aggregate) this.streamer.value(this.expression(value), size);
    else if (type.kind === TypeKind.Vector && type.element.kind === TypeKind.Integer && type.element.bits % 32 !== 0) {
      const width = BigInt(type.element.bits);
      this.bits(
        value.members.reduceRight((high, member) => (high << width) | ((member as ScalarConstant).bits ?? 0n), 0n),
        size,
      );
    } else {
      const startOf = (index: number): number => (index < type.length ? dataLayout.memberOffset(type, index) : size);
      value.members.forEach((member, index) => this.constant(member, startOf(index + 1) - startOf(index)));
    }
    return size;
  }

  private bits(bits: bigint, size: number): void {
    for (let offset = 0; offset < size;) {
      const piece = [8, 4, 2, 1].find((bytes) => offset + bytes <= size)!;
      this.streamer.value(integerOf(BigInt.asIntN(8 * piece, bits >> BigInt(8 * offset))), piece);
      offset += piece;
    }
  }

  private expression(value: Value): Expression {
    if (value.kind === ValueKind.Scalar) return integerOf(BigInt.asIntN(64, value.bits));
    if (isEmpty(value)) return 0;
    if (value.kind === ValueKind.Instruction) return this.operation(value) ?? this.unsupported();
    return 'linkage' in value ? symbolExpression(symbolName(value)) : this.unsupported();
  }

  private operation(instruction: Instruction): Expression | undefined {
    const { opcode, operands, type } = instruction;
    const first = this.expression(operands[0]);
    if (opcode === IrOpcode.GetElementPtr) return binary(first, '+', this.offsetOf(instruction));
    if (opcode === IrOpcode.AddrSpaceCast) return this.castAddress(first, operands[0].type, type);
    if (opcode === IrOpcode.Add || opcode === IrOpcode.Sub)
      return binary(first, opcode === IrOpcode.Add ? '+' : '-', this.expression(operands[1]));
    return [IrOpcode.BitCast, IrOpcode.PtrToInt, IrOpcode.IntToPtr, IrOpcode.Trunc].includes(opcode)
      ? first
      : undefined;
  }

  private offsetOf({ elementType, operands }: Instruction): number {
    const { dataLayout } = this.module;
    const [first = 0, ...path] = operands
      .slice(1)
      .map((index) => (index.kind === ValueKind.Scalar ? index.signed : this.unsupported()));
    let type = elementType!;
    let offset = first * dataLayout.allocationSize(type);
    for (const index of path) {
      offset += dataLayout.memberOffset(type, index);
      type = type.member(index);
    }
    return offset;
  }

  private unsupported(): never {
    return fail(
      'unsupported: this initial value cannot be worked out before the code runs',
      this.module.source.at(this.sourceOffset),
    );
  }
}

function integerOf(value: bigint): Expression {
  return Number.isSafeInteger(Number(value)) ? Number(value) : value;
}

function isEmpty(value: Value): boolean {
  return (
    value.kind === ValueKind.Zero ||
    value.kind === ValueKind.Undefined ||
    (value.kind === ValueKind.Scalar && value.bits === 0n)
  );
}

function containsAddress(value: Value): boolean {
  if (value.kind === ValueKind.Aggregate) return value.members.some(containsAddress);
  return value.kind === ValueKind.Instruction ? value.operands.some(containsAddress) : 'linkage' in value;
}
