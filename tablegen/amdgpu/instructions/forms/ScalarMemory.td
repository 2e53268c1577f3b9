// The layouts and operands of scalar memory. An address is a base plus an immediate (_IMM), a register (_SGPR) or,
// from GFX9 on, both (_SGPR_IMM).

//===-- SMRD, in GFX6 and GFX7 --------------------------------------------===//

class SMRDFormat<int size, bit immediate> : Format<size> {
  bits<5> op;  bits<7> sdata;  bits<7> sbase;  bits<3> cpol;
  let Inst{31-8} = {0b11000, op, sdata, sbase{6-1}, immediate};
  let Fields = (fields 0:$cpol);
}
def SMRD_IMM : SMRDFormat<4, true> {
  bits<8> offset;
  let Inst{7-0} = offset;
}
def SMRD_SGPR : SMRDFormat<4, false> {
  bits<8> soffset;
  let Inst{7-0} = soffset;
}
def SMRD_Literal : SMRDFormat<8, false> {
  bits<32> offset;
  let Inst{7-0} = 0xff;
  let Inst{63-32} = offset;
}

//===-- SMEM --------------------------------------------------------------===//

class SMEMFormat<bits<6> prefix> : Format<8> {
  bits<8> op;  bits<7> sdata;  bits<7> sbase;  bits<3> cpol;
  let Inst{12-0} = {sdata, sbase{6-1}};
  let Inst{16} = cpol{0};
  let Inst{31-18} = {prefix, op};
}

class SMEM_GFX8<bit immediate> : SMEMFormat<0b110000> {
  let Inst{17} = immediate;
}
def SMEM_IMM_GFX8 : SMEM_GFX8<true> {
  bits<20> offset;
  let Inst{51-32} = offset;
}
def SMEM_SGPR_GFX8 : SMEM_GFX8<false> {
  bits<7> soffset;
  let Inst{38-32} = soffset;
}

class SMEM_GFX9<bit immediate, bit register> : SMEM_GFX8<immediate> {
  let Inst{14} = register;
}
def SMEM_IMM_GFX9 : SMEM_GFX9<true, false> {
  bits<21> offset;
  let Inst{52-32} = offset;
}
def SMEM_SGPR_GFX9 : SMEM_GFX9<false, false> {
  bits<7> soffset;
  let Inst{38-32} = soffset;
}
// The same, with the register where it stands beside an immediate.
def SMEM_HighSGPR_GFX9 : SMEM_GFX9<false, true> {
  bits<7> soffset;
  let Inst{63-57} = soffset;
}
def SMEM_SGPR_IMM_GFX9 : SMEM_GFX9<true, true> {
  bits<21> offset;  bits<7> soffset;
  let Inst{52-32} = offset;
  let Inst{63-57} = soffset;
}

def SMEM_GFX10 : SMEMFormat<0b111101> {
  bits<21> offset;  bits<7> soffset;
  let Inst{14} = cpol{2};
  let Inst{52-32} = offset;
  let Inst{63-57} = soffset;
}

def SMEM_GFX11 : SMEMFormat<0b111101> {
  bits<21> offset;  bits<7> soffset;
  let Inst{16-13} = {?, ?, cpol{0}, cpol{2}};
  let Inst{52-32} = offset;
  let Inst{63-57} = soffset;
}

// The code of the register `null`, which GFX11 exchanged with that of m0.
defvar NullCode = 125;
defvar LateNullCode = 124;

//===-- Forms -------------------------------------------------------------===//

def SMEMFamily : FormatFamily<"SMRD", "SMRD", 8, WriteSMEM>;

class ScalarAddress<string suffix, dag offsets, string text, list<On> layouts> {
  string Suffix = suffix;
  dag Offsets = offsets;
  string Text = text;
  list<On> Layouts = layouts;
}
defvar RegisterOffsetLayouts = [On<GFX6_7, SMRD_SGPR>, On<GFX8, SMEM_SGPR_GFX8>, On<GFX9, SMEM_SGPR_GFX9>,
                                On<GFX10, SMEM_GFX10, (fields 0:$offset)>, On<GFX11, SMEM_GFX11, (fields 0:$offset)>];
defvar ScalarAddresses = [
  ScalarAddress<"_IMM", (ins SMEMOffset:$offset), "$offset",
                [On<GFX6_7, SMRD_IMM>, On<GFX8, SMEM_IMM_GFX8>, On<GFX9, SMEM_IMM_GFX9>,
                 On<GFX10, SMEM_GFX10, (fields NullCode:$soffset)>,
                  On<GFX11, SMEM_GFX11, (fields LateNullCode:$soffset)>]>,
  ScalarAddress<"_SGPR", (ins SReg_32:$soffset), "$soffset", RegisterOffsetLayouts # [On<GFX9, SMEM_HighSGPR_GFX9>]>,
  ScalarAddress<"_SGPR_IMM", (ins SReg_32:$soffset, SMEMOffsetMod:$offset), "$soffset$offset",
                [On<GFX9, SMEM_SGPR_IMM_GFX9>, On<GFX10, SMEM_GFX10>, On<GFX11, SMEM_GFX11>]>];
