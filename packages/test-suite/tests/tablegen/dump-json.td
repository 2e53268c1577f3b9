// RUN: tblgen -dump-json %s | FileCheck %s

class Node;
def op : Node;
multiclass Wrap {
  def _it {
    bits<1> src;
    field bits<2> Inst = {src, 1};
    dag Tree = (op:$n "a\tb":$x, ?);
  }
}
defm z : Wrap;

// CHECK: {"!instanceof":{"Node":["op"]},"!tablegen_json_version":1,
// CHECK-SAME: "op":{"!anonymous":false,"!fields":[],"!locs":["dump-json.td:4"],"!name":"op","!superclasses":["Node"]},
// CHECK-SAME: "z_it":{"!anonymous":false,"!fields":["Inst"],"!locs":["dump-json.td:6","dump-json.td:12"],"!name":"z_it",
// CHECK-SAME: "Inst":[1,{"index":0,"kind":"varbit","printable":"src{0}","var":"src"}],
// CHECK-SAME: "a\tb","x"],[null,null]],"kind":"dag","name":"n","operator":{"def":"op","kind":"def","printable":"op"},
// CHECK-SAME: "printable":"(op:$n \"a\tb\":$x, ?)"},"src":[null]}}
