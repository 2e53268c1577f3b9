// A caller need not give up every register that the convention lets a callee change, if it knows the callee's code.
import type { IrFunction } from '@wavesmith/ir';
import type { MachineFunction, PhysicalRegister, RegisterMask } from '@wavesmith/machine';
import { type FunctionInfo, functionInfo } from '../../function-info';
import { Reg, registers } from '../../generated/registers';
import { preservedBy } from '../stack-registers';
import type { FramePlan } from './plan';

/** For the functions whose callers want to know; undefined until the frame is laid out. */
const effects = new WeakMap<FunctionInfo, RegisterMask | undefined>();

/** What the functions that only one module can see really preserve. No other definition can replace theirs. */
export class KnownCallees {
  private readonly infos = new Map<IrFunction, FunctionInfo>();

  add(source: IrFunction, fn: MachineFunction): void {
    if (source.linkage !== 'internal' && source.linkage !== 'private') return;
    this.infos.set(source, functionInfo(fn));
    effects.set(functionInfo(fn), undefined);
  }

  preservedBy(callee: IrFunction): RegisterMask | undefined {
    const info = this.infos.get(callee);
    return info && effects.get(info);
  }
}

export function recordCallEffects({ fn, usage, savedVectors }: FramePlan): void {
  if (!effects.has(functionInfo(fn))) return;
  const convention = preservedBy(fn);
  const callees = [...usage.callMasks, ...usage.tailCallMasks];
  const isLeftAlone = (word: PhysicalRegister): boolean =>
    !usage.isWritten(word) || savedVectors.some(({ register }) => register === word);
  const isKept = (word: PhysicalRegister): boolean =>
    convention.preserves(word) || (isLeftAlone(word) && callees.every((mask) => mask.preserves(word)));
  const kept = new Set([...run(Reg.SGPR0, Reg.SGPR105), ...run(Reg.VGPR0, Reg.VGPR255)].filter(isKept));
  effects.set(functionInfo(fn), {
    get name() {
      return `CustomRegMask(${[...kept].map((word) => `$${registers.name(word).toLowerCase()}`).join()})`;
    },
    preserves: (register) => registers.units(register).every((unit) => kept.has(registers.unitRegister(unit))),
  });
}

function run(first: PhysicalRegister, last: PhysicalRegister): PhysicalRegister[] {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}
