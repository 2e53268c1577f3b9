import {
  type MachineBlock,
  type MachineFunction,
  NO_REGISTER,
  type PhysicalRegister,
  type Register,
  type RegisterClass,
  type RegisterTable,
  type VirtualDetails,
  virtualIndex,
  virtualRegister,
} from '@wavesmith/machine';
import { didYouMean, fail, type SourceLocation } from '@wavesmith/support';

/** Takes the name with its sigil. */
export function findPhysical(registers: RegisterTable, name: string, location: SourceLocation): PhysicalRegister {
  if (name === '$noreg') return NO_REGISTER;
  const register = registers.find(name.slice(1));
  if (register !== undefined && name.startsWith('$')) return register;
  if (register !== undefined && name.startsWith('%')) failOldSpelling(name.slice(1), location);
  if (!name.startsWith('$')) fail("expected a physical register, which starts with '$'", location);
  const names = Array.from(
    { length: registers.count - 1 },
    (_, index) => `$${registers.name(index + 1).toLowerCase()}`,
  );
  return fail(`unknown register '${name}'${didYouMean(name, names)}`, location);
}

function failOldSpelling(name: string, location: SourceLocation): never {
  return fail(`'%${name}' is how LLVM 6 and earlier spelled a physical register; write '$${name}'`, location);
}

/** What the numbers and names in one function stand for. As in llc, things are numbered anew as they first appear. */
export class Scope {
  readonly blocks = new Map<number, MachineBlock>();
  /** Frame indices, by a spelling such as `%stack.2` or `%fixed-stack.0`. */
  readonly stackObjects = new Map<string, number>();
  private readonly virtuals = new Map<string, Register>();
  private readonly firstMentions: SourceLocation[] = [];

  constructor(
    readonly fn: MachineFunction,
    private readonly bodyText: string,
  ) {}

  /** Takes the number or the name without its `%`. */
  virtual(name: string, location: SourceLocation): Register {
    const known = this.virtuals.get(name);
    if (known !== undefined) return known;
    const register = virtualRegister(this.firstMentions.push(location) - 1);
    this.virtuals.set(name, register);
    if (/^\d/.test(name)) return register;
    const isPhysicalName = name === 'noreg' || this.fn.target.registers.find(name) !== undefined;
    if (isPhysicalName && !new RegExp(`%${name}(\\.\\w+)?:`).test(this.bodyText)) failOldSpelling(name, location);
    this.details(register).name = name;
    return register;
  }

  /** Takes a spelling with either sigil. */
  register(spelling: string, location: SourceLocation): Register {
    if (spelling.startsWith('%')) return this.virtual(spelling.slice(1), location);
    return findPhysical(this.fn.target.registers, spelling, location);
  }

  details(register: Register): VirtualDetails {
    const index = virtualIndex(register);
    if (!this.fn.virtualDetails.has(index)) this.fn.virtualDetails.set(index, {});
    return this.fn.virtualDetails.get(index)!;
  }

  setClass(register: Register, name: string, location: SourceLocation): void {
    const known: RegisterClass | undefined = this.fn.virtualClasses[virtualIndex(register)];
    const registerClass = this.fn.target.registers.findClass(name) ?? this.failUnknownClass(name, location);
    if (known !== undefined && known !== registerClass) {
      fail(`the register already has the class '${known.name.toLowerCase()}'`, location);
    }
    this.fn.virtualClasses[virtualIndex(register)] = registerClass;
  }

  checkClasses(): void {
    for (const [name, register] of this.virtuals) {
      if (this.fn.classOf(register) !== undefined) continue;
      fail(`'%${name}' is never given a register class`, this.firstMentions[virtualIndex(register)]);
    }
  }

  private failUnknownClass(name: string, location: SourceLocation): never {
    if (name === '_') fail('generic registers, which GlobalISel uses, are not supported', location);
    const { registers } = this.fn.target;
    const names = Array.from({ length: registers.classCount }, (_, id) =>
      registers.registerClass(id).name.toLowerCase(),
    );
    return fail(`unknown register class '${name}'${didYouMean(name, names)}`, location);
  }
}
