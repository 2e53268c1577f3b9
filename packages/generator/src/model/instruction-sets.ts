import { flatMap } from '@wavesmith/support';
import { NameList } from '@wavesmith/support/name-list';
import { type Def, formatValue, isDag, isDef, isList, type Value } from '@wavesmith/tablegen';
import { blame } from './blame';
import { answerQueries } from './queries';
import type { TargetModel } from './target';

/**
 * The opcodes that a value stands for: an instruction, an InstructionSet, an InstructionField (all that have it set),
 * `(instregex …)`, or a list or `(instrs …)` of those. A mistake is blamed on `owner`.
 */
export function opcodesIn(set: Value, owner: Def, target: TargetModel): readonly number[] {
  if (isList(set)) return flatMap(set, (element) => opcodesIn(element, owner, target));
  if (isDef(set)) {
    if (set.isA('InstructionField')) return opcodesHaving(set, owner, target);
    return (set.isA('InstructionSet') ? set.defs('Members') : [set]).map(
      (def) => target.instructions.of(def, owner).id,
    );
  }
  const args = isDag(set) ? set.args.map(({ value }) => value) : [];
  const operator = isDag(set) ? formatValue(set.operator) : '';
  if (operator === 'instrs') return opcodesIn(args, owner, target);
  if (operator === 'instregex') return flatMap(args, (source) => opcodesMatching(source, owner, target));
  return blame(owner, `${formatValue(set)} is not a set of instructions`);
}

function opcodesHaving(query: Def, owner: Def, target: TargetModel): readonly number[] {
  const { isNumeric, column } = target.part(answerQueries).get(query)!;
  if (!isNumeric) blame(owner, `'${query.name}' reads no bit or number, so it is not a set of instructions`);
  const opcodes: number[] = [];
  for (let opcode = 0; opcode < column.length; opcode++) if (column[opcode] !== 0) opcodes.push(opcode);
  return opcodes;
}

function opcodesMatching(source: Value, owner: Def, target: TargetModel): readonly number[] {
  const pattern = compile(source) ?? blame(owner, `${formatValue(source)} is no regular expression`);
  const opcodes = target.part(instructionNames).matching(pattern);
  if (opcodes.length === 0) blame(owner, `no instruction's name starts with a match of ${formatValue(source)}`);
  return opcodes;
}

function instructionNames({ instructions }: TargetModel): NameList {
  return new NameList(instructions.names);
}

function compile(source: Value): RegExp | undefined {
  try {
    return typeof source === 'string' ? new RegExp(`^(?:${source})`) : undefined;
  } catch {
    return undefined;
  }
}
