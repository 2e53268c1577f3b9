// A code object in memory, translated a block at a time as waves reach it.
import { codecFor } from '@wavesmith/amdgpu/codec';
import type { Gpu } from '@wavesmith/amdgpu/gpu';
import type { CodeObject } from '@wavesmith/amdgpu/object/code-object';
import { type InstructionCodec, SegmentFlag, SegmentType } from '@wavesmith/mc';
import { Fault } from '../checks/fault';
import { HazardFinder, NO_OPEN_HAZARDS } from '../checks/hazards';
import { decodeInstruction } from '../decode';
import { Cell } from '../state/cells';
import { formatAddress, type Memory } from '../state/memory';
import { type Wave, WaveStatus } from '../state/wave';
import { LOADER_SYMBOLS } from '../translate/buffer-addressing';
import { endsBlock } from '../translate/catalog';
import { Decoded } from '../translate/decoded';
import { type RegisterCounts, translateInstruction } from '../translate/instruction';
import { faultingStep, Step } from '../translate/step';
import { Timeline } from '../translate/timing';
import { Passage } from './passage';

/** The instructions from some address to the next one that may branch, stop or change the mode. */
export interface Block {
  readonly instructions: readonly Decoded[];
  readonly steps: readonly Step[];
  /** By the number of the set of hazards that are open at its start. */
  readonly passages: Map<number, Passage>;
  readonly start: number;
  readonly end: number;
  readonly mode: number;
  /** Without stalls at waits. */
  readonly cycles: number;
}

export interface ProgramOptions {
  readonly gpu: Gpu;
  readonly counts: RegisterCounts;
  /** Where a shader that returns its results, and so has no s_endpgm, ends. */
  readonly exit?: number;
}

export class Program {
  /** The address of offset 0. */
  readonly base: number;
  private readonly image: Uint8Array;
  private readonly codec: InstructionCodec;
  private readonly hazards: HazardFinder;
  /** By MODE, and then by address. */
  private readonly blocks = new Map<number, Map<number, Block>>();

  /** Loads it into memory. */
  constructor(
    private readonly codeObject: CodeObject,
    memory: Memory,
    readonly options: ProgramOptions,
  ) {
    this.base = memory.freshAddress();
    this.image = codeObject.load(this.base, (name) => LOADER_SYMBOLS.get(name));
    this.codec = codecFor(options.gpu);
    this.hazards = new HazardFinder(options.gpu);
    for (const { type, flags, address, size } of codeObject.elf.segments) {
      if (type !== SegmentType.Load) continue;
      const placement = {
        name: 'the code object',
        address: this.base + address,
        isWritable: (flags & SegmentFlag.Write) !== 0,
      };
      memory.map(this.image.subarray(address, address + size), placement);
    }
  }

  /** What the wave runs next. `previous` is what it has just run, if that is known. */
  passageFor(wave: Wave, previous?: Passage): Passage {
    const fallsThrough = wave.pc === previous?.block.end;
    const known = fallsThrough ? previous.fallThrough : previous?.jump;
    if (known !== undefined && known.block.start === wave.pc && known.block.mode === wave.mode) return known;
    const passage = this.passageThrough(this.blockAt(wave.pc, wave.mode), wave);
    if (previous) previous[fallsThrough ? 'fallThrough' : 'jump'] = passage;
    return passage;
  }

  private blockAt(address: number, mode: number): Block {
    let blocks = this.blocks.get(mode);
    if (!blocks) this.blocks.set(mode, (blocks = new Map()));
    let block = blocks.get(address);
    if (!block) blocks.set(address, (block = this.translate(address, mode)));
    return block;
  }

  private passageThrough(block: Block, { openHazards, environment }: Wave): Passage {
    const { instructions, steps, passages } = block;
    if (!passages.has(openHazards)) {
      const [checked, openAfter] = environment.isChecked
        ? this.hazards.pass(instructions, steps, openHazards)
        : [steps, NO_OPEN_HAZARDS];
      passages.set(openHazards, new Passage(block, checked, openAfter));
    }
    return passages.get(openHazards)!;
  }

  private isCode(address: number): boolean {
    return (
      this.codeObject.elf.segments.some(
        (segment) =>
          segment.flags & SegmentFlag.Execute && address >= segment.address && address < segment.address + segment.size,
      ) && address % 4 === 0
    );
  }

  /** Such as `saxpy+0x2c`. */
  placeOf(address: number): string {
    const owner = this.codeObject.functions.findLast((each) => each.address <= address);
    return owner ? `${owner.name}+${formatAddress(address - owner.address)}` : formatAddress(address);
  }

  textAt(address: number): string {
    if (address === this.options.exit) return 'the end of the shader';
    const decoded = this.codec.decode(this.image, address);
    return decoded ? this.codec.print(decoded.instruction) : `.long 0x${wordAt(this.image, address).toString(16)}`;
  }

  /** A jump out of the code is the fault of the instruction before; anything else faults only when it is reached. */
  private translate(start: number, mode: number): Block {
    const { gpu, counts, exit } = this.options;
    if (start !== exit && !this.isCode(start))
      throw new Fault('bad-address', `a jump to ${formatAddress(this.base + start)}, which is not code`);
    const instructions: Decoded[] = [];
    const steps: Step[] = [];
    const timeline = new Timeline(gpu);
    let address = start;
    try {
      while (address !== exit) {
        const decoded = this.decode(address, mode);
        const step = translateInstruction(decoded, counts);
        timeline.place(step, decoded.opcode);
        instructions.push(decoded);
        steps.push(step);
        address = decoded.end;
        if (endsBlock(decoded)) break;
      }
      if (!instructions.some(endsBlock)) steps.push(this.exitStep(address));
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      steps.push(faultingStep(address, error));
    }
    return { instructions, steps, passages: new Map(), start, end: address, mode, cycles: timeline.duration };
  }

  private decode(address: number, mode: number): Decoded {
    const { gpu } = this.options;
    if (!this.isCode(address)) throw new Fault('bad-address', 'the code ends without an s_endpgm');
    const decoded = decodeInstruction(gpu, this.image, address);
    if (!decoded) throw new Fault('unimplemented', `this is not an instruction of ${gpu.processor}`);
    return new Decoded(gpu, decoded.instruction, address, address + decoded.size, mode);
  }

  /** What follows a shader that returns may use any register at once. */
  private exitStep(address: number): Step {
    const writes = [...Array(Cell.FirstAccumulator).keys()];
    return new Step(address, (wave) => void (wave.status = WaveStatus.Ended), { reads: [], writes });
  }
}

function wordAt(bytes: Uint8Array, offset: number): number {
  return bytes.subarray(offset, offset + 4).reduceRight((above, byte) => above * 256 + byte, 0);
}
