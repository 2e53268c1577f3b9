import { type Frame, type MachineFunction, NO_REGISTER, type StackObject } from '@wavesmith/machine';
import { registerName } from './instruction';
import { isEmpty, type YamlFields } from './yaml';

/** The fields of a function that stand before its body, less those that have their default. */
export function headerFields(fn: MachineFunction, targetInfo: YamlFields): YamlFields {
  const { frame, properties } = fn;
  const hasVirtuals = !properties.has('no-virtual-registers');
  const liveIns = fn.liveIns.map(({ register, copy }) => ({
    reg: registerName(fn, register),
    'virtual-reg': hasVirtuals && copy !== NO_REGISTER ? registerName(fn, copy) : undefined,
  }));
  return {
    name: fn.name,
    ...fn.unread,
    tracksRegLiveness: properties.has('tracks-liveness'),
    noPhis: properties.has('no-phis'),
    isSSA: properties.has('ssa'),
    noVRegs: !hasVirtuals,
    registers: hasVirtuals ? unlessEmpty(registerEntries(fn)) : undefined,
    liveins: unlessEmpty(liveIns),
    frameInfo: frameInfo(frame),
    fixedStack: unlessEmpty(frame.fixedObjects.toReversed().map(objectEntry)),
    stack: unlessEmpty(frame.objects.map(objectEntry)),
    machineFunctionInfo: isEmpty(targetInfo) ? undefined : targetInfo,
  };
}

function unlessEmpty(entries: YamlFields[]): YamlFields[] | undefined {
  return entries.length === 0 ? undefined : entries;
}

/** A register with a name has no entry: its class stands in the body. */
function registerEntries(fn: MachineFunction): YamlFields[] {
  return fn.virtualClasses.flatMap((registerClass, id) => {
    const { name, preferred, flags } = fn.virtualDetails.get(id) ?? {};
    if (name !== undefined) return [];
    const preferredName = preferred === undefined ? undefined : registerName(fn, preferred);
    return { id, class: registerClass.name.toLowerCase(), 'preferred-register': preferredName, flags };
  });
}

function frameInfo(frame: Frame): YamlFields | undefined {
  const fields = {
    stackSize: frame.size || undefined,
    hasCalls: frame.hasCalls || undefined,
    maxCallFrameSize: frame.maxCallFrameSize,
    hasTailCall: frame.hasTailCall || undefined,
    ...frame.unread,
  };
  return isEmpty(fields) ? undefined : fields;
}

function objectEntry({ name, kind, offset, size, alignment, stackId, unread }: StackObject, id: number): YamlFields {
  const knownSize = kind === 'variable-sized' ? undefined : size;
  return { id, name, type: kind, offset, size: knownSize, alignment, 'stack-id': stackId, ...unread };
}
