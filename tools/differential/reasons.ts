// Why two right compilations of a function may give different results. Each reason is an experiment that could fail.
import type { CodeObject } from '@wavesmith/amdgpu/object/code-object';
import { chooseGarbage } from '@wavesmith/emulator/state/garbage';
import { attempt } from './llvm';
import {
  asItem,
  withGaps,
  withoutPaddingBits,
  withExactArithmetic,
  withOperandsInRange,
  withoutPromises,
  withZeros,
} from './refinements';
import { bodyOf } from './signatures';
import { ITEMS, type Trial } from './trials';

/** The IR does not ask for these to be correctly rounded. */
const APPROXIMATE = /@llvm\.(exp|exp2|exp10|log|log2|log10|pow|powi|sin|cos)\./;
const MOST_ULPS = 4;
const HARDWARE_STATE = /@llvm\.(read_register|read(cycle|steady)counter|amdgcn\.s\.mem(real)?time)/;

type Compiler = (ir: string) => CodeObject | Error;

export interface Compilers {
  readonly ours: Compiler;
  readonly theirs: Compiler;
  readonly unoptimized: Compiler;
}

export interface Disagreement {
  readonly ir: string;
  readonly trial: Trial;
  readonly got: Uint8Array | Error;
  readonly expected: Uint8Array;
  readonly compilers: Compilers;
}

function outcomeOf(trial: Trial, code: CodeObject | Error, unchecked: boolean): Uint8Array | Error {
  return code instanceof Error ? code : attempt(() => trial.run(code, unchecked));
}

function agree(trial: Trial, first: Uint8Array | Error, second: Uint8Array | Error): boolean {
  return !(first instanceof Error) && !(second instanceof Error) && trial.compare(first, second) === undefined;
}

/** The compilers agree once the IR no longer leaves this open. */
function agreeOn(pin: (ir: string) => string): (disagreement: Disagreement) => boolean {
  return ({ ir, trial, compilers }) => {
    const pinned = pin(ir);
    return agree(
      trial,
      outcomeOf(trial, compilers.ours(pinned), false),
      outcomeOf(trial, compilers.theirs(pinned), true),
    );
  };
}

function withNothingOpen(ir: string): string {
  return withZeros(withExactArithmetic(withoutPromises(withOperandsInRange(withoutPaddingBits(ir)))));
}

function differsInLastBits({ ir, trial, got, expected }: Disagreement): boolean {
  return (
    APPROXIMATE.test(bodyOf(ir, trial.name)) && !(got instanceof Error) && !trial.compare(got, expected, MOST_ULPS)
  );
}

function dependsOnGarbage({ ir, trial, expected, compilers }: Disagreement): boolean {
  chooseGarbage(1);
  const other = outcomeOf(trial, compilers.theirs(ir), true);
  chooseGarbage(0);
  return !agree(trial, other, expected);
}

function dependsOnAddresses({ ir, trial, expected, compilers }: Disagreement): boolean {
  const other = outcomeOf(trial, compilers.theirs(withGaps(ir)), true);
  return !(other instanceof Error) && !agree(trial, other, expected);
}

/** It faults or never ends, so llc's code got through only by what its registers happened to hold. */
function failsWithZeros({ ir, trial, compilers }: Disagreement): boolean {
  const code = compilers.theirs(withZeros(ir));
  return !(code instanceof Error) && outcomeOf(trial, code, true) instanceof Error;
}

/** The compilers agree on the work of each item alone, and two items put different values in one byte. */
function hasRacingItems(disagreement: Disagreement): boolean {
  const { ir, trial, compilers } = disagreement;
  const pins = Array.from(
    { length: ITEMS },
    (_, item) =>
      (text: string): string =>
        asItem(text, item),
  );
  if (!pins.every((pin) => agreeOn(pin)(disagreement))) return false;
  const outcomes = pins.map((pin) => outcomeOf(trial, compilers.theirs(pin(ir)), true) as Uint8Array);
  return trial.untouched().some((before, at) => new Set([before, ...outcomes.map((bytes) => bytes[at])]).size > 2);
}

function matchesUnoptimized({ ir, trial, got, compilers }: Disagreement): boolean {
  return agree(trial, got, outcomeOf(trial, compilers.unoptimized(ir), true));
}

function overruns({ got }: Disagreement): boolean {
  return got instanceof Error && /outside any buffer, at offset \d+ of the code object/.test(got.message);
}

const REASONS: Readonly<Record<string, (disagreement: Disagreement) => boolean>> = {
  "llc's result depends on memory or registers that nothing has set": dependsOnGarbage,
  'the same with zero for undefined values': agreeOn(withZeros),
  'the same with exact arithmetic': agreeOn(withExactArithmetic),
  'the same without promises that made-up data breaks': agreeOn(withoutPromises),
  'the same with operands in range': agreeOn(withOperandsInRange),
  'the same without padding bits': agreeOn(withoutPaddingBits),
  'the same with nothing left open': agreeOn(withNothingOpen),
  'an approximate function differs in its last bits': differsInLastBits,
  'it reads a hardware register or a clock': ({ ir, trial }) => HARDWARE_STATE.test(bodyOf(ir, trial.name)),
  "llc's code fails with zero for undefined values": failsWithZeros,
  "llc's result depends on addresses": dependsOnAddresses,
  'the same with zeros after the arrays that it overruns': (disagreement) =>
    overruns(disagreement) && agreeOn(withGaps)(disagreement),
  'work-items race': hasRacingItems,
  "the same as llc's at -O0": matchesUnoptimized,
};

/** Nothing excuses a missing wait or a hazard. */
export function reasonFor(disagreement: Disagreement): string | undefined {
  const { got } = disagreement;
  if (got instanceof Error && /missing s_waitcnt|hazard:/.test(got.message)) return undefined;
  return Object.keys(REASONS).find((reason) => REASONS[reason](disagreement));
}
