// DPP: an instruction's first source comes from another lane.
import { OperandName } from '@wavesmith/amdgpu/generated/operands';
import { bitField } from '../arithmetic/words';
import { NO_LANE, unimplemented } from '../checks/fault';
import { Cell } from '../state/cells';
import type { Wave } from '../state/wave';
import type { Decoded } from './decoded';

/** The lane that a lane reads, which may be none. */
type Pattern = (lane: number) => number;

/** Each lane of a quad takes the one that two bits of `selectors` name. */
export function withinQuad(selectors: number): Pattern {
  return (lane) => (lane & ~3) | bitField(selectors, 2 * (lane & 3), 2);
}

/** A row has 16 lanes. */
function withinRow(pick: (position: number) => number): Pattern {
  return (lane) => (pick(lane & 15) & ~15 ? NO_LANE : (lane & ~15) | pick(lane & 15));
}

const NAMED_PATTERNS: Readonly<Record<number, Pattern>> = {
  /* wave_shl */ 0x130: (lane) => (lane < 63 ? lane + 1 : NO_LANE),
  /* wave_rol */ 0x134: (lane) => (lane + 1) & 63,
  /* wave_shr */ 0x138: (lane) => (lane > 0 ? lane - 1 : NO_LANE),
  /* wave_ror */ 0x13c: (lane) => (lane - 1) & 63,
  /* row_mirror */ 0x140: (lane) => lane ^ 15,
  /* row_half_mirror */ 0x141: (lane) => lane ^ 7,
  /* row_bcast:15 */ 0x142: (lane) => (lane >= 16 ? (lane & ~15) - 1 : NO_LANE),
  /* row_bcast:31 */ 0x143: (lane) => (lane >= 32 ? 31 : NO_LANE),
};

/** By the upper bits of the control; its lowest four are the amount. */
const ROW_PATTERNS: Readonly<Record<number, (position: number, amount: number) => number>> = {
  /* row_shl */ 0x10: (position, amount) => position + amount,
  /* row_shr */ 0x11: (position, amount) => position - amount,
  /* row_ror */ 0x12: (position, amount) => (position - amount) & 15,
  /* row_share */ 0x15: (_, amount) => amount,
  /* row_xmask */ 0x16: (position, amount) => position ^ amount,
};

function patternOf(decoded: Decoded): Pattern {
  if (decoded.has(OperandName.dpp8)) {
    return (lane) => (lane & ~7) | bitField(decoded.immediate(OperandName.dpp8), 3 * (lane & 7), 3);
  }
  const control = decoded.immediate(OperandName.dpp_ctrl);
  if (control < 0x100) return withinQuad(control);
  const inRow = ROW_PATTERNS[control >> 4];
  if (inRow) return withinRow((position) => inRow(position, control & 15));
  return NAMED_PATTERNS[control] ?? unimplemented(`the DPP control 0x${control.toString(16)}`);
}

/** Fills the first temporary row with what each lane reads, and `Cell.DppLanes` with the lanes that go on to write. */
export function gatherAcrossLanes(decoded: Decoded): (wave: Wave) => void {
  const sourceLanes = Array.from({ length: decoded.gpu.waveSize }, (_, lane) => lane).map(patternOf(decoded));
  const source = decoded.cell(OperandName.src0);
  const rows = decoded.immediate(OperandName.row_mask, 15);
  const banks = decoded.immediate(OperandName.bank_mask, 15);
  const readsInactive = decoded.immediate(OperandName.fi) !== 0;
  // A lane with nothing to read takes zero under bound_ctrl, which DPP8 always has, and otherwise drops out.
  const takesZero = decoded.immediate(OperandName.bound_ctrl, 1) !== 0;
  return (wave) => {
    wave.scalars.fill(0, Cell.DppLanes, Cell.DppLanes + 2);
    for (const lane of wave.activeLanes()) {
      const from = sourceLanes[lane];
      const canRead = from !== NO_LANE && (readsInactive || wave.isActive(from));
      const isEnabled = (rows >> (lane >> 4)) & (banks >> ((lane >> 2) & 3)) & 1;
      if (!isEnabled || !(canRead || takesZero)) continue;
      wave.write(Cell.FirstTemporary, lane, canRead ? wave.read(source, from) : 0);
      wave.scalars[Cell.DppLanes + (lane >> 5)] |= 1 << lane;
    }
  };
}
