// Branches, calls, barriers, hardware registers, and what has no effect here.
import { OperandName } from '@wavesmith/amdgpu/generated/operands';
import { branchDistance } from '@wavesmith/amdgpu/object/relocations';
import { unpackHardwareRegister } from '@wavesmith/amdgpu/syntax/hardware-register';
import { insertField, lowBits } from '../arithmetic/words';
import { Fault, NO_LANE, unimplemented } from '../checks/fault';
import type { Table } from '../semantics/operation';
import { Cell } from '../state/cells';
import { Aperture, highWord } from '../state/memory';
import { Mode } from '../state/mode';
import { type Wave, WaveStatus } from '../state/wave';
import { type Decoded, readScalar } from './decoded';
import type { Action, Step, Translator } from './step';
import { cyclesPerTurn } from './timing';

/** The operand of an instruction that has one immediate, whatever its name. */
function onlyImmediate({ instruction }: Decoded): number {
  return instruction.operands.find((operand) => operand.isImmediate)!.value;
}

function jump(wave: Wave, step: Step, destination: number): void {
  wave.pc = destination;
  wave.clock += step.latency;
}

function branchIf(isTaken: (wave: Wave) => boolean): Translator {
  return (decoded) => {
    const destination = decoded.address + branchDistance(onlyImmediate(decoded));
    return (wave, step) => (isTaken(wave) ? jump(wave, step, destination) : undefined);
  };
}

function writeWide(decoded: Decoded, valueOf: (wave: Wave, step: Step) => number): Action {
  const target = decoded.target(OperandName.sdst);
  return (wave, step) => {
    const value = valueOf(wave, step);
    wave.scalars[target] = value;
    wave.scalars[target + 1] = highWord(value);
  };
}

const saveNextAddress: Translator = (decoded) => writeWide(decoded, (wave) => wave.environment.codeBase + decoded.end);

const jumpToRegister: Translator = (decoded) => {
  const { cell } = decoded.source(OperandName.src0);
  return (wave, step) => jump(wave, step, wave.readAddress(cell, NO_LANE) - wave.environment.codeBase);
};

/** The jump comes first, since it may read the register that gets the return address. */
function call(translateJump: Translator): Translator {
  return (decoded) => {
    const actions = [translateJump(decoded), saveNextAddress(decoded)];
    return (wave, step) => actions.forEach((action) => action(wave, step));
  };
}

function become(status: WaveStatus): Translator {
  return () => (wave) => void (wave.status = status);
}

function setModeField(offset: number): Translator {
  return (decoded) => {
    const value = onlyImmediate(decoded);
    return (wave) => void (wave.mode = insertField(wave.mode, offset, 4, value));
  };
}

interface HardwareRegister {
  read(wave: Wave, step: Step): number;
  write?(wave: Wave, value: number): void;
}

function inCell(cell: number): HardwareRegister {
  return { read: (wave) => wave.scalars[cell], write: (wave, value) => void (wave.scalars[cell] = value) };
}

const now = (wave: Wave, step: Step): number => wave.clock + step.issueTime;

/** By the numbers of `hwreg`. */
const HARDWARE_REGISTERS: Readonly<Record<number, HardwareRegister>> = {
  /* MODE */ 1: { read: (wave) => wave.mode, write: (wave, value) => void (wave.mode = value) },
  /* STATUS */ 2: {
    read: (wave) => wave.scalars[Cell.SCC] | (+wave.isEmpty(Cell.EXEC) << 9) | (+wave.isEmpty(Cell.VCC) << 10),
  },
  /* TRAPSTS: no exception is ever recorded */ 3: { read: () => 0, write: () => undefined },
  /* HW_ID */ 4: { read: (wave) => wave.index & 15 },
  /* SH_MEM_BASES */ 15: { read: () => Aperture.Shared | (Aperture.Private >>> 16) },
  /* FLAT_SCR_LO */ 20: inCell(Cell.FlatScratch),
  /* FLAT_SCR_HI */ 21: inCell(Cell.FlatScratch + 1),
  /* HW_ID1 */ 23: { read: (wave) => wave.index & 31 },
  /* SHADER_CYCLES */ 29: { read: (wave, step) => lowBits(now(wave, step), 20) },
};

function hardwareField(decoded: Decoded): { register: HardwareRegister; offset: number; width: number } {
  const { id, offset, size } = unpackHardwareRegister(decoded.immediate(OperandName.simm16));
  return { register: HARDWARE_REGISTERS[id] ?? unimplemented(`hardware register ${id}`), offset, width: size };
}

/** In M0, the low eight bits are the index, and bits 12 to 15 say which operands it displaces. */
const setIndex = (decoded: Decoded): Action => {
  const index = decoded.source(OperandName.src0);
  return ({ scalars }) => void (scalars[Cell.M0] = insertField(scalars[Cell.M0], 0, 8, readScalar(scalars, index)));
};

function setIndexedOperands(operands: number): Action {
  return ({ scalars }) => void (scalars[Cell.M0] = insertField(scalars[Cell.M0], 12, 4, operands));
}