def LiteralAddress : ScalarAddress<"_IMM_ci", (ins smrd_literal_offset:$offset), "$offset", [On<GFX7, SMRD_Literal>]>;

// What an address is relative to.
class ScalarBase<RegisterClass registers, list<Register> uses = []> {
  RegisterClass Registers = registers;
  list<Register> Uses = uses;
}
def PointerBase : ScalarBase<SReg_64>;
def BufferBase : ScalarBase<SReg_128_XNULL>;
def ScratchBase : ScalarBase<SReg_64, [FLAT_SCR]>;

class ScalarData<int size> {
  RegisterClass Registers = !cast<RegisterClass>(
      "SReg_" # size # !cond(!eq(size, 32): "_XM0_XEXEC", !eq(size, 64): "_XEXEC", true: ""));
}

// `data` is the text before the base.
class ScalarAccess<ScalarBase base, ScalarAddress address, Access access, dag outputs, dag inputs, string data,
                   dag policy = (ins CPol:$cpol), dag constants = (fields), string suffix = "",
                   string constraints = "">
    : Form<SMEMFamily, address.Suffix#suffix, outputs,
           !con(inputs, (ins base.Registers:$sbase), address.Offsets, policy),
           data # " $sbase, " # address.Text # !if(!empty(policy), "", "$cpol"), address.Layouts,
           !con(constants, !if(!empty(outputs), (fields), (fields "sdst":$sdata))), constraints, base.Uses, [],
           access> {
  let isReMaterializable = !eq(access, LoadAccess);
}

class ScalarLoadForm<ScalarBase base, ScalarAddress address, int size>
    : ScalarAccess<base, address, LoadAccess, (outs ScalarData<size>.Registers:$sdst), (ins), " $sdst,">;

// With XNACK a load may be replayed, so a wide result must not overwrite its address: `_ec`.
class ScalarLoad<ScalarBase base, int size, bit hasLiteral = true,
                 list<Form> loads = !foreach(address, ScalarAddresses, ScalarLoadForm<base, address, size>)>
    : Signature<loads # !if(hasLiteral, [ScalarLoadForm<base, LiteralAddress, size>], []<Form>)
                      # !foreach(load, !if(!gt(size, 32), loads, []<Form>),
                                 Twin<load, "_ec", constraints = "@earlyclobber $sdst">)>;

class ScalarStore<ScalarBase base, int size>
    : Signature<!foreach(address, ScalarAddresses,
                         ScalarAccess<base, address, StoreAccess, (outs), (ins ScalarData<size>.Registers:$sdata),
                                      " $sdata,">)>;

class ScalarAtomic<ScalarBase base, int size, RegisterClass data = ScalarData<size>.Registers>
    : Signature<!foreach(address, ScalarAddresses,
                         ScalarAccess<base, address, AtomicAccess, (outs), (ins data:$sdata), " $sdata,",
                                      constants = WithoutGlc>)
                # !foreach(address, ScalarAddresses,
                           ScalarAccess<base, address, AtomicAccess, (outs data:$sdst), (ins data:$sdata), " $sdst,",
                                        (ins CPol_GLC:$cpol), WithGlc, "_RTN", "$sdata = $sdst">)>;

class ScalarProbe<ScalarBase base>
    : Signature<!foreach(address, ScalarAddresses,
                         ScalarAccess<base, address, NoAccess, (outs), (ins SOPPImm:$sdata), " $sdata,", (ins),
                                      (fields ?:$cpol)>)>;

def ScalarDiscard : Signature<!foreach(address, ScalarAddresses,
                                       ScalarAccess<PointerBase, address, NoAccess, (outs), (ins), "", (ins),
                                                    (fields ?:$sdata, ?:$cpol)>)>;

class ScalarUnaddressed<dag outputs, string text, dag constants>
    : Signature<[Form<SMEMFamily, "", outputs, (ins), text, RegisterOffsetLayouts,
                      !con(constants, (fields ?:$sbase, ?:$soffset, ?:$cpol))>]>;
class ScalarQuery<int size>
    : ScalarUnaddressed<(outs ScalarData<size>.Registers:$sdst), " $sdst", (fields "sdst":$sdata)>;
def ScalarCacheControl : ScalarUnaddressed<(outs), "", (fields ?:$sdata)>;
