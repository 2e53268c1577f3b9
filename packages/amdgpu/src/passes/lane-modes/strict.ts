// The source of a STRICT_WWM is computed in every lane of the wave, and that of a STRICT_WQM in every lane of the
// active quads, whatever control flow has turned off. That holds for all that they are computed from, back to a
// V_SET_INACTIVE_B32, which gives the other lanes a value to start with.
//
//     %b = V_SET_INACTIVE_B32 %a, 0            %saved = ENTER_STRICT_WWM -1
//     %c = V_ADD_U32_dpp %b, %b                %b = V_SET_INACTIVE_B32 %a, 0, %saved
//                                              %c = V_ADD_U32_dpp %b, %b
//                                              $exec = EXIT_STRICT_WWM %saved
//     %d = STRICT_WWM %c                       %d = COPY %c, implicit $exec
//
// Such code writes lanes in which another path keeps its values, so its registers must be its own. Every value passes in
// and out through a copy that names EXEC, which is never coalesced.
import {
  def,
  DefUse,
  immediate,
  isPhysical,
  isVirtual,
  type MachineBlock,
  type MachineFunction,
  type MachineInstruction,
  type Occurrence,
  type Operand,
  OperandFlag,
  use,
  WHOLE_REGISTER,
  writes,
} from '@wavesmith/machine';
import { fail, flatMap } from '@wavesmith/support';
import { Opcode } from '../../generated/opcodes';
import { bringsLanesBack, followsQuadMode, isModeCopy, modeEntry, modeExit } from '../../generated/queries';
import { Bank, Reg, registers } from '../../generated/registers';
import type { Gpu } from '../../gpu';
import { laneMaskOf } from '../../lane-mask';
import { Code } from '../exec-mask/code';
import { bankOf } from '../exec-mask/effects';
import { bracketRuns, hasEffect } from './runs';

/** The copies that asked for helpers: for certain, or only if something else does. */
export interface QuadRequests {
  readonly firm: Set<MachineInstruction>;
  readonly soft: Set<MachineInstruction>;
}

type Mode = Opcode.STRICT_WWM | Opcode.STRICT_WQM;
type Place = Pick<Occurrence, 'instruction' | 'block'>;

/** The operand of V_SET_INACTIVE_B32 that the active lanes keep, and the one that says which those are. */
const [ACTIVE_VALUE, ACTIVE_LANES] = [2, 5];

/** Afterwards none of the pseudos that ask for a mode is left. */
export function lowerStrictModes(fn: MachineFunction<Gpu>): QuadRequests {
  const strict = new StrictCode(fn);
  const places = flatMap(fn.blocks, (block) => block.instructions.map((instruction) => ({ instruction, block })));
  for (const mode of [Opcode.STRICT_WWM, Opcode.STRICT_WQM] as const) {
    strict.markSources(
      places.filter(({ instruction }) => instruction.opcode === mode),
      mode,
    );
  }
  const requests: QuadRequests = { firm: new Set(), soft: new Set() };
  for (const { instruction } of places) {
    const { opcode } = instruction;
    if (opcode === Opcode.WQM) requests.firm.add(instruction);
    if (followsQuadMode(opcode)) requests.soft.add(instruction);
  }
  for (const block of fn.blocks) strict.bracket(block);
  for (const { instruction } of places) strict.becomeCopy(instruction);
  return requests;
}

class StrictCode {
  private readonly defUse: DefUse;
  private readonly modes = new Map<MachineInstruction, Mode>();

  constructor(private readonly fn: MachineFunction<Gpu>) {
    this.defUse = new DefUse(fn);
  }

  /** What has a mode already keeps it, so the wider mode has to come first. */
  markSources(pending: Place[], mode: Mode): void {
    for (const reader of pending) {
      for (const source of flatMap(this.inputsOf(reader.instruction), (input) => this.writersOf(input, reader))) {
        if (this.modes.has(source.instruction) || !this.canRunStrictly(source)) continue;
        this.modes.set(source.instruction, mode);
        pending.push(source);
      }
    }
  }

