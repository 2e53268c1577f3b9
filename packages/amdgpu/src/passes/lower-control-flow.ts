// Turns the control-flow pseudos into operations on lane masks. It runs after phis are eliminated and before registers
// are allocated, so that saved masks are ordinary virtual registers.
//
//     %saved = SI_IF %condition, %bb.2         %saved = COPY $exec, implicit-def $exec
//     S_BRANCH %bb.1                           %lanes = S_AND_B64 %saved, %condition
//                                              $exec = S_MOV_B64_term %lanes
//                                              S_CBRANCH_EXECZ %bb.2
//                                              S_BRANCH %bb.1
//   bb.2:                                    bb.2:
//     SI_END_CF %saved                         $exec = S_OR_B64 $exec, %saved
//
// Every skip gets its S_CBRANCH_EXECZ here; si-pre-emit-peephole drops those that do not pay.
import {
  blockOperand,
  buildFor,
  computeLiveIns,
  def,
  DefUse,
  isVirtual,
  Layout,
  type MachineBlock,
  type MachineFunction,
  type MachineInstruction,
  type MachinePass,
  type Operand,
  OperandFlag,
  type Register,
  use,
  virtualIndex,
  WHOLE_REGISTER,
  writes,
} from '@wavesmith/machine';
import { Opcode } from '../generated/opcodes';
import { isControlFlowPseudo, isVALU } from '../generated/queries';
import { registers } from '../generated/registers';
import type { Gpu } from '../gpu';
import { type LaneMask, laneMaskOf } from '../lane-mask';
import { isReserved } from '../reserved-registers';
import { combineMasks } from './exec-mask/combine-masks';
import { unkilled, withDeadScc } from './exec-mask/effects';
import { dropInnerRestores, type Restore } from './exec-mask/inner-restores';
import { findPlainIfs } from './exec-mask/plain-ifs';

export const lowerControlFlow: MachinePass<Gpu> = {
  name: 'si-lower-control-flow',
  clears: ['ssa'],
  run(fn) {
    if (fn.blocks.some(hasPseudo)) new Lowering(fn).run();
  },
};

function hasPseudo(block: MachineBlock): boolean {
  return block.instructions.some(({ opcode }) => isControlFlowPseudo(opcode));
}

/** By virtual index, whether a pseudo names the register. */
function findMasks({ blocks, virtualClasses }: MachineFunction): Uint8Array {
  const isMask = new Uint8Array(virtualClasses.length);
  for (const { instructions } of blocks) {
    for (const { opcode, operands } of instructions) {
      if (!isControlFlowPseudo(opcode)) continue;
      for (const operand of operands)
        if (operand.isRegister && isVirtual(operand.value)) isMask[virtualIndex(operand.value)] = 1;
    }
  }
  return isMask;
}

class Lowering {
  private readonly mask: LaneMask;
  private readonly defUse: DefUse;
  private readonly layout: Layout;
  private readonly plainIfs: Set<MachineInstruction>;
  /** The masks that hold all the lanes that were on before an SI_IF, rather than only those that it turned off. */
  private readonly wholeMasks = new Set<Register>();
  private readonly restores: Restore[] = [];
  private readonly splitOff: MachineBlock[] = [];

  constructor(private readonly fn: MachineFunction<Gpu>) {
    this.mask = laneMaskOf(fn.target);
    const isMask = findMasks(fn);
    this.defUse = new DefUse(fn, (register) => isMask[virtualIndex(register)] === 1);
    this.layout = new Layout(fn);
    this.plainIfs = findPlainIfs(fn, this.defUse);
  }

  run(): void {
    const { fn, layout } = this;
    const lowered: [MachineBlock, MachineInstruction | undefined][] = [];
    for (let block: MachineBlock | undefined = fn.blocks[0]; block !== undefined; block = layout.next(block)) {
      const first = block.instructions.findIndex(({ opcode }) => isControlFlowPseudo(opcode));
      if (first < 0) continue;
      lowered.push([block, block.instructions[first - 1]]);
      this.lowerBlock(block);
    }
    layout.commit();
    computeLiveIns(fn, this.splitOff, (register) => isReserved(fn, register));
    combineMasks(fn, lowered);
    dropInnerRestores(fn, this.restores, this.wholeMasks);
  }

  private lowerBlock(block: MachineBlock): void {
    const original = block.instructions;
    const branches: MachineInstruction[] = [];
    block.instructions = [];
    for (let index = 0; index < original.length; index++) {
      const instruction = original[index];
      if (instruction.opcode === Opcode.S_BRANCH && branches.length > 0) block.instructions.push(...branches.splice(0));
      if (!isControlFlowPseudo(instruction.opcode)) {
        block.instructions.push(instruction);
      } else if (instruction.opcode !== Opcode.SI_END_CF) {
        this.lowerPseudo(block, instruction, branches);
      } else if (this.lowerEnd(block, instruction) && index + 1 < original.length) {
        return this.splitAfter(block, original.slice(index + 1));
      }
    }
    block.instructions.push(...branches);
  }

