// The layouts and operands of flat, global and scratch instructions.

class FLATFormat : Format<8> {
  bits<7> op;  bits<2> segment;  bits<1> lds;  bits<3> cpol;
  bits<8> vaddr;  bits<8> vdata;  bits<7> saddr;  bits<8> vdst;
  let Inst{24-13} = {op, cpol{1-0}, segment, lds};
  let Inst{63-26} = {vdst, 0, saddr, vdata, vaddr, 0b110111};
}
def FLAT_GFX7 : FLATFormat {
  let Inst{12-0} = 0;
  let Fields = (fields 0:$offset);
}
def FLAT_GFX9 : FLATFormat {
  bits<13> offset;
  let Inst{12-0} = offset;
}
def FLAT_GFX10 : FLATFormat {
  bits<12> offset;
  let Inst{12-0} = {cpol{2}, offset};
}

// `sve` says that a scratch address has a vector part.
def FLAT_GFX11 : FLATFormat {
  bits<13> offset;  bits<1> sve;
  let Inst{17-0} = {segment, cpol{1-0}, cpol{2}, offset};
  let Inst{55} = sve{0};
}

class Segment<string name, int number, Operand offset, list<Register> uses> : FormatFamily<"", "FLAT", 8, WriteVMEM> {
  let Segment = name;
  int Code = number;
  Operand OffsetType = offset;
  list<Register> Uses = uses;
}
def FlatSegment : Segment<"flat", 0, flat_offset, [EXEC, FLAT_SCR]>;
def ScratchSegment : Segment<"scratch", 1, segment_offset, [EXEC, FLAT_SCR]>;
def GlobalSegment : Segment<"global", 2, segment_offset, [EXEC]>;

//===-- Addresses ---------------------------------------------------------===//

// The codes of `saddr` that stand for no register.
defvar NoBase = 127;
defvar WithoutBase = [On<GFX9, FLAT_GFX9, (fields NoBase:$saddr)>, On<GFX10, FLAT_GFX10, (fields NullCode:$saddr)>,
                      On<GFX11, FLAT_GFX11, (fields LateNullCode:$saddr)>];
defvar WithBase = [On<GFX9, FLAT_GFX9>, On<GFX10, FLAT_GFX10>, On<GFX11, FLAT_GFX11>];

// `vector` and `scalar` are the operands, and `before` and `after` the text on each side of the data.
class FlatAddress<Segment segment, string suffix, dag vector, dag scalar, list<string> before, list<string> after,
                  list<On> layouts> {
  Segment Space = segment;
  string Suffix = suffix;
  dag Vector = vector;
  dag Scalar = scalar;
  list<string> Before = before;
  list<string> After = after;
  list<On> Layouts = layouts;
  list<Predicate> Needs = [];
}

def FlatPointer : FlatAddress<FlatSegment, "", (ins VReg_64:$vaddr), (ins), ["$vaddr"], [],
                              [On<GFX7, FLAT_GFX7>, On<GFX8, FLAT_GFX7>, On<GFX9, FLAT_GFX9>] # !tail(WithoutBase)>;
def GlobalPointer : FlatAddress<GlobalSegment, "", (ins VReg_64:$vaddr), (ins), ["$vaddr"], ["off"], WithoutBase>;
def GlobalBase : FlatAddress<GlobalSegment, "_SADDR", (ins VGPR_32:$vaddr), (ins SReg_64_XEXEC_XNULL:$saddr),
                             ["$vaddr"], ["$saddr"], WithBase>;
def GlobalBaseToLds : FlatAddress<GlobalSegment, "_SADDR", (ins VGPR_32:$vaddr), (ins SReg_64:$saddr), ["$vaddr"],
                                  ["$saddr"], WithBase>;
def LaneIndex : FlatAddress<GlobalSegment, "", (ins), (ins), [], ["off"], WithoutBase>;
def LaneIndexBase : FlatAddress<GlobalSegment, "_SADDR", (ins), (ins SReg_64:$saddr), [], ["$saddr"], WithBase>;
def ScratchVector : FlatAddress<ScratchSegment, "", (ins VGPR_32:$vaddr), (ins), ["$vaddr"], ["off"],
                                WithoutBase[0...1] # [On<GFX11, FLAT_GFX11, (fields LateNullCode:$saddr, 1:$sve)>]>;
