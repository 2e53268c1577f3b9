// Compiles and runs random divergent programs, and compares every lane with an interpreter.
import { trialFor } from '@wavesmith/test-suite/random/check';
import { program } from 'commander';

program
  .option('--first <seed>', 'the first seed', Number, 0)
  .option('--count <programs>', 'how many to run', Number, 1000)
  .option('--no-verify', 'leave out the verifier after each pass, which takes a third of the time')
  .option('--print <seed>', 'print the IR of one program instead', Number)
  .parse();
const { first, count, verify, print } = program.opts<{
  first: number;
  count: number;
  verify: boolean;
  print?: number;
}>();

function fails(seed: number): boolean {
  try {
    trialFor(seed, verify).check();
    return false;
  } catch (error) {
    console.log(`${seed}: ${(error as Error).stack!.split('\n').slice(0, 3).join('\n')}`);
    return true;
  }
}

if (print === undefined) {
  const failed = Array.from({ length: count }, (_, index) => first + index).filter(fails).length;
  console.log(`${count - failed} passed, ${failed} failed`);
  process.exitCode = failed === 0 ? 0 : 1;
} else {
  const { ir, processor, attributes = '' } = trialFor(print);
  console.log(`; -mtriple=amdgcn-amd-amdhsa -mcpu=${processor} -mattr=${attributes}\n${ir}`);
}
