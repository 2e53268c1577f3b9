// A waterfall loop runs an instruction once for each value that the lanes have for its scalar operands:
//
//     %all = S_MOV_B64 $exec
//   bb.header:
//     %first = V_READFIRSTLANE_B32 %vector
//     %same = V_CMP_EQ_U32_e64 %first, %vector
//     %left = S_AND_SAVEEXEC_B64 %same
//   bb.body:
//     … the instruction, with %first for %vector …
//     $exec = S_XOR_B64_term $exec, %left
//     SI_WATERFALL_LOOP %bb.header
//   bb.rest:
//     $exec = S_MOV_B64 %all
import {
  blockOperand,
  def,
  InstructionFlag,
  isPhysical,
  isVirtual,
  type Layout,
  type MachineBlock,
  type MachineFunction,
  type MachineInstruction,
  type Operand,
  OperandFlag,
  transferSuccessors,
  use,
  WHOLE_REGISTER,
} from '@wavesmith/machine';
import { fail, tabulate } from '@wavesmith/support';
import { Opcode } from '../../generated/opcodes';
import { Bank } from '../../generated/registers';
import type { Gpu } from '../../gpu';
import { laneMaskOf } from '../../lane-mask';
import { Code } from '../exec-mask/code';
import { sccLiveness } from '../exec-mask/effects';

export interface Waterfall {
  readonly instruction: MachineInstruction;
  /** Those of its operands that are vector registers and have to be scalar. */
  readonly operands: readonly Operand[];
}

/** Cuts a block up into a loop for each of its waterfalls, which come in order, and gives the new blocks. */
export function buildWaterfalls(
  fn: MachineFunction<Gpu>,
  layout: Layout,
  block: MachineBlock,
  waterfalls: Waterfall[],
): MachineBlock[] {
  if (waterfalls.length === 0) return [];
  const original = block.instructions;
  const isSccLive = sccLiveness(block);
  const created: MachineBlock[] = [];
  let done = 0;
  block.instructions = [];
  for (const waterfall of waterfalls) {
    const position = original.indexOf(waterfall.instruction, done);
    const [start, end] = waterfall.instruction.is(InstructionFlag.isCall)
      ? callSequence(fn, original, done, position)
      : [position, position + 1];
    const [hoisted, repeated] = splitOffSources(original.slice(start, end), waterfall.operands);
    block.instructions = block.instructions.concat(original.slice(done, start), hoisted);
    created.push(...buildLoop(fn, layout, block, waterfall, repeated, isSccLive[end] === 1));
    block = created.at(-1)!;
    done = end;
  }
  block.instructions = block.instructions.concat(original.slice(done));
  return created;
}

/** A call overwrites its arguments and results, so each turn has to set up the former and to save the latter. */
function callSequence(
  fn: MachineFunction,
  code: MachineInstruction[],
  limit: number,
  position: number,
): [number, number] {
  const call = code[position];
  if (call.is(InstructionFlag.isTerminator))
    fail('a tail call cannot have a callee that differs between lanes', fn.locate(call));
  const unset = new Set(
    call.operands.filter((operand) => operand.isUse && isPhysical(operand.value)).map(({ value }) => value),
  );
  let start = position;
  for (let index = position - 1; index >= limit && !code[index].is(InstructionFlag.isCall); index--) {
    const { opcode, operands } = code[index];
    if (opcode === Opcode.ADJCALLSTACKUP || operands.some((operand) => operand.isDef && unset.delete(operand.value)))
      start = index;
    if (opcode === Opcode.ADJCALLSTACKUP) break;
  }
  const savesResult = ({ opcode, operands }: MachineInstruction): boolean =>
    opcode === Opcode.COPY && call.operands.some((operand) => operand.isDef && operand.value === operands[1].value);
  let end = position + 1;
  while (end < code.length && (code[end].opcode === Opcode.ADJCALLSTACKDOWN || savesResult(code[end]))) end++;
  return [start, end];
}

/** The instructions that the operands are computed by, which the loop needs before it starts, and the others. */
function splitOffSources(
  code: MachineInstruction[],
  operands: readonly Operand[],
): [MachineInstruction[], MachineInstruction[]] {
  const needed = new Set(operands.map(({ value }) => value));
  const sources = new Set<MachineInstruction>();
  for (const instruction of code.toReversed()) {
    if (!instruction.operands.some((operand) => operand.isDef && needed.has(operand.value))) continue;
    sources.add(instruction);
    for (const operand of instruction.operands)
      if (operand.isUse && isVirtual(operand.value)) needed.add(operand.value);
  }
  return [
    code.filter((instruction) => sources.has(instruction)),
    code.filter((instruction) => !sources.has(instruction)),
  ];
}

/** Continues a block with the loop. Gives its header, its body, and the block in which the code goes on. */
function buildLoop(
  fn: MachineFunction<Gpu>,
  layout: Layout,
  block: MachineBlock,
  waterfall: Waterfall,
  repeated: MachineInstruction[],
  keepsScc: boolean,
): MachineBlock[] {
  const mask = laneMaskOf(fn.target);
  const header = layout.createAfter(block);
  const body = layout.createAfter(header);
  const rest = layout.createAfter(body);
  transferSuccessors(block, rest);
  block.addSuccessor(header);
  header.addSuccessor(body);
  body.addSuccessor(header);
  body.addSuccessor(rest);

  const [before, choice, latch, after] = tabulate(4, () => new Code(fn, waterfall.instruction));
  if (keepsScc) after.restoreScc(before.saveScc());
  after.add(mask.mov, def(mask.exec), before.value(mask.conditionClass, mask.mov, use(mask.exec)));
  const left = choice.value(mask.conditionClass, mask.andSaveExec, chooseLanes(choice, waterfall.operands));
  latch.add(mask.xorTerm, def(mask.exec), use(mask.exec), left);
  latch.add(Opcode.SI_WATERFALL_LOOP, blockOperand(header));
  for (const { operands } of repeated)
    for (const operand of operands) if (isVirtual(operand.value)) operand.flags &= ~OperandFlag.Kill;

  block.instructions.push(...before.instructions);
  header.instructions = choice.instructions;
  body.instructions = [...repeated, ...latch.instructions];
  rest.instructions = after.instructions;
  return [header, body, rest];
}

/** Makes each operand the first lane's value, and gives the lanes that agree with it on all of them. */
function chooseLanes(code: Code, operands: readonly Operand[]): Operand {
  const mask = laneMaskOf(code.fn.target);
  let agreeing: Operand | undefined;
  for (const operand of operands) {
    const wordCount = code.wordCount(operand);
    const words: Operand[] = [];
    while (words.length < wordCount) {
      const first = words.length;
      const count = Math.min(2, wordCount - first);
      while (words.length < first + count) words.push(code.firstLaneWord(operand, words.length));
      const compare = count === 2 ? Opcode.V_CMP_EQ_U64_e64 : Opcode.V_CMP_EQ_U32_e64;
      const same = code.value(
        mask.conditionClass,
        compare,
        code.join(Bank.SGPR, words.slice(first)),
        code.words(operand, first, count),
      );
      agreeing = agreeing ? code.value(mask.conditionClass, mask.and, agreeing, same) : same;
    }
    Object.assign(operand, {
      value: code.join(Bank.SGPR, words).value,
      subRegister: WHOLE_REGISTER,
      flags: OperandFlag.None,
    });
  }
  return agreeing!;
}