  bracket(block: MachineBlock): void {
    const { fn, modes } = this;
    const { exec, conditionClass } = laneMaskOf(fn.target);
    block.instructions = flatMap(block.instructions, (instruction) => [...this.copyInputsIn(instruction), instruction]);
    bracketRuns<Mode>(fn, block, {
      modeOf: (instruction) => modes.get(instruction),
      open: (code, mode) => code.value(conditionClass, modeEntry(mode)!, immediate(-1)),
      close: (code, saved, mode, run) => {
        code.add(modeExit(mode)!, def(exec), saved);
        for (const instruction of run) {
          if (instruction.opcode === Opcode.V_SET_INACTIVE_B32) instruction.operands[ACTIVE_LANES] = saved.clone();
          this.copyResultsOut(code, instruction);
        }
      },
    });
  }

  becomeCopy(instruction: MachineInstruction): void {
    const { opcode, operands } = instruction;
    const isMarked = this.modes.has(instruction);
    const isStrict = modeEntry(opcode) !== undefined;
    const isNeedless = opcode === Opcode.V_SET_INACTIVE_B32 && !isMarked;
    if (!isNeedless && !isModeCopy(opcode)) return;
    instruction.become(this.fn.target.instructions.get(Opcode.COPY));
    instruction.operands = [def(operands[0].value), operands[isNeedless ? ACTIVE_VALUE : 1]];
    if (isStrict && !isMarked) instruction.operands.push(execInput());
  }

  private inputsOf({ opcode, operands }: MachineInstruction): Operand[] {
    return operands.filter(
      (operand, index) => operand.readsRegister && !(opcode === Opcode.V_SET_INACTIVE_B32 && index === ACTIVE_VALUE),
    );
  }

  private writersOf({ value }: Operand, { instruction, block }: Place): readonly Place[] {
    if (isVirtual(value)) return this.defUse.definitions(value);
    if (!isPhysical(value) || value === Reg.MODE || registers.overlap(value, Reg.EXEC)) return [];
    const earlier = block.instructions.slice(0, block.instructions.indexOf(instruction));
    const writer = earlier.findLast((other) => writes(registers, other, value));
    return writer ? [{ instruction: writer, block }] : [];
  }

  /** Where divergent paths meet, each lane has the value of its own path, and the other lanes have none. */
  private canRunStrictly({ instruction, block }: Place): boolean {
    if (block.terminator(Opcode.SI_WATERFALL_LOOP)) {
      fail(
        'unsupported: a whole-wave value that comes from a divergent descriptor or callee',
        this.fn.locate(instruction),
      );
    }
    if (instruction.opcode !== Opcode.COPY) return !hasEffect(instruction);
    const isPhi = this.defUse.definitions(instruction.operands[1].value).length > 1;
    return !isPhi || !block.instructions.some(({ opcode }) => bringsLanesBack(opcode));
  }

  private copyInputsIn(instruction: MachineInstruction): MachineInstruction[] {
    const mode = this.modes.get(instruction);
    if (mode === undefined) return [];
    const code = new Code(this.fn, instruction);
    for (const input of this.inputsOf(instruction).filter((operand) => this.isVector(operand))) {
      const source = this.defUse.definition(input.value);
      if (source !== undefined && !this.modes.has(source.instruction)) input.value = this.copyOf(code, input).value;
    }
    for (const copy of code.instructions) this.modes.set(copy, mode);
    return code.instructions;
  }

  private copyResultsOut(code: Code, { operands }: MachineInstruction): void {
    const isOutside = ({ instruction }: Occurrence): boolean =>
      !this.modes.has(instruction) && modeEntry(instruction.opcode) === undefined;
    for (const output of operands.filter((operand) => operand.isDef && this.isVector(operand))) {
      if (this.defUse.uses(output.value).some(isOutside))
        this.defUse.rename(output.value, this.copyOf(code, output).value, isOutside);
    }
  }

  private copyOf(code: Code, { value }: Operand): Operand {
    return code.value(this.fn.classOf(value), Opcode.COPY, use(value), execInput());
  }

  private isVector({ value }: Operand): boolean {
    return isVirtual(value) && bankOf(this.fn, value) === Bank.VGPR;
  }
}

function execInput(): Operand {
  return use(Reg.EXEC, WHOLE_REGISTER, OperandFlag.Implicit);
}
