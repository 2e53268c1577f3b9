// What a call leaves as it was. MIR names each set in lower case, as a call's register mask.

class PreservedRegisters<dag members> : OperandSet<32, members>;

// Eight registers from each of `firsts` on.
class Eights<string prefix, list<int> firsts> {
  dag members = !foldl((add), firsts, all, first, !con(all, (add (sequence prefix#"%u", first, !add(first, 7)))));
}

// Stripes, so that a function that uses few registers has some of each kind.
defvar PreservedVectors = Eights<"VGPR", !range(40, 256, 16)>.members;
defvar PreservedScalars = (add (sequence "SGPR%u", 30, 39), Eights<"SGPR", [48, 64, 80]>.members,
                               (sequence "SGPR%u", 96, 105));

def CSR_AMDGPU : PreservedRegisters<(add PreservedVectors, PreservedScalars)>;
def CSR_AMDGPU_SI_Gfx
    : PreservedRegisters<(add PreservedVectors, (sequence "SGPR%u", 4, 31), (sequence "SGPR%u", 64, 105))>;
def CSR_AMDGPU_VGPRs : PreservedRegisters<PreservedVectors>;
def CSR_AMDGPU_SGPRs : PreservedRegisters<PreservedScalars>;
def CSR_AMDGPU_NoRegs : PreservedRegisters<(add)>;

def AMDGPU_AllVGPRs : PreservedRegisters<(add VGPR_32)>;
def AMDGPU_AllAGPRs : PreservedRegisters<(add AGPR_32)>;
def AMDGPU_AllVectorRegs : PreservedRegisters<(add VGPR_32, AGPR_32)>;
def AMDGPU_AllAllocatableSRegs : PreservedRegisters<(add SGPR_32, VCC_LO, VCC_HI)>;
