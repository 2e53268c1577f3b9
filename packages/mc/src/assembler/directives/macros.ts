import { fail } from '@wavesmith/support';
import { NameTable } from '../../syntax/name-table';
import { parseInRange } from '../../syntax/parse-expression';
import { type Scanner, Token } from '../../syntax/scanner';
import type { Context, Directives } from '../context';
import type { Body, Expansion } from '../input';
import { directiveAt, parseList, takeText } from '../lists';
import { type Parameter, parseArgument, parseArguments, parseParameters } from '../macro-arguments';
import { type Bindings, Template } from '../substitution';

interface Macro {
  readonly name: string;
  readonly parameters: ReadonlyMap<string, Parameter>;
  template: Template;
  uses: number;
}

interface Brackets {
  readonly openers: readonly string[];
  readonly closers: readonly string[];
}

const MACRO: Brackets = { openers: ['.macro'], closers: ['.endm', '.endmacro'] };
const REPETITION: Brackets = { openers: ['.rept', '.rep', '.irp', '.irpc'], closers: ['.endr'] };

/** Macros and repetitions. Both replace text, which is then read as if it stood in their place. */
export class Macros {
  private readonly macros = new NameTable<Macro | undefined>();
  private hasMacros = false;
  private isAlternative = false;
  private uses = 0;

  directives(): Directives {
    const stray = ({ openers }: Brackets): never => fail(`this has no '${openers[0]}' before it`);
    return {
      '.macro': (scanner) => this.define(scanner),
      '.purgem': (scanner) => this.purge(scanner),
      '.exitm': (_, context) => exitExpansion(context),
      '.altmacro': () => (this.isAlternative = true),
      '.noaltmacro': () => (this.isAlternative = false),
      '.rept': (scanner, context) => this.repeat(scanner, context),
      '.rep': (scanner, context) => this.repeat(scanner, context),
      '.irp': (scanner, context) => this.iterate(scanner, context, (argument) => [argument]),
      '.irpc': (scanner, context) => this.iterate(scanner, context, (argument) => [...argument]),
      '.endm': () => stray(MACRO),
      '.endmacro': () => stray(MACRO),
      '.endr': () => stray(REPETITION),
    };
  }

  /** Expands the macro that the scanner's name stands for, if there is one. */
  tryCall(scanner: Scanner, context: Context): boolean {
    const macro = this.hasMacros ? this.macros.find(scanner) : undefined;
    if (macro === undefined) return false;
    const { input, location } = context;
    scanner.next();
    const { isAlternative } = this;
    const bindings = parseArguments(scanner, macro.parameters, isAlternative);
    bindings.set('@', `${this.uses++}`).set('+', `${macro.uses++}`);
    if (macro.template.isAlternative !== isAlternative)
      macro.template = new Template(macro.template.body, isAlternative);
    input.checkRoom(macro.template.lengthWith(bindings));
    input.push('macro', macro.template.expand(bindings, { macro: macro.name, location }));
    return true;
  }

  private define(scanner: Scanner): void {
    const [{ name, parameters }, body] = parseBlock(scanner, MACRO, () => {
      if (this.macros.find(scanner)) scanner.fail(`the macro '${scanner.spelling}' is already defined`);
      return { name: scanner.expectName('the name of the macro'), parameters: parseParameters(scanner) };
    });
    const byName = new Map(parameters.map((parameter) => [parameter.name, parameter]));
    this.macros.set(name, { name, parameters: byName, template: new Template(body, this.isAlternative), uses: 0 });
    this.hasMacros = true;
  }

  private purge(scanner: Scanner): void {
    if (!this.macros.find(scanner)) scanner.fail(`no macro is named '${scanner.spelling}'`);
    this.macros.set(scanner.expectName(), undefined);
  }

  private repeat(scanner: Scanner, context: Context): void {
    const [count, body] = parseBlock(scanner, REPETITION, () => parseInRange(scanner, 'the count', 0, 2 ** 32));
    this.enterRounds(body, count, context, (round) => new Map([['+', `${round}`]]));
  }

  /** `.irp name, values…` */
  private iterate(scanner: Scanner, context: Context, split: (argument: string) => string[]): void {
    const arguments_: string[] = [];
    const [name, body] = parseBlock(scanner, REPETITION, () => {
      const parameter = scanner.expectName('a parameter');
      scanner.accept(Token.Comma);
      while (!scanner.at(Token.End))
        parseList(scanner, () => arguments_.push(parseArgument(scanner, this.isAlternative)));
      return parameter;
    });
    const values = arguments_.flatMap(split);
    const bind = (round: number): Bindings =>
      new Map([
        [name, values[round] ?? ''],
        ['+', `${round}`],
        ['@', `${this.uses}`],
      ]);
    this.enterRounds(body, values.length || 1, context, bind);
  }

  private enterRounds(body: Body, count: number, { input }: Context, bind: (round: number) => Bindings): void {
    if (count === 0) return;
    input.checkRoom(body.text.length, count);
    const template = new Template(body, this.isAlternative);
    function* expand(): Generator<Expansion> {
      for (let round = 0; round < count; round++) {
        const bindings = bind(round);
        input.checkRoom(template.lengthWith(bindings));
        yield template.expand(bindings);
      }
    }
    const rounds = expand();
    input.push('repetition', rounds.next().value, rounds);
  }
}

/** Reads a heading and the body after it. The body is passed over even if the heading is wrong. */
function parseBlock<Heading>(scanner: Scanner, brackets: Brackets, parseHeading: () => Heading): [Heading, Body] {
  let heading: Heading;
  let body: Body;
  try {
    heading = parseHeading();
    scanner.expect(Token.End);
  } finally {
    body = takeBody(scanner, brackets);
  }
  return [heading, body];
}

function takeBody(scanner: Scanner, { openers, closers }: Brackets): Body {
  takeText(scanner);
  const start = scanner.file.at(scanner.end);
  for (let depth = 0; !scanner.atEndOfFile;) {
    scanner.nextStatement();
    const directive = directiveAt(scanner);
    if (openers.includes(directive)) depth++;
    if (!closers.includes(directive) || depth-- > 0) continue;
    const text = scanner.text.slice(start.offset, scanner.start);
    scanner.next();
    return { start, text };
  }
  return fail(`this has no '${closers[0]}'`);
}

/** Leaves the innermost macro or repetition. */
function exitExpansion({ input: { frames } }: Context): void {
  if (frames.at(-1)!.kind === 'file') fail("'.exitm' is not inside a macro");
  frames.pop();
}
