import { type IrModule, ValueKind } from '@wavesmith/ir';
import {
  impliedSuccessors,
  isVirtual,
  type MachineBlock,
  type MachineFunction,
  Marker,
  type Register,
  type Target,
} from '@wavesmith/machine';
import type { MirDialect, MirModule } from '../dialect';
import { physicalName } from '../spelling';
import { headerFields } from './header';
import { printInstruction } from './instruction';
import { printYaml } from './yaml';

export function printMir<T extends Target>({ ir, functions }: MirModule<T>, dialect: MirDialect<T>): string {
  return (ir ? printEmbeddedIr(ir) : '') + functions.map((fn) => printFunction(fn, dialect, ir)).join('');
}

/** The document that opens a MIR file. Comments go, or a test's CHECK lines would match themselves. */
export function printEmbeddedIr(ir: IrModule): string {
  const lines = ir.source.text
    .replace(/("[^"]*")|[ \t]*;.*/g, '$1')
    .trim()
    .split(/\r?\n/);
  const isIndented = lines.slice(1).every((line) => line.startsWith('  ') || line.trim() === '');
  const indented = lines.map((line, index) => (isIndented && index > 0 ? line : `  ${line}`));
  return `--- |\n${indented.join('\n')}\n...\n`;
}

/** One function's document. llc wants a block's name to be a label in the IR, so other names are left out. */
export function printFunction<T extends Target>(fn: MachineFunction<T>, dialect: MirDialect<T>, ir?: IrModule): string {
  const labels = irLabels(ir, fn.name);
  const written = writtenRegisters(fn);
  const blocks = fn.blocks.map((block, index) => {
    const lists = successorLine(block, fn.blocks[index + 1]) + liveInLine(fn, block);
    const gap = lists !== '' && block.instructions.length > 0 ? '  \n' : '';
    return labelLine(block, labels) + lists + gap + instructionLines(fn, block, written);
  });
  return `---\n${printYaml(headerFields(fn, dialect.writeInfo(fn)))}body:             |\n${blocks.join('  \n')}...\n`;
}

function irLabels(ir: IrModule | undefined, name: string): Set<string> {
  const global = ir?.global(name);
  // For a file with no IR, llc makes up functions that have this one block.
  if (ir === undefined || global?.kind !== ValueKind.Function) return new Set(['entry']);
  const body = ir.source.text.slice(global.bodyStart, global.bodyEnd);
  return new Set(Array.from(body.matchAll(/(?:^|\{)[ \t]*"?([-a-zA-Z$._][-\w$.]*)"?:/gm), ([, label]) => label));
}

function writtenRegisters(fn: MachineFunction): Set<Register> {
  const written = new Set<Register>();
  for (const block of fn.blocks) {
    for (const { operands } of block.instructions) {
      for (const operand of operands) if (operand.isDef && isVirtual(operand.value)) written.add(operand.value);
    }
  }
  return written;
}

function labelLine(block: MachineBlock, labels: Set<string>): string {
  const name = labels.has(block.name) ? `.${block.name}` : '';
  const annotations = block.alignment === 1 ? block.annotations : [...block.annotations, `align ${block.alignment}`];
  return `  bb.${block.id}${name}${annotations.length === 0 ? '' : ` (${annotations.join(', ')})`}:\n`;
}

function successorLine(block: MachineBlock, next: MachineBlock | undefined): string {
  const { successors } = block;
  if (successors.length === 0) return impliedSuccessors(block, next).length === 0 ? '' : '    successors:\n';
  const entries = successors.map(
    (successor) => `%bb.${successor.id}(0x${block.probabilityOf(successor).toString(16).padStart(8, '0')})`,
  );
  return `    successors: ${entries.join(', ')}\n`;
}

function liveInLine(fn: MachineFunction, { liveIns, liveInParts }: MachineBlock): string {
  const entries = liveIns.map((register) => {
    const parts = liveInParts?.get(register);
    return physicalName(fn.target.registers, register) + (parts === undefined ? '' : `:${parts}`);
  });
  return entries.length === 0 ? '' : `    liveins: ${entries.join(', ')}\n`;
}

function instructionLines(fn: MachineFunction, { instructions }: MachineBlock, written: Set<Register>): string {
  const isInside = (index: number): boolean => ((instructions[index]?.markers ?? 0) & Marker.InsideBundle) !== 0;
  const isWritten = (register: Register): boolean => written.has(register);
  let text = '';
  instructions.forEach((instruction, index) => {
    const line = printInstruction(fn, instruction, isWritten);
    if (isInside(index)) text += `      ${line}\n${isInside(index + 1) ? '' : '    }\n'}`;
    else text += `    ${line}${isInside(index + 1) ? ' {' : ''}\n`;
  });
  return text;
}
