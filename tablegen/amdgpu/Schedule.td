// What instructions cost, in clock cycles, for a wave that has its SIMD to itself. The scheduler orders code by these
// figures, and the emulator estimates cycles from them. They are a model: nothing here was measured on a GPU.
//
// Rates are those of AMD's GCN and RDNA white papers, and latencies those of LLVM's scheduling model. A branch's latency
// is the time until its target starts, when it is taken. A barrier costs only its issue: the rest depends on other waves.

#ifndef AMDGPU_SCHEDULE_TD
#define AMDGPU_SCHEDULE_TD

def ScalarUnit : ProcResource;
def VectorUnit : ProcResource;
def TranscendentalUnit : ProcResource;
def BranchUnit : ProcResource;
def ScalarMemoryUnit : ProcResource;
def VectorMemoryUnit : ProcResource;
def DataShareUnit : ProcResource;
def ExportUnit : ProcResource;

//===-- GFX6 to GFX9 ------------------------------------------------------===//

// A wave has a turn every fourth cycle, and these costs count turns.
class GcnCost<SchedWrite write, ProcResource unit, int turns> : WriteRes<write, unit, !mul(turns, 4), 4>;

// A vector instruction at 1/N of the full rate holds the unit for N turns, and then its result is ready.
class GcnVectorCost<SchedWrite write, int slowdown> : WriteRes<write, VectorUnit, !mul(slowdown, 4), !mul(slowdown, 4)>;

let Predicates = [isGFX6GFX7GFX8GFX9] in {
  def : GcnCost<WriteSALU,    ScalarUnit,        1>;
  def : GcnCost<WriteBranch,  BranchUnit,        8>;
  def : GcnCost<WriteBarrier, BranchUnit,        1>;
  def : GcnCost<WriteSMEM,    ScalarMemoryUnit,  5>;
  def : GcnCost<WriteVMEM,    VectorMemoryUnit, 80>;
  def : GcnCost<WriteLDS,     DataShareUnit,     5>;
  def : GcnCost<WriteExport,  ExportUnit,        4>;

  def : GcnVectorCost<Write32Bit,          1>;
  def : GcnVectorCost<Write64Bit,          2>;
  def : GcnVectorCost<WriteQuarterRate32,  4>;
  def : GcnVectorCost<WriteIntMul,         4>;
  def : GcnVectorCost<WriteFloatCvt,       4>;
  def : GcnVectorCost<WriteTrans32,        4>;
  def : GcnVectorCost<WriteFloatFMA,      16>;
  def : GcnVectorCost<WriteDoubleAdd,      8>;
  def : GcnVectorCost<WriteDouble,        16>;
  def : GcnVectorCost<WriteDoubleCvt,      4>;
  def : GcnVectorCost<WriteTrans64,       16>;
}

def HasFastGcnFMA : Predicate<(all_of isGFX6GFX7GFX8GFX9, FeatureFastFMAF32)>;
def HasFastGcnDoubles : Predicate<(all_of isGFX6GFX7GFX8GFX9, FeatureHalfRate64Ops)>;

let Predicates = [HasFastGcnFMA] in
  def : GcnVectorCost<WriteFloatFMA, 1>;

let Predicates = [HasFastGcnDoubles] in {
  def : GcnVectorCost<WriteDoubleAdd, 2>;
  def : GcnVectorCost<WriteDouble,    4>;
  def : GcnVectorCost<WriteTrans64,   4>;
}

//===-- GFX10 -------------------------------------------------------------===//

// A wave can issue in every cycle, to 32 lanes. In wave64 a vector instruction issues twice, one half after the other.
multiclass RdnaVectorCost<SchedWrite write, ProcResource unit, int latency, int slowdown> {
  let Predicates = [isGFX10Plus, isWave32] in
    def : WriteRes<write, unit, latency, slowdown>;
  let Predicates = [isGFX10Plus, isWave64] in
    def : WriteRes<write, unit, !add(latency, slowdown), !mul(slowdown, 2)>;
}

let Predicates = [isGFX10Plus] in {
  def : WriteRes<WriteSALU,    ScalarUnit,        2>;
  def : WriteRes<WriteBranch,  BranchUnit,       32>;
  def : WriteRes<WriteBarrier, BranchUnit,        1>;
  def : WriteRes<WriteSMEM,    ScalarMemoryUnit, 20>;
}

defm : RdnaVectorCost<WriteVMEM,          VectorMemoryUnit,   320,  1>;
defm : RdnaVectorCost<WriteLDS,           DataShareUnit,       20,  1>;
defm : RdnaVectorCost<WriteExport,        ExportUnit,          16,  1>;
defm : RdnaVectorCost<Write32Bit,         VectorUnit,           5,  1>;
defm : RdnaVectorCost<Write64Bit,         VectorUnit,           6,  2>;
defm : RdnaVectorCost<WriteQuarterRate32, VectorUnit,           8,  4>;
defm : RdnaVectorCost<WriteIntMul,        VectorUnit,           8,  4>;
defm : RdnaVectorCost<WriteFloatCvt,      VectorUnit,           5,  1>;
defm : RdnaVectorCost<WriteFloatFMA,      VectorUnit,           5,  1>;
defm : RdnaVectorCost<WriteTrans32,       TranscendentalUnit,  10,  4>;
defm : RdnaVectorCost<WriteDoubleAdd,     VectorUnit,          22, 16>;
defm : RdnaVectorCost<WriteDouble,        VectorUnit,          22, 16>;
defm : RdnaVectorCost<WriteDoubleCvt,     VectorUnit,          22, 16>;
defm : RdnaVectorCost<WriteTrans64,       VectorUnit,          24, 16>;

#endif
