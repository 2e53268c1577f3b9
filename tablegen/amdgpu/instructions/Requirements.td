// What some rows need besides their generation.

def HasMadMacF32Insts : Has<FeatureMadMacF32Insts>;
def HasMadMixInsts : Has<FeatureMadMixInsts>;
def HasFmaMixInsts : Has<FeatureFmaMixInsts>;
def HasPkFmacF16Inst : Has<FeaturePkFmacF16Inst>;
def HasDLInsts : Has<FeatureDLInsts>;
foreach number = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12] in
  def HasDot#number#Insts : Has<!cast<SubtargetFeature>("FeatureDot"#number#"Insts")>;
def Has16BankLDS : Has<FeatureLDSBankCount16>;

def HasScalarStores : Has<FeatureScalarStores>;
def HasScalarAtomics : Has<FeatureScalarAtomics>;
def HasScalarFlatScratchInsts : Has<FeatureScalarFlatScratchInsts>;
def HasGetWaveIdInst : Has<FeatureGetWaveIdInst>;

def HasDsSrc2Insts : Has<FeatureDsSrc2Insts>;
def HasUnpackedD16VMem : Has<FeatureUnpackedD16VMem>;
def HasPackedD16VMem : Lacks<FeatureUnpackedD16VMem>;
def HasAtomicFaddNoRtnInsts : Has<FeatureAtomicFaddNoRtnInsts>;
def HasAtomicPkAddF16NoRtnInsts : Has<FeatureAtomicPkAddF16NoRtnInsts>;
def HasGFX10_AEncoding : Has<FeatureGFX10_AEncoding>;

def isBeforeGFX10_3 : Predicate<(not isGFX10_3Plus), "a processor before gfx1030">;
