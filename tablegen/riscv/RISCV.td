// RV64IM, with the LP64 calling convention.

include "core/Cpu.td"
include "riscv/Registers.td"
include "riscv/Formats.td"
include "riscv/Instructions.td"
include "riscv/Aliases.td"
include "riscv/Patterns.td"

def LP64 : CallingConv {
  let Arguments = [X10, X11, X12, X13, X14, X15, X16, X17];
  let Results = [X10, X11];
  let Preserved = [X8, X9, X18, X19, X20, X21, X22, X23, X24, X25, X26, X27];
  let StackAlignment = 16;
}

def RISCV : Cpu<"riscv64", GPR, LP64> {
  let DataLayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128";
  let ElfMachine = 243;

  let Zero = X0;
  let ReturnAddress = X1;
  let StackPointer = X2;
  let FramePointer = X8;
  let Scratch = X31;
  // The global pointer and the thread pointer.
  let Reserved = [X3, X4];

  let Move = (ADDI $to, $from, 0);
  let Load = (LD $to, $base, $offset);
  let Store = (SD $from, $base, $offset);
  let AddSmall = (ADDI $to, $base, $offset);
  let AddLarge = [(LUI $to, (R_RISCV_HI20 $offset)), (ADDIW $to, $to, (R_RISCV_LO12_I $offset)), (ADD $to, $to, $base)];
  let Jump = (PseudoBR $target);
  let Call = (PseudoCALL $target);
  let CallIndirect = (PseudoCALLIndirect $target);
  let Return = (PseudoRET);
  let Nop = (ADDI X0, X0, 0);
  let OppositeBranches = [[BEQ, BNE], [BLT, BGE], [BLTU, BGEU]];

  let Prelude = AssemblerMacros;
}

def : Processor<"generic-rv64", [], ["generic"]>;
def : Processor<"rocket-rv64", []>;
