/**
 * The operations that shared code builds or looks at. Each is declared, with its meaning, in
 * tablegen/core/Operations.td. All other declared operations are numbered from `FIRST_DECLARED_OPERATION`.
 */
export enum Op {
  constant,
  undef,
  symbol,
  frameindex,
  label,
  phi,
  in_register,
  read_register,
  concat,
  slice,
  pick,
  replace,
  trunc,
  anyext,
  select,

  add,
  sub,
  mul,
  mulhu,
  mulhs,
  mul_wide,
  udiv,
  sdiv,
  urem,
  srem,
  and,
  or,
  xor,
  shl,
  srl,
  sra,
  fshr,
  smin,
  smax,
  umin,
  umax,
  ctpop,
  ctlz,
  cttz,
  bswap,
  bitreverse,
  sext_inreg,
  seteq,
  setne,
  setlt,
  setle,
  setult,
  setule,

  fadd,
  fsub,
  fmul,
  fdiv,
  fneg,
  fabs,
  fpextend,
  fpround,
  round_to_odd,
  round_to_bfloat,
  fp_to_sint,
  fp_to_uint,
  sint_to_fp,
  uint_to_fp,
  fcmp_oeq,
  fcmp_one,
  fcmp_olt,
  fcmp_ole,
  fcmp_ord,
  fcmp_ueq,
  fcmp_une,
  fcmp_ult,
  fcmp_ule,
  fcmp_uno,

  load,
  store,
  atomic_cmp_swap,

  call,
  inline_asm,
  ret,
  br,
  brcond,
  escape,
  merge_lanes,
  mask_if,
  mask_else,
  mask_break,
  mask_loop,
  mask_end,
}

export function isComparison(op: Operation): boolean {
  return (op >= Op.seteq && op <= Op.setule) || (op >= Op.fcmp_oeq && op <= Op.fcmp_uno);
}

export const FIRST_DECLARED_OPERATION = 128;

/** A member of `Op`, or of a target's generated `TargetOp`. */
export type Operation = number;

/** The `OperationProperty` records of tablegen/core/Patterns.td. */
export enum Property {
  Commutative = 1 << 0,
  HasSideEffects = 1 << 1,
  ReadsMemory = 1 << 2,
  Convergent = 1 << 3,
  Divergent = 1 << 4,
  AlwaysUniform = 1 << 5,
  ScalarWhenUniform = 1 << 6,
  Elementwise = 1 << 7,
}

/** An operation with any of these stays where it is, and is never merged with its like. */
export const PINNED = Property.HasSideEffects | Property.ReadsMemory | Property.Convergent;

type OperationRow = readonly [operation: Operation, name: string, properties: number, ...irNames: string[]];

export class OperationTable {
  private readonly names = new Map<Operation, string>();
  private readonly byIrName = new Map<string, Operation>();
  private readonly propertySets: Uint8Array;

  constructor(rows: readonly OperationRow[]) {
    this.propertySets = new Uint8Array(FIRST_DECLARED_OPERATION + rows.length);
    for (const [operation, name, properties, ...irNames] of rows) {
      this.names.set(operation, name);
      this.propertySets[operation] = properties;
      for (const irName of irNames) this.byIrName.set(irName, operation);
    }
  }

  name(operation: Operation): string {
    return this.names.get(operation)!;
  }

  /** A set of `Property`. */
  properties(operation: Operation): number {
    return this.propertySets[operation];
  }

  /** The operation that has this among its `IrNames`. */
  fromIr(name: string): Operation | undefined {
    return this.byIrName.get(name);
  }
}
