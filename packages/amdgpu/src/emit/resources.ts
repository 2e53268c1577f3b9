// What a launch has to provide for a function and all that it calls.
import { InstructionFlag, type MachineFunction, OperandKind } from '@wavesmith/machine';
import type { RegisterLimits } from '../allocation/limits';
import { LANE_SLOT } from '../allocation/stack-registers';
import { functionInfo } from '../function-info';
import { Reg, registers } from '../generated/registers';
import type { Gpu } from '../gpu';

export interface Resources {
  /** One more than the highest number. */
  readonly vgprs: number;
  readonly sgprs: number;
  readonly usesVcc: boolean;
  readonly usesFlatScratch: boolean;
  /** In bytes for each lane. */
  readonly stack: number;
  /** Whether `stack` is only a lower bound. */
  readonly hasDynamicStack: boolean;
  /** Whether it may call, by name, a function that the module only declares. */
  readonly leavesModule: boolean;
}

export interface OwnResources extends Resources {
  /** With undefined for an indirect call. */
  readonly callees: ReadonlySet<string | undefined>;
  /** In words of spill slots. */
  readonly spilledSgprs: number;
  readonly spilledVgprs: number;
}

const [SGPR_COUNT, VGPR_COUNT] = [106, 256];

/** The least that is assumed of a callee that is not known: it uses the registers that it need not save. */
const UNKNOWN_CALLEE: Resources = {
  vgprs: 40,
  sgprs: 34,
  usesVcc: true,
  usesFlatScratch: true,
  stack: 0,
  hasDynamicStack: true,
  leavesModule: false,
};

export function measureResources(fn: MachineFunction<Gpu>): OwnResources {
  const isUsed = new Uint8Array(registers.unitCount);
  const callees = new Set<string | undefined>();
  const mark = (register: number): void => {
    for (const unit of registers.units(register)) isUsed[unit] = 1;
  };
  for (const { instructions } of fn.blocks) {
    for (const instruction of instructions) {
      if (instruction.is(InstructionFlag.isMeta)) continue;
      for (const operand of instruction.operands)
        if (operand.isRegister && operand.value !== Reg.FLAT_SCR) mark(operand.value);
      if (instruction.is(InstructionFlag.isCall))
        callees.add(instruction.operands.find(({ kind }) => kind === OperandKind.Symbol)?.symbol.name);
    }
  }
  const info = functionInfo(fn);
  // The hardware writes these whether or not the code reads them.
  if (info.isEntryFunction) for (const { register } of Object.values(info.argumentInfo)) mark(register);
  const countFrom = (first: number, count: number): number => {
    const [unit] = registers.units(first);
    return isUsed.subarray(unit, unit + count).lastIndexOf(1) + 1;
  };
  const spilledWords = (isScalar: boolean): number =>
    fn.frame.objects.reduce(
      (sum, { kind, stackId, size }) =>
        sum + (kind === 'spill-slot' && (stackId === LANE_SLOT) === isScalar ? size / 4 : 0),
      0,
    );
  return {
    vgprs: Math.max(countFrom(Reg.VGPR0, VGPR_COUNT), info.numWaveDispatchVGPRs),
    sgprs: Math.max(countFrom(Reg.SGPR0, SGPR_COUNT), info.numWaveDispatchSGPRs),
    usesVcc: registers.units(Reg.VCC).some((unit) => isUsed[unit]),
    usesFlatScratch: info.argumentInfo.flatScratchInit !== undefined,
    stack: fn.frame.size,
    hasDynamicStack: fn.frame.objects.some(({ kind }) => kind === 'variable-sized'),
    leavesModule: false,
    callees,
    spilledSgprs: spilledWords(true),
    spilledVgprs: spilledWords(false),
  };
}

/** The callable functions of a module. */
export class CallGraph {
  private readonly own = new Map<string, OwnResources>();
  private readonly totals = new Map<string | undefined, Resources>();
  private readonly called = new Set<string>();
  /** Enough for a call to any function. */
  private anything = UNKNOWN_CALLEE;

  add(name: string, resources: OwnResources): void {
    this.own.set(name, resources);
    this.anything = either(this.anything, resources);
    for (const callee of resources.callees) if (callee !== undefined) this.called.add(callee);
  }

  /**
   * An entry function's own resources, with those of all that it may call, which have all been added.
   * Nothing says how many registers code from another module uses, so a call to it claims all that the launch allows.
   */
  forLaunch(entry: OwnResources, allowed: RegisterLimits): Resources {
    const total = this.total(entry);
    return total.leavesModule ? either(total, { ...total, ...allowed }) : total;
  }

  private total(caller: OwnResources): Resources {
    const callees = [...caller.callees].map((name) => this.totalOf(name));
    const combined = callees.reduce(either, caller);
    return { ...combined, stack: caller.stack + callees.reduce((most, { stack }) => Math.max(most, stack), 0) };
  }

  private totalOf(name: string | undefined): Resources {
    const known = this.totals.get(name);
    if (known) return known;
    const own = name === undefined ? undefined : this.own.get(name);
    // A call that comes back here is recursion, which is as open-ended as a call to anything.
    const leavesModule = !own && (name !== undefined || [...this.called].some((callee) => !this.own.has(callee)));
    this.totals.set(name, { ...this.anything, leavesModule });
    if (own) this.totals.set(name, this.total(own));
    return this.totals.get(name)!;
  }
}

function either(first: Resources, second: Resources): Resources {
  return {
    vgprs: Math.max(first.vgprs, second.vgprs),
    sgprs: Math.max(first.sgprs, second.sgprs),
    usesVcc: first.usesVcc || second.usesVcc,
    usesFlatScratch: first.usesFlatScratch || second.usesFlatScratch,
    stack: Math.max(first.stack, second.stack),
    leavesModule: first.leavesModule || second.leavesModule,
    hasDynamicStack: first.hasDynamicStack || second.hasDynamicStack,
  };
}
