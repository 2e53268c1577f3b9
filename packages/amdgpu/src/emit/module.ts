import { type IrFunction, type IrModule, type Type, ValueKind } from '@wavesmith/ir';
import { GenericOpcode, type MachineFunction } from '@wavesmith/machine';
import { type Expression, SectionFlag, sectionNamed } from '@wavesmith/mc';
import { emitFunctionBody } from '@wavesmith/mc/emit/function-body';
import { InlineAssembler } from '@wavesmith/mc/emit/inline-assembly';
import { declareExternal, declareSymbol, isDefinedHere, symbolName } from '@wavesmith/mc/emit/symbols';
import { DataEmitter } from '@wavesmith/mc/emit/variables';
import { fail } from '@wavesmith/support';
import { AddressSpace } from '../address-spaces';
import { registerLimits } from '../allocation/limits';
import { functionInfo } from '../function-info';
import type { Gpu } from '../gpu';
import { isSegment } from '../lowering/addresses';
import { codeObjectVersion } from '../lowering/code-object-version';
import { assemblyTarget } from '../object/assembly-target';
import type { GpuStreamer } from '../object/streamer';
import { areSharedOperandsIntact } from '../shared-operands';
import { printAssemblyOperand } from './inline-assembly';
import { emitInstruction } from './instructions';
import { describeLaunch } from './launch';
import { CallGraph, measureResources } from './resources';
import { hsa } from './systems/hsa';
import { mesa } from './systems/mesa';
import { pal } from './systems/pal';
import type { System } from './systems/system';

const ENTRY_ALIGNMENT = 256;
/** From GFX10 on, the hardware fetches this far past the last instruction. */
const [CACHE_LINE, PREFETCHED_LINES] = [64, 3];
const CODE_END = { value: 0xbf9f0000, size: 4 };

/** Writes a module. Callable functions must come before entry points, which have to know what their callees need. */
export class ModuleEmitter {
  private readonly system: System;
  private readonly callGraph = new CallGraph();
  private readonly assembler: InlineAssembler;
  /** What the file as a whole is for. */
  private readonly gpu: Gpu;
  private functionCount = 0;

  constructor(
    private readonly module: IrModule,
    private readonly streamer: GpuStreamer,
  ) {
    this.gpu = streamer.gpu;
    this.assembler = new InlineAssembler(streamer, printAssemblyOperand);
    this.system = systemFor(streamer, module);
    this.system.begin?.();
    if (module.assembly !== '')
      this.assembler.text(module.assembly, module.source.at(module.source.text.indexOf('module asm')));
  }

  emitFunction(source: IrFunction, fn: MachineFunction<Gpu>): void {
    const { streamer } = this;
    if (!areSharedOperandsIntact()) throw new Error(`a pass has changed a shared operand in '${fn.name}'`);
    this.switchTo(fn.target, source);
    const symbol = symbolName(source);
    const own = measureResources(fn);
    const launch = functionInfo(fn).isEntryFunction
      ? describeLaunch(this.module, source, fn, this.callGraph.forLaunch(own, registerLimits(fn)))
      : undefined;
    streamer.locate = () => this.module.source.at(source.sourceOffset);
    streamer.section(
      source.section === ''
        ? sectionNamed('.text')
        : { ...sectionNamed(source.section), flags: SectionFlag.Allocate | SectionFlag.Execute },
    );
    declareSymbol(streamer, source, 'function');
    streamer.align(Math.max(source.alignment, launch ? ENTRY_ALIGNMENT : 4));
    if (launch && this.system.label) this.system.label(launch);
    else streamer.label(symbol);
    emitFunctionBody(streamer, fn, symbol, this.functionCount++, (instruction) =>
      instruction.opcode === GenericOpcode.INLINEASM
        ? this.assembler.instruction(instruction, fn.locate(instruction))
        : emitInstruction(streamer, fn.target, instruction),
    );
    if (launch) return this.system.describe(launch, own);
    this.callGraph.add(source.name, own);
    this.system.describeCallable?.(source, own);
  }

  finish(): string | Uint8Array {
    const { streamer, module } = this;
    this.switchTo(this.gpu);
    if (streamer.gpu.generation >= 10 && streamer.gpu.os !== 'mesa3d' && this.functionCount > 0) {
      streamer.section(sectionNamed('.text'));
      streamer.align(CACHE_LINE, CODE_END);
      streamer.fill((PREFETCHED_LINES * CACHE_LINE) / CODE_END.size, CODE_END);
    }
    const data = new DataEmitter(module, streamer, castConstantAddress);
    for (const global of [...module.variables, ...module.aliases, ...module.functions]) {
      if (
        global.name.startsWith('llvm.') ||
        [AddressSpace.Local, AddressSpace.Region].includes(global.type.addressSpace)
      )
        continue;
      streamer.locate = () => module.source.at(global.sourceOffset);
      if (!isDefinedHere(global)) declareExternal(streamer, global);
      else if (global.kind === ValueKind.Variable) data.variable(global);
      else if (global.kind === ValueKind.Alias) data.alias(global);
    }
    this.system.end();
    return streamer.finish();
  }

  /** A function may have features of its own, such as the size of its waves, but the file states the modes. */
  private switchTo(gpu: Gpu, source?: IrFunction): void {
    if (gpu === this.streamer.gpu) return;
    const mode = (['xnack', 'sramecc'] as const).find((name) => gpu[name] !== 'any' && gpu[name] !== this.gpu[name]);
    if (mode && source) {
      fail(
        `'${source.name}' has another setting of ${mode} than the first function; choose one with -mattr`,
        this.module.source.at(source.sourceOffset),
      );
    }
    this.streamer.gpu = gpu;
    this.streamer.target = assemblyTarget(gpu);
  }
}

function systemFor(streamer: GpuStreamer, module: IrModule): System {
  if (streamer.gpu.os === 'amdhsa') return hsa(streamer, codeObjectVersion(module));
  return streamer.gpu.os === 'amdpal' ? pal(streamer, module) : mesa(streamer);
}

function castConstantAddress(address: Expression, from: Type, to: Type): Expression | undefined {
  if (isSegment(to.addressSpace) && address === 0) return -1;
  return isSegment(from.addressSpace) || isSegment(to.addressSpace) ? undefined : address;
}
