// How the time and the memory for one function grow when it is made ten times as large, along each dimension.
import { writeFileSync } from 'node:fs';
import { measure, OUR_LLC, printRow, scratch, TARGET, type Usage } from './processes';

/** Ten times the input may take this many times the processor time or the memory. */
const LIMIT = 20;

interface Shape {
  /** The smaller of the two sizes. */
  readonly size: number;
  /** Code that has `%lane`, `%count` and `%out`, and ends by falling off its last block. */
  body(size: number): string;
}

function times(count: number, piece: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => `${piece(index)}\n`).join('');
}

const store = (value: string): string => `store volatile i32 ${value}, ptr addrspace(1) %out`;
const load = (name: string): string => `${name} = load volatile i32, ptr addrspace(1) %out`;

const SHAPES: Readonly<Record<string, Shape>> = {
  instructions: {
    size: 10_000,
    body: (size) =>
      `%v0 = add i32 %lane, 1\n` +
      times(
        size / 4,
        (n) =>
          `${load(`%a${n}`)}\n%b${n} = mul i32 %v${n}, %a${n}\n%v${n + 1} = xor i32 %b${n}, ${n}\n${store(`%v${n + 1}`)}`,
      ),
  },
  'blocks in a row': {
    size: 1000,
    body: (size) =>
      `br label %join0\njoin0:\n%v0 = add i32 %lane, 1\n` +
      times(
        size / 2,
        (n) => `%c${n} = icmp ult i32 %v${n}, ${n + 9}
        br i1 %c${n}, label %then${n}, label %join${n + 1}
        then${n}: ${load(`%a${n}`)}
        br label %join${n + 1}
        join${n + 1}: %v${n + 1} = phi i32 [ %v${n}, %join${n} ], [ %a${n}, %then${n} ]`,
      ) +
      store(`%v${size / 2}`),
  },
  'live values': {
    size: 2000,
    body: (size) => times(size, (n) => load(`%a${n}`)) + times(size, (n) => store(`%a${n}`)),
  },
  'nested conditions': {
    size: 300,
    body: (size) =>
      times(
        size,
        (n) => `${load(`%a${n}`)}
        %c${n} = icmp ult i32 %a${n}, %lane
        br i1 %c${n}, label %then${n}, label %join${n}
        then${n}:`,
      ) + times(size, (n) => `br label %join${size - 1 - n}\njoin${size - 1 - n}: ${store(`${n}`)}`),
  },
  'nested loops': {
    size: 100,
    body: (size) =>
      times(size, (n) => `br label %head${n}\nhead${n}: ${store(`${n}`)}`) +
      times(
        size,
        (n) => `${load(`%a${n}`)}
        %c${n} = icmp ult i32 %a${n}, %lane
        br i1 %c${n}, label %head${size - 1 - n}, label %after${n}
        after${n}:`,
      ),
  },
  'exits of a loop': {
    size: 30,
    body: (size) =>
      `br label %stay0\n` +
      times(
        size,
        (n) => `exit${n}: ${store(`%a${n}`)}
        br label %end
        stay${n}: ${load(`%a${n}`)}
        %c${n} = icmp ult i32 %a${n}, %lane
        br i1 %c${n}, label %exit${n}, label %stay${(n + 1) % size}`,
      ) +
      'end:',
  },
  'overlapping loops': {
    size: 200,
    body: (size) =>
      `br label %rung0\n` +
      times(
        size,
        (n) => `rung${n}: ${store(`${n}`)}
        %c${n} = icmp eq i32 %count, ${n}
        br i1 %c${n}, label %rung${Math.max(0, n - 1)}, label %rung${n + 1}
        `,
      ) +
      `rung${size}:`,
  },
  'values live across blocks': {
    size: 200,
    body: (size) =>
      times(size, (n) => load(`%a${n}`)) +
      times(
        size,
        (n) => `%c${n} = icmp ult i32 %lane, ${n + 9}
        br i1 %c${n}, label %then${n}, label %join${n}
        then${n}: ${store(`${n}`)}
        br label %join${n}
        join${n}:`,
      ) +
      times(size, (n) => store(`%a${n}`)),
  },
  'cases of a switch': {
    size: 1000,
    body: (size) =>
      `switch i32 %lane, label %end [ ${times(size, (n) => `i32 ${3 * n}, label %case${n}`)} ]\n` +
      `${times(size, (n) => `case${n}: ${store(`${n}`)}\nbr label %end`)}end:`,
  },
};

function compile({ body }: Shape, size: number): Usage {
  const path = scratch('shape.ll');
  writeFileSync(
    path,
    `define amdgpu_kernel void @k(ptr addrspace(1) %base, i32 %count) {
      %lane = call i32 @llvm.amdgcn.workitem.id.x()
      %out = getelementptr i32, ptr addrspace(1) %base, i32 %lane
      ${body(size)}
      ret void
    }
    declare i32 @llvm.amdgcn.workitem.id.x()`,
  );
  return measure([...OUR_LLC, path, ...TARGET, '-filetype=obj', '-time-passes', '-o', scratch('out.o')]);
}

/** Gives whether all stay within the limit. */
export function growth(only: RegExp): boolean {
  printRow('Growth', 'small', 'large', 'time', 'slowest stage');
  const verdicts = Object.entries(SHAPES)
    .filter(([name]) => only.test(name))
    .map(([name, shape]) => {
      const usages = [shape.size, 10 * shape.size].map((size) => compile(shape, size));
      const [small, large] = usages;
      const ratio = large.processorSeconds / small.processorSeconds;
      const isNearLinear = Math.max(ratio, large.megabytes / small.megabytes) <= LIMIT;
      printRow(
        `${name}, ${shape.size} and ${10 * shape.size}`,
        ...usages.map(
          ({ processorSeconds, megabytes }) => `${processorSeconds.toFixed(2)} s ${megabytes.toFixed(0)} MB`,
        ),
        `${ratio.toFixed(1)}x${isNearLinear ? '' : ' TOO STEEP'}`,
        `  ${/\S+% +\S+/.exec(large.messages)?.[0]}`,
      );
      return isNearLinear;
    });
  return verdicts.every(Boolean);
}
