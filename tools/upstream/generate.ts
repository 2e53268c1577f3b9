// Generates TypeScript from LLVM's own target descriptions, type-checks it, and decodes every row of its tables.
// Usage: UPSTREAM_LLVM=FOLDER npx tsx -C import tools/upstream/generate.ts [TARGET…]
import { nodeHost } from '@wavesmith/cli/node-host';
import { updateFolder } from '@wavesmith/cli/generate/update-folder';
import { generate } from '@wavesmith/generator';
import type { InstructionTable, RegisterTable } from '@wavesmith/machine';
import { join, resolve } from 'node:path';
import { Project } from 'ts-morph';
import { evaluateUpstream, runCheck } from './descriptions';

const DEFAULT_TARGETS = ['BPF', 'RISCV', 'AMDGPU'];

async function check(target: string): Promise<boolean> {
  const folder = resolve('.cache/upstream', target);
  const { files, skipped } = generate(evaluateUpstream(target));
  updateFolder(folder, files, nodeHost);
  const { instructions } = (await import(join(folder, 'instructions.ts'))) as { instructions: InstructionTable };
  const { registers } = (await import(join(folder, 'registers.ts'))) as { registers: RegisterTable };
  const problems = [...typeErrors(folder), ...lostNames(instructions, registers)];

  const verdict = problems.length === 0 ? 'pass' : 'FAIL';
  console.log(`${verdict} ${target}: ${instructions.count} instructions, ${registers.count - 1} registers`);
  console.log(`  wrote ${[...files.keys()].join(', ')}`);
  console.log(`  did not apply: ${skipped.map(({ emitter }) => emitter).join(', ')}`);
  for (const problem of problems.slice(0, 10)) console.log(`  ${problem}`);
  return problems.length === 0;
}

function typeErrors(folder: string): string[] {
  const project = new Project({ tsConfigFilePath: 'tsconfig.base.json', skipAddingFilesFromTsConfig: true });
  project.addSourceFilesAtPaths(join(folder, '*.ts'));
  return project.getPreEmitDiagnostics().map((it) => project.formatDiagnosticsWithColorAndContext([it]).split('\n')[0]);
}

/** The instructions and registers that their own names do not lead back to. */
function* lostNames(instructions: InstructionTable, registers: RegisterTable): Iterable<string> {
  for (let opcode = 0; opcode < instructions.count; opcode++) {
    const { name } = instructions.get(opcode);
    if (instructions.find(name) !== opcode) yield `the instruction ${name} is not found by its name`;
  }
  for (let register = 1; register < registers.count; register++) {
    const name = registers.name(register);
    if (registers.find(name) !== register) yield `the register ${name} is not found by its name`;
    if (registers.units(register).length === 0) yield `the register ${name} has no units`;
  }
}

void runCheck(async () => {
  const results: boolean[] = [];
  for (const target of process.argv.length > 2 ? process.argv.slice(2) : DEFAULT_TARGETS) {
    results.push(await check(target));
  }
  return results.every(Boolean);
});
