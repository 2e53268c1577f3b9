import {
  type FunctionProperty,
  GenericOpcode,
  isVirtual,
  type MachineFunction,
  NO_REGISTER,
  type StackObject,
  virtualIndex,
  WHOLE_REGISTER,
} from '@wavesmith/machine';
import { fail } from '@wavesmith/support';
import { UNKNOWN_CALL_FRAME_SIZE } from '../spelling';
import type { Field, Fields } from './fields';
import type { Scope } from './scope';

const words = (text: string): string[] => text.trim().split(/\s+/);

export const UNREAD_FUNCTION_KEYS = words(`
  alignment exposesReturnsTwice legalized regBankSelected selected failedISel hasWinCFI hasFakeUses callsEHReturn
  callsUnwindInit hasEHContTarget hasEHScopes hasEHFunclets isOutlined debugInstrRef failsVerification
  tracksDebugUserValues calleeSavedRegisters entry_values callSites debugValueSubstitutions constants jumpTable
  machineMetadataNodes calledGlobals`);

const UNREAD_FRAME_KEYS = words(`
  isFrameAddressTaken isReturnAddressTaken hasStackMap hasPatchPoint offsetAdjustment maxAlignment adjustsStack
  stackProtector functionContext cvBytesOfCalleeSavedRegisters hasOpaqueSPAdjustment hasVAStart
  hasMustTailInVarArgFunc isCalleeSavedInfoValid localFrameSize savePoint restorePoint`);

const UNREAD_OBJECT_KEYS = words(`
  isImmutable isAliased callee-saved-register callee-saved-restored local-offset debug-info-variable
  debug-info-expression debug-info-location`);

export function readRegisters(scope: Scope, header: Fields): void {
  for (const entry of header.take('registers')?.list() ?? []) readRegister(scope, entry.fields());
  for (const entry of header.take('liveins')?.list() ?? []) {
    const fields = entry.fields();
    const register = fields.require('reg').physicalRegister(scope.fn.target.registers);
    const copy = fields.take('virtual-reg');
    scope.fn.liveIns.push({
      register,
      copy: copy?.string() ? scope.register(copy.string(), copy.location) : NO_REGISTER,
    });
    fields.finish();
  }
}

function readRegister(scope: Scope, fields: Fields): void {
  const id = fields.require('id');
  const register = scope.virtual(String(id.integer()), id.location);
  if (scope.fn.classOf(register) !== undefined) fail(`'%${id.integer()}' is declared twice`, id.location);
  const registerClass = fields.require('class');
  scope.setClass(register, registerClass.string(), registerClass.location);
  const preferred = fields.take('preferred-register');
  if (preferred?.string()) scope.details(register).preferred = scope.register(preferred.string(), preferred.location);
  const flags = fields.take('flags')?.list() ?? [];
  if (flags.length > 0) scope.details(register).flags = flags.map((flag) => flag.string());
  fields.finish();
}

export function readFrame(scope: Scope, header: Fields): void {
  const { frame } = scope.fn;
  const info = header.take('frameInfo')?.fields();
  if (info) {
    frame.size = info.take('stackSize')?.integer() ?? 0;
    frame.hasCalls = info.take('hasCalls')?.boolean() ?? false;
    frame.hasTailCall = info.take('hasTailCall')?.boolean() ?? false;
    const callFrameSize = info.take('maxCallFrameSize')?.integer();
    if (callFrameSize !== UNKNOWN_CALL_FRAME_SIZE) frame.maxCallFrameSize = callFrameSize;
    frame.unread = info.finish(UNREAD_FRAME_KEYS);
  }
  const declare = (prefix: string, entry: Field, add: (object: StackObject) => number): void => {
    const fields = entry.fields();
    const id = fields.require('id');
    const spelling = `${prefix}.${id.integer()}`;
    if (scope.stackObjects.has(spelling)) fail(`'${spelling}' is declared twice`, id.location);
    scope.stackObjects.set(spelling, add(readStackObject(fields)));
  };
  for (const entry of header.take('fixedStack')?.list() ?? []) {
    declare('%fixed-stack', entry, (object) => -frame.fixedObjects.push(object));
  }
  for (const entry of header.take('stack')?.list() ?? []) {
    declare('%stack', entry, (object) => frame.objects.push(object) - 1);
  }
}

function readStackObject(fields: Fields): StackObject {
  const stackId = fields.take('stack-id')?.string();
  return {
    kind: fields.take('type')?.oneOf(['default', 'spill-slot', 'variable-sized']) ?? 'default',
    size: fields.take('size')?.integer() ?? 0,
    alignment: fields.take('alignment')?.integer() || 1,
    offset: fields.take('offset')?.integer() ?? 0,
    stackId: stackId === 'default' ? undefined : stackId,
    name: fields.take('name')?.string() || undefined,
    unread: fields.finish(UNREAD_OBJECT_KEYS),
  };
}

/** A property holds when the code has it, unless the header gives it up. The header may not claim one falsely. */
export function readProperties(fn: MachineFunction, header: Fields): void {
  const read = (key: string, property: FunctionProperty, holds: boolean, otherwise: string): void => {
    const field = header.take(key);
    if (field?.boolean() && !holds) fail(`'${key}' is true, but ${otherwise}`, field.location);
    if (field?.boolean() ?? holds) fn.properties.add(property);
  };
  const hasPhis = fn.blocks.some((block) => block.instructions.some(({ opcode }) => opcode === GenericOpcode.PHI));
  read('noPhis', 'no-phis', !hasPhis, 'the function has a PHI');
  read('isSSA', 'ssa', isSsa(fn), 'a register is written twice or in part');
  read('noVRegs', 'no-virtual-registers', fn.virtualClasses.length === 0, 'the function has virtual registers');
  if (header.take('tracksRegLiveness')?.boolean()) fn.properties.add('tracks-liveness');
}

function isSsa(fn: MachineFunction): boolean {
  const isWritten = new Uint8Array(fn.virtualClasses.length);
  for (const { operands } of fn.blocks.flatMap((block) => block.instructions)) {
    for (const operand of operands) {
      if (!operand.isDef || !isVirtual(operand.value)) continue;
      if (isWritten[virtualIndex(operand.value)]++ || operand.subRegister !== WHOLE_REGISTER) return false;
    }
  }
  return true;
}
