// The sequences of core/Cpu.td, as rows of `Step`.
import { type Dag, type DagArgument, type Def, formatValue, isDag, isDef, type Value } from '@wavesmith/tablegen';
import { didYouMean } from '@wavesmith/support';
import { blame } from '../model/blame';
import type { TargetModel } from '../model/target';
import { member, rowOf } from '../output/syntax';

/** The field of `owner` holds one instruction or a list of them, over the names in `inputs`. */
export function printSequence(target: TargetModel, owner: Def, field: string, inputs: readonly string[]): string {
  const fail = (message: string): never => blame(owner, message, { field });
  const inputOf = ({ name }: DagArgument): string => {
    const index = inputs.indexOf(name ?? '');
    return index >= 0 ? `${index}` : fail(`'${field}' has no $${name ?? ''}${didYouMean(name ?? '', inputs)}`);
  };
  const printOperand = (argument: DagArgument): string => {
    const { value } = argument;
    if (value === undefined) return rowOf({ input: inputOf(argument) });
    if (typeof value === 'number') return rowOf({ value: `${value}` });
    if (isDef(value) && value.isA('Register')) return rowOf({ register: member('Reg', value.name) });
    if (isDef(value) && value.name === 'end_of_sequence') return rowOf({ isEnd: 'true' });
    const part = isDag(value) && value.args.length === 1 && isDef(value.operator) ? value.operator : undefined;
    if (!part?.isA('Relocation')) return fail(`${formatValue(value)} cannot be an operand in a sequence`);
    return rowOf({ input: inputOf((value as Dag).args[0]), part: `${target.catalogOf('Relocation').of(part).id}` });
  };
  const printStep = (step: Value): string => {
    if (!isDag(step) || !isDef(step.operator)) return fail(`'${field}' needs an instruction with its operands`);
    const { name, operands } = target.instructions.of(step.operator, owner);
    if (operands.length !== step.args.length) fail(`'${name}' has ${operands.length} operands, counting its outputs`);
    return rowOf({ opcode: member('Opcode', name), operands: `[${step.args.map(printOperand).join(', ')}]` });
  };
  return `[${[owner.value(field)]
    .flat()
    .map((step) => printStep(step as Value))
    .join(', ')}]`;
}
