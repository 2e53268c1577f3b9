// Where our descriptors differ on purpose from the records of LLVM 21, and why.

export interface Difference {
  readonly opcode: string;
  /** A flag's name, `size`, `outputs`, `uses`, `defs`, `operands`, or `operand` and `name`, `class` or `constraint`. */
  readonly aspect: string;
  readonly ours: string;
  readonly theirs: string;
}

/** Explains the differences that match all of its patterns. */
export type KnownDifference = { readonly [Key in keyof Difference]?: RegExp } & { readonly reason: string };

export const KNOWN_DIFFERENCES: readonly KnownDifference[] = [
  {
    aspect: /^size$/,
    theirs: /^0$/,
    opcode: /^(EXP|FLAT_|GLOBAL_|SCRATCH_|S_|V_INTERP_|IMAGE_|LDS_|ENDPGM_TRAP|SIMULATED_TRAP)/,
    reason: "LLVM sizes only each generation's own opcode. We have none of those, so the pseudo has the size.",
  },
  {
    aspect: /^size$/,
    opcode: /_nsa_/,
    reason: 'A non-sequential address adds whole words, which LLVM counts in code and we declare.',
  },
  {
    aspect: /^size$/,
    opcode: /^SI_(SPILL_|PC_ADD_REL_OFFSET$|RETURN$)/,
    reason: 'We size the pseudos that are still there when branches are measured. Spills are expanded before that.',
  },
  {
    aspect: /^operand class$/,
    opcode: /^V_WRITELANE_B32$/,
    reason: "It takes lds_direct too, as LLVM's own opcode for GFX6 and GFX7 does.",
  },
  {
    aspect: /^operand class$/,
    ours: /^(VGPR|VReg)_/,
    theirs: /^AV_/,
    reason: 'Memory instructions take accumulators only from gfx90a on, which we do not describe.',
  },
  {
    aspect: /^defs$/,
    opcode: /^S_QUADMASK_/,
    reason: 'It writes SCC, as LLVM 22 has it.',
  },
  {
    aspect: /^mayRaiseFPException$/,
    opcode: /^V_CMP.*_e32$/,
    ours: /true/,
    reason: 'A comparison signals alike in every encoding. LLVM marks all but the short one.',
  },
  {
    aspect: /^operand class$/,
    opcode: /^V_MOVREL.*_dpp$/,
    theirs: /^SReg_1$/,
    reason: 'The old value is tied to a vector register. LLVM gives it the class of a lane mask.',
  },
  {
    aspect: /^isConvergent$/,
    opcode: /^V_CMP.*_dpp$/,
    reason: 'A comparison with DPP reads other lanes like any other operation with it.',
  },
  {
    aspect: /^operand class$/,
    opcode: /_dpp$/,
    ours: /^VGPR_/,
    theirs: /^VS_/,
    reason: 'The second source of a long DPP form may be scalar only from gfx1150 on, which we do not describe.',
  },
  {
    aspect: /^operand(s| constraint)$/,
    opcode: /^V_(F?MAC_.*_e64|FMA_MIX.*)_dpp$/,
    reason: 'A result is tied to one operand. Where there is an accumulator, that is the old value too.',
  },
  {
    aspect: /^uses$/,
    opcode: /^V_INTERP_.*_RTZ_/,
    reason: 'They fix their rounding, but still obey the denormal mode.',
  },
  {
    aspect: /^isConvergent$/,
    opcode: /^V_(PERMLANE64|WMMA)_/,
    ours: /true/,
    reason: 'They read other lanes, so they may not move into divergent code. LLVM marks only their intrinsics.',
  },
];
