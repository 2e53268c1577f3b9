// Finds missing waits and hazards on every path, without running anything.
import { codecFor } from '@wavesmith/amdgpu/codec';
import { Opcode } from '@wavesmith/amdgpu/generated/opcodes';
import { createGpu } from '@wavesmith/amdgpu/gpu';
import { codeObjectOf, type Kernel, readKernels, readMetadata } from '@wavesmith/amdgpu/object/code-object';
import { readIdentity } from '@wavesmith/amdgpu/object/identity';
import { checkHsaMetadata } from '@wavesmith/amdgpu/object/metadata/hsa';
import { both } from '@wavesmith/amdgpu/waits/counts';
import type { MachineInstruction } from '@wavesmith/machine';
import { type ElfFile, readElf } from '@wavesmith/mc';
import { fail, type SourceLocation } from '@wavesmith/support';
import { kernelsOf } from '../launch/entry';
import { routinesWithLdsAddresses } from './flat';
import { findHazards } from './hazards';
import type { FindingKind, Problem } from './problem';
import { type KernelResources, resourcesOf } from './resources';
import { findRoutines, instructionsOf, type Routine } from './routines';
import { BEFORE_RETURN, checkEntryWait, findWaitProblems } from './waits';

/** An instruction of the checked code. */
export interface Site {
  /** Such as `saxpy+0x2c`. */
  readonly place: string;
  readonly text: string;
  /** For assembly. */
  readonly location?: SourceLocation;
}

export interface Finding {
  readonly kind: FindingKind;
  readonly message: string;
  readonly site: Site;
  /** The earlier instruction that makes it one, on some path. */
  readonly cause?: Site;
  /** The lines that mend it, and the instruction before which they go. A `strict-wait` has none. */
  readonly fix?: { readonly lines: readonly string[]; readonly before: Site };
}

export interface CheckOptions {
  /** For GFX10 code that has no kernel descriptor to say. */
  readonly waveSize?: 32 | 64;
  /** For code that was assembled: by section, and by offset into it, where each instruction is written. */
  readonly locations?: ReadonlyMap<string, ReadonlyMap<number, SourceLocation>>;
}

function hsaKernels(elf: ElfFile): Kernel[] {
  const { version, ...gpuName } = readIdentity(elf.identity);
  if (version === undefined) return [];
  const document = readMetadata(elf);
  return readKernels(
    elf,
    gpuName,
    document === undefined ? undefined : checkHsaMetadata(document, (why) => fail(`invalid metadata: ${why}`)),
  );
}

/** Takes a code object or a relocatable object. The findings of each routine are in the order of its code. */
export function checkObject(bytes: Uint8Array, { waveSize, locations }: CheckOptions = {}): Finding[] {
  const elf = readElf(bytes);
  const { version, ...gpuName } = readIdentity(elf.identity);
  const kernels = hsaKernels(elf);
  const gpus = new Map(kernels.map(({ name, gpu }) => [name, gpu]));
  const usualGpu =
    kernels[0]?.gpu ??
    createGpu({ ...gpuName, attributes: [gpuName.attributes, waveSize ? `+wavefrontsize${waveSize}` : ''] });
  const routines = findRoutines(
    elf,
    (name) => gpus.get(name) ?? usualGpu,
    ({ name }) => locations?.get(name)?.keys() ?? [],
  );

  const withLdsAddresses = routinesWithLdsAddresses(routines, kernels, version);
  const waits = routines.map((routine) => findWaitProblems(routine, withLdsAddresses.has(routine)));
  // Where the file has no call, its functions are for callers that may leave anything outstanding.
  const leftByCalls = waits.flatMap(({ leftToCallees }) => leftToCallees ?? []);
  const entryWait = leftByCalls.length > 0 ? leftByCalls.reduce(both) : BEFORE_RETURN;

  const findings = routines.flatMap((routine, index) => {
    const missing = [
      ...(routine.isCalled && routine.isNamed ? checkEntryWait(routine, entryWait) : []),
      ...waits[index].problems,
    ];
    return [...missing, ...findHazards(routine, missing)]
      .sort((first, second) => first.instruction.sourceOffset - second.instruction.sourceOffset)
      .map(
        (problem) =>
          [
            `${routine.section.name} ${problem.instruction.sourceOffset} ${problem.message}`,
            describe(routine, problem, locations),
          ] as const,
      );
  });
  // Two routines may share code.
  return [...new Map(findings).values()];
}

function describe(
  routine: Routine,
  { kind, message, instruction, cause, fix }: Problem,
  locations: CheckOptions['locations'],
): Finding {
  const codec = codecFor(routine.fn.target);
  const siteOf = (at: MachineInstruction): Site => {
    const distance = at.sourceOffset - (routine.isNamed ? routine.entry : 0);
    const place = `${routine.fn.name}${distance < 0 ? '-' : '+'}0x${Math.abs(distance).toString(16)}`;
    return { place, text: codec.print(at), location: locations?.get(routine.section.name)?.get(at.sourceOffset) };
  };
  return {
    kind,
    message,
    site: siteOf(instruction),
    cause: cause && cause.sourceOffset >= 0 ? siteOf(cause) : undefined,
    fix:
      fix.length > 0
        ? { lines: fix.map((each) => codec.print(each)), before: siteOf(insertionPoint(routine, instruction)) }
        : undefined,
  };
}

/** The two additions after an s_getpc_b64 hold their own distance from it, so nothing may come between the three. */
function insertionPoint(routine: Routine, instruction: MachineInstruction): MachineInstruction {
  const back = [Opcode.S_ADD_U32, Opcode.S_ADDC_U32].indexOf(instruction.opcode) + 1;
  if (back === 0) return instruction;
  const instructions = instructionsOf(routine);
  const first = instructions[instructions.indexOf(instruction) - back];
  return first?.opcode === Opcode.S_GETPC_B64 ? first : instruction;
}

export function kernelResources(bytes: Uint8Array, { waveSize }: CheckOptions = {}): KernelResources[] {
  const elf = readElf(bytes);
  // An object may call functions that it does not have, and no resource depends on an address.
  for (const { relocations } of elf.sections) relocations.length = 0;
  return kernelsOf(codeObjectOf(elf), waveSize).map(resourcesOf);
}
