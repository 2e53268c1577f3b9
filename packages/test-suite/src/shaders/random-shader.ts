// Random pixel shaders that sample and store in divergent control flow, with what each pixel should come to.

/** One step of a shader whose whole state is the number `x`. */
export type Step =
  | { readonly kind: 'mix'; readonly constant: number }
  | { readonly kind: 'sample' | 'sum' }
  | { readonly kind: 'store'; readonly slot: number }
  | { readonly kind: 'demote'; readonly bit: number }
  | { readonly kind: 'if'; readonly bit: number; readonly then: readonly Step[]; readonly otherwise: readonly Step[] }
  | { readonly kind: 'loop'; readonly bit: number; readonly body: readonly Step[] };

/** Each lane has this many words of the buffer. */
export const SLOTS = 4;

/** What a sample gives, from the addresses of its own lane and of the two beside it. Any stale one shows. */
export function sampleOf(own: number, across: number, below: number): number {
  return (own + Math.imul(across, 3) + Math.imul(below, 5)) | 0;
}

/** Branches go by bits of `%key`, which the lanes of a quad share, since derivatives need whole quads. */
export function shaderText(steps: readonly Step[]): string {
  const lines: string[] = [];
  let count = 0;
  let block = 'entry';
  const value = (text: string): string => {
    lines.push(`  %v${++count} = ${text}`);
    return `%v${count}`;
  };
  const start = (label: string): number => lines.push(`${(block = label)}:`);
  const hasBit = (word: string, bit: number): string =>
    value(`icmp ne i32 ${value(`and i32 ${word}, ${1 << bit}`)}, 0`);
  const all = (list: readonly Step[], x: string): string => list.reduce(one, x);

  function one(x: string, step: Step): string {
    const id = ++count;
    switch (step.kind) {
      case 'mix':
        return value(`add i32 ${value(`mul i32 ${x}, 9`)}, ${step.constant}`);
      case 'sample': {
        const address = `i32 1, float ${value(`bitcast i32 ${x} to float`)}, <8 x i32> %image, <4 x i32> %sampler`;
        return value(`call i32 @llvm.amdgcn.image.sample.1d.i32.f32(${address}, i1 false, i32 0, i32 0)`);
      }
      case 'sum': {
        const everywhere = value(`call i32 @llvm.amdgcn.set.inactive.i32(i32 ${x}, i32 7)`);
        const doubled = value(`add i32 ${everywhere}, ${everywhere}`);
        return value(`call i32 @llvm.amdgcn.strict.wwm.i32(i32 ${doubled})`);
      }
      case 'store':
        lines.push(
          `  store volatile i32 ${x}, ptr addrspace(1) ${value(`getelementptr i32, ptr addrspace(1) %own, i32 ${step.slot}`)}`,
        );
        return x;
      case 'demote':
        lines.push(
          `  call void @llvm.amdgcn.wqm.demote(i1 ${value(`or i1 ${hasBit(x, step.bit)}, ${hasBit(x, step.bit + 1)}`)})`,
        );
        return x;
      case 'if': {
        lines.push(`  br i1 ${hasBit('%key', step.bit)}, label %then${id}, label %else${id}`);
        const inputs = [step.then, step.otherwise].map((side, index) => {
          start(`${index === 0 ? 'then' : 'else'}${id}`);
          const result = all(side, x);
          lines.push(`  br label %join${id}`);
          return `[ ${result}, %${block} ]`;
        });
        start(`join${id}`);
        return value(`phi i32 ${inputs.join(', ')}`);
      }
      case 'loop': {
        const [turns, before] = [value(`and i32 ${value(`lshr i32 %key, ${step.bit}`)}, 3`), block];
        lines.push(`  br label %loop${id}`);
        const phis = start(`loop${id}`);
        const result = all(step.body, `%x${id}`);
        const next = value(`add i32 %turn${id}, 1`);
        lines.push(`  br i1 ${value(`icmp ult i32 %turn${id}, ${turns}`)}, label %loop${id}, label %exit${id}`);
        lines.splice(
          phis,
          0,
          `  %x${id} = phi i32 [ ${x}, %${before} ], [ ${result}, %${block} ]`,
          `  %turn${id} = phi i32 [ 0, %${before} ], [ ${next}, %${block} ]`,
        );
        start(`exit${id}`);
        return result;
      }
    }
  }

  const result = all(steps, '%seed');
  return `define amdgpu_ps void @shader(<8 x i32> inreg %image, <4 x i32> inreg %sampler, ptr addrspace(1) inreg %buffer,
    i32 %seed, i32 %key, i32 %lane) "InitialPSInputAddr"="7" {
entry:
  %own = getelementptr [${SLOTS} x i32], ptr addrspace(1) %buffer, i32 %lane
${lines.join('\n')}
  call void @llvm.amdgcn.exp.i32(i32 0, i32 1, i32 ${result}, i32 poison, i32 poison, i32 poison, i1 true, i1 true)
  ret void
}
`;
}

export interface QuadResult {
  /** By lane: what it exports, or undefined if it is not live at the end. */
  readonly colors: (number | undefined)[];
  readonly stored: number[];
}

/** Runs the four lanes of a quad side by side. Those that are not live compute, but store nothing. */
export function runQuad(
  steps: readonly Step[],
  seeds: readonly number[],
  key: number,
  covered: readonly boolean[],
): QuadResult {
  const stored = new Array<number>(4 * SLOTS).fill(0);
  let live = covered;
  const all = (list: readonly Step[], xs: readonly number[]): readonly number[] => list.reduce(one, xs);

  function one(xs: readonly number[], step: Step): readonly number[] {
    switch (step.kind) {
      case 'mix':
        return xs.map((x) => (Math.imul(x, 9) + step.constant) | 0);
      case 'sample':
        return xs.map((x, lane) => sampleOf(x, xs[lane ^ 1], xs[lane ^ 2]));
      case 'sum':
        return xs.map((x) => x << 1);
      case 'store':
        xs.forEach((x, lane) => live[lane] && (stored[lane * SLOTS + step.slot] = x));
        return xs;
      case 'demote':
        live = live.map((isLive, lane) => isLive && (xs[lane] & (3 << step.bit)) !== 0);
        return xs;
      case 'if':
        return all(key & (1 << step.bit) ? step.then : step.otherwise, xs);
      case 'loop':
        return all(new Array(1 + ((key >> step.bit) & 3)).fill(step.body).flat(), xs);
    }
  }

  return { colors: all(steps, seeds).map((x, lane) => (live[lane] ? x : undefined)), stored };
}
