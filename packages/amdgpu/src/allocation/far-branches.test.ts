import { branchTarget } from '@wavesmith/machine';
import { relaxBranches } from '@wavesmith/passes/branches/relax';
import { Opcode } from '../generated/opcodes';
import { createGpu } from '../gpu';
import { branchTargetFor } from './branch-target';
import { eliminatePhis } from './passes';
import { RandomFunction } from './testing/random-function';

const gpu = createGpu({ processor: 'gfx900' });
const REACH = 42;
const target = { ...branchTargetFor(gpu), sizeOf: () => 1, largestSize: 1, reach: REACH };

/** The first instruction that is not a jump, from the start of a block on. */
function workAt(fn, block) {
  const [first] = block.instructions;
  if (first === undefined) return workAt(fn, fn.blocks[fn.blocks.indexOf(block) + 1]);
  return first.opcode === Opcode.S_BRANCH ? workAt(fn, branchTarget(first)) : first;
}

function longestBranch(fn) {
  let offset = 0;
  const starts = new Map(
    fn.blocks.map((block) => [block, (offset += block.instructions.length) - block.instructions.length]),
  );
  const code = fn.blocks.flatMap(({ instructions }) => instructions);
  return Math.max(
    ...code.map((branch, at) => (branchTarget(branch) ? Math.abs(starts.get(branchTarget(branch)) - at) : 0)),
  );
}

it('every branch comes within reach, and still leads to the same code', () => {
  let hadFarBranch = false;
  for (let seed = 1; seed <= 40; seed++) {
    const fn = new RandomFunction(gpu, seed, false).generate(60);
    eliminatePhis.run(fn);
    const branches = fn.blocks.flatMap(({ instructions }) => instructions.filter(branchTarget));
    const destinations = () => branches.map((branch) => workAt(fn, branchTarget(branch)));
    const before = destinations();
    hadFarBranch ||= longestBranch(fn) > REACH;
    relaxBranches(fn, target);
    expect(longestBranch(fn)).toBeLessThanOrEqual(REACH);
    destinations().forEach((work, index) => expect(work).toBe(before[index]));
  }
  expect(hadFarBranch).toBe(true);
});
