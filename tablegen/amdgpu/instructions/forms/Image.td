// The layouts and operands of image instructions. MIR has an opcode for each size of the data and of the address:
// `_V4_V2` has four words of data and two of address. Only the modifiers tell the decoder which of them is meant.

class MIMGFormat<int size> : Format<size> {
  bits<8> op;  bits<4> dmask;  bits<1> unorm;  bits<3> cpol;  bits<1> r128;  bits<1> tfe;  bits<1> lwe;  bits<1> d16;
  bits<8> vdata;  bits<7> srsrc;  bits<7> ssamp;
  let Inst{0} = op{7};
  let Inst{13-8} = {cpol{0}, unorm, dmask};
  let Inst{31-15} = {0b111100, cpol{1}, op{6-0}, lwe, tfe, r128};
  let Inst{57-40} = {ssamp{6-2}, srsrc{6-2}, vdata};
  let Inst{63} = d16{0};
  let Rules = [ImageRule];
}

def MIMG_GFX6 : MIMGFormat<8> {
  bits<1> da;  bits<8> vaddr;
  let Inst{14} = da{0};
  let Inst{39-32} = vaddr;
}

// A non-sequential address (NSA) has its further registers in `extra` more words, four to each.
class DimensionFormat<bits<2> extra> : MIMGFormat<!add(8, !mul(extra, 4))> {
  bits<3> dim;  bits<1> a16;  bits<8> vaddr0;
  let Inst{5-1} = {dim, extra};
  let Inst{7} = cpol{2};
  let Inst{39-32} = vaddr0;
  let Inst{62} = a16{0};
}
class NSA1Format<bits<2> extra> : DimensionFormat<extra> {
  bits<8> vaddr1;  bits<8> vaddr2;  bits<8> vaddr3;  bits<8> vaddr4;
  let Inst{95-64} = {vaddr4, vaddr3, vaddr2, vaddr1};
  let IgnoredIfUnused = !foreach(index, !range(2, !add(!mul(extra, 4), 1)), "vaddr"#index);
}
class NSA2Format<bits<2> extra> : NSA1Format<extra> {
  bits<8> vaddr5;  bits<8> vaddr6;  bits<8> vaddr7;  bits<8> vaddr8;
  let Inst{127-96} = {vaddr8, vaddr7, vaddr6, vaddr5};
}
def MIMG_GFX10 : DimensionFormat<0>;
def MIMG_NSA1 : NSA1Format<1>;
def MIMG_NSA2 : NSA2Format<2>;
def MIMG_NSA3 : NSA2Format<3> {
  bits<8> vaddr9;  bits<8> vaddr10;  bits<8> vaddr11;  bits<8> vaddr12;
  let Inst{159-128} = {vaddr12, vaddr11, vaddr10, vaddr9};
}

// GFX11 has at most one more word. The last register that it names may be a tuple.
class LateImageFormat<bit extra> : Format<!if(extra, 12, 8)> {
  bits<8> op;  bits<4> dmask;  bits<1> unorm;  bits<3> cpol;  bits<1> r128;  bits<1> tfe;  bits<1> lwe;  bits<1> d16;
  bits<8> vdata;  bits<7> srsrc;  bits<7> ssamp;  bits<3> dim;  bits<1> a16;  bits<8> vaddr0;
  let Inst{4-0} = {dim, ?, extra};
  let Inst{31-7} = {0b111100, op, d16, a16, r128, cpol{0}, cpol{2-1}, dmask, unorm};
  let Inst{54-32} = {lwe, tfe, srsrc{6-2}, vdata, vaddr0};
  let Inst{62-58} = ssamp{6-2};
  let Rules = [ImageRule];
}
def MIMG_GFX11 : LateImageFormat<false>;
def MIMG_NSA_GFX11 : LateImageFormat<true> {
  bits<8> vaddr1;  bits<8> vaddr2;  bits<8> vaddr3;  bits<8> vaddr4;
  let Inst{95-64} = {vaddr4, vaddr3, vaddr2, vaddr1};
  let IgnoredIfUnused = ["vaddr2", "vaddr3", "vaddr4"];
}

//===-- Addresses ---------------------------------------------------------===//

class OnByRule<Generations generations, Format layout> : On<generations, layout> {
  let isChosenByRule = true;
}

// `suffix` names the generation, and `modifiers` are those of its layout.
class ImageAddress<int words, string suffix, dag inputs, string text, dag modifiers, Generations generations,
                   Format layout>
    : FormatFamily<"VMEM", "MIMG", layout.Size, WriteVMEM> {
  int Words = words;
  string Suffix = suffix;
  dag Inputs = inputs;
  string Text = text;
  dag Modifiers = modifiers;
  list<On> Layouts = [OnByRule<generations, layout>];
}

defvar ArrayModifiers = (ins DMask:$dmask, UNorm:$unorm, CPol:$cpol, R128A16:$r128, TFE:$tfe, LWE:$lwe, DA:$da);
defvar DimensionModifiers = (ins DMask:$dmask, Dim:$dim, UNorm:$unorm, CPol:$cpol, R128:$r128, A16:$a16, TFE:$tfe,
                                 LWE:$lwe);

class EarlyAddress<int words, Generations generations = GFX6_9, string suffix = "">
    : ImageAddress<words, suffix, (ins VectorRegisters<!mul(words, 32)>.Class:$vaddr), "$vaddr", ArrayModifiers,
                   generations, MIMG_GFX6>;

class SequentialAddress<int words, Generations generation>
    : ImageAddress<words, "_" # !tolower(!cast<string>(generation)),
                   (ins VectorRegisters<!mul(words, 32)>.Class:$vaddr0), "$vaddr0", DimensionModifiers, generation,
                   !cast<Format>("MIMG_"#generation)>;

// `parts` are the words in each of its operands.
class ListedAddress<list<int> parts, Generations generation, Format layout,
                    list<string> names = !foreach(index, !range(parts), "vaddr"#index)>
    : ImageAddress<!foldl(0, parts, sum, part, !add(sum, part)), "_nsa_" # !tolower(!cast<string>(generation)),
                   !dag(ins, !foreach(part, parts, VectorRegisters<!mul(part, 32)>.Class), names),
                   "[$" # !interleave(names, ", $") # "]", DimensionModifiers, generation, layout>;
class ScatteredAddress<int words>
    : ListedAddress<!listsplat(1, words), GFX10, !cast<Format>("MIMG_NSA" # !div(!add(words, 2), 4))>;
class PartlyScatteredAddress<int words>
    : ListedAddress<!if(!le(words, 5), !listsplat(1, words), [1, 1, 1, 1, !sub(words, 4)]), GFX11, MIMG_NSA_GFX11>;

// Those of `fewest` to `most` words. A sequential one may also be rounded up to four or eight.
class ImageAddresses<int fewest, int most> {
  list<int> Words = !range(fewest, !add(most, 1))
                    # !cond(!eq(most, 3): [4], !and(!gt(most, 4), !lt(most, 8)): [8], true: []<int>);
  list<ImageAddress> Early = !foreach(words, Words, EarlyAddress<words>);
  defvar scattered = !range(!if(!eq(fewest, 1), 2, fewest), !add(most, 1));
  list<ImageAddress> Late = !listconcat(!foreach(words, Words, SequentialAddress<words, GFX10>),
                                        !foreach(words, scattered, ScatteredAddress<words>),
                                        !foreach(words, Words, SequentialAddress<words, GFX11>),
                                        !foreach(words, scattered, PartlyScatteredAddress<words>));
  list<ImageAddress> All = Early # Late;
}
// Up to three coordinates, and a mip level or a sample.
def TexelAddresses : ImageAddresses<1, 4>;

//===-- Forms -------------------------------------------------------------===//

// The operands around the address.
class ImageUse<Access access, dag sampler = (ins), dag trailing = (ins)> {
  Access Memory = access;
  dag Descriptors = !con((ins SReg_256_XNULL:$srsrc), sampler);
  dag Trailing = trailing;
}
defvar Sampler = (ins SReg_128_XNULL:$ssamp);
defvar HalfData = (ins D16:$d16);
def LoadsTexel : ImageUse<LoadAccess, trailing = HalfData>;
def LoadsPacked : ImageUse<LoadAccess>;
def StoresTexel : ImageUse<StoreAccess, trailing = HalfData>;
def StoresPacked : ImageUse<StoreAccess>;
def Samples : ImageUse<LoadAccess, Sampler, HalfData>;
// With no result, a sample is made for its effect on the caches.
def Touches : ImageUse<LoadStoreAccess, Sampler, HalfData>;
def QueriesImage : ImageUse<NoAccess>;
def QueriesSampler : ImageUse<NoAccess, Sampler>;
def CombinesTexel : ImageUse<AtomicAccess>;

// llvm-mc prints two spaces after the mnemonic when there are a sampler and a non-sequential address.
class ImageForm<ImageUse use, ImageAddress address, string infix, dag outputs, dag inputs, string data,
                dag modifiers = address.Modifiers>
    : Form<address, infix # "_V" # address.Words # address.Suffix, outputs,
           !con(inputs, address.Inputs, use.Descriptors, modifiers, use.Trailing),
           !if(!and(!gt(!size(use.Descriptors), 1), !ne(address.Size, 8)), "  ", " ") # data # ", " # address.Text
               # "," # OperandText<use.Descriptors>.Text # ModifierList<!con(modifiers, use.Trailing)>.Text,
           address.Layouts, uses = [EXEC], access = use.Memory>;

class ImageTransfer<ImageUse use, int words, ImageAddress address, bit stores = !eq(use.Memory, StoreAccess),
                    RegisterClass data = VectorRegisters<!mul(words, 32)>.Class>
    : ImageForm<use, address, "_V"#words, !if(stores, (outs), (outs data:$vdata)),
                !if(stores, (ins data:$vdata), (ins)), "$vdata">;

class ImageTouch<ImageAddress address> : ImageForm<Touches, address, "_nortn", (outs), (ins), "off"> {
  let UndecodedIn = AllGenerations;
}

class ImageAtomicNoResult<int words, ImageAddress address>
    : ImageForm<CombinesTexel, address, "_NORTN_V"#words, (outs), (ins VectorRegisters<!mul(words, 32)>.Class:$vdata),
                "$vdata"> {
  let Fields = WithoutGlc;
}

class ImageAtomicReturning<int words, ImageAddress address, RegisterClass data = VectorRegisters<!mul(words, 32)>.Class>
    : ImageForm<CombinesTexel, address, "_V"#words, (outs data:$vdst), (ins data:$vdata), "$vdst",
                !setdagarg(address.Modifiers, "cpol", CPol_GLC)> {
  let Fields = !con(WithGlc, (fields "vdst":$vdata));
  let Constraints = "$vdata = $vdst";
}

//===-- Signatures. The decoder falls back on the first form. -------------===//

// One word for each component, or for two with d16, and one for the status of tfe or lwe.
defvar TexelWords = [1, 2, 3, 4, 5];
defvar GatherWords = [4, 2, 5];

class Image<ImageUse use, list<ImageAddress> addresses = TexelAddresses.All, list<int> sizes = TexelWords>
    : Signature<!listflatten(!foreach(words, sizes, !foreach(address, addresses, ImageTransfer<use, words, address>)))>;

def SampleLoad : Image<LoadsTexel, TexelAddresses.All, [4, 2, 3, 5]>;

class Sample<ImageAddresses addresses>
    : Signature<Image<Samples, addresses.All>.Forms # !foreach(address, addresses.Late, ImageTouch<address>)>;

// GFX8 renumbered some atomics, so MIR tells its own from the earlier ones.
defvar AtomicAddresses = !listconcat(!foreach(words, TexelAddresses.Words, EarlyAddress<words, GFX6_7, "_si">),
                                     !foreach(words, TexelAddresses.Words, EarlyAddress<words, GFX8_9, "_vi">))
                         # TexelAddresses.Late;
class ImageAtomic<list<int> sizes>
    : Signature<!listflatten(!foreach(words, sizes, !listconcat(
          !foreach(address, AtomicAddresses, ImageAtomicNoResult<words, address>),
          !foreach(address, AtomicAddresses, ImageAtomicReturning<words, address>))))>;
def ImageUpdate : ImageAtomic<[1, 2, 3]>;
def ImageCompareSwap : ImageAtomic<[2, 3, 4, 5]>;

// The modifiers of a ray test are constant.
class RayForm<ImageAddress address, bit a16, On on = !head(address.Layouts)>
    : Form<address, !if(a16, "_a16", "") # !if(!eq(address.Size, 8), "_sa", "") # address.Suffix,
           (outs VReg_128:$vdata), !con(address.Inputs, (ins SReg_128_XNULL:$srsrc, A16:$a16)),
           " $vdata, " # address.Text # ", $srsrc$a16", [On<on.When, on.Layout>],
           (fields 15:$dmask, 1:$unorm, 1:$r128, !cast<int>(a16):$a16), uses = [EXEC], access = LoadAccess>;

// The address is a node, the ray's extent, its origin, its direction, and the inverse of that. With a16, the last two
// share three words.
class RayForms<int nodeWords, bit a16, int words = !add(nodeWords, !if(a16, 7, 10)),
               list<int> parts = !if(a16, [nodeWords, 1, 3, 3], [nodeWords, 1, 3, 3, 3])>
    : Signature<[RayForm<SequentialAddress<words, GFX10>, a16>, RayForm<ScatteredAddress<words>, a16>,
                 RayForm<SequentialAddress<words, GFX11>, a16>,
                 RayForm<ListedAddress<parts, GFX11, MIMG_NSA_GFX11>, a16>]>;
class RayTest<int nodeWords> : Signature<RayForms<nodeWords, false>.Forms # RayForms<nodeWords, true>.Forms>;

//===-- What a sampling operation's name says of its address --------------===//

// _O is an offset, _B a bias, _C a value to compare with, _D and _CD gradients, _L a level of detail and _CL a clamp.
class SampleName<string name> {
  defvar marks = !foreach(mark, ["O", "B", "C", "D", "CD", "G16", "L", "CL"], !ge(!find(name#"_", "_"#mark#"_"), 0));
  int ExtraWords = !add(marks[0], marks[1], marks[2]);
  bit Gradients = !or(marks[3], marks[4]);
  bit PackedGradients = marks[5];
  bit Level = !or(marks[6], marks[7]);

  // From one dimension, packed, to three.
  defvar gradientWords = !cond(PackedGradients: 4, Gradients: 6, true: 0);
  ImageAddresses Addresses = ImageAddresses<!add(ExtraWords, Gradients, 1), !add(ExtraWords, gradientWords, 3, Level)>;
}

class Addressed<SampleName name> : ImageOperation {
  let ExtraAddressWords = name.ExtraWords;
  let hasGradients = name.Gradients;
  let hasPackedGradients = name.PackedGradients;
  let hasLevel = name.Level;
}
class Gathers { bit isGather4 = true; }
class AtLevel : ImageOperation { let hasLevel = true; }
class OnlyLevel : AtLevel { let hasCoordinates = false; }
class Multisampled : ImageOperation { let needsMultisampling = true; }
class Atomically : ImageOperation, SideEffects { let isImageAtomic = true; }

multiclass SampleRow<list<int> opcodes> {
  defm "" : Row<Sample<SampleName<NAME>.Addresses>, opcodes>, Addressed<SampleName<NAME>>;
}
multiclass GatherRow<list<int> opcodes> {
  defm "" : Row<Image<Samples, SampleName<NAME>.Addresses.All, GatherWords>, opcodes>, Addressed<SampleName<NAME>>,
            Gathers;
}
