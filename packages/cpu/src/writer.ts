import type { IrFunction, IrModule } from '@wavesmith/ir';
import type { MachineFunction, MachineInstruction, Operand } from '@wavesmith/machine';
import { expressionOperand, sectionNamed, type Streamer, symbolExpression } from '@wavesmith/mc';
import { emitFunctionBody } from '@wavesmith/mc/emit/function-body';
import { declareExternal, declareSymbol, isDefinedHere, symbolName } from '@wavesmith/mc/emit/symbols';
import { DataEmitter } from '@wavesmith/mc/emit/variables';
import { fail } from '@wavesmith/support';
import type { Cpu } from './cpu';
import { instantiate } from './sequences';

/** These only keep other globals from being dropped. */
const KEEPS_ALIVE = ['llvm.used', 'llvm.compiler.used'];

/** Writes one module. */
export class CpuWriter {
  private functionCount = 0;
  private labelCount = 0;

  constructor(
    private readonly module: IrModule,
    private readonly cpu: Cpu,
    private readonly streamer: Streamer,
  ) {
    if (module.assembly.trim() !== '') fail('unsupported: assembly at the level of the module');
  }

  emitFunction(source: IrFunction, fn: MachineFunction<Cpu>): void {
    const { streamer } = this;
    const name = symbolName(source);
    const text = sectionNamed('.text');
    streamer.section({ ...text, name: source.section || text.name });
    declareSymbol(streamer, source, 'function');
    streamer.align(Math.max(source.alignment, streamer.target.nop.length));
    streamer.label(name);
    emitFunctionBody(streamer, fn, name, this.functionCount++, (instruction) => this.emit(instruction));
  }

  finish(): string | Uint8Array {
    const { module, streamer } = this;
    const data = new DataEmitter(module, streamer, (address) => address);
    for (const variable of module.variables.filter((each) => isDefinedHere(each) && !KEEPS_ALIVE.includes(each.name))) {
      if (variable.name.startsWith('llvm.') || variable.isThreadLocal) {
        fail(`unsupported: the variable '${variable.name}'`, module.source.at(variable.sourceOffset));
      }
      data.variable(variable);
    }
    for (const alias of module.aliases) data.alias(alias);
    for (const global of [...module.functions, ...module.variables])
      if (!isDefinedHere(global)) declareExternal(streamer, global);
    return streamer.finish();
  }

  private emit(instruction: MachineInstruction): void {
    const { cpu, streamer } = this;
    const expansion = cpu.description.expansions.get(instruction.opcode);
    if (expansion === undefined) return streamer.instruction(instruction);
    let label: string | undefined;
    const end = (): Operand => expressionOperand(symbolExpression((label ??= `.Ltmp${this.labelCount++}`)));
    for (const step of instantiate(cpu, expansion, instruction.operands, end)) streamer.instruction(step);
    if (label !== undefined) streamer.label(label);
  }
}
