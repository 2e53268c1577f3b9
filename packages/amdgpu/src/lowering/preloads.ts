// What the hardware tells a kernel of its launch, and a caller passes on to its callees.
import { type Instruction, IrOpcode, type IrFunction, ValueKind } from '@wavesmith/ir';
import type { PhysicalRegister } from '@wavesmith/machine';
import type { Lowering } from '@wavesmith/passes/lowering/context';
import { AddressSpace } from '../address-spaces';
import type { PreloadedValue } from '../function-info';
import { Reg } from '../generated/registers';
import type { Gpu } from '../gpu';
import { apertureTable } from './code-object-version';

export interface Preload {
  readonly name: PreloadedValue;
  readonly words: number;
  /** After `llvm.amdgcn.`. */
  readonly intrinsic: string;
  /** After `amdgpu-no-`: a function with this attribute does not need it. */
  readonly attribute?: string;
  /** Where a callee finds it. */
  readonly register?: PhysicalRegister;
}

// prettier-ignore
export const PRELOADS: readonly Preload[] = [
  { name: 'dispatchPtr',       words: 2, intrinsic: 'dispatch.ptr',        attribute: 'dispatch-ptr',    register: Reg.SGPR4_SGPR5 },
  { name: 'queuePtr',          words: 2, intrinsic: 'queue.ptr',           attribute: 'queue-ptr',       register: Reg.SGPR6_SGPR7 },
  { name: 'kernargSegmentPtr', words: 2, intrinsic: 'kernarg.segment.ptr' },
  { name: 'implicitArgPtr',    words: 2, intrinsic: 'implicitarg.ptr',     attribute: 'implicitarg-ptr', register: Reg.SGPR8_SGPR9 },
  { name: 'dispatchID',        words: 2, intrinsic: 'dispatch.id',         attribute: 'dispatch-id',     register: Reg.SGPR10_SGPR11 },
  { name: 'workGroupIDX',      words: 1, intrinsic: 'workgroup.id.x',      attribute: 'workgroup-id-x',  register: Reg.SGPR12 },
  { name: 'workGroupIDY',      words: 1, intrinsic: 'workgroup.id.y',      attribute: 'workgroup-id-y',  register: Reg.SGPR13 },
  { name: 'workGroupIDZ',      words: 1, intrinsic: 'workgroup.id.z',      attribute: 'workgroup-id-z',  register: Reg.SGPR14 },
  { name: 'workItemIDX',       words: 1, intrinsic: 'workitem.id.x',       attribute: 'workitem-id-x',   register: Reg.VGPR31 },
  { name: 'workItemIDY',       words: 1, intrinsic: 'workitem.id.y',       attribute: 'workitem-id-y',   register: Reg.VGPR31 },
  { name: 'workItemIDZ',       words: 1, intrinsic: 'workitem.id.z',       attribute: 'workitem-id-z',   register: Reg.VGPR31 },
];

/** A callee gets all three in one register, this many bits each. */
export const WORK_ITEM_IDS: readonly PreloadedValue[] = ['workItemIDX', 'workItemIDY', 'workItemIDZ'];
export const WORK_ITEM_ID_BITS = 10;

const BY_INTRINSIC = new Map(PRELOADS.map(({ intrinsic, name }) => [`llvm.amdgcn.${intrinsic}`, name]));

/** What a function's body asks for. */
export interface Needs {
  readonly preloads: ReadonlySet<PreloadedValue>;
  readonly makesCalls: boolean;
}

export function findNeeds(gpu: Gpu, { module, fn, body }: Lowering): Needs {
  const preloads = new Set<PreloadedValue>();
  let makesCalls = false;
  const needApertures = (): void => {
    if (gpu.generation < 9) preloads.add(apertureTable(module).pointer);
  };
  const visit = (instruction: Instruction): void => {
    for (const operand of instruction.operands)
      if (operand.kind === ValueKind.Instruction && operand.id < 0) visit(operand);
    if (instruction.opcode === IrOpcode.AddrSpaceCast && instruction.type.scalar.addressSpace === AddressSpace.Flat) {
      const { addressSpace } = instruction.operands[0].type.scalar;
      if (addressSpace === AddressSpace.Private) preloads.add('flatScratchInit');
      if (addressSpace === AddressSpace.Private || addressSpace === AddressSpace.Local) needApertures();
    }
    const callee = instruction.call?.callee;
    if (callee === undefined || callee.kind === ValueKind.InlineAssembly) return;
    if (callee.kind === ValueKind.Function && callee.name.startsWith('llvm.')) {
      if (BY_INTRINSIC.has(callee.name)) preloads.add(BY_INTRINSIC.get(callee.name)!);
      if (/^llvm\.(amdgcn\.(is\.shared|is\.private|addrspacecast)|memmove)/.test(callee.name)) needApertures();
      return;
    }
    makesCalls = true;
    if (instruction.call!.isVariadic) needApertures();
    if (instruction.call!.isVariadic || !fn.attributes.has('amdgpu-no-flat-scratch-init'))
      preloads.add('flatScratchInit');
    for (const { name } of passedPreloads(fn, instruction)) preloads.add(name);
  };
  for (const block of body.blocks) block.instructions.forEach(visit);
  return { preloads, makesCalls };
}

/** The values that a call has to pass on: all that no attribute rules out. */
export function passedPreloads(caller: IrFunction, { call }: Instruction): Preload[] {
  const { callee, attributes, callingConvention } = call!;
  if (callingConvention === 'amdgpu_gfx') return [];
  const sources = [caller.attributes, attributes, ...(callee.kind === ValueKind.Function ? [callee.attributes] : [])];
  return PRELOADS.filter(
    ({ attribute }) => attribute && !sources.some((source) => source.has(`amdgpu-no-${attribute}`)),
  );
}