const DEBUG_TRAP = 3;
const GET_REAL_TIME = 0x83;

/** These end a block: what follows may be elsewhere, later, or in another mode. */
export const blockEndings: Table<Translator> = {
  s_branch: branchIf(() => true),
  s_cbranch_scc0: branchIf((wave) => wave.scalars[Cell.SCC] === 0),
  s_cbranch_scc1: branchIf((wave) => wave.scalars[Cell.SCC] !== 0),
  s_cbranch_vccz: branchIf((wave) => wave.isEmpty(Cell.VCC)),
  s_cbranch_vccnz: branchIf((wave) => !wave.isEmpty(Cell.VCC)),
  s_cbranch_execz: branchIf((wave) => wave.isEmpty(Cell.EXEC)),
  s_cbranch_execnz: branchIf((wave) => !wave.isEmpty(Cell.EXEC)),
  's_cbranch_{cdbgsys,cdbguser,cdbgsys_or_user,cdbgsys_and_user}': branchIf(() => false),
  s_setpc_b64: jumpToRegister,
  s_swappc_b64: call(jumpToRegister),
  s_call_b64: call(branchIf(() => true)),

  's_endpgm s_endpgm_{saved,ordered_ps_done}': become(WaveStatus.Ended),
  s_barrier: become(WaveStatus.AtBarrier),
  s_sleep: become(WaveStatus.Yielding),
  s_trap: (decoded) => () => {
    if (onlyImmediate(decoded) !== DEBUG_TRAP) throw new Fault('trap', 'the program trapped');
  },

  s_round_mode: setModeField(Mode.RoundingOffset),
  s_denorm_mode: setModeField(Mode.DenormalOffset),
  's_setreg_b32 s_setreg_imm32_b32': (decoded) => {
    const { register, offset, width } = hardwareField(decoded);
    const write = register.write ?? unimplemented('writes to this hardware register');
    const source = decoded.sourceAt(0);
    return (wave, step) =>
      write(wave, insertField(register.read(wave, step), offset, width, readScalar(wave.scalars, source)));
  },
  s_set_gpr_idx_on: (decoded) => {
    const actions = [setIndex(decoded), setIndexedOperands(decoded.immediate(OperandName.src1))];
    return (wave, step) => {
      for (const action of actions) action(wave, step);
      wave.mode |= Mode.IndexesRegisters;
    };
  },
  s_set_gpr_idx_off: () => (wave) => void (wave.mode &= ~Mode.IndexesRegisters),
};

const nothing: Translator = () => () => undefined;

export const controlInstructions: Table<Translator> = {
  s_getpc_b64: saveNextAddress,
  's_memtime s_memrealtime': (decoded) => writeWide(decoded, now),
  s_get_waveid_in_workgroup: (decoded) => {
    const target = decoded.target(OperandName.sdst);
    return (wave) => void (wave.scalars[target] = wave.index);
  },
  s_getreg_b32: (decoded) => {
    const { register, offset, width } = hardwareField(decoded);
    const target = decoded.target(OperandName.sdst);
    return (wave, step) => void (wave.scalars[target] = insertField(0, 0, width, register.read(wave, step) >>> offset));
  },
  s_set_gpr_idx_idx: setIndex,
  s_set_gpr_idx_mode: (decoded) => setIndexedOperands(onlyImmediate(decoded)),
  s_nop: (decoded) => {
    const extraCycles = (onlyImmediate(decoded) & 15) * cyclesPerTurn(decoded.gpu);
    return (wave) => void (wave.clock += extraCycles);
  },
  's_sendmsg s_sendmsghalt': (decoded) => (wave) =>
    void wave.environment.graphics?.messages.push({ message: onlyImmediate(decoded), m0: wave.scalars[Cell.M0] >>> 0 }),

  's_sendmsg_rtn_b32 s_sendmsg_rtn_b64': (decoded) => {
    if (onlyImmediate(decoded) !== GET_REAL_TIME) unimplemented('this message');
    if (decoded.cells(OperandName.sdst).length === 2) return writeWide(decoded, now);
    const target = decoded.target(OperandName.sdst);
    return (wave, step) => void (wave.scalars[target] = now(wave, step));
  },

  // Hints, and what matters only to the hazard rules or to a profiler.
  'v_nop v_clrexcp v_pipeflush s_clause s_inst_prefetch s_setprio s_wakeup s_version s_waitcnt_depctr': nothing,
  's_delay_alu s_wait_event': nothing,
  's_{inc,dec}perflevel s_ttracedata s_ttracedata_imm s_atc_probe s_atc_probe_buffer ds_nop': nothing,
  // Memory has no caches here.
  's_icache_inv s_gl1_inv s_dcache_{inv,inv_vol,wb,wb_vol,discard,discard_x2}': nothing,
  'buffer_{gl0,gl1}_inv buffer_wbinvl1 buffer_wbinvl1_{sc,vol}': nothing,
};
