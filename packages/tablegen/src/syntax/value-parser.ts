// The grammar of types and values. Chevrotain first runs each rule on dummy tokens, so only ACTION may inspect a result.
import type { IToken, ParserMethod } from 'chevrotain';
import { lengthOf } from '../byte-strings';
import { choice } from './lean-parser';
import { codeValue, integerValue, stringValue } from './literals';
import type { Position } from './source-map';
import { StreamParser, SyntaxProblem } from './stream-parser';
import * as T from './tokens';
import type * as Tree from './tree';

/** A dummy token starts at NaN. If a node held that, V8 would box the positions of all later nodes and records. */
export function startOf(token: IToken): Position {
  return token.startOffset | 0;
}

function spellingOf(token: IToken): number {
  return token.payload | 0;
}

export function identifier(token: IToken): Tree.Identifier {
  const start = startOf(token);
  return {
    kind: 'identifier',
    start,
    end: start + lengthOf(token.image),
    text: token.image,
    spelling: spellingOf(token),
  };
}

const DAG_OPERATOR_STARTS = [T.Identifier, T.Question, T.LeftBracket];
const DAG_OPERATOR_OPERATIONS = ['!cast', '!getdagop', '!getop'];

function startsDagOperator({ tokenType, image }: IToken): boolean {
  return DAG_OPERATOR_STARTS.includes(tokenType) || DAG_OPERATOR_OPERATIONS.includes(image);
}

export class ValueParser extends StreamParser {
  private readonly types = choice<Tree.TypeSyntax>(
    'a type',
    () => identifier(this.CONSUME(T.Identifier)),
    () => this.leaf('bit', this.CONSUME(T.Bit)),
    () => this.leaf('int', this.CONSUME(T.Int)),
    () => this.leaf('string', this.CONSUME(T.StringType)),
    () => this.leaf('string', this.CONSUME(T.Code)),
    () => this.leaf('dag', this.CONSUME(T.Dag)),
    () => {
      const start = startOf(this.CONSUME(T.Bits));
      this.CONSUME(T.Less);
      const width = this.integer(this.CONSUME(T.IntegerLiteral));
      this.CONSUME(T.Greater);
      return { kind: 'bits', start, end: this.end, width };
    },
    () => {
      const start = startOf(this.CONSUME(T.List));
      const element = this.SUBRULE(this.typeArgument);
      return { kind: 'list', start, end: this.end, element };
    },
  );

  protected readonly type = this.RULE('type', (): Tree.TypeSyntax => this.OR(this.types));

  private readonly typeArgument = this.RULE('typeArgument', (): Tree.TypeSyntax => {
    this.descend();
    this.CONSUME(T.Less);
    const type = this.SUBRULE(this.type);
    this.CONSUME(T.Greater);
    this.ascend();
    return type;
  });

  private readonly callArguments = (): readonly Tree.Argument[] => this.SUBRULE(this.argumentList);
  private readonly adjacentString = (): string => this.SUBRULE(this.strings);

  private readonly simpleValues = choice<Tree.Expression>(
    'a value',
    () => {
      const name = identifier(this.CONSUME(T.Identifier));
      const args = this.optional(0, T.Less, this.callArguments);
      return args === undefined ? name : { kind: 'reference', start: name.start, end: this.end, name, args };
    },
    () => this.integer(this.CONSUME(T.IntegerLiteral)),
    () => {
      const { start } = this;
      const { image } = this.CONSUME(T.StringLiteral);
      const rest = this.optional(1, T.StringLiteral, this.adjacentString);
      return this.text('string', start, rest === undefined ? stringValue(image) : stringValue(image) + rest);
    },
    () => this.SUBRULE(this.dag),
    () => this.SUBRULE(this.list),
    () => this.SUBRULE(this.operation),
    () => this.SUBRULE(this.cond),
    () => this.SUBRULE(this.bits),
    () => this.text('binary', this.start, this.CONSUME(T.BinaryLiteral).image.slice(2)),
    () => this.text('code', this.start, codeValue(this.CONSUME(T.CodeLiteral).image)),
    () => this.leaf('unset', this.CONSUME(T.Question)),
    () => ({ kind: 'integer', start: startOf(this.CONSUME(T.True)), end: this.end, value: 1 }),
    () => ({ kind: 'integer', start: startOf(this.CONSUME(T.False)), end: this.end, value: 0 }),
  );

  private readonly nameSuffixes: (() => Tree.Suffix)[] = [
    () => {
      this.CONSUME(T.Dot);
      return identifier(this.CONSUME1(T.Identifier));
    },
    () => this.SUBRULE(this.listSelection),
    () => this.SUBRULE(this.paste),
  ];

