// Large functions, as MIR bodies, that give each pass work throughout.

/** A body with about this many instructions, or this many blocks. */
export type Shape = (size: number) => string;

export interface Workload {
  readonly pass: string;
  readonly instructions: Shape;
  /** Blocks one after another. */
  readonly row: Shape;
  /** Regions one inside another. */
  readonly nest: Shape;
}

const MASKS = 'implicit-def $exec, implicit-def $scc, implicit $exec';
const END = 'S_ENDPGM 0\n';

function times(count: number, piece: (index: number) => string): string {
  return Array.from({ length: Math.floor(count) }, (_, index) => `${piece(index)}\n`).join('');
}

function inOneBlock(length: number, piece: (index: number) => string): Shape {
  return (size) => `bb.0:\n%v:vreg_128 = IMPLICIT_DEF\n${times(size / length, piece)}${END}`;
}

function inOwnBlocks(piece: (index: number) => string): Shape {
  return (size) =>
    `bb.0:\n%v:vreg_128 = IMPLICIT_DEF\n${times(size, (index) => `bb.${index + 1}:\n${piece(index)}`)}${END}`;
}

/** The five blocks of region `n`, whose else side reads a value from before it and holds whatever comes between. */
function ifElse(n: number): [opening: string, closing: string] {
  const opening = `bb.${5 * n}:
    %x${n}:vgpr_32 = V_MOV_B32_e32 ${n % 64}, implicit $exec
    %if${n}:sreg_64 = SI_IF $vcc, %bb.${5 * n + 2}, ${MASKS}
    bb.${5 * n + 1}:
    bb.${5 * n + 2}:
    %else${n}:sreg_64 = SI_ELSE %if${n}, %bb.${5 * n + 4}, ${MASKS}
    bb.${5 * n + 3}:
    S_NOP 0, implicit %x${n}, implicit %x0`;
  return [opening, `bb.${5 * n + 4}:\nSI_END_CF %else${n}, ${MASKS}`];
}

function plainIf(n: number): [opening: string, closing: string] {
  return [
    `bb.${2 * n}:\n%if${n}:sreg_64 = SI_IF $vcc, %bb.${2 * n + 1}, ${MASKS}`,
    `bb.${2 * n + 1}:\nSI_END_CF %if${n}, ${MASKS}`,
  ];
}

function skip(n: number): [opening: string, closing: string] {
  return [`bb.${2 * n}:\nS_CBRANCH_EXECZ %bb.${2 * n + 1}, implicit $exec`, `bb.${2 * n + 1}:\nS_NOP 0`];
}

function inRow(blocksEach: number, region: typeof ifElse): Shape {
  return (size) => times(size / blocksEach, (index) => region(index).join('\n')) + END;
}

function nested(blocksEach: number, region: typeof ifElse, last = ''): Shape {
  return (size) => {
    const count = Math.floor(size / blocksEach);
    return (
      times(count, (index) => region(index)[0]) + times(count, (index) => region(count - 1 - index)[1]) + last + END
    );
  };
}

/** One if-else whose else side holds all of the instructions. */
function longElse(size: number): string {
  const [opening, closing] = ifElse(0);
  const values = times(size / 2, (index) => `%y${index}:vgpr_32 = V_MOV_B32_e32 0, implicit $exec`);
  const reads = times(size / 2, (index) => `S_NOP 0, implicit %y${index}`);
  return `${opening.replace('\n', `\n${values}`)}\n${reads}${closing}\n${END}`;
}

const divergentLoad = (n: number): string =>
  `%d${n}:sgpr_128 = COPY %v\n%x${n}:vgpr_32 = BUFFER_LOAD_DWORD_OFFSET %d${n}, 0, 0, 0, 0, implicit $exec`;
const earlyExit = (): string => 'SI_EARLY_TERMINATE_SCC0 implicit $exec, implicit $scc\nS_NOP 0';
const indexedMove =
  (): string => `S_SET_GPR_IDX_ON $sgpr2, 1, implicit-def $m0, implicit-def $mode, implicit $m0, implicit $mode
  $vgpr8 = V_MOV_B32_indirect_read $vgpr0, implicit $exec, implicit $m0
  S_SET_GPR_IDX_OFF implicit-def $mode, implicit $mode`;

const laneModes = (
  n: number,
): string => `%a${n}:vgpr_32 = V_SET_INACTIVE_B32 0, %v.sub0, 0, 0, undef $vcc, implicit $exec
  early-clobber %b${n}:vgpr_32 = STRICT_WWM %a${n}, implicit $exec
  GLOBAL_STORE_DWORD %v.sub0_sub1, %b${n}, 0, 0, implicit $exec
  %c${n}:vgpr_32 = WQM %b${n}, implicit $exec`;

/** Puts a piece of code at the top of each block that opens a region. */
function withCode(region: typeof ifElse, piece: (index: number) => string): typeof ifElse {
  return (n) => {
    const [opening, closing] = region(n);
    return [opening.replace('\n', `\n${n === 0 ? '%v:vreg_128 = IMPLICIT_DEF\n' : ''}${piece(n)}\n`), closing];
  };
}

export const WORKLOADS: readonly Workload[] = [
  {
    pass: 'si-fix-sgpr-copies',
    instructions: inOneBlock(10, (n) => `${divergentLoad(n)}\n${times(8, () => 'S_NOP 0')}`),
    row: inOwnBlocks(divergentLoad),
    nest: nested(2, withCode(plainIf, divergentLoad)),
  },
  { pass: 'si-opt-vgpr-liverange', instructions: longElse, row: inRow(5, ifElse), nest: nested(5, ifElse) },
  {
    pass: 'si-wqm',
    instructions: inOneBlock(4, laneModes),
    row: inOwnBlocks(laneModes),
    nest: nested(2, withCode(plainIf, laneModes)),
  },
  {
    pass: 'si-lower-control-flow',
    instructions: longElse,
    row: inRow(5, ifElse),
    nest: nested(2, plainIf, `SI_DEMOTE_I1 0, 0, ${MASKS}\n`),
  },
  {
    pass: 'si-late-branch-lowering',
    instructions: inOneBlock(2, earlyExit),
    row: inOwnBlocks(earlyExit),
    nest: nested(2, withCode(skip, earlyExit)),
  },
  {
    pass: 'si-pre-emit-peephole',
    instructions: inOneBlock(3, indexedMove),
    row: inRow(2, skip),
    nest: nested(2, skip),
  },
];
