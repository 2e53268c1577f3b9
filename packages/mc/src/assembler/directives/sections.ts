import { fail } from '@wavesmith/support';
import { SectionFlag, type SectionKind, type SectionType } from '../../elf/model';
import { SECTION_FLAG_LETTERS, SECTION_TYPE_NAMES, sectionNamed, SHORTHAND_SECTIONS } from '../../streamer/sections';
import { parseInRange } from '../../syntax/parse-expression';
import { type Scanner, Token } from '../../syntax/scanner';
import { parseString, parseSymbolName } from '../../syntax/strings';
import type { Context, Directive, Directives } from '../context';
import { takeText } from '../lists';
import { parseTypeWord } from './symbols';

export function sectionDirectives(): Directives {
  let state: { current: SectionKind; previous?: SectionKind } = { current: sectionNamed('.text') };
  const stack: (typeof state)[] = [];
  /** A section is what its first mention says. */
  const known = new Map<string, SectionKind>();

  const enter = (mention: SectionKind, { streamer }: Context): void => {
    const key = `${mention.name}\0${mention.group}`;
    if (!known.has(key)) known.set(key, mention);
    state = { current: known.get(key)!, previous: state.current };
    streamer.section(state.current);
  };
  const shorthand = (name: string): [string, Directive] => [name, (_, context) => enter(sectionNamed(name), context)];
  return {
    ...Object.fromEntries([...SHORTHAND_SECTIONS, '.rodata'].map(shorthand)),
    '.section': (scanner, context) => enter(parseSection(scanner), context),
    '.previous': (_, context) => enter(state.previous ?? fail('no section came before this one'), context),
    '.pushsection'(scanner, context) {
      stack.push(state);
      enter(parseSection(scanner), context);
    },
    '.popsection'(_, { streamer }) {
      state = stack.pop() ?? fail("'.popsection' has no '.pushsection' before it");
      streamer.section(state.current);
    },
  };
}

/** `name[, "flags"[, @type[, entry size][, group, comdat]]]` */
function parseSection(scanner: Scanner): SectionKind {
  const name = scanner.at(Token.String) ? parseString(scanner) : takeText(scanner, Token.Comma);
  if (name === '') scanner.failExpected('a section name');
  const implied = sectionNamed(name);
  if (!scanner.accept(Token.Comma)) return implied;
  const flags = (implied.flags | parseFlags(scanner)) >>> 0;
  const type = scanner.accept(Token.Comma) ? parseType(scanner) : implied.type;
  const after = <Value>(flag: SectionFlag, parse: () => Value): Value | undefined => {
    if (!(flags & flag)) return undefined;
    scanner.expect(Token.Comma);
    return parse();
  };
  const entrySize = after(SectionFlag.Merge, () => parseInRange(scanner, 'the entry size', 1, 2 ** 16));
  const group = after(SectionFlag.Group, () => parseSymbolName(scanner));
  if (group !== undefined && !(scanner.accept(Token.Comma) && scanner.acceptName('comdat'))) {
    scanner.failExpected("', comdat'");
  }
  return { name, type, flags, entrySize, group };
}

function parseFlags(scanner: Scanner): number {
  const { start } = scanner;
  let flags = 0;
  for (const letter of parseString(scanner)) {
    flags |= SECTION_FLAG_LETTERS.get(letter) ?? scanner.fail(`the section flag '${letter}' is not supported`, start);
  }
  return flags;
}

function parseType(scanner: Scanner): SectionType {
  const { start } = scanner;
  const word = parseTypeWord(scanner);
  return SECTION_TYPE_NAMES.get(word) ?? scanner.fail(`the section type '${word}' is not supported`, start);
}
