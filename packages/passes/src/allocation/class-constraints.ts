import { type RegisterClass, type RegisterTable, type SubRegisterIndex, WHOLE_REGISTER } from '@wavesmith/machine';

const answers = new WeakMap<RegisterTable, Map<number, RegisterClass | undefined>>();

/** The largest class within `whole` whose members all have the given part, in the class `partClass`. */
export function classWithPart(
  registers: RegisterTable,
  whole: RegisterClass,
  part: SubRegisterIndex,
  partClass: RegisterClass,
): RegisterClass | undefined {
  if (part === WHOLE_REGISTER) return whole === partClass ? whole : registers.commonSubClass(whole, partClass);
  let known = answers.get(registers);
  if (!known) answers.set(registers, (known = new Map()));
  const key = (part * registers.classCount + whole.id) * registers.classCount + partClass.id;
  if (!known.has(key)) known.set(key, search(registers, whole, part, partClass));
  return known.get(key);
}

function search(
  registers: RegisterTable,
  whole: RegisterClass,
  part: SubRegisterIndex,
  partClass: RegisterClass,
): RegisterClass | undefined {
  const suits = ({ members }: RegisterClass): boolean =>
    members.every((member) => partClass.contains(registers.subRegister(member, part)));
  if (suits(whole)) return whole;
  let best: RegisterClass | undefined;
  for (let id = 0; id < registers.classCount; id++) {
    const candidate = registers.registerClass(id);
    if (!candidate.isAllocatable || candidate.sizeInBits !== whole.sizeInBits || !whole.includes(candidate)) continue;
    if (candidate.members.length > (best?.members.length ?? 0) && suits(candidate)) best = candidate;
  }
  return best;
}
