import {
  AccessFlag,
  GenericOpcode,
  isVirtual,
  type MachineFunction,
  type MachineInstruction,
  type MemoryAccess,
  type Operand,
  OperandFlag,
  OperandKind,
  type Register,
  type SymbolReference,
  virtualIndex,
  WHOLE_REGISTER,
} from '@wavesmith/machine';
import {
  ACCESS_KEYWORDS,
  MARKER_KEYWORDS,
  offsetSuffix,
  physicalName,
  quoteGlobal,
  quoteName,
  REGISTER_FLAG_KEYWORDS,
  stackObjectName,
} from '../spelling';

export function registerName(fn: MachineFunction, register: Register): string {
  if (!isVirtual(register)) return physicalName(fn.target.registers, register);
  return `%${fn.virtualDetails.get(virtualIndex(register))?.name ?? virtualIndex(register)}`;
}

/** One line of MIR. A register's class stands where it is an output, and wherever it is if nothing writes it. */
export function printInstruction(
  fn: MachineFunction,
  instruction: MachineInstruction,
  isWritten: (register: Register) => boolean = () => true,
): string {
  const { operands, accesses } = instruction;
  const showsTies = hasUndeclaredTies(instruction);
  const outputs: string[] = [];
  const inputs: string[] = [];
  operands.forEach((operand, index) => {
    if (!operand.isRegister) {
      inputs.push(printValue(fn, instruction, index));
    } else if (inputs.length === 0 && operand.isDef && !operand.has(OperandFlag.Implicit)) {
      outputs.push(printRegister(fn, instruction, operand, true));
    } else {
      const showsClass = isVirtual(operand.value) && !isWritten(operand.value);
      const tie = showsTies && operand.isUse && operand.tiedTo >= 0 ? `(tied-def ${operand.tiedTo})` : '';
      inputs.push(roleOf(operand) + printRegister(fn, instruction, operand, showsClass, tie));
    }
  });
  if (instruction.annotations !== '') inputs.push(instruction.annotations);
  let text = outputs.length === 0 ? '' : `${outputs.join(', ')} = `;
  text += keywords(MARKER_KEYWORDS, instruction.markers) + instruction.descriptor.name;
  if (inputs.length > 0) text += ` ${inputs.join(', ')}`;
  return accesses.length === 0 ? text : `${text} :: ${accesses.map(printAccess).join(', ')}`;
}

function keywords(table: ReadonlyMap<string, number>, flags: number): string {
  let text = '';
  if (flags !== 0) table.forEach((flag, keyword) => (text += flags & flag ? `${keyword} ` : ''));
  return text;
}

function hasUndeclaredTies({ operands, descriptor }: MachineInstruction): boolean {
  return operands.some(
    (operand, index) => operand.isUse && operand.tiedTo !== (descriptor.operands[index]?.tiedTo ?? -1),
  );
}

function roleOf(operand: Operand): string {
  if (operand.has(OperandFlag.Implicit)) return operand.isDef ? 'implicit-def ' : 'implicit ';
  return operand.isDef ? 'def ' : '';
}

function printRegister(
  fn: MachineFunction,
  instruction: MachineInstruction,
  operand: Operand,
  showsClass: boolean,
  tie = '',
): string {
  const register = operand.has(OperandFlag.Implicit) ? asDeclared(fn, instruction, operand) : operand.value;
  let text = keywords(REGISTER_FLAG_KEYWORDS, operand.flags) + registerName(fn, register);
  if (operand.subRegister !== WHOLE_REGISTER)
    text += `.${fn.target.registers.subRegisterIndex(operand.subRegister).name}`;
  if (!isVirtual(register)) return text + tie;
  if (showsClass) text += `:${fn.classOf(register).name.toLowerCase()}`;
  const type = fn.virtualDetails.get(virtualIndex(register))?.type;
  // llc reads a tie or a type there, not both.
  return text + (tie || (type === undefined ? '' : `(${type})`));
}

/** Where a processor uses part of a declared register, llc prints the part but reads only the whole. */
function asDeclared({ target }: MachineFunction, { descriptor }: MachineInstruction, operand: Operand): Register {
  const declared = operand.isDef ? descriptor.implicitDefs : descriptor.implicitUses;
  return declared.find((register) => target.implicitRegister(register) === operand.value) ?? operand.value;
}

function printValue(fn: MachineFunction, instruction: MachineInstruction, index: number): string {
  const operand = instruction.operands[index];
  switch (operand.kind) {
    case OperandKind.Immediate:
      if (!isSubRegisterIndex(instruction, index)) return String(operand.payload ?? operand.value);
      return `%subreg.${fn.target.registers.subRegisterIndex(operand.value).name}`;
    case OperandKind.Block:
      return `%bb.${operand.block.id}`;
    case OperandKind.FrameIndex:
      return stackObjectName(fn.frame, operand.value);
    case OperandKind.Symbol:
      return printSymbol(operand.symbol);
    case OperandKind.RegisterMask:
      return operand.mask.name;
    default:
      return operand.text;
  }
}

function isSubRegisterIndex({ opcode }: MachineInstruction, index: number): boolean {
  if (opcode === GenericOpcode.REG_SEQUENCE) return index % 2 === 0;
  if (opcode === GenericOpcode.EXTRACT_SUBREG) return index === 2;
  return index === 3 && (opcode === GenericOpcode.INSERT_SUBREG || opcode === GenericOpcode.SUBREG_TO_REG);
}

function printSymbol({ scope, name, offset, specifier }: SymbolReference): string {
  const quoted = scope === 'global' ? quoteGlobal(name) : quoteName(name);
  const spelling = scope === 'label' ? `<mcsymbol ${quoted}>` : (scope === 'global' ? '@' : '&') + quoted;
  return (specifier === '' ? '' : `target-flags(${specifier}) `) + spelling + offsetSuffix(offset);
}

function printAccess(access: MemoryAccess): string {
  if (access.text !== undefined) return `(${access.text})`;
  const { flags, syncScope, ordering, size, base, alignment, addressSpace } = access;
  let text = keywords(ACCESS_KEYWORDS, flags);
  if (syncScope) text += `syncscope("${quoteName(syncScope).replaceAll('"', '')}") `;
  if (ordering) text += `${ordering} `;
  text += size === 0 ? 'unknown-size' : `(s${size * 8})`;
  const preposition = !(flags & AccessFlag.Store) ? 'from' : flags & AccessFlag.Load ? 'on' : 'into';
  if (base !== undefined || access.offset)
    text += ` ${preposition} ${base ?? 'unknown-address'}${offsetSuffix(access.offset ?? 0)}`;
  if (alignment !== size) text += `, align ${alignment}`;
  return addressSpace === 0 ? `(${text})` : `(${text}, addrspace ${addressSpace})`;
}
