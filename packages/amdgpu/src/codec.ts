import type { InstructionCodec } from '@wavesmith/mc';
import { integerSyntax, TableCodec, unsignedCoder } from '@wavesmith/mc/instructions/index';
import { encodingTables, type InstructionRules, type OperandCoders, type OperandSyntaxes } from './generated/encodings';
import { dataSelects, exportTargets, interpolationSlots, unusedBitActions } from './generated/names';
import type { Gpu } from './gpu';
import { bufferFormatSyntax } from './syntax/buffer-format';
import { hasRoomForLiteral } from './syntax/constant-bus';
import { ConstantReader } from './syntax/constants';
import { dependencyCounterSyntax, waitCountSyntax } from './syntax/counters';
import { delaySyntax } from './syntax/delay';
import { boundControlSyntax, dpp8FetchInactiveCoder, dpp8Syntax, dppControlSyntax } from './syntax/dpp';
import { dualRule, oppositeParityCoder } from './syntax/dual';
import { choiceSyntax, exportSourceSyntax, interpAttributeSyntax, interpChannelSyntax } from './syntax/graphics';
import { numberedHalfCoder, selectedHalfCoder } from './syntax/halves';
import { hardwareRegisterSyntax } from './syntax/hardware-register';
import { dimensionSyntax, imageRule, r128OrA16Syntax } from './syntax/images';
import { cachePolicySyntax, flatOffsetCoder, scalarOffsetCoder, scalarOffsetSyntax } from './syntax/memory';
import { messageSyntax } from './syntax/message';
import {
  constantHexSyntax,
  flagSyntax,
  namedChoiceSyntax,
  namedCountSyntax,
  namedHexSyntax,
  namedIntegerSyntax,
} from './syntax/modifiers';
import { RegisterOperands, sdwaCompareResultCoder, vccSyntax } from './syntax/registers';
import { describeRequirement } from './syntax/requirements';
import * as scalars from './syntax/scalars';
import {
  floatModifiersSyntax,
  integerModifiersSyntax,
  sdwaSourceCoder,
  Sources,
  trailingConstant,
} from './syntax/sources';
import { swizzleSyntax } from './syntax/swizzle';
import { outputModifierSyntax, sourceBitsSyntax } from './syntax/vector-modifiers';
import { vectorRule } from './syntax/vector-rule';

const codecs = new WeakMap<Gpu, InstructionCodec>();

export function codecFor(gpu: Gpu): InstructionCodec {
  let codec = codecs.get(gpu);
  if (codec === undefined) codecs.set(gpu, (codec = createCodec(gpu)));
  return codec;
}

export function createCodec(gpu: Gpu): TableCodec {
  const registers = new RegisterOperands(gpu);
  const sources = new Sources(gpu, registers, new ConstantReader(gpu));
  const rules: InstructionRules = { VectorRule: vectorRule(gpu), DualRule: dualRule(gpu), ImageRule: imageRule(gpu) };
  return new TableCodec(gpu, encodingTables, {
    syntaxes: syntaxesFor(gpu, registers, sources),
    coders: codersFor(gpu, registers, sources),
    rules,
    commasAreOptional: true,
    familyOf: (opcode) => Number(hasRoomForLiteral(gpu, opcode)),
    isReserved: (scanner) => registers.reader.atName(scanner) || /^(off|a(cc)?\d+)$/.test(scanner.spelling),
    describeRequirement: (conditions) => describeRequirement(gpu, conditions),
  });
}

function syntaxesFor(gpu: Gpu, registers: RegisterOperands, sources: Sources): OperandSyntaxes {
  return {
    RegisterSyntax: registers,
    LaneMaskSyntax: registers,
    VccSyntax: vccSyntax(gpu),
    SourceSyntax: sources,
    ConstantSyntax: trailingConstant(gpu),
    FloatModifiersSyntax: floatModifiersSyntax(sources),
    IntegerModifiersSyntax: integerModifiersSyntax(sources),

    IntegerSyntax: integerSyntax,
    HexSyntax: scalars.hexSyntax,
    SmallOrHexSyntax: scalars.smallOrHexSyntax,
    WordSyntax: scalars.wordSyntax(gpu),
    BranchSyntax: scalars.branchSyntax,
    EndProgramSyntax: scalars.endProgramSyntax,
    VersionSyntax: scalars.versionSyntax,
    IndexModeSyntax: scalars.indexModeSyntax(gpu),
    HardwareRegisterSyntax: hardwareRegisterSyntax(gpu),
    MessageSyntax: messageSyntax(gpu),
    WaitCountSyntax: waitCountSyntax(gpu),
    DelaySyntax: delaySyntax(gpu),
    DependencyCounterSyntax: dependencyCounterSyntax(gpu),

    FlagSyntax: flagSyntax,
    NamedIntegerSyntax: namedIntegerSyntax,
    NamedCountSyntax: namedCountSyntax,
    NamedHexSyntax: namedHexSyntax,
    ScalarOffsetSyntax: scalarOffsetSyntax,
    NamedScalarOffsetSyntax: constantHexSyntax,
    SwizzleSyntax: swizzleSyntax(gpu),
    CachePolicySyntax: cachePolicySyntax(gpu),
    BufferFormatSyntax: bufferFormatSyntax(gpu),
    DimensionSyntax: dimensionSyntax(gpu),
    R128A16Syntax: r128OrA16Syntax(gpu),

    OutputModifierSyntax: outputModifierSyntax,
    SourceBitsSyntax: sourceBitsSyntax(),
    SelectSyntax: namedChoiceSyntax(gpu, dataSelects, 'selection'),
    UnusedSyntax: namedChoiceSyntax(gpu, unusedBitActions, 'action'),
    DppControlSyntax: dppControlSyntax(gpu),
    DppMaskSyntax: constantHexSyntax,
    BoundControlSyntax: boundControlSyntax,
    Dpp8Syntax: dpp8Syntax,

    InterpSlotSyntax: choiceSyntax(gpu, interpolationSlots, 'parameter', 'invalid_param_'),
    InterpAttributeSyntax: interpAttributeSyntax,
    InterpChannelSyntax: interpChannelSyntax,
    ExportTargetSyntax: choiceSyntax(gpu, exportTargets, 'export target', 'invalid_target_'),
    ExportSourceSyntax: exportSourceSyntax(gpu, registers),
  };
}

function codersFor(gpu: Gpu, registers: RegisterOperands, sources: Sources): OperandCoders {
  return {
    RegisterCoder: registers,
    SourceCoder: sources,
    ConstantCoder: trailingConstant(gpu),
    SdwaSourceCoder: sdwaSourceCoder(gpu, sources),
    SdwaCompareResultCoder: sdwaCompareResultCoder(gpu, registers),
    NumberedHalfCoder: numberedHalfCoder(registers),
    SelectedHalfCoder: selectedHalfCoder(registers),
    NumberedHalfSourceCoder: numberedHalfCoder(sources),
    SelectedHalfSourceCoder: selectedHalfCoder(sources),
    OppositeParityCoder: oppositeParityCoder(registers),
    UnsignedCoder: unsignedCoder,
    ShortCoder: scalars.shortCoder,
    SignedShortCoder: scalars.signedShortCoder,
    WordCoder: scalars.wordCoder,
    BranchCoder: scalars.branchCoder,
    VersionCoder: scalars.versionCoder,
    ScalarOffsetCoder: scalarOffsetCoder,
    FlatOffsetCoder: flatOffsetCoder,
    Dpp8FetchInactiveCoder: dpp8FetchInactiveCoder,
  };
}
