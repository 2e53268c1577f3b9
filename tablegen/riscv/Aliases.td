// Other ways to write instructions. One that holds a field constant is also how such an instruction is printed.

class Alias<string text, Instruction instruction, Format format, int op, dag constants>
    : Encoding<instruction, format, op, [], text> {
  let Fields = constants;
}
// One that is read, and never printed.
class Spelling<string text, Instruction instruction, Format format, int op, dag constants = (fields)>
    : Alias<text, instruction, format, op, constants> {
  let isNeverDecoded = true;
}

def : Alias<"nop", ADDI, OP_IMM, 0b000, (fields 0:$rd, 0:$rs1, 0:$imm)>;
def : Alias<"li $rd, $imm", ADDI, OP_IMM, 0b000, (fields 0:$rs1)>;
def : Alias<"mv $rd, $rs1", ADDI, OP_IMM, 0b000, (fields 0:$imm)>;
def : Alias<"not $rd, $rs1", XORI, OP_IMM, 0b100, (fields 0xfff:$imm)>;
def : Alias<"seqz $rd, $rs1", SLTIU, OP_IMM, 0b011, (fields 1:$imm)>;
def : Alias<"zext.b $rd, $rs1", ANDI, OP_IMM, 0b111, (fields 0xff:$imm)>;
def : Alias<"sext.w $rd, $rs1", ADDIW, OP_IMM_32, 0b000, (fields 0:$imm)>;
def : Alias<"neg $rd, $rs2", SUB, OP, 0b0100000000, (fields 0:$rs1)>;
def : Alias<"negw $rd, $rs2", SUBW, OP_32, 0b0100000000, (fields 0:$rs1)>;
def : Alias<"snez $rd, $rs2", SLTU, OP, 0b011, (fields 0:$rs1)>;
def : Alias<"sltz $rd, $rs1", SLT, OP, 0b010, (fields 0:$rs2)>;
def : Alias<"sgtz $rd, $rs2", SLT, OP, 0b010, (fields 0:$rs1)>;
def : Spelling<"sgt $rd, $rs2, $rs1", SLT, OP, 0b010>;
def : Spelling<"sgtu $rd, $rs2, $rs1", SLTU, OP, 0b011>;

def : Alias<"beqz $rs1, $imm", BEQ, BType, 0b000, (fields 0:$rs2)>;
def : Alias<"bnez $rs1, $imm", BNE, BType, 0b001, (fields 0:$rs2)>;
def : Alias<"bltz $rs1, $imm", BLT, BType, 0b100, (fields 0:$rs2)>;
def : Alias<"bgez $rs1, $imm", BGE, BType, 0b101, (fields 0:$rs2)>;
def : Alias<"bgtz $rs2, $imm", BLT, BType, 0b100, (fields 0:$rs1)>;
def : Alias<"blez $rs2, $imm", BGE, BType, 0b101, (fields 0:$rs1)>;
def : Spelling<"bgt $rs2, $rs1, $imm", BLT, BType, 0b100>;
def : Spelling<"ble $rs2, $rs1, $imm", BGE, BType, 0b101>;
def : Spelling<"bgtu $rs2, $rs1, $imm", BLTU, BType, 0b110>;
def : Spelling<"bleu $rs2, $rs1, $imm", BGEU, BType, 0b111>;

def : Alias<"j $imm", JAL, JType, 0, (fields 0:$rd)>;
def : Alias<"jal $imm", JAL, JType, 0, (fields 1:$rd)>;
def : Alias<"ret", JALR, JALRType, 0, (fields 0:$rd, 1:$rs1, 0:$imm)>;
def : Alias<"jr ${rs1:GPR}", JALR, JALRType, 0, (fields 0:$rd, 0:$imm)>;
def : Alias<"jalr ${rs1:GPR}", JALR, JALRType, 0, (fields 1:$rd, 0:$imm)>;
def : Alias<"jr $rs1", JALR, JALRType, 0, (fields 0:$rd)>;
def : Alias<"jalr $rs1", JALR, JALRType, 0, (fields 1:$rd)>;
def : Alias<"jalr $rd, ${rs1:GPR}", JALR, JALRType, 0, (fields 0:$imm)>;
def : Spelling<"jalr $rd, ${rs1:GPR}, $imm", JALR, JALRType, 0>;
def : Alias<"fence", FENCE, FenceType, 0, (fields 15:$pred, 15:$succ)>;

// Where two of the above fit.
def : Alias<"li $rd, $imm", ADDI, OP_IMM, 0b000, (fields 0:$rs1, 0:$imm)>;
def : Alias<"sltz $rd, $rs1", SLT, OP, 0b010, (fields 0:$rs1, 0:$rs2)>;
def : Alias<"bltz $rs1, $imm", BLT, BType, 0b100, (fields 0:$rs1, 0:$rs2)>;
def : Alias<"blez $rs2, $imm", BGE, BType, 0b101, (fields 0:$rs1, 0:$rs2)>;

// What stands for several instructions, and the directives that RISC-V has of its own.
defvar AssemblerMacros = [{
.macro li rd, value
  .li_parts \rd, (\value), ((((\value) & 0xfff) ^ 0x800) - 0x800)
.endm
.macro .li_parts rd, value, low
  .if \value == \low
    addi \rd, zero, \low
    .exitm
  .elseif \value >= -0x80000000 && \value <= 0x7fffffff
    lui \rd, %hi(\value)
  .else
    li \rd, (\value - \low) / 0x1000
    slli \rd, \rd, 12
  .endif
  .if \value >= 0x7ffff800 && \value <= 0x7fffffff
    addiw \rd, \rd, \low
  .elseif \low
    addi \rd, \rd, \low
  .endif
.endm

.macro lla rd, address
.Lpcrel_hi\@: auipc \rd, %pcrel_hi(\address)
  addi \rd, \rd, %pcrel_lo(.Lpcrel_hi\@)
.endm
.macro la rd, address
  lla \rd, \address
.endm

.macro .half values:vararg; .short \values; .endm
.macro .word values:vararg; .long \values; .endm
.macro .dword values:vararg; .quad \values; .endm
.macro .align arguments:vararg; .p2align \arguments; .endm
.macro .option ignored:vararg; .endm
.macro .attribute ignored:vararg; .endm
}];
