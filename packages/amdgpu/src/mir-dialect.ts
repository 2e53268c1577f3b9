import { type MachineFunction, NO_REGISTER, type PhysicalRegister } from '@wavesmith/machine';
import {
  type Field,
  type Fields,
  type MirDialect,
  physicalName,
  type YamlFields,
  type YamlValue,
} from '@wavesmith/mir';
import { type ArgumentLocation, FunctionInfo, functionInfo, PRELOADED_VALUES } from './function-info';
import { Reg, registers } from './generated/registers';
import type { Gpu } from './gpu';
import { registerMask } from './register-masks';
import { gpuRules } from './verify';

export const gpuDialect: MirDialect<Gpu> = {
  rules: gpuRules,
  addressSpaces: { stack: 5, constant: 4 },
  registerMask,
  readInfo,
  writeInfo,
};

const NUMBERS = [
  'explicitKernArgSize',
  'maxKernArgAlign',
  'ldsSize',
  'gdsSize',
  'dynLDSAlign',
  'numWaveDispatchSGPRs',
  'numWaveDispatchVGPRs',
  'bytesInStackArgArea',
  'psInputAddr',
  'psInputEnable',
  'highBitsOf32BitAddress',
  'occupancy',
] as const;
const FLAGS = ['isEntryFunction', 'hasSpilledSGPRs', 'hasSpilledVGPRs', 'returnsVoid'] as const;
const REGISTERS = [
  'scratchRSrcReg',
  'frameOffsetReg',
  'stackPtrOffsetReg',
  'sgprForEXECCopy',
  'longBranchReservedReg',
] as const;
const REGISTER_LISTS = ['spillPhysVGPRs', 'wwmReservedRegs'] as const;
const MODE_KEYS = [
  ['ieee', 'ieee'],
  ['dx10-clamp', 'dx10Clamp'],
  ['fp32-input-denormals', 'fp32InputDenormals'],
  ['fp32-output-denormals', 'fp32OutputDenormals'],
  ['fp64-fp16-input-denormals', 'fp64Fp16InputDenormals'],
  ['fp64-fp16-output-denormals', 'fp64Fp16OutputDenormals'],
] as const;
const UNREAD_KEYS = `isChainFunction noSignedZerosFPMath memoryBound waveLimiter maxMemoryClusterDWords scavengeFI
  vgprForAGPRCopy hasInitWholeWave dynamicVGPRBlockSize scratchReservedForDynamicVGPRs numKernargPreloadSGPRs
  isWholeWaveFunction`.split(/\s+/);

function readInfo(fn: MachineFunction<Gpu>, fields: Fields): void {
  const info = functionInfo(fn);
  for (const key of NUMBERS) info[key] = fields.take(key)?.integer() ?? info[key];
  for (const key of FLAGS) info[key] = fields.take(key)?.boolean() ?? info[key];
  for (const key of REGISTERS) info[key] = readRegister(fields.take(key));
  for (const key of REGISTER_LISTS) info[key] = fields.take(key)?.list().map(readRegister) ?? [];

  const locations = fields.take('argumentInfo')?.fields();
  for (const value of PRELOADED_VALUES) {
    const location = locations?.take(value);
    if (location) info.argumentInfo[value] = readLocation(location.fields());
  }
  locations?.finish();

  const mode = fields.take('mode')?.fields();
  for (const [key, name] of MODE_KEYS) info.mode[name] = mode?.take(key)?.boolean() ?? true;
  mode?.finish();
  info.unread = fields.finish(UNREAD_KEYS);
}

/** llc writes a stand-in for a register that is not chosen yet. */
function readRegister(field: Field | undefined): PhysicalRegister {
  const register = field?.physicalRegister(registers) ?? NO_REGISTER;
  return register === Reg.PRIVATE_RSRC_REG || register === Reg.FP_REG || register === Reg.SP_REG
    ? NO_REGISTER
    : register;
}

function readLocation(fields: Fields): ArgumentLocation {
  const register = readRegister(fields.take('reg'));
  const stackOffset = register === NO_REGISTER ? fields.require('offset').integer() : undefined;
  const mask = fields.take('mask')?.integer();
  fields.finish();
  return { register, stackOffset, mask };
}

/** Leaves out what has its default. */
function writeInfo(fn: MachineFunction<Gpu>): YamlFields {
  const info = functionInfo(fn);
  const defaults = new FunctionInfo();
  const fields: Record<string, YamlValue | undefined> = {};
  for (const key of [...NUMBERS, ...FLAGS]) if (info[key] !== defaults[key]) fields[key] = info[key];
  for (const key of REGISTERS) fields[key] = writeRegister(info[key]);
  for (const key of REGISTER_LISTS) {
    if (info[key].length > 0) fields[key] = info[key].map((register) => physicalName(registers, register));
  }
  const locations = PRELOADED_VALUES.flatMap((value): [string, YamlValue][] => {
    const location = info.argumentInfo[value];
    return location
      ? [[value, { reg: writeRegister(location.register), offset: location.stackOffset, mask: location.mask }]]
      : [];
  });
  const mode = MODE_KEYS.filter(([, name]) => !info.mode[name]).map(([key]) => [key, false]);
  if (locations.length > 0) fields.argumentInfo = Object.fromEntries(locations);
  if (mode.length > 0) fields.mode = Object.fromEntries(mode);
  return { ...fields, ...info.unread };
}

function writeRegister(register: PhysicalRegister): string | undefined {
  return register === NO_REGISTER ? undefined : physicalName(registers, register);
}
