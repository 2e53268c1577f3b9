import type { IrFunction, IrModule } from '@wavesmith/ir';
import { InstructionFlag, type MachineFunction, OperandKind, type Target } from '@wavesmith/machine';
import type { Backend, FileType } from './backend';
import type { Stages } from './stages';

interface Context {
  readonly backend: Backend;
  readonly stages: Stages;
  readonly module: IrModule;
  readonly target: Target;
}

/**
 * Writes each function as soon as it is finished, so that only one is in memory. The exception is an entry point that
 * may reach a function not yet written, as through a pointer: it waits for the last callable one.
 */
export function write(
  { backend, stages, module, target }: Context,
  fileType: FileType | undefined,
  sources: readonly IrFunction[],
  finish: (source: IrFunction, position: number) => MachineFunction,
): string | Uint8Array {
  const writer = backend.createWriter(module, target, fileType ?? 'asm');
  const lastCallable = sources.findLastIndex((source) => !backend.comesLast(source));
  const firstEntry = sources.findIndex(backend.comesLast);
  const mayWait = firstEntry >= 0 && firstEntry < lastCallable;
  /** The functions that are written, as is all that they may call. */
  const settled = new Set<string | undefined>();
  const waiting: (() => void)[] = [];

  sources.forEach((source, position) => {
    const fn = finish(source, position);
    const emit = (): void => stages.timed('emit', () => writer.emitFunction(source, fn));
    if (!mayWait || position > lastCallable) return emit();
    if (callsOnly(fn, settled)) settled.add(source.name);
    if (backend.comesLast(source) && !settled.has(source.name)) waiting.push(emit);
    else emit();
    if (position === lastCallable) for (const emitWaiting of waiting.splice(0)) emitWaiting();
  });
  return stages.timed('emit', () => writer.finish());
}

function callsOnly({ blocks }: MachineFunction, names: ReadonlySet<string | undefined>): boolean {
  return blocks.every(({ instructions }) =>
    instructions.every(
      (instruction) =>
        !instruction.is(InstructionFlag.isCall) ||
        names.has(instruction.operands.find(({ kind }) => kind === OperandKind.Symbol)?.symbol.name),
    ),
  );
}
