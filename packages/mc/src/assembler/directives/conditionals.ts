import { fail } from '@wavesmith/support';
import type { Integer } from '../../syntax/integer';
import { parseAbsolute } from '../../syntax/parse-expression';
import { type Scanner, Token } from '../../syntax/scanner';
import { parseString, parseSymbolName } from '../../syntax/strings';
import type { Context, Directive, Directives } from '../context';
import type { OpenConditional } from '../input';
import { directiveAt, takeText } from '../lists';

type Condition = (scanner: Scanner, context: Context) => boolean;

function comparison(test: (value: Integer) => boolean): Condition {
  return (scanner) => test(parseAbsolute(scanner));
}

function not(condition: Condition): Condition {
  return (scanner, context) => !condition(scanner, context);
}

function same(parse: (scanner: Scanner) => string): Condition {
  return (scanner) => {
    const first = parse(scanner);
    scanner.expect(Token.Comma);
    return first === parse(scanner);
  };
}

const isTrue = comparison((value) => value !== 0);
const isBlank: Condition = (scanner) => takeText(scanner) === '';
const isDefined: Condition = (scanner, { streamer }) => !!streamer.symbols.find(parseSymbolName(scanner))?.isDefined;
const isSameText = same((scanner) => takeText(scanner, Token.Comma));

const CONDITIONS: Readonly<Record<string, Condition>> = {
  '.if': isTrue,
  '.ifne': isTrue,
  '.ifeq': not(isTrue),
  '.ifgt': comparison((value) => value > 0),
  '.ifge': comparison((value) => value >= 0),
  '.iflt': comparison((value) => value < 0),
  '.ifle': comparison((value) => value <= 0),
  '.ifb': isBlank,
  '.ifnb': not(isBlank),
  '.ifdef': isDefined,
  '.ifndef': not(isDefined),
  '.ifnotdef': not(isDefined),
  '.ifc': isSameText,
  '.ifnc': not(isSameText),
  '.ifeqs': same(parseString),
  '.ifnes': not(same(parseString)),
};

function openConditionals({ input }: Context): OpenConditional[] {
  return input.frames.at(-1)!.conditionals;
}

function innermost(context: Context): OpenConditional {
  return openConditionals(context).at(-1) ?? fail("this has no '.if' before it");
}

/** Leaves the branch to be assembled if it is the first whose condition holds, and skips it otherwise. */
function enterBranch(condition: Condition, scanner: Scanner, context: Context): OpenConditional {
  const conditional = innermost(context);
  if (conditional.hasElse) fail("this comes after '.else'");
  if (conditional.isSatisfied) {
    skipBranch(scanner);
    return conditional;
  }
  conditional.isSatisfied = condition(scanner, context);
  scanner.expect(Token.End);
  if (!conditional.isSatisfied) skipBranch(scanner);
  return conditional;
}

/** Stops at the end of the statement before the branch's `.elseif`, `.else` or `.endif`. */
function skipBranch(scanner: Scanner): void {
  for (let depth = 0; !scanner.atEndOfFile;) {
    takeText(scanner);
    const { start } = scanner;
    scanner.nextStatement();
    const directive = directiveAt(scanner);
    if (Object.hasOwn(CONDITIONS, directive)) depth++;
    else if (depth === 0 && ['.elseif', '.else', '.endif'].includes(directive)) return scanner.startStatement(start);
    else if (directive === '.endif') depth--;
  }
}

function opening(condition: Condition): Directive {
  return (scanner, context) => {
    openConditionals(context).push({ location: context.location, isSatisfied: false, hasElse: false });
    enterBranch(condition, scanner, context);
  };
}

export const CONDITIONAL_DIRECTIVES: Directives = {
  ...Object.fromEntries(Object.entries(CONDITIONS).map(([name, condition]) => [name, opening(condition)])),
  '.elseif': (scanner, context) => enterBranch(isTrue, scanner, context),
  '.else': (scanner, context) => (enterBranch(() => true, scanner, context).hasElse = true),
  '.endif'(_, context) {
    innermost(context);
    openConditionals(context).pop();
  },
};
