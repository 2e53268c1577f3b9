/** Evaluating TableGen is over before the optimizer's thorough work would pay. */
const EVALUATOR_FLAGS = [
  '--interrupt-budget-for-feedback-allocation=100',
  '--max-inlined-bytecode-size=60',
  '--max-inlined-bytecode-size-cumulative=200',
  '--no-turbo-loop-peeling',
  '--no-turbo-loop-rotation',
  '--no-turbo-escape',
  '--ticks-before-optimization=1',
  '--bytecode-size-allowance-per-tick=2000',
  // Code that is optimized while it still meets new kinds of input is soon thrown away.
  '--minimum-invocations-after-ic-update=900',
  // Each guess of these two kinds that fails throws away dozens of optimized functions.
  '--no-track-field-types',
  '--no-allocation-site-pretenuring',
  '--semi-space-growth-factor=16',
  // A pattern of `!match` then takes linear time, as in LLVM.
  '--enable-experimental-regexp-engine-on-excessive-backtracks',
];

/** A compiler has a thousand warm functions and no hot loop. Less inlining gets them all optimized sooner. */
const COMPILER_FLAGS = [
  '--max-inlined-bytecode-size-cumulative=150',
  // An inlined `map` makes another kind of array than the built-in one, and code that meets both is compiled again.
  '--no-turbo-inline-array-builtins',
  '--semi-space-growth-factor=16',
  // Each function is garbage once it is written, so the old generation need not grow far between collections.
  '--heap-growing-percent=50',
];

/** A few loops are hot, and should not wait behind the code that decodes tables, which is busy only at the start. */
const CODEC_FLAGS = [
  '--interrupt-budget=200000',
  '--max-inlined-bytecode-size-cumulative=300',
  '--semi-space-growth-factor=16',
];

/**
 * Nearly all that reaches the old generation lives as long as its evaluation, so collecting it sooner is wasted. These
 * also keep V8 from shrinking the heap while a watch waits, which the next edit would pay for.
 */
function rareCollection(growthPercent: number): string[] {
  return [`--heap-growing-percent=${growthPercent}`, '--no-incremental-marking', '--no-minor-gc-task'];
}

const FLAGS: Readonly<Record<string, readonly string[]>> = {
  tblgen: [...EVALUATOR_FLAGS, ...rareCollection(2000)],
  llc: COMPILER_FLAGS,
  mc: CODEC_FLAGS,
  objdump: CODEC_FLAGS,
  run: ['--semi-space-growth-factor=16'],
  generate: [...EVALUATOR_FLAGS, ...rareCollection(1000)],
  explain: EVALUATOR_FLAGS,
  diff: EVALUATOR_FLAGS,
  lint: EVALUATOR_FLAGS,
};

/**
 * To be called once the command is loaded, since V8 refuses a code cache that was made under other flags, and before
 * it runs, since the optimizer aborts if a limit falls while it is inlining.
 */
export function tuneEngine(command: string): void {
  if (!Object.hasOwn(FLAGS, command)) return;
  const { setFlagsFromString } = process.getBuiltinModule('node:v8');
  setFlagsFromString(FLAGS[command].join(' '));
}