def ScratchBoth : FlatAddress<ScratchSegment, "_SVS", (ins VGPR_32:$vaddr), (ins SReg_32_XEXEC_HI:$saddr), ["$vaddr"],
                              ["$saddr"], [On<GFX11, FLAT_GFX11, (fields 1:$sve)>]>;
def ScratchScalar : FlatAddress<ScratchSegment, "_SADDR", (ins), (ins SReg_32_XEXEC_HI:$saddr), ["off"], ["$saddr"],
                                WithBase>;
def ScratchConstant : FlatAddress<ScratchSegment, "_ST", (ins), (ins), ["off"], ["off"],
                                  [On<GFX10, FLAT_GFX10, (fields NoBase:$saddr)>, WithoutBase[2]]> {
  let Needs = [isGFX10_3Plus];
}

class Addresses<list<FlatAddress> all> {
  list<FlatAddress> All = all;
}
def FlatAddresses : Addresses<[FlatPointer]>;
def GlobalAddresses : Addresses<[GlobalPointer, GlobalBase]>;
def GlobalAddressesToLds : Addresses<[GlobalPointer, GlobalBaseToLds]>;
def LaneAddresses : Addresses<[LaneIndex, LaneIndexBase]>;
def ScratchAddresses : Addresses<[ScratchVector, ScratchScalar, ScratchBoth, ScratchConstant]>;

//===-- Forms -------------------------------------------------------------===//

// The sizes of the result and the data are in bits, and 0 is none.
class FlatForm<FlatAddress address, Access access, int result, int data, string suffix = "", Operand policy = CPol,
               dag constants = (fields), bit keepsHalf = false,
               dag stored = !if(!eq(data, 0), (ins), (ins VectorRegisters<data>.Class:$vdata))>
    : Form<address.Space, address.Suffix#suffix,
           !if(!eq(result, 0), (outs), (outs VectorRegisters<result>.Class:$vdst)),
           !con(!cond(!eq(address.Space, ScratchSegment): !con(stored, address.Vector, address.Scalar),
                      !eq(data, 0): !con(address.Scalar, address.Vector),
                      true: !con(address.Vector, stored, address.Scalar)),
                (ins address.Space.OffsetType:$offset, policy:$cpol), !if(keepsHalf, (ins VGPR_32:$vdst_in), (ins))),
           " " # !interleave(!if(!eq(result, 0), []<string>, ["$vdst"]) # address.Before
                               # !if(!eq(data, 0), []<string>, ["$vdata"]) # address.After, ", ")
               # "$offset$cpol" # !if(!eq(access, LdsTransfer), " lds", ""),
           address.Layouts,
           !con((fields address.Space.Code:$segment), constants,
                !if(!eq(result, 0), (fields ?:$vdst), (fields)), !if(!eq(data, 0), (fields ?:$vdata), (fields)),
                !if(!empty(address.Vector), (fields ?:$vaddr), (fields))),
           !if(keepsHalf, "$vdst_in = $vdst", ""), !if(!eq(access, LdsTransfer), [M0, EXEC], address.Space.Uses), [],
           access> {
  // Assemblers take a load to LDS from a constant address on all of GFX10.
  let Needs = !if(!eq(access, LdsTransfer), [], address.Needs);
  let Within = !if(!eq(access, LdsTransfer), BeforeGFX11, AllGenerations);
}

class FlatLoad<Addresses addresses, int size>
    : Signature<!foreach(address, addresses.All, FlatForm<address, LoadAccess, size, 0, keepsHalf = !eq(size, 16)>)>;
class FlatLoadToLds<Addresses addresses>
    : Signature<!foreach(address, addresses.All, FlatForm<address, LdsTransfer, 0, 0, constants = (fields 1:$lds)>)>;
class FlatStore<Addresses addresses, int size>
    : Signature<!foreach(address, addresses.All, FlatForm<address, StoreAccess, 0, size>)>;

class FlatAtomicNoResult<Addresses addresses, int data>
    : Signature<!foreach(address, addresses.All,
                         FlatForm<address, AtomicAccess, 0, data, constants = WithoutGlc>)>;
class FlatAtomicReturning<Addresses addresses, int result, int data>
    : Signature<!foreach(address, addresses.All,
                         FlatForm<address, AtomicAccess, result, data, "_RTN", CPol_GLC, WithGlc>)>;
class FlatAtomic<Addresses addresses, int result, int data>
    : Signature<FlatAtomicNoResult<addresses, data>.Forms # FlatAtomicReturning<addresses, result, data>.Forms>;
