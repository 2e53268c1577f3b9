// Finds the routines of an object file and rebuilds their control flow, so that the compiler's analyses can run on them.
import { Opcode } from '@wavesmith/amdgpu/generated/opcodes';
import type { Gpu } from '@wavesmith/amdgpu/gpu';
import { STT_AMDGPU_HSA_KERNEL } from '@wavesmith/amdgpu/object/constants';
import { KERNEL_CODE_SIZE } from '@wavesmith/amdgpu/object/descriptors/kernel-code';
import { distanceOfBranch } from '@wavesmith/amdgpu/object/dump';
import {
  build,
  InstructionFlag,
  type MachineBlock,
  MachineFunction,
  type MachineInstruction,
} from '@wavesmith/machine';
import { Binding, type ElfFile, type ElfSymbol, type Section, SectionFlag, SymbolType } from '@wavesmith/mc';
import { fail } from '@wavesmith/support';
import { decodeInstruction } from '../decode';

/** All that one entry point reaches without a call. An instruction's `sourceOffset` is its offset into the section. */
export interface Routine {
  readonly fn: MachineFunction<Gpu>;
  readonly section: Section;
  readonly entry: number;
  /** Whether a symbol starts it. */
  readonly isNamed: boolean;
  /** Whether it returns or makes a tail call, rather than ending the wave. */
  readonly isCalled: boolean;
  /** Its returns and tail calls. */
  readonly exits: ReadonlySet<MachineInstruction>;
}

interface Node {
  readonly instruction: MachineInstruction;
  readonly end: number;
  readonly successors: number[];
}

/** `starts` gives more offsets at which instructions are known to start, so that code that nothing reaches is found. */
export function findRoutines(
  elf: ElfFile,
  gpuFor: (name: string) => Gpu,
  starts: (section: Section) => Iterable<number>,
): Routine[] {
  const code = elf.sections.filter(({ flags, bytes }) => flags & SectionFlag.Execute && bytes.length > 0);
  const symbols = new Map<unknown, ElfSymbol[]>(code.map((section) => [section, []]));
  for (const symbol of elf.symbols) if (isEntry(symbol)) symbols.get(symbol.section)?.push(symbol);
  return code.flatMap((section) => new SectionReader(section, symbols.get(section)!).read(gpuFor, starts(section)));
}

function isEntry({ type, binding }: ElfSymbol): boolean {
  return (
    type === SymbolType.Function ||
    type === STT_AMDGPU_HSA_KERNEL ||
    (type === SymbolType.None && binding !== Binding.Local)
  );
}

class SectionReader {
  /** By entry. */
  private readonly named = new Map<number, { name: string; end: number }>();
  private readonly relocated: ReadonlySet<number>;
  private readonly reached = new Set<number>();

  constructor(
    private readonly section: Section,
    symbols: readonly ElfSymbol[],
  ) {
    for (const { name, value, type, size } of symbols) {
      const offset = Number(value) - section.address;
      const end = size > 0 ? Math.min(offset + size, section.bytes.length) : section.bytes.length;
      this.named.set(offset + (type === STT_AMDGPU_HSA_KERNEL ? KERNEL_CODE_SIZE : 0), { name, end });
    }
    this.relocated = new Set(section.relocations.map(({ offset }) => offset));
  }

  read(gpuFor: (name: string) => Gpu, starts: Iterable<number>): Routine[] {
    const { section, named } = this;
    const routines = [...named]
      .filter(([entry, { end }]) => entry < end)
      .map(([entry, { name, end }]) => this.follow(name, gpuFor(name), entry, end));
    for (const entry of named.size === 0 ? [0, ...starts] : starts) {
      if (!this.reached.has(entry))
        routines.push(this.follow(section.name, gpuFor(''), entry, section.bytes.length, true));
    }
    return routines;
  }

