//===-- RV64I -------------------------------------------------------------===//

defm LUI   : Inst<UType<0b0110111>, 0, (outs GPR:$rd), (ins uimm20:$imm), "$rd, $imm">;
defm AUIPC : Inst<UType<0b0010111>, 0, (outs GPR:$rd), (ins uimm20:$imm), "$rd, $imm", Acts>;
defm JAL   : Inst<JType, 0, (outs GPR:$rd), (ins jump_target:$imm), "$rd, $imm", Acts>;
defm JALR  : Inst<JALRType, 0, (outs GPR:$rd), (ins GPRMem:$rs1, simm12:$imm), "$rd, $rs1", Acts>;

defm BEQ  : Branch<0b000>;
defm BNE  : Branch<0b001>;
defm BLT  : Branch<0b100>;
defm BGE  : Branch<0b101>;
defm BLTU : Branch<0b110>;
defm BGEU : Branch<0b111>;

defm LB  : Load<0b000>;
defm LH  : Load<0b001>;
defm LW  : Load<0b010>;
defm LD  : Load<0b011>;
defm LBU : Load<0b100>;
defm LHU : Load<0b101>;
defm LWU : Load<0b110>;
defm SB  : Store<0b000>;
defm SH  : Store<0b001>;
defm SW  : Store<0b010>;
defm SD  : Store<0b011>;

defm ADDI  : WithImmediate<OP_IMM, 0b000, GPR, simm12>;
defm SLTI  : WithImmediate<OP_IMM, 0b010, GPR, simm12>;
defm SLTIU : WithImmediate<OP_IMM, 0b011, GPR, simm12>;
defm XORI  : WithImmediate<OP_IMM, 0b100, GPR, simm12>;
defm ORI   : WithImmediate<OP_IMM, 0b110, GPR, simm12>;
defm ANDI  : WithImmediate<OP_IMM, 0b111, GPR, simm12>;
defm SLLI  : WithImmediate<ShiftType, 0b000000001, GPR, uimm6>;
defm SRLI  : WithImmediate<ShiftType, 0b000000101, GPR, uimm6>;
defm SRAI  : WithImmediate<ShiftType, 0b010000101, GPR, uimm6>;
defm ADDIW : WithImmediate<OP_IMM_32, 0b000, GPRW, simm12>;
defm SLLIW : WithImmediate<WordShiftType, 0b0000000001, GPRW, uimm5>;
defm SRLIW : WithImmediate<WordShiftType, 0b0000000101, GPRW, uimm5>;
defm SRAIW : WithImmediate<WordShiftType, 0b0100000101, GPRW, uimm5>;

defm ADD  : Op<0b0000000, 0b000>;
defm SUB  : Op<0b0100000, 0b000>;
defm SLL  : Op<0b0000000, 0b001>;
defm SLT  : Op<0b0000000, 0b010>;
defm SLTU : Op<0b0000000, 0b011>;
defm XOR  : Op<0b0000000, 0b100>;
defm SRL  : Op<0b0000000, 0b101>;
defm SRA  : Op<0b0100000, 0b101>;
defm OR   : Op<0b0000000, 0b110>;
defm AND  : Op<0b0000000, 0b111>;
defm ADDW : OpW<0b0000000, 0b000>;
defm SUBW : OpW<0b0100000, 0b000>;
defm SLLW : OpW<0b0000000, 0b001>;
defm SRLW : OpW<0b0000000, 0b101>;
defm SRAW : OpW<0b0100000, 0b101>;

defm FENCE     : Inst<FenceType, 0, (outs), (ins fence_set:$pred, fence_set:$succ), "$pred, $succ", Acts>;
defm FENCE_TSO : Inst<Exactly<0x8330000f>, 0, (outs), (ins), "", Acts>;
defm ECALL     : Inst<Exactly<0x00000073>, 0, (outs), (ins), "", Acts>;
defm EBREAK    : Inst<Exactly<0x00100073>, 0, (outs), (ins), "", Acts>;
defm UNIMP     : Inst<Exactly<0xc0001073>, 0, (outs), (ins), "", Acts>;

//===-- M -----------------------------------------------------------------===//

defm MUL    : Op<0b0000001, 0b000, Multiplies>;
defm MULH   : Op<0b0000001, 0b001, Multiplies>;
defm MULHSU : Op<0b0000001, 0b010, Multiplies>;
defm MULHU  : Op<0b0000001, 0b011, Multiplies>;
defm DIV    : Op<0b0000001, 0b100, Divides>;
defm DIVU   : Op<0b0000001, 0b101, Divides>;
defm REM    : Op<0b0000001, 0b110, Divides>;
defm REMU   : Op<0b0000001, 0b111, Divides>;
defm MULW   : OpW<0b0000001, 0b000, Multiplies>;
defm DIVW   : OpW<0b0000001, 0b100, Divides>;
defm DIVUW  : OpW<0b0000001, 0b101, Divides>;
defm REMW   : OpW<0b0000001, 0b110, Divides>;
defm REMUW  : OpW<0b0000001, 0b111, Divides>;

//===-- What the passes see in place of jal and jalr ----------------------===//

let isTerminator = true, isBarrier = true in {
  let isBranch = true in
  def PseudoBR : RVInstruction<(outs), (ins jump_target:$imm)>, Expands<[(JAL X0, $imm)]>;
  let isReturn = true in
  def PseudoRET : RVInstruction<(outs), (ins)>, Expands<[(JALR X0, X1, 0)]>;
}

let isCall = true, Defs = [X1] in {
  let Size = 8 in
  def PseudoCALL : RVInstruction<(outs), (ins call_target:$imm)>;
  def PseudoCALLIndirect : RVInstruction<(outs), (ins GPR:$rs1)>, Expands<[(JALR X1, $rs1, 0)]>;
}
let Size = 8 in
def PseudoTAIL : RVInstruction<(outs), (ins call_target:$imm)>;

// Each is an auipc and a jalr: through ra, or through t1.
let isNeverDecoded = true in {
  def : Encoding<PseudoCALL, ExactlyTwo<0x00000097, 0x000080e7>, 0, [], "call $imm">;
  def : Encoding<PseudoTAIL, ExactlyTwo<0x00000317, 0x00030067>, 0, [], "tail $imm">;
}

// Keeps $kept where the branch would be taken, and otherwise takes $other.
let Constraints = "$kept = $rd", Size = 8 in
foreach branch = [BEQ, BNE, BLT, BGE, BLTU, BGEU] in
  def PseudoSelect#branch : RVInstruction<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2, GPR:$kept, GPR:$other)>,
                            Expands<[(branch $rs1, $rs2, end_of_sequence), (ADDI $rd, $other, 0)]>;
