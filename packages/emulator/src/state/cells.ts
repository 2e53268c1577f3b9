// A wave's registers as cells of one word each. A scalar register's cell is its hardware code; a vector register's
// stands for a row of lanes.

export enum Cell {
  SgprEnd = 106,
  VCC = SgprEnd,
  M0 = 124,
  EXEC = 126,
  /** Sixteen cells that stay zero. */
  Zero = 128,
  /** Sixteen cells that nothing reads. */
  Discard = 144,
  FlatScratch = 160,
  XnackMask = 162,
  /** A pair: the lanes that a DPP instruction writes. */
  DppLanes = 164,
  SharedBase = 166,
  SharedLimit = 168,
  PrivateBase = 170,
  PrivateLimit = 172,
  VCCZ = 251,
  EXECZ = 252,
  SCC = 253,
  FirstVector = 256,
  FirstAccumulator = 512,
  /** Rows in which an instruction gathers values before it computes. */
  FirstTemporary = 768,
  Count = 772,
}

/** Rows have room for the widest wave. */
export const ROW_LENGTH = 64;

/** Where a vector register's first lane is, in `Wave.words`. */
export function rowOf(cell: number): number {
  return (cell - Cell.FirstVector) * ROW_LENGTH;
}

/** A summary of some cells in one word. Two sets whose summaries share no bit share no cell. */
export function summarizeCells(cells: readonly number[]): number {
  return cells.reduce(
    (bits, cell) => bits | (1 << (cell < Cell.FirstVector ? Math.min(cell >> 2, 14) : 15 + (cell & 15))),
    0,
  );
}

export function isNull(cell: number): boolean {
  return cell >= Cell.Zero && cell < Cell.Discard;
}

const PAIRS: Readonly<Record<number, string>> = {
  [Cell.VCC]: 'vcc',
  [Cell.EXEC]: 'exec',
  [Cell.FlatScratch]: 'flat_scratch',
  [Cell.XnackMask]: 'xnack_mask',
};

/** As assembly writes it. Nothing for a cell that is the emulator's own. */
export function cellName(cell: number): string | undefined {
  if (cell >= Cell.FirstTemporary) return undefined;
  if (cell >= Cell.FirstAccumulator) return `a${cell - Cell.FirstAccumulator}`;
  if (cell >= Cell.FirstVector) return `v${cell - Cell.FirstVector}`;
  if (cell < Cell.SgprEnd) return `s${cell}`;
  if ((cell & ~1) in PAIRS) return `${PAIRS[cell & ~1]}_${cell & 1 ? 'hi' : 'lo'}`;
  if (cell < Cell.M0) return `ttmp${cell - Cell.VCC - 2}`;
  return cell === Cell.M0 ? 'm0' : cell === Cell.SCC ? 'scc' : undefined;
}
