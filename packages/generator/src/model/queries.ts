// What each kind of query reads of a record, and how its function turns a stored number back into the answer.
import { didYouMean } from '@wavesmith/support';
import { type Def, isDef, isList } from '@wavesmith/tablegen';
import { blame, checkEach } from './blame';
import type { Catalog, Entry } from './catalog';
import { Numbering } from './numbering';
import type { TargetModel } from './target';
import { quote } from '../output/syntax';
import { readScalar, scalarTypeOf } from './fields';

export interface Question {
  /** The answer for one instruction or operand type, as a number. */
  ask(subject: Entry): number;
  /** Whether the number is the answer itself, with 1 for true. */
  readonly isNumeric?: boolean;
  /** If the numbers stand for strings, those that `ask` has met so far. */
  readonly strings?: readonly string[];
  /** The function's return type and body, given an expression for the stored number or string. Call it after `ask`. */
  decode(stored: string): { type: string; body: string };
}

export interface Answers {
  readonly question: Question;
  /** By opcode, or by operand type. */
  readonly column: readonly number[];
}

export const QUERY_CLASSES = ['InstructionField', 'InstructionSet', 'InstructionMap', 'OperandField'];

/** Use it as `target.part(answerQueries)`. */
export function answerQueries(target: TargetModel): Map<Def, Answers> {
  const queries = QUERY_CLASSES.flatMap((name) => target.records.derivedFrom(name));
  const questions = checkEach(queries, (query) => readQuestion(query, target));
  const answers = new Map<Def, Answers>();
  for (const subjects of [target.instructions, target.operandTypes] as Catalog<Entry>[]) {
    const asked = [...queries.keys()].filter((at) => subjectsOf(queries[at], target) === subjects);
    const columns = asked.map(() => new Array<number>(subjects.all.length).fill(0));
    // A record answers all questions while it is in the processor's cache.
    subjects.map((subject) => asked.forEach((at, place) => (columns[place][subject.id] = questions[at].ask(subject))));
    asked.forEach((at, place) => answers.set(queries[at], { question: questions[at], column: columns[place] }));
  }
  return answers;
}

function subjectsOf(query: Def, target: TargetModel): Catalog<Entry> {
  return query.isA('OperandField') ? target.operandTypes : target.instructions;
}

function readQuestion(query: Def, target: TargetModel): Question {
  if (query.isA('InstructionSet')) {
    const members = new Set(query.defs('Members'));
    return truth((def) => members.has(def));
  }
  if (query.isA('InstructionMap')) {
    const images = readPairs(query);
    return opcode((def) => images.get(def), target);
  }
  return fieldQuestion(query, target);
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

function fieldQuestion(query: Def, target: TargetModel): Question {
  const field = query.string('Field');
  const subjects = subjectsOf(query, target);
  const first = subjects.all.find(({ def }) => def.has(field))?.def;
  if (first === undefined) {
    const known = new Set(subjects.all.flatMap(({ def }) => def.fieldNames));
    const kind = subjects === target.instructions ? 'instruction' : 'operand type';
    blame(query, `no ${kind} has a field '${field}'${didYouMean(field, known)}`);
  }
  const scalar = scalarTypeOf(first, field);
  if (scalar === 'boolean') return truth((def) => readScalar(def, field, scalar));
  if (scalar === 'number')
    return { ask: ({ def }) => readScalar(def, field, scalar), isNumeric: true, decode: returning(scalar) };
  if (scalar === 'string') return text((def) => readScalar(def, field, scalar));

  const type = first.typeOf(field);
  if (/^(list<|dag$)/.test(type)) {
    blame(query, `'${field}' has the type ${type}; a query reads a bit, a number, a string or a record`);
  }
  const values = target.records.derivedFrom(type);
  const holdsOpcodes = subjects === target.instructions && values.every((value) => value.isA('Instruction'));
  return holdsOpcodes ? opcode((def) => def.optionalDef(field), target) : recordName(field);
}

function returning(type: string, suffix = ''): Question['decode'] {
  return (stored) => ({ type, body: `return ${stored}${suffix};` });
}

function truth(test: (def: Def) => boolean): Question {
  return { ask: ({ def }) => Number(test(def)), isNumeric: true, decode: returning('boolean', ' !== 0') };
}

/** An opcode is kept as its distance from the one asked about, which repeats far more often. */
function opcode(imageOf: (def: Def) => Def | undefined, { instructions }: TargetModel): Question {
  const none = instructions.all.length;
  return {
    ask({ def, id }) {
      const image = imageOf(def);
      return image ? instructions.of(image, def).id - id : none;
    },
    decode: (stored) => ({
      type: 'Opcode | undefined',
      body: `const distance = ${stored};\nreturn distance === ${none} ? undefined : opcode + distance;`,
    }),
  };
}

function text(read: (def: Def) => string): Question & { strings: readonly string[] } {
  const strings = new Numbering<string>();
  return { ask: ({ def }) => strings.numberOf(read(def)), strings: strings.items, decode: returning('string') };
}

/** Its type is the union of the names, so that a misspelt comparison does not compile. */
function recordName(field: string): Question {
  const { ask, strings } = text((def) => def.optionalDef(field)?.name ?? '');
  return {
    ask,
    strings,
    decode(stored) {
      const type = strings.toSorted().map(quote).join(' | ');
      return { type, body: `return ${stored} as ${type};` };
    },
  };
}
