// Finds the translator for an instruction, by its `Operation` field.
import { Opcode } from '@wavesmith/amdgpu/generated/opcodes';
import { isMIMG, operationOf } from '@wavesmith/amdgpu/generated/queries';
import { scalarComparisons, vectorComparisons } from '../semantics/compare';
import { atomics, loads, stores } from '../semantics/memory';
import { expandNames, forEachOf, type OperationTable, type Operation, type Table } from '../semantics/operation';
import { BITWISE, scalarOperations } from '../semantics/scalar';
import { vectorConversions } from '../semantics/vector-convert';
import { vectorFloatOperations } from '../semantics/vector-float';
import { vectorIntegerOperations } from '../semantics/vector-integer';
import { blockEndings, controlInstructions } from './control';
import { crossLaneInstructions } from './cross-lane';
import type { Decoded } from './decoded';
import { translateDual } from './dual';
import { interpolations, translateExport, translateImage } from './graphics';
import { matrixInstructions } from './matrices';
import { countLanes, translateAtomic, translateLoad, translateStore } from './memory';
import { translateScalar, updateExec } from './scalar-alu';
import type { Action, Translator } from './step';
import { typedBufferInstructions } from './typed-buffers';
import {
  translateAlignBit,
  translateMixedDotProduct,
  translateVector,
  translateWideSlidingDistances,
} from './vector-alu';
import { waitInstructions } from './waits';

function translating<Entry>(
  table: Table<Entry>,
  translate: (decoded: Decoded, entry: Entry) => Action,
): Table<Translator> {
  return forEachOf<Entry, Translator>(table, (names, entry) => ({ [names]: (decoded) => translate(decoded, entry) }));
}

function computing(
  table: OperationTable,
  translate: (decoded: Decoded, operation: Operation) => Action,
): Table<Translator> {
  return translating(table, (decoded, entry) =>
    translate(decoded, typeof entry === 'function' ? entry(decoded.gpu) : entry),
  );
}

function byOperation(...tables: Table<Translator>[]): ReadonlyMap<string, Translator> {
  const translators = new Map<string, Translator>();
  for (const [names, translator] of tables.flatMap((table) => Object.entries(table))) {
    for (const name of expandNames(names)) translators.set(name, translator);
  }
  return translators;
}

const ENDINGS = byOperation(blockEndings);

const TRANSLATORS = byOperation(
  computing({ ...scalarOperations, ...scalarComparisons }, translateScalar),
  computing(
    { ...vectorIntegerOperations, ...vectorFloatOperations, ...vectorConversions, ...vectorComparisons },
    translateVector,
  ),
  forEachOf(BITWISE, (name, combine) => ({
    [`s_${name}_saveexec_{b32,b64}`]: updateExec(combine, true),
    [`s_${name}_wrexec_{b32,b64}`]: updateExec(combine, false),
  })),
  translating(loads, translateLoad),
  translating(stores, translateStore),
  translating(atomics, translateAtomic),
  typedBufferInstructions,
  crossLaneInstructions,
  matrixInstructions,
  controlInstructions,
  waitInstructions,
  interpolations,
  {
    ds_append: countLanes(1),
    ds_consume: countLanes(-1),
    v_dual: (decoded) => translateDual(decoded, (part) => translatorFor(part.opcode)!(part)),
    v_alignbit_b32: translateAlignBit,
    v_dot4_i32_iu8: translateMixedDotProduct(8),
    v_dot8_i32_iu4: translateMixedDotProduct(4),
    v_mqsad_u32_u8: translateWideSlidingDistances,
    exp: (decoded) =>
      translateExport(decoded, decoded.opcode === Opcode.EXP_DONE || decoded.opcode === Opcode.EXP_ROW_DONE),
  },
);

export function translatorFor(opcode: Opcode): Translator | undefined {
  const operation = operationOf(opcode);
  return TRANSLATORS.get(operation) ?? ENDINGS.get(operation) ?? (isMIMG(opcode) ? translateImage : undefined);
}

export function endsBlock({ operation }: Decoded): boolean {
  return ENDINGS.has(operation);
}
