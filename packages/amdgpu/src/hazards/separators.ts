// The `Separator`s of Hazards.td.
import { build, def, immediate, type MachineInstruction, OperandFlag, use, WHOLE_REGISTER } from '@wavesmith/machine';
import { Feature } from '../generated/features';
import type { Separators } from '../generated/hazards';
import { Opcode } from '../generated/opcodes';
import { OperandName } from '../generated/operands';
import { Reg } from '../generated/registers';
import type { Gpu } from '../gpu';
import { buildStoreWait } from '../waits/counts';
import { namedOperand } from './selections';
import { DEPCTR_SA_SDST, DEPCTR_VA_VDST, DEPCTR_VM_VSRC } from './tests';

/** Every field of s_waitcnt_depctr at its limit. */
const DEPCTR_NO_WAIT = 0xff1f;
/** A field that GFX10.3 added. */
const DEPCTR_HOLD_COUNT = 0x80;

export function separators(gpu: Gpu): Separators {
  const noWait = DEPCTR_NO_WAIT | (gpu.has(Feature.GFX10_3Insts) ? DEPCTR_HOLD_COUNT : 0);
  const waitFor = (field: number) => (): MachineInstruction =>
    build(gpu, Opcode.S_WAITCNT_DEPCTR, [immediate(noWait & ~field)]);
  return {
    waitForMemorySources: waitFor(DEPCTR_VM_VSRC),
    waitForScalarResults: waitFor(DEPCTR_SA_SDST),
    waitForVectorResults: waitFor(DEPCTR_VA_VDST),
    vectorNop: () => build(gpu, Opcode.V_NOP_e32, []),
    waitForStores: () => buildStoreWait(gpu, 0),
    moveToNull: () => build(gpu, Opcode.S_MOV_B32, [def(Reg.SGPR_NULL), immediate(0)]),
    moveSourceToItself(consumer) {
      const source = namedOperand(gpu, consumer, OperandName.src0)!;
      const isUndefined = source.has(OperandFlag.Undef);
      return build(gpu, Opcode.V_MOV_B32_e32, [
        def(source.value, WHOLE_REGISTER, isUndefined ? OperandFlag.Dead : OperandFlag.None),
        use(source.value, WHOLE_REGISTER, isUndefined ? OperandFlag.Undef : OperandFlag.None),
      ]);
    },
  };
}
