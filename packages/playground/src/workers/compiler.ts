import { isControlFlowPseudo } from '@wavesmith/amdgpu/generated/queries';
import { createGpu } from '@wavesmith/amdgpu/gpu';
import { gpuDialect } from '@wavesmith/amdgpu/mir-dialect';
import { compile, type CompileOptions, compileMir } from '@wavesmith/backend';
import { irOptions } from '@wavesmith/backend/compilation';
import { kernelResources } from '@wavesmith/emulator/checker/index';
import { parseMir } from '@wavesmith/mir/parse/module';
import { SourceFile } from '@wavesmith/support';
import type { Compiled, CompileRequest, GraphBlock } from '../messages';
import { runFirstKernel } from './run';
import { INPUT_NAME, serve } from './serve';

/** The last stage at which divergent branches are still pseudos, and waterfall loops are in place. */
const GRAPH_STAGE = 'si-fix-sgpr-copies';

serve(({ text, processor, waveSize }: CompileRequest): Compiled => {
  const target = { triple: 'amdgcn-amd-amdhsa', processor, attributes: `+wavefrontsize${waveSize}` };
  const source = new SourceFile(INPUT_NAME, text);
  const translate = (options: CompileOptions): string | Uint8Array =>
    (/^---/m.test(text) ? compileMir : compile)(source, { ...target, ...options });

  const stages = new Map<string, string>();
  const onStage = (name: string, mir: string): unknown => stages.set(name, (stages.get(name) ?? '') + bodyOf(mir));
  const assembly = translate({ onStage, verifyMachineinstrs: true }) as string;
  const object = translate({ fileType: 'obj' }) as Uint8Array;
  return {
    assembly,
    resources: describeResources(object),
    stages: [...stages].map(([name, mir]) => ({ name, mir })),
    blocks: blocksOf(translate({ stopAfter: GRAPH_STAGE }) as string, target),
    run: runFirstKernel(object, waveSize),
  };
});

/** A function's name and code, without the many fields between them. */
function bodyOf(mir: string): string {
  return `${/^name:.*/m.exec(mir)![0]}\n${mir.slice(mir.indexOf('\n', mir.indexOf('\nbody:') + 1) + 1)}`;
}

function describeResources(object: Uint8Array): string {
  return kernelResources(object)
    .map(({ name, vgprs, sgprs, occupancy }) => `${name}: ${vgprs} VGPRs, ${sgprs} SGPRs, occupancy ${occupancy}`)
    .join('\n');
}

function blocksOf(mir: string, target: CompileOptions): GraphBlock[] {
  const { functions } = parseMir(new SourceFile('mir', mir), gpuDialect, () => createGpu(target), irOptions(target));
  return functions.flatMap((fn) => {
    const nameOf = ({ id }: { id: number }): string => `${fn.name} bb.${id}`;
    return fn.blocks.map((block) => {
      const terminators = block.instructions.slice(block.firstTerminator());
      const divergent = terminators.find(({ opcode }) => isControlFlowPseudo(opcode));
      return {
        name: nameOf(block),
        ending: (divergent ?? terminators[0])?.descriptor.name ?? '',
        isDivergent: divergent !== undefined,
        successors: block.successors.map(nameOf),
      };
    });
  });
}