  protected readonly value = this.suffixedValueRule('value', [
    ...this.nameSuffixes,
    () => this.SUBRULE(this.bitSelection),
  ]);
  /** A record's name, after which a brace opens the body. */
  protected readonly nameValue = this.suffixedValueRule('nameValue', this.nameSuffixes);

  protected readonly anyValue = (): Tree.Expression => this.singleTokenValue() ?? this.SUBRULE6(this.value);

  /** Most values are a single token, and are taken without entering a rule. */
  private singleTokenValue(): Tree.Expression | undefined {
    if (!this.isBeforeEndOfValue()) return undefined;
    if (this.isAt(T.Identifier)) return identifier(this.take());
    if (this.isAt(T.IntegerLiteral)) return this.integer(this.take());
    return this.isAt(T.StringLiteral) ? this.text('string', this.start, stringValue(this.take().image)) : undefined;
  }

  private suffixedValueRule(
    name: string,
    suffixAlternatives: (() => Tree.Suffix)[],
  ): ParserMethod<[], Tree.Expression> {
    const anySuffix = choice('a suffix', ...suffixAlternatives);
    const allSuffixes = (): Tree.Suffix[] => {
      const suffixes: Tree.Suffix[] = [];
      this.AT_LEAST_ONE(() => suffixes.push(this.OR1(anySuffix)));
      return suffixes;
    };
    return this.RULE(name, (): Tree.Expression => {
      const { start } = this;
      this.descend();
      const base = this.OR(this.simpleValues);
      const suffixes = this.isAtEndOfValue() ? undefined : this.OPTION2(allSuffixes);
      this.ascend();
      return suffixes === undefined ? base : { kind: 'suffixed', start, end: this.end, base, suffixes };
    });
  }

  private readonly strings = this.RULE('strings', (): string => {
    let text = '';
    this.AT_LEAST_ONE(() => (text += stringValue(this.CONSUME(T.StringLiteral).image)));
    return text;
  });

  /** A record's name may be left out, and so may what follows its last `#`. */
  protected readonly optionalName = (): Tree.Expression | undefined => {
    if (this.RECORDING_PHASE) return this.OPTION(this.name);
    return this.isAtEndOfName() ? undefined : this.name();
  };

  private readonly name = (): Tree.Expression => this.singleTokenValue() ?? this.SUBRULE(this.nameValue);

  private readonly paste = this.RULE('paste', (): Tree.Paste => {
    const start = startOf(this.CONSUME(T.Paste));
    const right = this.optionalName();
    return { kind: 'paste', start, end: this.end, right };
  });

  protected readonly bitSelection = this.RULE('bitSelection', (): Tree.BitSelection => {
    const start = startOf(this.CONSUME(T.LeftBrace));
    const ranges = this.SUBRULE(this.ranges);
    this.CONSUME(T.RightBrace);
    return { kind: 'bit-selection', start, end: this.end, ranges };
  });

  private readonly listSelection = this.RULE('listSelection', (): Tree.ListSelection => {
    const start = startOf(this.CONSUME(T.LeftBracket));
    const ranges = [this.SUBRULE(this.range)];
    let hasComma = false;
    this.MANY(() => {
      this.CONSUME(T.Comma);
      hasComma = true;
      if (!this.isAt(T.RightBracket)) ranges.push(this.SUBRULE1(this.range));
    });
    this.CONSUME(T.RightBracket);
    return { kind: 'list-selection', start, end: this.end, ranges, hasComma };
  });

  protected readonly ranges = this.RULE('ranges', (): Tree.Range[] =>
    this.commaSeparated(() => this.SUBRULE(this.range)),
  );

  private readonly rangeEnds = choice<Tree.Expression>(
    'the end of a range',
    () => (this.CONSUME(T.Ellipsis), this.SUBRULE1(this.value)),
    () => (this.CONSUME(T.Minus), this.SUBRULE2(this.value)),
    // `3-5` is scanned as 3 and -5.
    () => {
      const negated = this.integer(this.CONSUME(T.IntegerLiteral));
      return { kind: 'integer', start: negated.start, end: negated.end, value: -negated.value || 0 };
    },
  );
  private readonly rangeEnd = (): Tree.Expression => this.OR(this.rangeEnds);

  protected readonly range = this.RULE('range', (): Tree.Range => ({
    first: this.SUBRULE(this.value),
    last: this.OPTION(this.rangeEnd),
  }));

