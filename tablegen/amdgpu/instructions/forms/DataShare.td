// The layouts and operands of LDS and GDS instructions.

// GFX8 and GFX9 have `op` and `gds` one bit lower.
class DSFormat<bit low> : Format<8> {
  bits<8> op;  bits<1> gds;  bits<8> addr;  bits<8> data0;  bits<8> data1;  bits<8> vdst;
  let Inst{25-16} = !if(low, {0, op, gds}, {op, gds, ?});
  let Inst{63-26} = {vdst, data1, data0, addr, 0b110110};
}

multiclass DSLayouts<bit low> {
  def "" : DSFormat<low> {
    bits<16> offset;
    let Inst{15-0} = offset;
  }
  def _Pair : DSFormat<low> {
    bits<8> offset0;  bits<8> offset1;
    let Inst{15-0} = {offset1, offset0};
  }
}
defm DS_GFX6 : DSLayouts<false>;
defm DS_GFX8 : DSLayouts<true>;

def DSFamily : FormatFamily<"", "DS", 8, WriteLDS>;

// What follows the registers.
class DSOffsets<dag modifiers, string text, Format early = DS_GFX6, Format middle = DS_GFX8> {
  dag Modifiers = modifiers;
  string Text = text;
  list<On> Layouts = [On<GFX6_7, early>, On<GFX8_9, middle>, On<GFX10_11, early>];
  dag Fields = (fields);
}
def OneOffset : DSOffsets<(ins Offset:$offset, gds:$gds), "$offset$gds">;
def TwoOffsets : DSOffsets<(ins Offset0:$offset0, Offset1:$offset1, gds:$gds), "$offset0$offset1$gds", DS_GFX6_Pair,
                           DS_GFX8_Pair>;
def SwizzleOffset : DSOffsets<(ins Swizzle:$offset, gds:$gds), "$offset$gds">;
def LdsOffset : DSOffsets<(ins Offset:$offset), "$offset">;
def GdsOffset : DSOffsets<(ins Offset:$offset), "$offset gds"> { let Fields = (fields 1:$gds); }
def NoOffset : DSOffsets<(ins), "">;

// The sizes are in bits, and a result of 0 is none.
class DSForm<Access access, int result, bit hasAddress, list<int> data, DSOffsets offsets = OneOffset,
             list<Register> uses = [M0, EXEC], bit keepsHalf = false, dag constants = (fields),
             dag outputs = !if(!eq(result, 0), (outs), (outs VectorRegisters<result>.Class:$vdst)),
             dag inputs = !con(!if(hasAddress, (ins VGPR_32:$addr), (ins)),
                               !dag(ins, !foreach(size, data, VectorRegisters<size>.Class),
                                    !foreach(index, !range(data), "data"#index)))>
    : Form<DSFamily, "", outputs, !con(inputs, offsets.Modifiers, !if(keepsHalf, (ins VGPR_32:$vdst_in), (ins))),
           OperandText<!con(!setdagop(outputs, ins), inputs)>.Text # offsets.Text, offsets.Layouts,
           !con(offsets.Fields, constants), !if(keepsHalf, "$vdst_in = $vdst", ""), uses, [], access>;

// m0 bounds an access to LDS until GFX8, and one to GDS always. `_gfx9` is the form that does not read it.
class Bounded<Form form> : Signature<[form, Twin<form, "_gfx9", [EXEC], needs = [isGFX9Plus]>]>;

class DSRead<int size> : Bounded<DSForm<LoadAccess, size, true, []>>;
class DSRead2<int size> : Bounded<DSForm<LoadAccess, !mul(size, 2), true, [], TwoOffsets>>;
class DSWrite<int size> : Bounded<DSForm<StoreAccess, 0, true, [size]>>;
class DSWrite2<int size> : Bounded<DSForm<StoreAccess, 0, true, [size, size], TwoOffsets>>;
class DSAtomic<int size, int count = 1> : Bounded<DSForm<AtomicAccess, 0, true, !listsplat(size, count)>>;
class DSReturning<int size, int count = 1> : Bounded<DSForm<AtomicAccess, size, true, !listsplat(size, count)>>;
class DSExchange2<int size> : Bounded<DSForm<AtomicAccess, !mul(size, 2), true, [size, size], TwoOffsets>>;

def DSReadHalf : Signature<[DSForm<LoadAccess, 32, true, [], uses = [EXEC], keepsHalf = true>]>;
def DSWriteHalf : Signature<[DSForm<StoreAccess, 0, true, [32], uses = [EXEC]>]>;
// The address is m0 plus the lane's number.
def DSReadByLane : Signature<[DSForm<LoadAccess, 32, false, []>]>;
def DSWriteByLane : Signature<[DSForm<StoreAccess, 0, false, [32]>]>;
// The second operand is in memory too.
def DSInMemory : Signature<[DSForm<LoadStoreAccess, 0, true, []>]>;
def DSCounter : Signature<[DSForm<LoadStoreAccess, 32, false, []>]>;
def DSOrdered : Signature<[DSForm<LoadStoreAccess, 32, true, [], GdsOffset>]>;
def DSSwizzle : Signature<[DSForm<NoAccess, 32, true, [], SwizzleOffset, [EXEC]>]>;
def DSPermute : Signature<[DSForm<NoAccess, 32, true, [32], LdsOffset, [EXEC]>]>;
def DSBare : Signature<[DSForm<NoAccess, 0, false, [], NoOffset>]>;
def DSRegisterUpdate : Signature<[DSForm<LoadStoreAccess, 64, false, [32], GdsOffset>]>;
// It moves the stack's address.
def DSRayStack : Signature<[
  Form<DSFamily, "", (outs VGPR_32:$vdst, VGPR_32:$addr),
       (ins VGPR_32:$addr_in, VGPR_32:$data0, VReg_128:$data1, Offset:$offset), " $vdst, $addr, $data0, $data1$offset",
       LdsOffset.Layouts, constraints = "$addr_in = $addr", uses = [M0, EXEC], access = LoadStoreAccess>]>;

// Global wave synchronization has its value in the address's field.
class GWSWithValue<Access access>
    : Signature<[DSForm<access, 0, false, [32], GdsOffset, constants = (fields "data0":$addr, ?:$data0)>]>;
def GWSBare : Signature<[DSForm<LoadStoreAccess, 0, false, [], GdsOffset>]>;

class SyncsWaves : SideEffects, CrossLane { bit GWS = true; }
def isGWS : InstructionField<"GWS">;
