import { fail } from '@wavesmith/support';
import { Program } from '../execute/program';
import { type RunOptions, Scheduler, type Statistics } from '../execute/scheduler';
import { Cell, rowOf } from '../state/cells';
import { Memory } from '../state/memory';
import { Mode } from '../state/mode';
import type { Wave } from '../state/wave';
import { choose, type Code, gpuOf, openCode } from './entry';
import type { Attributes, Export, Graphics, ImageHandler, Message } from './graphics';
import { withWaves } from './waves';

/** A word for each lane. A Float32Array gives the bits of its floats. */
export type LaneValues = Float32Array | Uint32Array | Int32Array;

export interface ShaderLaunch extends RunOptions {
  /** May be left out when the code has only one function. */
  readonly shader?: string;
  /** The input registers, from s0 and v0 on. The others, and lanes past an array's end, are undefined. */
  readonly sgprs?: readonly number[];
  readonly vgprs?: readonly LaneValues[];
  /**
   * The first EXEC: the lanes that have a vertex or a covered pixel, or all unless given. The other lanes of a quad with
   * a covered pixel are its helpers: they have their inputs, and run when the shader turns them on.
   */
  readonly coverage?: bigint;
  /** What the pointers and descriptors among the inputs refer to. */
  readonly memory?: Memory;
  readonly attributes?: Attributes;
  readonly onImage?: ImageHandler;
  /** In bytes. The wave's offset into scratch memory, which follows its other SGPRs, is to be given as 0. */
  readonly scratchPerLane?: number;
  readonly lds?: number;
  /** The MODE register. Unless given, denormals are kept and IEEE mode is off. */
  readonly mode?: number;
  readonly waveSize?: 32 | 64;
}

export interface ShaderResult {
  readonly exports: readonly Export[];
  readonly messages: readonly Message[];
  /** The registers at the end, where a shader that returns leaves its results. */
  readonly sgprs: Uint32Array;
  readonly vgprs: readonly Uint32Array[];
  readonly exec: bigint;
  readonly statistics: Statistics;
}

const DEFAULT_MODE = (0b1111 << Mode.DenormalOffset) | Mode.ClampsNan;
const ALL_REGISTERS = { scalar: Cell.SgprEnd, vector: Cell.FirstAccumulator - Cell.FirstVector };

/** Runs one wave of a shader of any stage. It ends at an s_endpgm, or at the end of its function. */
export function runShader(code: Code, launch: ShaderLaunch = {}): ShaderResult {
  const codeObject = openCode(code);
  const gpu = gpuOf(codeObject, launch.waveSize);
  const { address, size } = choose(codeObject.functions, launch.shader, 'shader');
  const memory = launch.memory?.extend() ?? new Memory();
  const program = new Program(codeObject, memory, {
    gpu,
    counts: ALL_REGISTERS,
    exit: size > 0 ? address + size : undefined,
  });
  const { lds = 0, scratchPerLane = 0, attributes, onImage } = launch;
  const graphics: Graphics = { attributes, onImage, exports: [], messages: [] };
  const resources = { waveCount: 1, lds, scratchPerLane, isChecked: !launch.unchecked, isInCuMode: false, graphics };
  return withWaves(program, memory, resources, ([wave]) => runWave(wave, address, program, launch));
}

function runWave(wave: Wave, entry: number, program: Program, launch: ShaderLaunch): ShaderResult {
  const { sgprs = [], vgprs = [] } = launch;
  if (sgprs.length > ALL_REGISTERS.scalar || vgprs.length > ALL_REGISTERS.vector) {
    fail('there are more inputs than a wave has registers');
  }
  const row = (index: number): Int32Array =>
    wave.words.subarray(rowOf(Cell.FirstVector + index)).subarray(0, wave.size);
  wave.reset(entry, launch.mode ?? DEFAULT_MODE, ALL_REGISTERS.vector);
  wave.scalars.set(sgprs);
  vgprs.forEach((values, index) => row(index).set(new Int32Array(values.slice(0, wave.size).buffer)));
  wave.exec = BigInt.asUintN(wave.size, launch.coverage ?? -1n);

  const scheduler = new Scheduler(program, launch);
  scheduler.run([wave], [0, 0, 0]);
  const { exports, messages } = wave.environment.graphics!;
  return {
    exports,
    messages,
    sgprs: new Uint32Array(wave.scalars.subarray(0, ALL_REGISTERS.scalar)),
    vgprs: Array.from({ length: ALL_REGISTERS.vector }, (_, index) => new Uint32Array(row(index))),
    exec: wave.exec,
    statistics: scheduler.statistics,
  };
}
