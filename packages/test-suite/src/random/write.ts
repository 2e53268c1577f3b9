import type { Program, Statement } from './program';
import { addressOf, CALLEE, resized, ROW_BYTES, variable, type Writer } from './terms';

export const LANES = 80;

/** Each variable ends in a slot of this size, in the lane's output after its row. */
export const RESULT_BYTES = 16;

export function outputBytes({ widths }: Program): number {
  return ROW_BYTES + RESULT_BYTES * widths.length;
}

/** A kernel `k(output, input, argument)` for one work-group. */
export function writeProgram(program: Program): string {
  return new ProgramWriter(program).write();
}

/** Gives every variable a phi in every block, and leaves it to the compiler to drop those that choose nothing. */
class ProgramWriter implements Writer {
  variables: string[] = [];
  private lines: string[] = [];
  private readonly declarations = new Set<string>();
  private count = 0;

  constructor(private readonly program: Program) {}

  emit(instruction: string): string {
    this.lines.push(`  %t${this.count} = ${instruction}`);
    return `%t${this.count++}`;
  }

  call(result: string, name: string, ...args: string[]): string {
    if (name.startsWith('llvm.'))
      this.declarations.add(`declare ${result} @${name}(${args.map((arg) => arg.split(' ')[0]).join(', ')})`);
    return this.emit(`call ${result} @${name}(${args.join(', ')})`);
  }

  write(): string {
    const { widths, blocks } = this.program;
    const bodies = Array.from({ length: blocks.length + 1 }, (_, index) => {
      this.lines = [];
      this.variables = widths.map((_width, number) => `%v${number}.${index}`);
      if (index === 0) this.writeEntry();
      if (index < blocks.length) this.writeBlock(index);
      else this.writeExit();
      return { lines: this.lines, variables: this.variables };
    });
    const text = bodies.flatMap(({ lines }, index) => {
      const sources = blocks.flatMap(({ targets }, from) =>
        targets.filter((target) => target === index).map(() => from),
      );
      const phis = widths.map((bits, number) => {
        const inputs = sources.map((from) => `[ ${bodies[from].variables[number]}, %b${from} ]`).join(', ');
        return `  %v${number}.${index} = ${sources.length > 0 ? `phi i${bits} ${inputs}` : `freeze i${bits} poison`}`;
      });
      return [`b${index}:`, ...(index === 0 ? [] : phis), ...lines];
    });
    return [
      `@local = internal addrspace(3) global [${LANES * ROW_BYTES} x i8] poison, align 16`,
      'define amdgpu_kernel void @k(ptr addrspace(1) %output, ptr addrspace(1) noalias readonly %input, i32 %argument) {',
      ...text,
      '}',
      ...this.declarations,
      ...(text.some((line) => line.includes('@mix')) ? [CALLEE] : []),
    ].join('\n');
  }

  private writeEntry(): void {
    const lane = this.call('i32', 'llvm.amdgcn.workitem.id.x');
    this.variables = this.program.widths.map((_, number) => [lane, '%argument'][number] ?? '0');
    this.lines.push(
      `  %row0 = getelementptr [${outputBytes(this.program)} x i8], ptr addrspace(1) %output, i32 ${lane}`,
      `  %row1 = getelementptr [${ROW_BYTES} x i8], ptr addrspace(3) @local, i32 ${lane}`,
      `  %row2 = alloca [${ROW_BYTES} x i8], align 16, addrspace(5)`,
      `  store <${ROW_BYTES / 4} x i32> zeroinitializer, ptr addrspace(3) %row1, align 16`,
      `  store <${ROW_BYTES / 4} x i32> zeroinitializer, ptr addrspace(5) %row2, align 16`,
    );
  }

  private writeBlock(index: number): void {
    const { statements, choice, targets } = this.program.blocks[index];
    statements.forEach((statement) => this.writeStatement(statement));
    const labels = targets.map((target) => `label %b${target}`);
    const cases = labels.slice(0, -1).map((label, value) => `i32 ${value}, ${label}`);
    if (targets.length === 1) this.lines.push(`  br ${labels[0]}`);
    else if (targets.length === 2)
      this.lines.push(`  br i1 ${resized(1, choice).write(this)}, ${labels[1]}, ${labels[0]}`);
    else this.lines.push(`  switch i32 ${choice.write(this)}, ${labels.at(-1)} [ ${cases.join(' ')} ]`);
  }

  private writeStatement(statement: Statement): void {
    const value = statement.value.write(this);
    if ('variable' in statement) this.variables[statement.variable] = value;
    else this.lines.push(`  store i${statement.place.bits} ${value}, ${addressOf(statement.place, this)}`);
  }

  private writeExit(): void {
    this.program.widths.forEach((bits, number) => {
      const value = resized(8 * RESULT_BYTES, variable(bits, number)).write(this);
      const slot = this.emit(`getelementptr i8, ptr addrspace(1) %row0, i32 ${ROW_BYTES + RESULT_BYTES * number}`);
      this.lines.push(`  store i${8 * RESULT_BYTES} ${value}, ptr addrspace(1) ${slot}, align 16`);
    });
    this.lines.push('  ret void');
  }
}
