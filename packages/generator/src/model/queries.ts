// What each kind of query reads of a record, and how its function turns a stored number back into the answer.
import { didYouMean } from '@wavesmith/support';
import { type Def, isDef, isList } from '@wavesmith/tablegen';
import { quote } from '../output/syntax';
import { blame, checkEach } from './blame';
import type { Catalog, Entry, FieldReader } from './catalog';
import { readScalar, scalarTypeOf } from './fields';
import { Numbering } from './numbering';
import type { TargetModel } from './target';

/** How a query's answers are kept as numbers. */
interface Coding {
  /** Whether the number is the answer itself, with 1 for true. */
  readonly isNumeric?: boolean;
  /** If the numbers stand for strings, those. */
  readonly strings?: readonly string[];
  /** The function's return type and body, given an expression for the stored number or string. */
  decode(stored: string): { type: string; body: string };
}

export interface Answers extends Coding {
  /** By opcode, or by operand type. */
  readonly column: ArrayLike<number>;
}

interface FieldQuestion extends Coding, FieldReader {
  /** Turns all that was read into what is stored. */
  finish?(column: Float64Array): ArrayLike<number>;
}

export const QUERY_CLASSES = ['InstructionField', 'InstructionSet', 'InstructionMap', 'OperandField'];

const NO_OPCODE = -1;
const TRUTH: Coding = { isNumeric: true, decode: returning('boolean', ' !== 0') };

/** Use it as `target.part(answerQueries)`. */
export function answerQueries(target: TargetModel): Map<Def, Answers> {
  const kinds: (() => Answers[])[] = [
    () => answerFields(target.records.derivedFrom('InstructionField'), target.instructions, target),
    () => checkEach(target.records.derivedFrom('InstructionSet'), (query) => answerSet(query, target)),
    () => checkEach(target.records.derivedFrom('InstructionMap'), (query) => answerMap(query, target)),
    () => answerFields(target.records.derivedFrom('OperandField'), target.operandTypes, target),
  ];
  const answers = checkEach(kinds, (answer) => answer()).flat();
  const queries = QUERY_CLASSES.flatMap((name) => target.records.derivedFrom(name));
  return new Map(queries.map((query, index) => [query, answers[index]]));
}

function answerSet(query: Def, { instructions }: TargetModel): Answers {
  const column = new Uint8Array(instructions.all.length);
  for (const member of query.defs('Members')) column[instructions.of(member, query).id] = 1;
  return { ...TRUTH, column };
}

function answerMap(query: Def, { instructions }: TargetModel): Answers {
  const images = new Float64Array(instructions.all.length).fill(NO_OPCODE);
  for (const [from, to] of readPairs(query)) images[instructions.of(from, query).id] = instructions.of(to, query).id;
  return { ...opcodeCoding(images.length), column: distancesTo(images) };
}

function readPairs(query: Def): Map<Def, Def> {
  const images = new Map<Def, Def>();
  for (const pair of query.list('Pairs')) {
    const [from, to, excess] = isList(pair) ? pair : [];
    if (!isDef(from) || !isDef(to) || excess) blame(query, 'each entry is a pair, [From, To]', { field: 'Pairs' });
    const earlier = images.get(from) ?? to;
    if (earlier !== to) {
      blame(query, `'${from.name}' is mapped to both '${earlier.name}' and '${to.name}'`, { field: 'Pairs' });
    }
    images.set(from, to);
  }
  return images;
}

function answerFields(queries: readonly Def[], subjects: Catalog<Entry>, target: TargetModel): Answers[] {
  const questions = checkEach(queries, (query) => fieldQuestion(query, subjects, target));
  const columns = subjects.columns(questions);
  return questions.map((question, index) => ({
    ...question,
    column: question.finish?.(columns[index]) ?? columns[index],
  }));
}

function fieldQuestion(query: Def, subjects: Catalog<Entry>, target: TargetModel): FieldQuestion {
  const field = query.string('Field');
  const first = subjects.samples.find((def) => def.has(field));
  if (first === undefined) {
    const known = new Set(subjects.samples.flatMap((def) => def.fieldNames));
    const kind = subjects === target.instructions ? 'instruction' : 'operand type';
    blame(query, `no ${kind} has a field '${field}'${didYouMean(field, known)}`);
  }
  const scalar = scalarTypeOf(first, field);
  if (scalar === 'boolean') return { ...TRUTH, field, read: (def) => Number(readScalar(def, field, scalar)) };
  if (scalar === 'number')
    return { field, read: (def) => readScalar(def, field, scalar), isNumeric: true, decode: returning(scalar) };
  if (scalar === 'string') return text(field, (def) => readScalar(def, field, scalar));

  const type = first.typeOf(field);
  if (/^(list<|dag$)/.test(type)) {
    blame(query, `'${field}' has the type ${type}; a query reads a bit, a number, a string or a record`);
  }
  const values = target.records.derivedFrom(type);
  const holdsOpcodes = subjects === target.instructions && values.every((value) => value.isA('Instruction'));
  return holdsOpcodes ? opcodeField(field, target) : recordName(field);
}

function returning(type: string, suffix = ''): Coding['decode'] {
  return (stored) => ({ type, body: `return ${stored}${suffix};` });
}

function opcodeField(field: string, { instructions }: TargetModel): FieldQuestion {
  return {
    ...opcodeCoding(instructions.all.length),
    field,
    read(def) {
      const image = def.optionalDef(field);
      return image ? instructions.of(image, def).id : NO_OPCODE;
    },
    finish: distancesTo,
  };
}

/** An opcode is kept as its distance from the one asked about, which repeats far more often. None is the count. */
function distancesTo(images: Float64Array): Float64Array {
  for (let opcode = 0; opcode < images.length; opcode++)
    images[opcode] = images[opcode] === NO_OPCODE ? images.length : images[opcode] - opcode;
  return images;
}

function opcodeCoding(count: number): Coding {
  return {
    decode: (stored) => ({
      type: 'Opcode | undefined',
      body: `const distance = ${stored};\nreturn distance === ${count} ? undefined : opcode + distance;`,
    }),
  };
}

function text(field: string, read: (def: Def) => string): FieldQuestion & { strings: readonly string[] } {
  const strings = new Numbering<string>();
  return { field, read: (def) => strings.numberOf(read(def)), strings: strings.items, decode: returning('string') };
}

/** Its type is the union of the names, so that a misspelt comparison does not compile. */
function recordName(field: string): FieldQuestion {
  const question = text(field, (def) => def.optionalDef(field)?.name ?? '');
  return {
    ...question,
    decode(stored) {
      const type = question.strings.toSorted().map(quote).join(' | ');
      return { type, body: `return ${stored} as ${type};` };
    },
  };
}