  /** Code that has no name stops where it joins code that was read already. */
  private follow(name: string, gpu: Gpu, entry: number, limit: number, isUnnamed = false): Routine {
    const nodes = new Map<number, Node>();
    const exits = new Set<MachineInstruction>();
    const isOwn = (offset: number): boolean =>
      offset >= 0 && offset < limit && !(isUnnamed && this.reached.has(offset));
    for (const stack = [entry]; stack.length > 0;) {
      const offset = stack.pop()!;
      if (nodes.has(offset)) continue;
      const { instruction, end } = this.decode(gpu, offset, name);
      const target = this.targetOf(instruction, nodes);
      const goesOn = !instruction.is(InstructionFlag.isBarrier | InstructionFlag.isReturn);
      const isTailCall =
        target !== undefined &&
        instruction.is(InstructionFlag.isIndirectBranch) &&
        (this.named.has(target) || !isOwn(target));
      if (instruction.is(InstructionFlag.isIndirectBranch) && (target === undefined || isTailCall))
        exits.add(instruction);
      const successors = [...(target === undefined || isTailCall ? [] : [target]), ...(goesOn ? [end] : [])].filter(
        isOwn,
      );
      nodes.set(offset, { instruction, end, successors });
      stack.push(...successors);
    }
    for (const offset of nodes.keys()) this.reached.add(offset);
    return {
      fn: formBlocks(name, gpu, entry, nodes),
      section: this.section,
      entry,
      isNamed: !isUnnamed,
      isCalled: exits.size > 0,
      exits,
    };
  }

  private decode(gpu: Gpu, offset: number, name: string): { instruction: MachineInstruction; end: number } {
    const decoded = decodeInstruction(gpu, this.section.bytes, offset);
    if (!decoded)
      fail(
        `'${name}' reaches bytes that are not an instruction of ${gpu.processor}, at ${this.section.name}+0x${offset.toString(16)}`,
      );
    const instruction = build(gpu, decoded.instruction.opcode, decoded.instruction.operands);
    instruction.sourceOffset = offset;
    return { instruction, end: offset + decoded.size };
  }

  /** Where a branch goes. One that is too far for 16 bits adds a distance to what s_getpc_b64 gave, and jumps there. */
  private targetOf(instruction: MachineInstruction, nodes: ReadonlyMap<number, Node>): number | undefined {
    const { sourceOffset: offset } = instruction;
    if (instruction.is(InstructionFlag.isCall) || this.relocated.has(offset)) return undefined;
    if (!instruction.is(InstructionFlag.isIndirectBranch)) {
      const distance = distanceOfBranch(instruction);
      return distance === undefined ? undefined : offset + distance;
    }
    let distance: number | undefined;
    for (let before = offset - 4; before >= offset - LONG_BRANCH_SIZE; before -= 4) {
      const { opcode, operands } = nodes.get(before)?.instruction ?? {};
      if (opcode === Opcode.S_ADD_U32 && operands![2].isImmediate && !this.relocated.has(before + 4))
        distance = operands![2].value;
      if (opcode === Opcode.S_GETPC_B64 && operands![0].value === instruction.operands[0].value) {
        return distance === undefined ? undefined : before + 4 + distance;
      }
    }
    return undefined;
  }
}

/** From its s_getpc_b64 to its jump, with room for separators. */
const LONG_BRANCH_SIZE = 32;

function formBlocks(name: string, gpu: Gpu, entry: number, nodes: ReadonlyMap<number, Node>): MachineFunction<Gpu> {
  const fn = new MachineFunction(name, gpu);
  const goesStraightOn = ({ successors, end, instruction }: Node): boolean =>
    successors.length === 1 && successors[0] === end && !instruction.is(InstructionFlag.isBranch);
  const leaders = new Set([
    entry,
    ...[...nodes.values()].flatMap((node) => (goesStraightOn(node) ? [] : node.successors)),
  ]);
  const blocks = new Map<number, MachineBlock>([...leaders].map((offset) => [offset, fn.createBlock()]));
  for (const [offset, block] of blocks) {
    let node = nodes.get(offset)!;
    for (; goesStraightOn(node) && !leaders.has(node.end); node = nodes.get(node.end)!)
      block.instructions.push(node.instruction);
    block.instructions.push(node.instruction);
    for (const successor of node.successors) block.addSuccessor(blocks.get(successor)!);
    fn.blocks.push(block);
  }
  return fn;
}

export function instructionsOf({ fn }: Routine): MachineInstruction[] {
  return fn.blocks.flatMap((block) => block.instructions);
}
