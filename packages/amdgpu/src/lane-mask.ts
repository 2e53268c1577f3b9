import type { RegisterClass } from '@wavesmith/machine';
import { Opcode } from './generated/opcodes';
import { Reg, RegClass, registers } from './generated/registers';
import type { Gpu } from './gpu';

/** The registers and instructions for masks with one bit a lane, so that one body of code serves both wave sizes. */
export interface LaneMask {
  readonly exec: Reg;
  readonly vcc: Reg;
  readonly registerClass: RegisterClass;
  /** Without EXEC: what a vector instruction takes as a condition or a carry. */
  readonly conditionClass: RegisterClass;
  readonly mov: Opcode;
  readonly and: Opcode;
  readonly or: Opcode;
  readonly xor: Opcode;
  readonly andn2: Opcode;
  readonly orn2: Opcode;
  readonly cselect: Opcode;
  readonly wqm: Opcode;
  readonly andSaveExec: Opcode;
  readonly orSaveExec: Opcode;
  readonly andn2SaveExec: Opcode;
  /** The same operations as terminators, which keep spills and copies from being placed after a write of EXEC. */
  readonly movTerm: Opcode;
  readonly andTerm: Opcode;
  readonly orTerm: Opcode;
  readonly xorTerm: Opcode;
  readonly andn2Term: Opcode;
  readonly andSaveExecTerm: Opcode;
}

let wave32: LaneMask | undefined;
let wave64: LaneMask | undefined;

export function laneMaskOf(gpu: Gpu): LaneMask {
  return gpu.waveSize === 32 ? (wave32 ??= narrowMask()) : (wave64 ??= wideMask());
}

function narrowMask(): LaneMask {
  return {
    exec: Reg.EXEC_LO,
    vcc: Reg.VCC_LO,
    registerClass: registers.registerClass(RegClass.SReg_32),
    conditionClass: registers.registerClass(RegClass.SReg_32_XM0_XEXEC),
    mov: Opcode.S_MOV_B32,
    and: Opcode.S_AND_B32,
    or: Opcode.S_OR_B32,
    xor: Opcode.S_XOR_B32,
    andn2: Opcode.S_ANDN2_B32,
    orn2: Opcode.S_ORN2_B32,
    cselect: Opcode.S_CSELECT_B32,
    wqm: Opcode.S_WQM_B32,
    andSaveExec: Opcode.S_AND_SAVEEXEC_B32,
    orSaveExec: Opcode.S_OR_SAVEEXEC_B32,
    andn2SaveExec: Opcode.S_ANDN2_SAVEEXEC_B32,
    movTerm: Opcode.S_MOV_B32_term,
    andTerm: Opcode.S_AND_B32_term,
    orTerm: Opcode.S_OR_B32_term,
    xorTerm: Opcode.S_XOR_B32_term,
    andn2Term: Opcode.S_ANDN2_B32_term,
    andSaveExecTerm: Opcode.S_AND_SAVEEXEC_B32_term,
  };
}

function wideMask(): LaneMask {
  return {
    exec: Reg.EXEC,
    vcc: Reg.VCC,
    registerClass: registers.registerClass(RegClass.SReg_64),
    conditionClass: registers.registerClass(RegClass.SReg_64_XEXEC),
    mov: Opcode.S_MOV_B64,
    and: Opcode.S_AND_B64,
    or: Opcode.S_OR_B64,
    xor: Opcode.S_XOR_B64,
    andn2: Opcode.S_ANDN2_B64,
    orn2: Opcode.S_ORN2_B64,
    cselect: Opcode.S_CSELECT_B64,
    wqm: Opcode.S_WQM_B64,
    andSaveExec: Opcode.S_AND_SAVEEXEC_B64,
    orSaveExec: Opcode.S_OR_SAVEEXEC_B64,
    andn2SaveExec: Opcode.S_ANDN2_SAVEEXEC_B64,
    movTerm: Opcode.S_MOV_B64_term,
    andTerm: Opcode.S_AND_B64_term,
    orTerm: Opcode.S_OR_B64_term,
    xorTerm: Opcode.S_XOR_B64_term,
    andn2Term: Opcode.S_ANDN2_B64_term,
    andSaveExecTerm: Opcode.S_AND_SAVEEXEC_B64_term,
  };
}
