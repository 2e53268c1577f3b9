import { fail } from '@wavesmith/support';
import type { Records } from '@wavesmith/tablegen';
import { cpuEmitter } from './cpu';
import type { Emitter } from './emitter';
import { featureEmitter } from './emitters/features';
import { instructionEmitter, opcodeEmitter } from './emitters/instructions';
import { queryEmitter } from './emitters/queries';
import { registerEmitter } from './emitters/registers';
import { scheduleEmitter } from './emitters/schedule';
import { encodingEmitters } from './encoding';
import { hazardEmitters } from './hazards';
import { checkEach } from './model/blame';
import { TargetModel } from './model/target';
import { printModule } from './output/print';
import { patternEmitters } from './patterns';

export const STANDARD_EMITTERS: readonly Emitter[] = [
  registerEmitter,
  opcodeEmitter,
  instructionEmitter,
  featureEmitter,
  queryEmitter,
  scheduleEmitter,
  ...encodingEmitters,
  ...patternEmitters,
  ...hazardEmitters,
  cpuEmitter,
];

export interface Generation {
  /** The text of each file, by its name. */
  readonly files: ReadonlyMap<string, string>;
  /** The emitters that did not apply. */
  readonly skipped: readonly { readonly emitter: string; readonly reason: string }[];
}

/** Runs emitters on one evaluation of a description. The mistakes that any of them finds are thrown together. */
export function generate(records: Records, emitters: readonly Emitter[] = STANDARD_EMITTERS): Generation {
  const target = new TargetModel(records);
  const files = new Map<string, string>();
  const skipped: Generation['skipped'][number][] = [];
  checkEach(emitters, (emitter) => {
    const missing = emitter.requires?.find((className) => !records.hasClass(className));
    if (missing !== undefined) {
      skipped.push({ emitter: emitter.name, reason: `the description has no class '${missing}'` });
      return;
    }
    for (const module of emitter.emit(target)) {
      const writes = `the emitter '${emitter.name}' writes '${module.fileName}'`;
      if (!/^[^/\\]+\.ts$/.test(module.fileName)) fail(`${writes}; a file name ends in .ts and has no folder`);
      if (files.has(module.fileName)) fail(`${writes}, as another does`);
      files.set(module.fileName, printModule(module));
    }
  });
  return { files, skipped };
}
