// PAL has one document for a whole pipeline. The front end hands its part over in the IR, and the compiler adds what it
// has decided. Before version 3 that is the bits of hardware registers; since then it is named fields.
import type { IrModule, ScalarConstant } from '@wavesmith/ir';
import { symbolName } from '@wavesmith/mc/emit/symbols';
import { fail } from '@wavesmith/support';
import { Feature } from '../../generated/features';
import { type Document, isMap } from '../../object/metadata/document';
import { unpackDocument } from '../../object/metadata/message-pack';
import type { GpuStreamer } from '../../object/streamer';
import type { Launch } from '../launch';
import { ConfigRegister, ldsBlocks, ldsBlockSize, programResources, stageOf, STAGES } from './stages';
import type { System } from './system';

type Section = Record<string, Document | undefined>;

/** The bits of SPI_PS_INPUT_ENA and SPI_PS_INPUT_ADDR, from the lowest. */
const PIXEL_INPUTS =
  `persp_sample persp_center persp_centroid persp_pull_model linear_sample linear_center linear_centroid
  line_stipple_tex pos_x_float pos_y_float pos_z_float pos_w_float front_face ancillary sample_coverage pos_fixed_pt`.split(
    /\s+/,
  );

/** In the oldest format these made-up registers hold the counts of the first stage, and the others follow. */
const [FIRST_VGPR_COUNT, FIRST_SGPR_COUNT, FIRST_SCRATCH_SIZE] = [0x10000021, 0x10000028, 0x10000044];

export function pal(streamer: GpuStreamer, module: IrModule): System {
  const [document] = module.namedMetadata('amdgpu.pal.metadata.msgpack');
  const [pairs] = module.namedMetadata('amdgpu.pal.metadata');
  const rest =
    document === undefined && pairs !== undefined
      ? asRegisters(
          streamer,
          pairs.operands.map((word) => Number((word as ScalarConstant).bits)),
        )
      : asDocument(streamer, document?.bytesOf(0) ?? new Uint8Array());
  return { begin: () => streamer.targetId(), ...rest };
}

function asRegisters(streamer: GpuStreamer, words: readonly number[]): System {
  const values: Section = {};
  for (let index = 0; index + 1 < words.length; index += 2) addBits(values, words[index], words[index + 1]);
  return {
    describe(launch) {
      const place = STAGES.indexOf(stageOf(launch));
      addRegisters(values, launch);
      values[FIRST_VGPR_COUNT + place] = Math.max(1, launch.resources.vgprs);
      values[FIRST_SGPR_COUNT + place] = Math.max(1, launch.sgprCount);
      values[FIRST_SCRATCH_SIZE + place] = scratchBytes(launch);
    },
    end() {
      streamer.isaName();
      streamer.palRegisters(Object.entries(values).flat().map(Number));
    },
  };
}

function asDocument(streamer: GpuStreamer, given: Uint8Array): System {
  const root = asSection(given.length === 0 ? {} : unpackDocument(given));
  const pipelines = (root['amdpal.pipelines'] ??= [{}]);
  const pipeline = asSection(Array.isArray(pipelines) ? (pipelines[0] ??= {}) : null);
  const hasNamedFields = Number((root['amdpal.version'] as Document[] | undefined)?.[0]) >= 3;
  const registers = sectionOf(pipeline, '.registers');
  return {
    describe(launch) {
      const { name } = stageOf(launch);
      const stage = Object.assign(sectionOf(sectionOf(pipeline, '.hardware_stages'), `.${name}`), {
        '.entry_point': `_amdgpu_${name}_main`,
        '.entry_point_symbol': symbolName(launch.source),
        '.scratch_memory_size': scratchBytes(launch),
        '.sgpr_count': Math.max(1, launch.sgprCount),
        '.vgpr_count': Math.max(1, launch.resources.vgprs),
      });
      if (hasNamedFields) addNamedFields(pipeline, stage, launch);
      else addRegisters(registers, launch);
    },
    describeCallable(source, { stack, sgprs, vgprs }) {
      Object.assign(sectionOf(sectionOf(pipeline, '.shader_functions'), symbolName(source)), {
        '.backend_stack_size': stack,
        '.stack_frame_size_in_bytes': stack,
        '.lds_size': 0,
        '.sgpr_count': sgprs,
        '.vgpr_count': vgprs,
      });
    },
    end() {
      streamer.isaName();
      streamer.palMetadata(root);
    },
  };
}

function scratchBytes({ resources }: Launch): number {
  return Math.ceil(resources.stack / 16) * 16;
}

/** PAL numbers registers by the word. */
function addRegisters(values: Section, launch: Launch): void {
  const add = (address: number, bits: number): void => addBits(values, address / 4, bits);
  const stage = stageOf(launch);
  const { rsrc1, rsrc2 } = programResources(launch);
  add(stage.rsrc1, rsrc1);
  add(stage.rsrc1 + 4, rsrc2);
  if (stage.wave32 && launch.gpu.waveSize === 32) add(stage.wave32[0], 1 << stage.wave32[1]);
  if (stage.name !== 'ps') return;
  add(ConfigRegister.PixelInputEnable, launch.info.psInputEnable);
  add(ConfigRegister.PixelInputAddress, launch.info.psInputAddr);
}

function addBits(values: Section, register: number, bits: number): void {
  values[register] = (Number(values[register] ?? 0) | bits) >>> 0;
}

function addNamedFields(pipeline: Section, stage: Section, launch: Launch): void {
  const { gpu, info } = launch;
  const { name } = stageOf(launch);
  const isRdna = gpu.generation >= 10;
  Object.assign(stage, {
    '.debug_mode': false,
    '.forward_progress': isRdna,
    '.ieee_mode': info.mode.ieee,
    '.lds_size': ldsBlocks(launch) * ldsBlockSize(launch),
    '.mem_ordered': isRdna,
    '.scratch_en': launch.usesScratch,
    '.wgp_mode': isRdna && !gpu.has(Feature.CuMode),
    ...(name === 'cs' && { '.excp_en': 0, '.trap_present': gpu.has(Feature.TrapHandler) }),
  });
  if (name !== 'ps') return;
  const flags = (bits: number): Section =>
    Object.fromEntries(PIXEL_INPUTS.map((input, index) => [`.${input}_ena`, (bits & (1 << index)) !== 0]));
  Object.assign(sectionOf(pipeline, '.graphics_registers'), {
    '.ps_extra_lds_size': stage['.lds_size'],
    '.spi_ps_input_ena': flags(info.psInputEnable),
    '.spi_ps_input_addr': flags(info.psInputAddr),
  });
}

/** The map under a key, which is made if need be. Names come from the user's program, so they may be any text. */
function sectionOf(parent: Section, key: string): Section {
  if (!Object.hasOwn(parent, key)) Object.defineProperty(parent, key, { value: {}, enumerable: true });
  return asSection(parent[key]);
}

function asSection(document: Document | undefined): Section {
  if (isMap(document)) return document;
  return fail('!amdgpu.pal.metadata.msgpack does not have the shape of a PAL pipeline');
}