  /** A branch on EXEC goes after the block's other terminators, which may be copies that the successors need. */
  private lowerPseudo(block: MachineBlock, pseudo: MachineInstruction, branches: MachineInstruction[]): void {
    const { mask } = this;
    const [first, second, third] = pseudo.operands;
    const branch = (opcode: Opcode, target: Operand): number =>
      branches.push(this.build(pseudo, opcode, blockOperand(target.block)));
    switch (pseudo.opcode) {
      case Opcode.SI_IF:
        this.lowerIf(block, pseudo);
        branch(Opcode.S_CBRANCH_EXECZ, third);
        break;
      case Opcode.SI_ELSE:
        this.lowerElse(block, pseudo);
        branch(Opcode.S_CBRANCH_EXECZ, third);
        break;
      case Opcode.SI_IF_BREAK:
        this.lowerBreak(block, pseudo);
        break;
      case Opcode.SI_LOOP:
        block.instructions.push(this.build(pseudo, mask.andn2Term, def(mask.exec), use(mask.exec), first));
        branch(Opcode.S_CBRANCH_EXECNZ, second);
        break;
      default:
        block.instructions.push(this.build(pseudo, Opcode.S_CBRANCH_EXECNZ, first));
    }
  }

  private lowerIf(block: MachineBlock, pseudo: MachineInstruction): void {
    const { fn, mask } = this;
    const [saved, condition] = pseudo.operands;
    const savesAll = this.plainIfs.has(pseudo);
    const before = savesAll ? saved.value : fn.createRegister(mask.registerClass);
    const lanes = fn.createRegister(mask.registerClass);
    this.wholeMasks.add(before);
    // Claiming to write EXEC keeps vector instructions from moving in between, where they would stop s_and_saveexec.
    const save = this.build(
      pseudo,
      Opcode.COPY,
      def(before),
      use(mask.exec),
      def(mask.exec, WHOLE_REGISTER, OperandFlag.Implicit),
    );
    block.instructions.push(save, withDeadScc(this.build(pseudo, mask.and, def(lanes), use(before), condition)));
    if (!savesAll)
      block.instructions.push(withDeadScc(this.build(pseudo, mask.xor, def(saved.value), use(lanes), use(before))));
    block.instructions.push(
      this.build(pseudo, mask.movTerm, def(mask.exec), use(lanes, WHOLE_REGISTER, OperandFlag.Kill)),
    );
  }

  /**
   * The whole block runs with the lanes of both sides, since it holds the copies that phis became.
   * So the mask is read at its top, or as soon as it is known if the block itself makes it.
   */
  private lowerElse(block: MachineBlock, pseudo: MachineInstruction): void {
    const { mask } = this;
    const [saved, waiting] = pseudo.operands;
    const thenLanes = this.fn.createRegister(mask.registerClass);
    const source = this.defUse.definition(waiting.value)?.instruction;
    const position = Math.max(block.firstNonPhi(), source ? block.instructions.indexOf(source) + 1 : 0);
    block.instructions.splice(position, 0, this.build(pseudo, mask.orSaveExec, def(thenLanes), unkilled(waiting)));
    block.instructions.push(
      this.build(pseudo, mask.and, def(saved.value), use(mask.exec), use(thenLanes)),
      this.build(pseudo, mask.xorTerm, def(mask.exec), use(mask.exec), use(saved.value)),
    );
  }

  private lowerBreak(block: MachineBlock, pseudo: MachineInstruction): void {
    const { mask } = this;
    const [result, condition, left] = pseudo.operands;
    let leaving = condition;
    if (!this.isClearForInactiveLanes(block, condition)) {
      leaving = use(this.fn.createRegister(mask.registerClass));
      block.instructions.push(this.build(pseudo, mask.and, def(leaving.value), use(mask.exec), condition));
    }
    block.instructions.push(this.build(pseudo, mask.or, def(result.value), leaving, left));
  }

  /** A vector comparison clears the bits of the lanes that are off, which helps if those are still the same. */
  private isClearForInactiveLanes({ instructions }: MachineBlock, condition: Operand): boolean {
    const source = this.defUse.definition(condition.value)?.instruction;
    const index = source && isVALU(source.opcode) ? instructions.lastIndexOf(source) : -1;
    return (
      index >= 0 &&
      !instructions
        .slice(index + 1)
        .some(({ operands }) => operands.some(({ isDef, value }) => isDef && value === this.mask.exec))
    );
  }

  /** Restores at the top of the block. If the mask is made in the block, the restore has to end it: gives whether so. */
  private lowerEnd(block: MachineBlock, pseudo: MachineInstruction): boolean {
    const { mask } = this;
    const saved = unkilled(pseudo.operands[0]);
    const endsBlock = block.instructions.some((instruction) => writes(registers, instruction, saved.value));
    const instruction = this.build(pseudo, endsBlock ? mask.orTerm : mask.or, def(mask.exec), use(mask.exec), saved);
    if (endsBlock) block.instructions.push(instruction);
    else this.insertFirst(block, instruction);
    this.restores.push({ instruction, block });
    return endsBlock;
  }

  private splitAfter(block: MachineBlock, rest: MachineInstruction[]): void {
    const tail = this.layout.continueAfter(block);
    tail.instructions = rest;
    this.splitOff.push(tail);
  }

  private insertFirst(block: MachineBlock, instruction: MachineInstruction): void {
    block.instructions.splice(block.firstNonPhi(), 0, instruction);
  }

  private build(pseudo: MachineInstruction, opcode: Opcode, ...operands: Operand[]): MachineInstruction {
    return buildFor(pseudo, this.fn.target, opcode, operands);
  }
}
