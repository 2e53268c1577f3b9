// Compares our AMDGPU descriptors with the records of LLVM's own description, for every opcode that both have.
// It fails on a difference that known-differences.ts does not explain, and on an explanation that nothing needs.
// Usage: UPSTREAM_LLVM=FOLDER npx tsx -C import tools/upstream/compare-descriptors.ts [--all]
import { type InstructionModel, type OperandModel, TargetModel } from '@wavesmith/generator';
import { evaluateFile, evaluateUpstream, runCheck } from './descriptions';
import { type Difference, KNOWN_DIFFERENCES, type KnownDifference } from './known-differences';

/** Gives undefined where LLVM's record leaves the answer to be inferred from a pattern. */
type Aspect = (instruction: InstructionModel) => string | undefined;

const FLAGS = `mayLoad mayStore hasSideEffects isBranch isIndirectBranch isTerminator isBarrier isReturn isCall
  isConvergent mayRaiseFPException`.split(/\s+/);

const ASPECTS: Readonly<Record<string, Aspect>> = {
  size: ({ size }) => String(size),
  outputs: ({ outputCount }) => String(outputCount),
  uses: ({ implicitUses }) => implicitUses.map(({ name }) => name).join(' '),
  defs: ({ implicitDefs }) => implicitDefs.map(({ name }) => name).join(' '),
  ...Object.fromEntries(FLAGS.map((flag): [string, Aspect] => [flag, ({ def }) => def.optionalBit(flag)?.toString()])),
};

const OPERAND_ASPECTS: Readonly<Record<string, (operand: OperandModel) => string>> = {
  name: ({ name }) => name,
  class: ({ type }) => type.registerClass?.name ?? 'none',
  constraint: ({ tiedTo, isEarlyClobber }) =>
    isEarlyClobber ? 'early clobber' : tiedTo < 0 ? 'none' : `tied to ${tiedTo}`,
};

/** Opcodes shown for each difference, unless `--all` is given. */
const EXAMPLE_COUNT = process.argv.includes('--all') ? Infinity : 4;

function* compare(our: InstructionModel, their: InstructionModel): Iterable<Difference> {
  const pairs = Object.entries(ASPECTS).map(([aspect, read]) => [aspect, read(our), read(their)]);
  if (our.operands.length === their.operands.length) {
    for (const [aspect, read] of Object.entries(OPERAND_ASPECTS)) {
      pairs.push(...our.operands.map((it, at) => [`operand ${aspect}`, read(it), read(their.operands[at])]));
    }
  } else {
    pairs.push(['operands', ...[our, their].map(({ operands }) => operands.map(({ name }) => name).join(' '))]);
  }
  for (const [aspect = '', ours = '', theirs = ours] of pairs) {
    if (ours !== theirs) yield { opcode: our.name, aspect, ours, theirs };
  }
}

function explains(known: KnownDifference, difference: Difference): boolean {
  return (['opcode', 'aspect', 'ours', 'theirs'] as const).every((key) => known[key]?.test(difference[key]) ?? true);
}

function printUnexplained(differences: readonly Difference[]): void {
  const groups = new Map<string, Set<string>>();
  for (const { opcode, aspect, ours, theirs } of differences) {
    const heading = `${aspect}: ours [${ours}], LLVM's [${theirs}]`;
    groups.set(heading, (groups.get(heading) ?? new Set<string>()).add(opcode));
  }
  for (const [heading, opcodes] of [...groups].sort()) {
    console.log(`DIFFERENT ${heading} in ${opcodes.size}: ${[...opcodes].slice(0, EXAMPLE_COUNT).join(' ')}`);
  }
}

void runCheck(() => {
  const ours = new TargetModel(evaluateFile('tablegen/amdgpu/AMDGPU.td', ['tablegen'])).instructions.all;
  const theirs = new Map(new TargetModel(evaluateUpstream('AMDGPU')).instructions.all.map((it) => [it.name, it]));
  const shared = ours.filter(({ name }) => theirs.has(name));
  const differences = shared.flatMap((instruction) => [...compare(instruction, theirs.get(instruction.name)!)]);

  const counts = KNOWN_DIFFERENCES.map((known) => differences.filter((it) => explains(known, it)).length);
  KNOWN_DIFFERENCES.forEach(({ reason }, at) =>
    console.log(`${String(counts[at] || 'UNUSED').padStart(6)}  ${reason}`),
  );
  const unexplained = differences.filter((it) => !KNOWN_DIFFERENCES.some((known) => explains(known, it)));
  printUnexplained(unexplained);
  console.log(
    `${shared.length} of our ${ours.length} opcodes compared: ${differences.length} differences, ${unexplained.length} unexplained`,
  );
  return unexplained.length === 0 && !counts.includes(0);
});
