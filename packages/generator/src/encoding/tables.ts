// encodings.ts: the tables that mc's `TableCodec` runs on, and the interfaces of the code that they name.
import { flatMap, flatten } from '@wavesmith/support';
import type { Def } from '@wavesmith/tablegen';
import type { Emitter, Statement } from '../emitter';
import { checkEach } from '../model/blame';
import type { InstructionModel } from '../model/instructions';
import { memoized, Numbering, rowPool } from '../model/numbering';
import type { TargetModel } from '../model/target';
import { arrayOf, constant, key, member, objectOf, packedRows, packedStrings, quote, rowOf } from '../output/syntax';
import type { Availability } from './availability';
import { checkOverlaps, type Group, readGroups } from './decoding';
import { checkAmbiguities, decodedFirst, readMnemonics } from './mnemonics';
import { encodedAs, type EncodingModel, readEncodings } from './model';
import type { ShapeModel } from './shape';
import { keywordsOf, type Piece } from './text';

const HOOK_CLASSES = {
  OperandSyntaxes: 'OperandSyntax',
  OperandCoders: 'OperandCoder',
  InstructionRules: 'InstructionRule',
};
const TYPE_FLAGS = ['isOptional', 'isTrailing', 'isHeldElsewhere', 'coversNext', 'isRepeatable', 'mayComeEarly'];

type Row = readonly number[];

const NO_ROW: Row = [];

export const encodingEmitter: Emitter = {
  name: 'encodings',
  requires: ['Encoding', 'Format', 'AsmVariant', 'OperandCoder'],
  emit(target) {
    const { records } = target;
    const encodings = target.part(readEncodings);
    checkEach(
      [() => checkOverlaps(target.part(readGroups)), () => checkAmbiguities(target.part(readMnemonics))],
      (check) => check(),
    );
    const suffixes = [...new Set(encodings.map(({ suffix }) => suffix))].filter(Boolean);
    const tables = {
      ...encodingTables(target),
      suffixes: list(suffixes.sort((first, second) => second.length - first.length).map(quote)),
      operandTypes: operandTypeTable(target),
    };
    return [
      {
        fileName: 'encodings.ts',
        summary: 'How each instruction is written as bytes and as text.',
        sources: [
          ...records.derivedFrom('AsmOperand'),
          ...records.derivedFrom('Format'),
          ...encodings.map(({ def }) => def),
        ],
        imports: {
          '@wavesmith/mc/instructions/index': ['EncodingTables', ...Object.values(HOOK_CLASSES)].map(
            (name) => `type ${name}`,
          ),
          './features': ['Predicate'],
          './operands': ['OperandType'],
        },
        statements: [
          ...Object.entries(HOOK_CLASSES).map(([name, className]) =>
            hookType(name, className, records.derivedFrom(className)),
          ),
          constant('encodingTables', 'EncodingTables', objectOf(tables)),
        ],
      },
    ];
  },
};

/** A type rather than an interface, so that it also passes as a record of any names. */
function hookType(name: string, className: string, defs: readonly Def[]): Statement {
  const members = defs.map((def) => `  readonly ${key(def.name)}: ${className};\n`);
  return `/** The code for each ${className} that the description names. */\nexport type ${name} = {\n${members.join('')}};`;
}

function encodingTables(target: TargetModel): Record<string, string> {
  const byStem = target.part(readMnemonics);
  const stems = new Numbering<string>();
  for (const stem of byStem.keys()) stems.numberOf(stem);
  const stemLists = rowPool();
  const shapes = new ShapeTable();
  const conditions = new Numbering<Availability>();
  const encodings = target.part(readEncodings);
  const encodingRows = encodings.map(() => NO_ROW);
  const rows = target.instructions.all.map(() => NO_ROW);
  for (const encoding of decodedFirst(encodings)) {
    const row = (encodingRows[encoding.id] = [
      shapes.numberOf(encoding),
      conditions.numberOf(encoding.availability),
      encoding.op,
      stemLists.numberOf(encoding.stems.map((stem) => stems.numberOf(stem))),
    ]);
    const earlier = rows[encoding.instruction.id];
    rows[encoding.instruction.id] = earlier === NO_ROW ? row : earlier.concat(row);
  }
  const rowOfInstruction = (instruction: InstructionModel): Row => rows[encodedAs(instruction, target).id];
  return {
    encodings: packedRows(checkEach(target.instructions.all, rowOfInstruction)),
    stems: packedStrings(stems.items),
    stemLists: packedRows(stemLists.items),
    opcodesByStem: packedRows([...byStem.values()].map(opcodesOf)),
    conditions: arrayOf(
      conditions.items.map(({ predicates }) => list(predicates.map(({ name }) => member('Predicate', name)))),
    ),
    shapes: arrayOf(shapes.texts.items),
    ...decodingTables(target.part(readGroups), encodingRows),
  };
}

