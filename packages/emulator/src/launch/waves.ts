import type { Program } from '../execute/program';
import type { Memory, Region } from '../state/memory';
import { withRegisters, WORDS_PER_WAVE } from '../state/register-file';
import { Scratch, SCRATCH_BASE } from '../state/scratch';
import { type Environment, Wave } from '../state/wave';
import type { Graphics } from './graphics';

export interface Resources {
  readonly waveCount: number;
  /** In bytes. */
  readonly lds: number;
  readonly scratchPerLane: number;
  readonly isChecked: boolean;
  readonly isInCuMode: boolean;
  readonly graphics?: Graphics;
}

const GDS_SIZE = 1 << 16;

export function alignUp(value: number, alignment: number): number {
  return Math.ceil(value / alignment) * alignment;
}

/** Lends the waves of a work-group, with their memory. Each is to be reset before it runs. */
export function withWaves<Result>(
  program: Program,
  memory: Memory,
  resources: Resources,
  use: (waves: Wave[]) => Result,
): Result {
  const { waveCount, scratchPerLane, isChecked, isInCuMode, graphics } = resources;
  const { gpu } = program.options;
  let gds: Region | undefined;
  const environment: Environment = {
    gpu,
    memory,
    codeBase: program.base,
    lds: memory.reserve('LDS', resources.lds),
    gds: () => (gds ??= memory.reserve('GDS', GDS_SIZE)),
    isChecked,
    isInCuMode,
    unsettled: [],
    graphics,
  };
  const spacing = alignUp(scratchPerLane * gpu.waveSize + 1, 1024);
  const createWave = (index: number, firstWord: number): Wave => {
    const scratch = new Scratch(memory, SCRATCH_BASE + index * spacing, scratchPerLane, gpu.waveSize);
    return new Wave(environment, index, scratch, firstWord + index * WORDS_PER_WAVE);
  };
  return withRegisters(waveCount, (first) =>
    use(Array.from({ length: waveCount }, (_, index) => createWave(index, first))),
  );
}
