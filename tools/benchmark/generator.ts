// Generating our AMDGPU description, cold and after an edit, beside llvm-tblgen merely reading LLVM's.
import { fail } from '@wavesmith/support';
import { spawn } from 'node:child_process';
import { appendFileSync, cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { BIN, type CommandLine, llvm, measure, median, printRow, scratch } from './processes';

/** Of LLVM's time. */
const GREATEST_SHARES = { cold: 1 / 2, 'after an edit': 1 / 5 };
/** People pause between edits, and V8 does its housekeeping when it has been idle for eight seconds. */
const PAUSE_MILLISECONDS = 10_000;

const [DESCRIPTION, OUTPUT] = ['tablegen', 'generated'].map(scratch);
const ROOT = join(DESCRIPTION, 'amdgpu/AMDGPU.td');
const GENERATE: CommandLine = [process.execPath, BIN, 'generate', ROOT, '-I', DESCRIPTION, '--out', OUTPUT];

/** `upstream` holds LLVM's `include` and `lib`. Without it there is no limit to miss. */
export async function generatorTimes(upstream: string | undefined, runs: number): Promise<boolean> {
  cpSync('tablegen', DESCRIPTION, { recursive: true });
  const times = { cold: coldSeconds(runs), 'after an edit': await secondsAfterEdits(runs) };
  const theirs = upstream === undefined ? undefined : llvmSeconds(upstream, runs);
  printRow('Generating AMDGPU', 'ours', ...(theirs === undefined ? [] : ['llvm-tblgen', 'share', 'limit']));
  const verdicts = (['cold', 'after an edit'] as const).map((name) => {
    const [ours, limit] = [times[name], GREATEST_SHARES[name]];
    const beside = theirs === undefined ? [] : [`${theirs.toFixed(2)} s`, (ours / theirs).toFixed(3), limit.toFixed(3)];
    printRow(name, `${ours.toFixed(2)} s`, ...beside);
    return theirs === undefined || ours < limit * theirs;
  });
  return !verdicts.includes(false);
}

function coldSeconds(runs: number): number {
  const times = Array.from({ length: runs }, () => {
    rmSync(OUTPUT, { recursive: true, force: true });
    return measure(GENERATE).seconds;
  });
  return median(times);
}

/** From saving a file with one more line until the watch has written what that changes. */
async function secondsAfterEdits(runs: number): Promise<number> {
  const [program, ...args] = GENERATE;
  const watch = spawn(program, [...args, '--watch'], { stdio: ['ignore', 'inherit', 'pipe'] });
  const lines = createInterface(watch.stderr)[Symbol.asyncIterator]();
  try {
    await nextReport(lines);
    const times: number[] = [];
    for (let edit = 0; edit < runs; edit++) {
      await sleep(PAUSE_MILLISECONDS);
      const start = performance.now();
      appendFileSync(ROOT, `def query${edit} : InstructionField<"Size">;\n`);
      const report = await nextReport(lines);
      times.push((performance.now() - start) / 1000);
      if (!report.startsWith('wrote ')) fail(`the edit wrote no file:\n${report}`);
    }
    return median(times);
  } finally {
    watch.kill();
  }
}

async function nextReport(lines: AsyncIterator<string>): Promise<string> {
  for (let report = ''; ;) {
    const line = await lines.next();
    if (line.done) fail(`the watch ended:\n${report}`);
    if (line.value === 'watching for changes') return report;
    report += `${line.value}\n`;
  }
}

function llvmSeconds(upstream: string, runs: number): number {
  const target = join(upstream, 'lib/Target/AMDGPU');
  const command = [llvm('llvm-tblgen'), '-null-backend', '-I', join(upstream, 'include'), '-I', target];
  return median(Array.from({ length: runs }, () => measure([...command, join(target, 'AMDGPU.td')]).seconds));
}
