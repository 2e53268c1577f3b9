defvar AbiNames = ["zero", "ra", "sp", "gp", "tp", "t0", "t1", "t2", "s0", "s1", "a0", "a1", "a2", "a3", "a4", "a5",
                   "a6", "a7", "s2", "s3", "s4", "s5", "s6", "s7", "s8", "s9", "s10", "s11", "t3", "t4", "t5", "t6"];

foreach number = !range(32) in
  def X#number : Register<AbiNames[number]> {
    let HWEncoding = number;
    let AltNames = ["x"#number] # !if(!eq(number, 8), ["fp"], []);
    let isConstant = !eq(number, 0);
  }

// Those that a function need not save come first.
def GPR : RegisterClass<"RISCV", [i64, i32], 64,
                        (add (sequence "X%u", 10, 17), (sequence "X%u", 5, 7), (sequence "X%u", 28, 31), X8, X9,
                             (sequence "X%u", 18, 27), (sequence "X%u", 0, 4))>;
def GPRB : RegisterBank<"GPRB", [GPR]>;
