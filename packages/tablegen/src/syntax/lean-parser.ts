import { EmbeddedActionsParser, type IToken, type OrMethodOpts, type ParserMethod, type TokenType } from 'chevrotain';

/** Alternatives are built once, not at each use of their rule, and keep the function that decides between them. */
export interface Choice<Result> extends OrMethodOpts<Result> {
  readonly ERR_MSG: string;
  decide: (() => number | undefined) | undefined;
}

export function choice<Result>(expected: string, ...alternatives: (() => Result)[]): Choice<Result> {
  return { DEF: alternatives.map((ALT) => ({ ALT })), ERR_MSG: expected, decide: undefined };
}

interface Rule<Result> {
  readonly originalGrammarAction: () => Result;
  readonly key: number;
}

const { enableRecording: addRecordingMethods } = EmbeddedActionsParser.prototype as EmbeddedActionsParser & {
  enableRecording(): void;
};

/** How Chevrotain marks the key of an alternation. */
const ALTERNATION = 1 << 8;

/**
 * At every token, rule and alternation, Chevrotain keeps books for its own error recovery and syntax trees, which takes
 * most of its time. This parser uses neither. It overrides parts of Chevrotain that are private, so the version is pinned.
 */
export abstract class LeanParser extends EmbeddedActionsParser {
  /** Chevrotain finds its lookahead functions by this. Whoever catches a problem puts it back. */
  declare protected currRuleShortName: number;
  declare private readonly fullRuleNameToShort: Readonly<Record<string, number>>;
  declare private readonly getKeyForAutomaticLookahead: (kind: number, occurrence: number) => number;
  declare private readonly getLaFuncFromCache: (key: number) => () => number | undefined;

  protected abstract get next(): IToken;
  protected abstract consumeToken(): void;
  protected abstract expect(what: string): never;

  protected override RULE<Action extends (...args: never[]) => unknown>(
    name: string,
    action: Action,
  ): ParserMethod<Parameters<Action>, ReturnType<Action>> {
    return Object.assign(super.RULE(name, action), { key: this.fullRuleNameToShort[name] });
  }

  // To record the grammar Chevrotain adds 90 methods to the parser and deletes them again, and V8 rebuilds the object
  // for each. Here they go on a prototype that is then taken away, and the parser needs no repair.

  protected enableRecording(): void {
    const recorder = Object.create(this.constructor.prototype as object) as object;
    addRecordingMethods.call(recorder);
    Object.setPrototypeOf(this, recorder);
    this.RECORDING_PHASE = true;
  }

  protected disableRecording(): void {
    Object.setPrototypeOf(this, this.constructor.prototype as object);
    this.RECORDING_PHASE = false;
  }

  protected TRACE_INIT<Result>(phase: string, run: () => Result): Result | undefined {
    return phase === 'toFastProps' ? undefined : run();
  }

  protected consumeInternal(type: TokenType): IToken {
    const { next } = this;
    if (next.tokenType !== type) this.expect(type.LABEL!);
    this.consumeToken();
    return next;
  }

  protected subruleInternal<Result>(rule: Rule<Result>): Result {
    const outer = this.currRuleShortName;
    this.currRuleShortName = rule.key;
    const result = rule.originalGrammarAction();
    this.currRuleShortName = outer;
    return result;
  }

  protected orInternal<Result>(choice: Choice<Result>, occurrence: number): Result {
    choice.decide ??= this.getLaFuncFromCache(this.getKeyForAutomaticLookahead(ALTERNATION, occurrence));
    const index = choice.decide.call(this);
    return index === undefined ? this.expect(choice.ERR_MSG) : choice.DEF[index].ALT();
  }
}
