import type { Graph, SourceFile, SourceLocation } from '@wavesmith/support';
import { tabulate } from '@wavesmith/support';
import {
  type PhysicalRegister,
  type Register,
  type RegisterClass,
  virtualIndex,
  virtualRegister,
} from '../description/registers';
import type { Target } from '../description/target';
import { MachineBlock } from './block';
import { Frame } from './frame';
import type { MachineInstruction } from './instruction';
import type { UnreadFields } from './unread';

/** What is true of a function between passes. */
export type FunctionProperty = 'ssa' | 'no-phis' | 'no-virtual-registers' | 'tracks-liveness';

/** What MIR can say of a virtual register beside its class. */
export interface VirtualDetails {
  /** The `sum` of `%sum`. */
  name?: string;
  /** A low-level type, such as `s32`. */
  type?: string;
  /** The register that it would best be given. */
  preferred?: Register;
  /** The target's own, such as `WWM_REG`. */
  flags?: readonly string[];
}

const NO_EDGES: readonly number[] = [];

export class MachineFunction<T extends Target = Target> {
  /** In layout order: the entry is first, and a block that does not end in a barrier falls into the next. */
  blocks: MachineBlock[] = [];
  /** One more than the highest block id ever given out: the size of a side table. */
  blockCount = 0;
  /** By `virtualIndex`. */
  readonly virtualClasses: RegisterClass[] = [];
  /** By `virtualIndex`, for the few that have any. */
  readonly virtualDetails = new Map<number, VirtualDetails>();
  /** The registers that hold something on entry, each with the virtual register that is copied from it, if any. */
  liveIns: { readonly register: PhysicalRegister; readonly copy: Register }[] = [];
  readonly frame = new Frame();
  readonly properties = new Set<FunctionProperty>();
  /** As IR spells it, such as `amdgpu_kernel`. */
  callingConvention = 'ccc';
  /** The attributes of the IR function; one with no value has the empty string. */
  attributes: ReadonlyMap<string, string> = new Map();
  /** The target's own facts about the function, which MIR keeps under `machineFunctionInfo`. */
  targetInfo: unknown;
  /** The file that `sourceOffset`s refer to. */
  source: SourceFile | undefined;
  unread: UnreadFields | undefined;

  constructor(
    readonly name: string,
    readonly target: T,
  ) {}

  /** The caller places it in `blocks`. */
  createBlock(): MachineBlock {
    return new MachineBlock(this.blockCount++);
  }

  createRegister(registerClass: RegisterClass): Register {
    return virtualRegister(this.virtualClasses.push(registerClass) - 1);
  }

  classOf(register: Register): RegisterClass {
    return this.virtualClasses[virtualIndex(register)];
  }

  /** The control-flow graph over block ids. Its root is `blocks[0].id`. */
  graph(): Graph {
    const graph = tabulate(this.blockCount, () => NO_EDGES);
    for (const block of this.blocks) graph[block.id] = block.successors.map((successor) => successor.id);
    return graph;
  }

  locate(instruction: MachineInstruction): SourceLocation | undefined {
    return instruction.sourceOffset < 0 ? undefined : this.source?.at(instruction.sourceOffset);
  }
}
