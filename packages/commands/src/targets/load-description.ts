import type { CpuDescription } from '@wavesmith/cpu';
import { fail } from '@wavesmith/support';
import type { Host } from '../framework/host';

/** What generated code imports, apart from itself. */
const LIBRARY: Readonly<Record<string, () => Promise<object>>> = {
  '@wavesmith/machine/description/costs': () => import('@wavesmith/machine/description/costs'),
  '@wavesmith/machine/description/instructions': () => import('@wavesmith/machine/description/instructions'),
  '@wavesmith/machine/description/packed-instructions': () =>
    import('@wavesmith/machine/description/packed-instructions'),
  '@wavesmith/machine/description/packed-registers': () => import('@wavesmith/machine/description/packed-registers'),
  '@wavesmith/passes/dataflow/operations': () => import('@wavesmith/passes/dataflow/operations'),
  '@wavesmith/passes/patterns/recipes': () => import('@wavesmith/passes/patterns/recipes'),
  '@wavesmith/passes/patterns/shapes': () => import('@wavesmith/passes/patterns/shapes'),
  '@wavesmith/support/packed-tables': () => import('@wavesmith/support/packed-tables'),
};

/** Generates the code for a .td file that includes core/Cpu.td, and runs it in memory. */
export async function loadDescription(path: string, host: Host): Promise<CpuDescription> {
  let json = '';
  const capturing: Host = Object.assign(Object.create(host) as Host, {
    writeOutput: ((_, produce) => produce((chunk) => (json += chunk as string))) satisfies Host['writeOutput'],
  });
  const exitCode = await host.findCommand('transpile-target')(['--', path], capturing);
  if (exitCode !== 0) fail(`cannot use the description '${path}'`);

  const sources = JSON.parse(json) as Record<string, string>;
  const modules = new Map<string, object>();
  for (const [name, open] of Object.entries(LIBRARY)) modules.set(name, await open());
  const load = (name: string): object => {
    if (!modules.has(name)) {
      if (!Object.hasOwn(sources, name)) throw new Error(`generated code imports '${name}', which is not in LIBRARY`);
      modules.set(name, {});
      new Function('exports', 'require', sources[name])(modules.get(name), load);
    }
    return modules.get(name)!;
  };
  return (load('./cpu') as { description: CpuDescription }).description;
}