  private readonly bits = this.RULE('bits', (): Tree.BitsLiteral => {
    const start = startOf(this.CONSUME(T.LeftBrace));
    const elements = this.closedList(this.anyValue, T.RightBrace);
    return { kind: 'bits', start, end: this.end, elements };
  });

  private readonly optionalType = (): Tree.TypeSyntax => this.SUBRULE(this.typeArgument);

  private readonly list = this.RULE('list', (): Tree.ListLiteral => {
    const start = startOf(this.CONSUME(T.LeftBracket));
    const elements = this.closedList(this.anyValue, T.RightBracket, true);
    const elementType = this.optional(1, T.Less, this.optionalType);
    return { kind: 'list', start, end: this.end, elements, elementType };
  });

  private readonly dagName = (): number => (this.CONSUME(T.Colon), spellingOf(this.CONSUME(T.DagName)));

  private readonly dag = this.RULE('dag', (): Tree.DagLiteral => {
    const start = startOf(this.CONSUME(T.LeftParenthesis));
    if (!this.RECORDING_PHASE && !startsDagOperator(this.next))
      this.expect("a name, '?', '!cast' or '!getdagop' as the dag's operator");
    const operator = this.namedItem();
    const args = this.closedList(this.dagArgument, T.RightParenthesis);
    return { kind: 'dag', start, end: this.end, operator, args };
  });

  private readonly namedItem = (): Tree.DagItem => ({
    value: this.anyValue(),
    name: this.optional(0, T.Colon, this.dagName),
  });

  private readonly dagItems = choice<Tree.DagItem>('a value', this.namedItem, () => ({
    value: undefined,
    name: spellingOf(this.CONSUME1(T.DagName)),
  }));

  private readonly dagItem = this.RULE('dagItem', (): Tree.DagItem => this.OR(this.dagItems));
  private readonly dagArgument = (): Tree.DagItem =>
    this.RECORDING_PHASE || this.isAt(T.DagName) ? this.SUBRULE(this.dagItem) : this.namedItem();

  private readonly operation = this.RULE('operation', (): Tree.Operation => {
    const { start } = this;
    const operator = this.CONSUME(T.Operator).image;
    const type = this.optional(0, T.Less, this.optionalType);
    this.CONSUME(T.LeftParenthesis);
    const operands = this.closedList(this.anyValue, T.RightParenthesis);
    return { kind: 'operation', start, end: this.end, operator, type, operands };
  });

  private readonly cond = this.RULE('cond', (): Tree.Operation => {
    const { start } = this;
    const operator = this.CONSUME(T.Cond).image;
    this.CONSUME(T.LeftParenthesis);
    const operands = this.commaSeparated(() => this.SUBRULE(this.clause), T.RightParenthesis).flat();
    this.CONSUME(T.RightParenthesis);
    return { kind: 'operation', start, end: this.end, operator, type: undefined, operands };
  });

  private readonly clause = this.RULE('clause', (): Tree.Expression[] => {
    const condition = this.SUBRULE(this.value);
    this.CONSUME(T.Colon);
    return [condition, this.SUBRULE1(this.value)];
  });

  protected readonly argumentList = this.RULE('argumentList', (): readonly Tree.Argument[] => {
    this.CONSUME(T.Less);
    return this.closedList(this.argument, T.Greater);
  });

  protected readonly initializer = (): Tree.Expression => (this.CONSUME(T.Equals), this.anyValue());
  private readonly namedValue = (): Tree.Expression => (this.CONSUME(T.Equals), this.SUBRULE(this.value));

  private readonly argument = (): Tree.Argument => {
    const first = this.anyValue();
    const value = this.optional(1, T.Equals, this.namedValue);
    return value === undefined ? { name: undefined, value: first } : { name: first, value };
  };

  private isAtEndOfName(): boolean {
    return this.isAt(T.Colon) || this.isAt(T.Semicolon) || this.isAt(T.LeftBrace);
  }

  private leaf<Kind extends string>(kind: Kind, token: IToken): Tree.Span & { kind: Kind } {
    return { kind, start: startOf(token), end: this.end };
  }

  private text(kind: Tree.TextLiteral['kind'], start: number, text: string): Tree.TextLiteral {
    return { kind, start, end: this.end, text };
  }

  private integer(token: IToken): Tree.IntegerLiteral {
    const start = startOf(token);
    // A first value that is a bigint tells V8 early that the field holds more than small integers.
    const value = this.RECORDING_PHASE ? 0n : integerValue(token.image);
    if (value === undefined) throw new SyntaxProblem('this number does not fit in 64 bits', start);
    return { kind: 'integer', start, end: this.end, value };
  }
}
