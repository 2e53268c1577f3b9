import {
  Alternation,
  type Alternative,
  type BaseParser,
  type ILookaheadStrategy,
  type IProduction,
  LLkLookaheadStrategy,
  NonTerminal,
  Option,
  Repetition,
  RepetitionMandatory,
  RepetitionMandatoryWithSeparator,
  type IToken,
  type Rule,
  Terminal,
} from 'chevrotain';
import { VOCABULARY } from './tokens';

type Request<Method extends 'buildLookaheadForAlternation' | 'buildLookaheadForOptional'> = Parameters<
  ILookaheadStrategy[Method]
>[0];

/** Chevrotain numbers token types from 1 as they are made. */
const TOKEN_LIMIT = Math.max(...VOCABULARY.map((type) => type.tokenTypeIdx!)) + 1;

const OPTIONAL_PRODUCTIONS = { Option, Repetition, RepetitionMandatory, RepetitionMandatoryWithSeparator };

/**
 * Decides by one token, from tables of the tokens that can start each production. Chevrotain's own strategy
 * enumerates paths for any lookahead, which takes longer than evaluating a small file; it still validates the grammar.
 */
export class OneTokenLookahead extends LLkLookaheadStrategy {
  private readonly startsOfRules = new Map<Rule, number[]>();

  constructor() {
    super({ maxLookahead: 1 });
  }

  /** No alternative is empty, and only the first that can start with the token is tried. */
  override buildLookaheadForAlternation({
    rule,
    prodOccurrence,
  }: Request<'buildLookaheadForAlternation'>): () => number | undefined {
    const choices = new Uint8Array(TOKEN_LIMIT);
    find(rule, Alternation, prodOccurrence)!.definition.forEach((alternative, index) => {
      for (const token of this.startsOf(alternative)) choices[token] ||= index + 1;
    });
    return function (this: BaseParser) {
      const choice = choices[nextToken(this)];
      return choice === 0 ? undefined : choice - 1;
    };
  }

  override buildLookaheadForOptional({
    rule,
    prodOccurrence,
    prodType,
  }: Request<'buildLookaheadForOptional'>): () => boolean {
    const isStart = new Uint8Array(TOKEN_LIMIT);
    const kind = OPTIONAL_PRODUCTIONS[prodType as keyof typeof OPTIONAL_PRODUCTIONS];
    for (const token of this.startsOf(find(rule, kind, prodOccurrence)!)) isStart[token] = 1;
    return function (this: BaseParser) {
      return isStart[nextToken(this)] === 1;
    };
  }

  private startsOf(production: IProduction): number[] {
    if (production instanceof Terminal) return [production.terminalType.tokenTypeIdx!];
    if (production instanceof Alternation) return production.definition.flatMap((each) => this.startsOf(each));
    if (production instanceof NonTerminal) {
      const rule = production.referencedRule;
      if (!this.startsOfRules.has(rule)) this.startsOfRules.set(rule, this.startsOf(rule));
      return this.startsOfRules.get(rule)!;
    }
    const sequence = (production as Alternative).definition;
    const firstRequired = sequence.findIndex((part) => !(part instanceof Option || part instanceof Repetition));
    return sequence.slice(0, firstRequired < 0 ? undefined : firstRequired + 1).flatMap((part) => this.startsOf(part));
  }
}

function nextToken(parser: BaseParser): number {
  return (parser as BaseParser & { readonly next: IToken }).next.tokenTypeIdx;
}

function find<Production extends IProduction & { idx: number }>(
  within: IProduction,
  kind: new (...args: never[]) => Production,
  occurrence: number,
): Production | undefined {
  if (within instanceof kind && within.idx === occurrence) return within;
  if (within instanceof Terminal || within instanceof NonTerminal) return undefined;
  for (const part of (within as Alternative).definition) {
    const found = find(part, kind, occurrence);
    if (found !== undefined) return found;
  }
  return undefined;
}
