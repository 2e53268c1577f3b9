// RUN: tblgen %s | FileCheck %s
// A class prints what it still waits for, and a def its values, with fields declared `field` first.

def ins;

class Format<bits<2> op, string suffix = "_e" # op> {
  bits<2> dst;
  field bits<4> Inst = {op, dst};
  code Action = [{ run(); }];
  string Text = NAME # suffix;
  list<int> Sizes = !foreach(size, [8, 16], !shl(size, op));
}

class Instruction<int op> : Format<op> {
  dag Operands = (ins Format<!add(op, 1)>:$next);
}

def ADD : Instruction<1>;

// CHECK: ------------- Classes -----------------
// CHECK-NEXT: class Format<bits<2> Format:op = { ?, ? }, string Format:suffix = !strconcat("_e", !cast<string>(Format:op))> {
// CHECK-NEXT:   field bits<4> Inst = { Format:op{1}, Format:op{0}, dst{1}, dst{0} };
// CHECK-NEXT:   bits<2> dst = { ?, ? };
// CHECK-NEXT:   code Action = [{ run(); }];
// CHECK-NEXT:   string Text = !strconcat(Format:NAME, Format:suffix);
// CHECK-NEXT:   list<int> Sizes = [!shl(8, Format:op), !shl(16, Format:op)];
// CHECK-NEXT: }
// CHECK-NEXT: class Instruction<int Instruction:op = ?> {	// Format
// CHECK-NEXT:   field bits<4> Inst = { !cast<bits<2>>(Instruction:op){1}, !cast<bits<2>>(Instruction:op){0}, dst{1}, dst{0} };
// CHECK-NEXT:   bits<2> dst = { ?, ? };
// CHECK-NEXT:   code Action = [{ run(); }];
// CHECK-NEXT:   string Text = !strconcat(Instruction:NAME, !strconcat("_e", !cast<string>(!cast<bits<2>>(Instruction:op))));
// CHECK-NEXT:   list<int> Sizes = [!shl(8, !cast<bits<2>>(Instruction:op)), !shl(16, !cast<bits<2>>(Instruction:op))];
// CHECK-NEXT:   dag Operands = (ins Format<0: !cast<bits<2>>(!add(Instruction:op, 1))>:$next);
// CHECK-NEXT: }
// CHECK-NEXT: ------------- Defs -----------------
// CHECK-NEXT: def ADD {	// Format Instruction
// CHECK-NEXT:   field bits<4> Inst = { 0, 1, dst{1}, dst{0} };
// CHECK-NEXT:   bits<2> dst = { ?, ? };
// CHECK-NEXT:   code Action = [{ run(); }];
// CHECK-NEXT:   string Text = "ADD_e1";
// CHECK-NEXT:   list<int> Sizes = [16, 32];
// CHECK-NEXT:   dag Operands = (ins anonymous_0:$next);
// CHECK-NEXT: }
// CHECK-NEXT: def anonymous_0 {	// Format
// CHECK-NEXT:   field bits<4> Inst = { 1, 0, dst{1}, dst{0} };
// CHECK-NEXT:   bits<2> dst = { ?, ? };
// CHECK-NEXT:   code Action = [{ run(); }];
// CHECK-NEXT:   string Text = !strconcat(Format:NAME, "_e2");
// CHECK-NEXT:   list<int> Sizes = [32, 64];
// CHECK-NEXT: }
// CHECK-NEXT: def ins {
// CHECK-NEXT: }
