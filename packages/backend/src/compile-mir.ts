// Apart from compile.ts, since reading MIR loads a YAML library that compiling IR has no need of.
import { type IrModule, parseModule } from '@wavesmith/ir';
import type { MachineFunction } from '@wavesmith/machine';
import { printMir } from '@wavesmith/mir';
import { parseMir } from '@wavesmith/mir/parse/module';
import { fail, SourceFile } from '@wavesmith/support';
import { irOptions } from './compilation';
import type { CompileOptions } from './compile';
import { Stages } from './stages';
import { backendFor, targetFor } from './targets';
import { write } from './write';

/** Runs passes on MIR. It gives MIR again, unless the passes run to the end of the pipeline. */
export function compileMir(mir: string | SourceFile, options: CompileOptions = {}): string | Uint8Array {
  const source = typeof mir === 'string' ? new SourceFile('<mir>', mir) : mir;
  const triple = options.triple ?? /^\s*target triple = "(.*)"/m.exec(source.text)?.[1] ?? '';
  const backend = backendFor(triple, options);
  const stages = new Stages(backend, options);
  const module = parseMir(
    source,
    backend.dialect,
    (_, attributes) => targetFor(triple, options, attributes),
    irOptions({ triple }),
  );
  module.functions.forEach((fn) => stages.run(fn));
  if (!stages.isComplete) return printMir(module, backend.dialect);

  const ir = module.ir ?? declare(module.functions, triple);
  const byName = new Map(module.functions.map((fn) => [fn.name, fn]));
  const sources = ir.functions.filter(({ name }) => byName.has(name));
  const target = module.functions[0]?.target ?? fail(`'${source.name}' has no machine function`);
  return write({ backend, stages, module: ir, target }, options.fileType, sources, ({ name }) => byName.get(name)!);
}

/** The IR that MIR with none stands for. */
function declare(functions: readonly MachineFunction[], triple: string): IrModule {
  const quoted = (name: string): string =>
    name.replace(/["\\]/g, (character) => `\\${character.charCodeAt(0).toString(16)}`);
  const text = functions.map(({ name }) => `define void @"${quoted(name)}"() { unreachable }\n`).join('');
  return parseModule(new SourceFile('<mir>', text), irOptions({ triple }));
}