function decodingTables(groups: readonly Group[], encodingRows: readonly Row[]): Record<string, string> {
  const rows: number[][] = [];
  const texts = groups.map(({ mask, bits, opMask, encodings }) => {
    const conditions = new Set(flatten([...encodings.values()]).map(({ id }) => encodingRows[id][1]));
    const text = list([...[mask, bits, opMask].map(word), rows.length, list([...conditions])]);
    for (const members of encodings.values()) {
      const sorted = members.toSorted((first, second) => second.shape.specificity - first.shape.specificity);
      rows.push(flatMap(sorted, ({ id, instruction }) => encodingRows[id].concat(instruction.id)));
    }
    return text;
  });
  return {
    groups: arrayOf(texts),
    opBits: packedRows(groups.map(({ encodings }) => [...encodings.keys()])),
    encodingsByBits: packedRows(rows),
  };
}

function opcodesOf(encodings: readonly EncodingModel[]): number[] {
  return [...new Set(encodings.map(({ instruction }) => instruction.id))];
}

/** Numbers shapes by their text, so that those which differ only in the types of their operands are written once. */
class ShapeTable {
  readonly texts = new Numbering<string>();
  private readonly stylesOf = memoized<ShapeModel, { example: EncodingModel; number: number }[]>(() => []);

  numberOf(encoding: EncodingModel): number {
    const styles = this.stylesOf(encoding.shape);
    let number = styles.find(({ example }) => haveSameStyle(example, encoding))?.number;
    if (number === undefined)
      styles.push({ example: encoding, number: (number = this.texts.numberOf(shapeText(encoding))) });
    return number;
  }
}

/** Whether they agree in all that `shapeText` takes from outside their shape. */
function haveSameStyle(first: EncodingModel, second: EncodingModel): boolean {
  return (
    first.variant === second.variant &&
    first.printsSuffix === second.printsSuffix &&
    first.decoding === second.decoding &&
    first.rules.length === second.rules.length &&
    first.rules.every((rule, index) => rule === second.rules[index])
  );
}

function shapeText({ shape, instruction, variant, suffix, printsSuffix, rules, decoding }: EncodingModel): string {
  const fields = [...shape.operands].map(([index, { width, runs, fixedMask, fixedBits }]) =>
    list([index, width, list(runs), ...(fixedMask === 0 ? [] : [fixedMask, fixedBits])]),
  );
  return `() => (${rowOf({
    size: `${shape.format.size}`,
    bits: list(shape.bits.map(word)),
    mask: list(shape.mask.map(word)),
    specificity: `${shape.specificity}`,
    op: list(shape.op),
    fields: list(fields),
    text: list(shape.pieces.map((piece) => pieceText(piece, instruction))),
    suffix: quote(suffix),
    printsSuffix: `${printsSuffix}`,
    rank: `${variant.int('Rank')}`,
    rules: list(rules.map(({ name }) => quote(name))),
    decoding: quote(decoding),
  })})`;
}

function pieceText(piece: Piece, { operands }: InstructionModel): string {
  if ('word' in piece) return list([quote(piece.lead), quote(piece.word)]);
  const type = piece.type === operands[piece.index]?.type ? [] : [member('OperandType', piece.type.name)];
  return list([quote(piece.lead), piece.index, ...type]);
}

function operandTypeTable({ operandTypes }: TargetModel): string {
  const rows = operandTypes.all
    .filter(({ def }) => def.isA('AsmOperand'))
    .map(({ name, def }) => {
      const row: Record<string, string> = {
        syntax: quote(def.def('Syntax').name),
        coder: quote(def.def('Coder').name),
      };
      if (keywordsOf(def).length > 0) row.keywords = list(keywordsOf(def).map(quote));
      if (def.int('Default') !== 0) row.defaultValue = `${def.int('Default')}`;
      for (const flag of TYPE_FLAGS) if (def.bit(flag)) row[flag] = 'true';
      return `  [${member('OperandType', name)}]: ${rowOf(row)},\n`;
    });
  return `{\n${rows.join('')}}`;
}

function list(items: readonly (string | number)[]): string {
  return `[${items.join(', ')}]`;
}

/** Signed, as bitwise operators give them, but in hexadecimal. */
function word(value: number): string {
  return `0x${(value >>> 0).toString(16)}${value < 0 ? ' | 0' : ''}`;
}
