// The ways to break one wait or one hazard separator of a program's assembly.

export interface Mutant {
  /** The counter whose wait it breaks, or `hazard`. */
  readonly kind: string;
  /** Counted from 1. */
  readonly line: number;
  readonly change: string;
  readonly text: () => string;
}

type Change = readonly [kind: string, replacement: string];

function changesOfWait(line: string): Change[] {
  const counts = [...line.matchAll(/ (\w+cnt)\((\d+)\)/g)];
  return counts.flatMap(([whole, counter, count]): Change[] => {
    const removed: Change = [counter, counts.length === 1 ? '' : line.replace(whole, '')];
    // Every GPU has room for these counts, so the assembler takes them.
    const canWeaken = Number(count) + 1 < (counter === 'expcnt' ? 7 : 15);
    return canWeaken ? [removed, [counter, line.replace(whole, ` ${counter}(${Number(count) + 1})`)]] : [removed];
  });
}

function changesOf(line: string): Change[] {
  if (/^\s*s_waitcnt\s/.test(line)) return changesOfWait(line);
  if (/^\s*s_waitcnt_vscnt null, 0x0/.test(line))
    return [
      ['vscnt', ''],
      ['vscnt', line.replace('0x0', '1')],
    ];
  const extraStates = Number(/^\s*s_nop (\d+)/.exec(line)?.[1]);
  if (extraStates > 0)
    return [
      ['hazard', ''],
      ['hazard', `\ts_nop ${extraStates - 1}`],
    ];
  return /^\s*(s_nop|s_waitcnt_depctr|s_mov_b32 null,)/.test(line) ? [['hazard', '']] : [];
}

export function mutantsOf(assembly: string): Mutant[] {
  const lines = assembly.split('\n');
  return lines.flatMap((line, index) =>
    changesOf(line).map(([kind, replacement]) => ({
      kind,
      line: index + 1,
      change: `'${line.trim()}' ${replacement ? `to '${replacement.trim()}'` : 'removed'}`,
      text: () => lines.with(index, replacement).join('\n'),
    })),
  );
}
