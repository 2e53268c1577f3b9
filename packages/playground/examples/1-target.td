// A small machine: eight registers, and one line for each instruction.
include "core/Target.td"

foreach n = 0...7 in def R#n : Register<"r"#n>;
def GPR : RegisterClass<"", [i32], 32, (sequence "R%u", 0, 7)>;
def : Processor<"small", []>;

def ThreeRegisters : Format<2> {
  bits<7> op;
  bits<3> d;
  bits<3> a;
  bits<3> b;
  let Inst{15-0} = {op, d, a, b};
}

multiclass Arithmetic<int opcode, Operation operation> {
  def NAME : Instruction {
    let OutOperandList = (outs GPR:$d);
    let InOperandList = (ins GPR:$a, GPR:$b);
  }
  defvar self = !cast<Instruction>(NAME);
  def : Encoding<self, ThreeRegisters, opcode, [], !tolower(NAME)#" $d, $a, $b">;
  def : Pat<(operation i32:$a, $b), (self $a, $b)>;
}

defm ADD : Arithmetic<0x01, add>;
defm SUB : Arithmetic<0x02, sub>;
defm XOR : Arithmetic<0x03, xor>;
