// Compiles the example kernel, prints its assembly, and runs it in the emulator.
import { compile } from '@wavesmith/backend/compile';
import { runKernel } from '@wavesmith/emulator';
import { readFileSync } from 'node:fs';

const PATH = 'tools/example/collatz.ll';
const PROCESSOR = 'gfx1030';
const LANES = 32;

const ir = readFileSync(PATH, 'utf8');
const assembly = compile(ir, { processor: PROCESSOR });
console.log(`${PATH}, compiled for ${PROCESSOR}:\n`);
console.log(assembly.slice(assembly.indexOf('collatz:'), assembly.indexOf('.Lfunc_end')));

const steps = new Uint32Array(LANES);
const codeObject = compile(ir, { processor: PROCESSOR, fileType: 'hsaco' });
const { instructions, cycles } = runKernel(codeObject, { grid: LANES, block: LANES, args: [steps] });
console.log(`Collatz steps from 2 to ${LANES + 1}, in ${instructions} instructions and about ${cycles} cycles:\n`);
console.log(steps.join(' '));
