import type { MirDialect } from '@wavesmith/mir';
import { Cpu } from './cpu';
import type { CpuDescription } from './description';

/** MIR needs nothing of a described machine but its registers. */
export function mirDialect(description: CpuDescription): MirDialect<Cpu> {
  let shared: Cpu | undefined;
  return {
    addressSpaces: { stack: 0, constant: 0 },
    rules: {
      isAlwaysLive: ({ target }, register) => target.reserved.has(register) || register === description.framePointer,
      checkInstruction: () => undefined,
    },
    registerMask(name) {
      const { callMask } = (shared ??= new Cpu(description));
      return name === callMask.name ? callMask : undefined;
    },
    readInfo() {},
    writeInfo: () => ({}),
  };
}
