import { printInstruction, verify } from '@wavesmith/mir';
import { functionInfo } from '../function-info';
import { Opcode } from '../generated/opcodes';
import { createGpu } from '../gpu';
import { gpuRules } from '../verify';
import * as passes from './passes';
import { changedInputs } from './testing/checker';
import { RandomFunction } from './testing/random-function';

const gpu = createGpu({ processor: 'gfx900' });
const SEEDS = Number(process.env.ALLOCATION_SEEDS ?? 10);

const TO_PHYSICAL = [
  passes.eliminateDeadInstructions,
  passes.sinkLoopUpdates,
  passes.processImplicitDefs,
  passes.eliminatePhis,
  passes.lowerTwoAddress,
  passes.coalesceRegisters,
  passes.scheduleInstructions,
  passes.allocateRegisters,
];

function run(fn, pass) {
  pass.run(fn);
  pass.clears?.forEach((property) => fn.properties.delete(property));
  pass.establishes?.forEach((property) => fn.properties.add(property));
  verify(fn, gpuRules, `after ${pass.name}`);
}

describe.each([
  { name: 'with room to spare', size: 30, makesCalls: false, attributes: {}, spills: false },
  { name: 'across calls', size: 150, makesCalls: true, attributes: {}, spills: true },
  {
    name: 'in few registers',
    size: 150,
    makesCalls: false,
    attributes: { 'amdgpu-num-vgpr': '14', 'amdgpu-num-sgpr': '38' },
    spills: true,
  },
])('random functions $name', ({ size, makesCalls, attributes, spills }) => {
  it('keep the inputs of every instruction through every pass', () => {
    let spilled = false;
    for (let seed = 1; seed <= SEEDS; seed++) {
      const fn = new RandomFunction(gpu, seed, makesCalls).generate(size);
      fn.attributes = new Map(Object.entries(attributes));
      for (const pass of TO_PHYSICAL) {
        const changed = changedInputs(fn, () => run(fn, pass)).map((instruction) => printInstruction(fn, instruction));
        expect({ seed, pass: pass.name, changed }).toEqual({ seed, pass: pass.name, changed: [] });
      }
      for (const pass of [
        passes.insertFrame,
        passes.expandPseudos,
        passes.cleanUpLate,
        passes.shrinkInstructions,
        passes.foldBranches,
      ])
        run(fn, pass);
      spilled ||= functionInfo(fn).hasSpilledSGPRs && functionInfo(fn).hasSpilledVGPRs;
    }
    if (spills) expect(spilled).toBe(true);
  });
});

it('the checker notices a wrong register', () => {
  const fn = new RandomFunction(gpu, 1, false).generate(30);
  TO_PHYSICAL.forEach((pass) => run(fn, pass));
  const store = fn.blocks.at(-1).instructions.find(({ opcode }) => opcode === Opcode.FLAT_STORE_DWORD);
  expect(changedInputs(fn, () => store.operands[1].value++)).toEqual([store]);
});
