// The operands' part of an `AsmString`, as a list of pieces.
import { didYouMean } from '@wavesmith/support';
import type { Def } from '@wavesmith/tablegen';
import type { InstructionModel } from '../model/instructions';
import type { OperandTypeModel } from '../model/operands';
import type { TargetModel } from '../model/target';

export interface WordPiece {
  /** The spaces and commas before it. */
  readonly lead: string;
  readonly word: string;
}

export interface OperandPiece {
  readonly lead: string;
  /** -1 for text that stands for no operand. */
  readonly index: number;
  /** What it is written as. */
  readonly type: OperandTypeModel;
}

export type Piece = WordPiece | OperandPiece;

/** The parser keeps a bit for each. */
const MOST_PIECES = 32;
const PIECE = /([\s,]*)(?:\$(\w+)|\$\{(\w*)(?::(\w+))?\}|([\w.]+|[^\s,]))/g;

export function splitMnemonic(text: string): [mnemonic: string, operands: string] {
  const end = text.search(/[\s$]|$/);
  return [text.slice(0, end), text.slice(end)];
}

export function keywordsOf(type: Def): readonly string[] {
  return type.has('Keywords') ? type.strings('Keywords') : [];
}

export function readPieces(
  text: string,
  instruction: InstructionModel,
  target: TargetModel,
  fail: (message: string) => never,
): Piece[] {
  const names = instruction.operands.map(({ name }) => name);
  const pieces = [...text.matchAll(PIECE)].map(([whole, lead, bare, braced, typeName, word], position): Piece => {
    if (word === '$' || (word === undefined && !(bare || braced || typeName)))
      fail(`has a stray '${whole.trim()}' in its text`);
    if (word !== undefined) return { lead, word };
    const name = bare ?? braced;
    const index = names.indexOf(name);
    if (name !== '' && index < 0) fail(`writes $${name}, which it does not have${didYouMean(name, names)}`);
    const type = typeName === undefined ? instruction.operands[index].type : findType(typeName, target, fail);
    const needsSpace = keywordsOf(type.def).length > 0 || position === 0;
    return { lead: lead === '' && needsSpace ? ' ' : lead, index, type };
  });
  if (pieces.length > MOST_PIECES) fail(`has more than ${MOST_PIECES} pieces of text`);
  const written = pieces.flatMap((piece) => ('index' in piece && piece.index >= 0 ? piece.index : []));
  const twice = written.find((index, position) => written.indexOf(index) !== position);
  return twice === undefined ? pieces : fail(`writes $${names[twice]} twice`);
}

function findType(
  name: string,
  { records, operandTypes }: TargetModel,
  fail: (message: string) => never,
): OperandTypeModel {
  const def = records.def(name);
  return (
    (def && operandTypes.find(def)) ??
    fail(`names '${name}', which is no operand type${didYouMean(name, operandTypes.names)}`)
  );
}
