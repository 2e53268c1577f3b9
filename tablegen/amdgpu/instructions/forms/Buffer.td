// The layouts and operands of buffer instructions, untyped (MUBUF) and typed (MTBUF).

class BufferFormat<bits<6> prefix> : Format<8> {
  bits<8> op;  bits<12> offset;  bits<1> offen;  bits<1> idxen;  bits<3> cpol;  bits<1> tfe;
  bits<8> vaddr;  bits<8> vdata;  bits<7> srsrc;  bits<8> soffset;
  let Inst{14-0} = {cpol{0}, idxen, offen, offset};
  let Inst{52-26} = {srsrc{6-2}, vdata, vaddr, prefix};
  let Inst{63-54} = {soffset, tfe, cpol{1}};
}

class MUBUFFormat : BufferFormat<0b111000> {
  bits<1> lds;
  let Inst{16} = lds{0};
  let Inst{24-18} = op{6-0};
}
def MUBUF_GFX6 : MUBUFFormat {
  bits<1> addr64;
  let Inst{15} = addr64{0};
}
def MUBUF_GFX8 : MUBUFFormat {
  let Inst{17} = cpol{1};
  let Inst{54} = ?;
}
def MUBUF_GFX10 : MUBUFFormat {
  let Inst{15} = cpol{2};
  let Inst{25} = op{7};
}

// GFX11 gathered the cache policy in the first word, and what decides the address in the second.
class LateBufferFormat<bits<6> prefix> : BufferFormat<prefix> {
  let Inst{13-12} = cpol{2-1};
  let Inst{55-53} = {idxen, offen, tfe};
}
def MUBUF_GFX11 : LateBufferFormat<0b111000> {
  let Inst{25-18} = op;
}
def MTBUF_GFX11 : LateBufferFormat<0b111010> {
  bits<7> format;
  let Inst{25-15} = {format, op{3-0}};
}

class MTBUFFormat : BufferFormat<0b111010> {
  bits<7> format;
  let Inst{25-16} = {format, op{2-0}};
}
def MTBUF_GFX6 : MTBUFFormat {
  bits<1> addr64;
  let Inst{15} = addr64{0};
}
def MTBUF_GFX8 : MTBUFFormat {
  let Inst{18-15} = op{3-0};
}
def MTBUF_GFX10 : MTBUFFormat {
  let Inst{15} = cpol{2};
  let Inst{53} = op{3};
}

