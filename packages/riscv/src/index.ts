// RV64IM. All of it is declared, in tablegen/riscv; @wavesmith/cpu makes the tools of that.
export { description as riscv } from './generated/cpu';