class BufferFamily<string format> : FormatFamily<"VMEM", format, 8, WriteVMEM> {
  list<On> Layouts = [On<GFX6_7, !cast<Format>(format#"_GFX6")>, On<GFX8_9, !cast<Format>(format#"_GFX8")>,
                      On<GFX10, !cast<Format>(format#"_GFX10")>, On<GFX11, !cast<Format>(format#"_GFX11")>];
}
def MUBUFFamily : BufferFamily<"MUBUF">;
def MTBUFFamily : BufferFamily<"MTBUF">;

//===-- Addresses ---------------------------------------------------------===//

class BufferAddress<string suffix, dag vector, string words, dag constants> {
  string Suffix = suffix;
  dag Vector = vector;
  string Words = words;
  dag Fields = constants;
}
def ByOffset : BufferAddress<"_OFFSET", (ins), "", (fields ?:$vaddr)>;
def ByVectorOffset : BufferAddress<"_OFFEN", (ins VGPR_32:$vaddr), " offen", (fields 1:$offen)>;
def ByIndex : BufferAddress<"_IDXEN", (ins VGPR_32:$vaddr), " idxen", (fields 1:$idxen)>;
def ByBoth : BufferAddress<"_BOTHEN", (ins VReg_64:$vaddr), " idxen offen", (fields 1:$idxen, 1:$offen)>;
// Only GFX6 and GFX7 have it.
def ByPointer : BufferAddress<"_ADDR64", (ins VReg_64:$vaddr), " addr64", (fields 1:$addr64)>;
defvar BufferAddresses = [ByOffset, ByVectorOffset, ByIndex, ByBoth, ByPointer];

//===-- Forms -------------------------------------------------------------===//

// What an access does with its data, whatever its address. `infix` and `suffix` stand around the address's in the
// name, `inputs` before the address, and `trailing` after the offset.
class BufferData<Access access, dag outputs, dag inputs, string infix = "", string words = "",
                 dag constants = (fields), dag trailing = (ins CPol:$cpol, CompilerFlag:$swz), string suffix = ""> {
  Access Memory = access;
  dag Outputs = outputs;
  dag Inputs = inputs;
  string Infix = infix;
  string Words = words;
  dag Fields = constants;
  dag Trailing = trailing;
  string Suffix = suffix;
  string Constraints = "";
}

// With tfe, a status word follows the data.
class Transferred<Access access, int size, bit tfe = false,
                  RegisterClass data = VectorRegisters<!add(!if(!lt(size, 32), 32, size), !if(tfe, 32, 0))>.Class>
    : BufferData<access, !if(!eq(access, LoadAccess), (outs data:$vdata), (outs)),
                 !if(!eq(access, LoadAccess), (ins), (ins data:$vdata)), !if(tfe, "_TFE", ""), !if(tfe, " tfe", ""),
                 !if(tfe, (fields 1:$tfe), (fields))> {
  // A load of 16 bits keeps the register's other half.
  let Trailing = !con((ins CPol:$cpol, CompilerFlag:$swz), !if(!eq(size, 16), (ins data:$vdata_in), (ins)));
  let Constraints = !if(!eq(size, 16), "$vdata_in = $vdata", "");
}
def TransferredToLds : BufferData<LdsTransfer, (outs), (ins), "_LDS", " lds", (fields 1:$lds, ?:$vdata)>;

class Combined<RegisterClass data>
    : BufferData<AtomicAccess, (outs), (ins data:$vdata), constants = WithoutGlc, trailing = (ins CPol:$cpol)>;
class CombinedAndReturned<RegisterClass data>
    : BufferData<AtomicAccess, (outs data:$vdata), (ins data:$vdata_in), constants = WithGlc,
                 trailing = (ins CPol_GLC:$cpol), suffix = "_RTN"> {
  let Constraints = "$vdata_in = $vdata";
}

defvar BufferOperands = (ins SReg_128_XNULL:$srsrc, SCSrc_b32:$soffset, Offset:$offset);

class BufferForm<BufferFamily family, BufferData data, BufferAddress address, bit typed = !eq(family, MTBUFFamily),
                 bit toLds = !eq(data.Memory, LdsTransfer)>
    : Form<family, data.Infix # address.Suffix # data.Suffix, data.Outputs,
           !con(data.Inputs, address.Vector, BufferOperands, !if(typed, (ins FORMAT:$format), (ins)), data.Trailing),
           !if(toLds, " ", " $vdata, ") # !if(!empty(address.Vector), "off", "$vaddr") # ", $srsrc, $soffset"
             # !if(typed, "$format", "") # address.Words # "$offset$cpol" # data.Words,
           !if(!eq(address, ByPointer), [!head(family.Layouts)], family.Layouts), !con(data.Fields, address.Fields),
           data.Constraints, !if(toLds, [EXEC, M0], [EXEC]), [], data.Memory> {
  let AddressMode = !substr(address.Suffix, 1);
  let Within = !if(toLds, BeforeGFX11, AllGenerations);
}
// "OFFSET", "OFFEN", "IDXEN", "BOTHEN" or "ADDR64".
def bufferAddressMode : InstructionField<"AddressMode">;

class BufferForms<BufferFamily family, list<BufferData> ways>
    : Signature<!foldl([]<Form>, ways, forms, data,
                       forms # !foreach(address, BufferAddresses, BufferForm<family, data, address>))>;

// `_exact` marks an access that helper lanes must not make.
class BufferTransfer<BufferFamily family, list<BufferData> ways, list<Form> forms = BufferForms<family, ways>.Forms>
    : Signature<forms # !foreach(form, !filter(form, forms, !ne(form.AddressMode, "ADDR64")),
                                 Twin<form, "_exact">)>;

class BufferLoad<int size, list<BufferData> others = []>
    : BufferTransfer<MUBUFFamily, !listconcat(others, [Transferred<LoadAccess, size>,
                                                       Transferred<LoadAccess, size, tfe = true>])>;
// A load of one word or less may go to LDS instead.
def BufferLoadWord : BufferLoad<32, [TransferredToLds]>;
class BufferStore<int size>
    : BufferTransfer<MUBUFFamily, [Transferred<StoreAccess, size>, Transferred<StoreAccess, size, tfe = true>]>;
class TypedLoad<int size> : BufferTransfer<MTBUFFamily, [Transferred<LoadAccess, size>]>;
class TypedStore<int size> : BufferTransfer<MTBUFFamily, [Transferred<StoreAccess, size>]>;

class BufferAtomicNoResult<int size> : BufferForms<MUBUFFamily, [Combined<VectorRegisters<size>.Class>]>;
class BufferAtomicReturning<int size> : BufferForms<MUBUFFamily, [CombinedAndReturned<VectorRegisters<size>.Class>]>;
class BufferAtomic<int size, RegisterClass data = VectorRegisters<size>.Class>
    : BufferForms<MUBUFFamily, [Combined<data>, CombinedAndReturned<data>]>;

def BufferStoreFromLds : Signature<[
  Form<MUBUFFamily, "", (outs), !con(BufferOperands, TransferredToLds.Trailing), " $srsrc, $soffset$offset lds$cpol",
       MUBUFFamily.Layouts, !con(TransferredToLds.Fields, ByOffset.Fields), uses = [EXEC, M0], access = LdsTransfer>]>;

def BufferCacheControl : Signature<[
  Form<MUBUFFamily, "", (outs), (ins), "", MUBUFFamily.Layouts,
       (fields ?:$offset, ?:$vaddr, ?:$vdata, ?:$srsrc, ?:$soffset), uses = [EXEC]>]>;
