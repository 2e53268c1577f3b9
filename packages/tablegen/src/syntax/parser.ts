// The grammar of statements.
import { EOF, type IToken } from 'chevrotain';
import type { Problem } from '../problem';
import { choice } from './lean-parser';
import { SyntaxProblem } from './stream-parser';
import type { TokenStream } from './token-stream';
import * as T from './tokens';
import type * as Tree from './tree';
import { identifier, startOf, ValueParser } from './value-parser';

type StatementHandler = (statement: Tree.Statement) => void;

let sharedParser: Parser | undefined;

/**
 * Hands over each top-level statement as soon as it is parsed, so that no whole tree is ever in memory.
 * A syntax error is added to `problems`, and the statement or body item that has it is left out.
 */
export function parseStatements(stream: TokenStream, problems: Problem[], handle: StatementHandler): void {
  // A callback of the user's may parse too, and gets a parser of its own.
  const parser = sharedParser ?? new Parser(false);
  sharedParser = undefined;
  try {
    parser.parse(stream, problems, handle);
  } finally {
    sharedParser = parser;
  }
}

export class Parser extends ValueParser {
  constructor(validates: boolean) {
    super(validates);
    this.performSelfAnalysis();
  }

  parse(stream: TokenStream, problems: Problem[], handle: StatementHandler): void {
    this.withStream(stream, problems, () => this.file(handle));
  }

  private readonly file = this.RULE('file', (handle: StatementHandler): void => {
    this.manyUntil(EOF, () => {
      const statement = this.SUBRULE(this.statement);
      this.ACTION(() => handle(statement));
    });
  });

  private readonly commonStatements: (() => Tree.CommonStatement)[] = [
    () => this.SUBRULE(this.defvar),
    () => this.SUBRULE(this.assert),
    () => this.SUBRULE(this.dump),
  ];

  private readonly statements = choice<Tree.Statement>(
    'a statement',
    () => this.SUBRULE(this.def),
    () => this.SUBRULE(this.defm),
    () => this.SUBRULE(this.let),
    () => this.SUBRULE(this.class),
    () => this.SUBRULE(this.multiclass),
    () => this.SUBRULE(this.foreach),
    () => this.SUBRULE(this.if),
    () => this.SUBRULE(this.defset),
    () => this.SUBRULE(this.deftype),
    ...this.commonStatements,
  );

  private readonly statement = this.RULE('statement', (): Tree.Statement => {
    this.descend();
    const statement = this.OR(this.statements);
    this.ascend();
    return statement;
  });

  private readonly braces = this.RULE('braces', (): Tree.Block => {
    const start = startOf(this.CONSUME(T.LeftBrace));
    const statements: Tree.Statement[] = [];
    this.manyUntil(T.RightBrace, () => statements.push(this.SUBRULE(this.statement)));
    this.CONSUME(T.RightBrace);
    return { start, end: this.end, statements, hasBraces: true };
  });

  private readonly blocks = choice<Tree.Block>(
    "a statement or '{'",
    () => this.SUBRULE(this.braces),
    () => {
      const statement = this.SUBRULE(this.statement);
      return { start: statement.start, end: this.end, statements: [statement], hasBraces: false };
    },
  );

  private readonly block = this.RULE('block', (): Tree.Block => this.OR(this.blocks));

  private readonly parentList = (): Tree.Reference[] => (this.CONSUME(T.Colon), this.commaSeparated(this.parent));
  private readonly parameterList = (): Tree.Declaration[] => this.SUBRULE(this.parameters);
  private readonly parentArguments = (): readonly Tree.Argument[] => this.SUBRULE(this.argumentList);

  private readonly def = this.RULE('def', (): Tree.DefStatement => {
    const start = startOf(this.CONSUME(T.Def));
    const name = this.optionalName();
    const body = this.SUBRULE(this.recordBody);
    return { kind: 'def', start, end: this.end, name, body };
  });

  private readonly defm = this.RULE('defm', (): Tree.DefmStatement => {
    const start = startOf(this.CONSUME(T.Defm));
    const name = this.optionalName();
    const parents = this.parentList();
    this.CONSUME(T.Semicolon);
    return { kind: 'defm', start, end: this.end, name, parents };
  });

  private readonly class = this.RULE('class', (): Tree.ClassStatement => {
    const start = startOf(this.CONSUME(T.Class));
    const name = identifier(this.CONSUME(T.Identifier));
    const parameters = this.optional(0, T.Less, this.parameterList) ?? [];
    const body = this.SUBRULE(this.recordBody);
    return { kind: 'class', start, end: this.end, name, parameters, body };
  });

  private readonly multiclassBodies = choice<Tree.Block | undefined>(
    "':', '{' or ';'",
    () => this.withoutSemicolon(this.SUBRULE(this.braces)),
    () => void this.CONSUME(T.Semicolon),
  );

  private readonly multiclass = this.RULE('multiclass', (): Tree.MulticlassStatement => {
    const start = startOf(this.CONSUME(T.Multiclass));
    const name = identifier(this.CONSUME(T.Identifier));
    const parameters = this.optional(0, T.Less, this.parameterList) ?? [];
    const parents = this.OPTION1(this.parentList) ?? [];
    const body = this.OR(this.multiclassBodies);
    return { kind: 'multiclass', start, end: this.end, name, parameters, parents, body };
  });

  private readonly parameters = this.RULE('parameters', (): Tree.Declaration[] => {
    this.CONSUME(T.Less);
    const parameters = this.commaSeparated(() => this.SUBRULE(this.declaration));
    this.CONSUME(T.Greater);
    return parameters;
  });

  private readonly parent = (): Tree.Reference => {
    const name = identifier(this.CONSUME7(T.Identifier));
    const args = this.optional(7, T.Less, this.parentArguments) ?? [];
    return { kind: 'reference', start: name.start, end: this.end, name, args };
  };

  private readonly itemLists = choice<Tree.BodyItem[]>(
    "':', '{' or ';'",
    () => (this.CONSUME(T.Semicolon), []),
    () => {
      const items: Tree.BodyItem[] = [];
      this.CONSUME(T.LeftBrace);
      this.manyUntil(T.RightBrace, () => items.push(this.OR1(this.bodyItems)));
      this.CONSUME(T.RightBrace);
      return this.withoutSemicolon(items);
    },
  );

  private readonly recordBody = this.RULE('recordBody', (): Tree.RecordBody => ({
    parents: this.optional(0, T.Colon, this.parentList) ?? [],
    items: this.OR(this.itemLists),
  }));

  private readonly bodyItems = choice<Tree.BodyItem>(
    "a field, 'let' or '}'",
    () => {
      this.CONSUME(T.Let);
      const assignment = this.SUBRULE(this.assignment);
      this.CONSUME1(T.Semicolon);
      return assignment;
    },
    () => {
      const declaration = this.SUBRULE(this.declaration);
      this.CONSUME2(T.Semicolon);
      return declaration;
    },
    ...this.commonStatements,
  );

  private readonly fieldKeyword = (): IToken => this.CONSUME(T.Field);

  private readonly declaration = this.RULE('declaration', (): Tree.Declaration => {
    const { start } = this;
    const hasFieldKeyword = this.optional(0, T.Field, this.fieldKeyword) !== undefined;
    const type = this.SUBRULE(this.type);
    const name = identifier(this.CONSUME(T.Identifier));
    const value = this.optional(1, T.Equals, this.initializer);
    return { kind: 'declaration', start, end: this.end, hasFieldKeyword, type, name, value };
  });

  private readonly bracedBits = (): readonly Tree.Range[] => this.SUBRULE(this.bitSelection).ranges;

  private readonly assignment = this.RULE('assignment', (): Tree.Assignment => {
    const name = identifier(this.CONSUME(T.Identifier));
    const bits = this.optional(0, T.LeftBrace, this.bracedBits);
    const value = this.initializer();
    return { kind: 'assignment', start: name.start, end: this.end, name, bits, value };
  });

  /** Outside a record, bits are chosen with `<…>`. */
  private readonly outerAssignment = this.RULE('outerAssignment', (): Tree.Assignment => {
    const name = identifier(this.CONSUME(T.Identifier));
    const bits = this.OPTION(() => {
      this.CONSUME(T.Less);
      const ranges = this.SUBRULE(this.ranges);
      this.CONSUME(T.Greater);
      return ranges;
    });
    const value = this.initializer();
    return { kind: 'assignment', start: name.start, end: this.end, name, bits, value };
  });

  private readonly let = this.RULE('let', (): Tree.LetStatement => {
    const start = startOf(this.CONSUME(T.Let));
    const assignments = this.commaSeparated(() => this.SUBRULE(this.outerAssignment));
    this.CONSUME(T.In);
    const body = this.SUBRULE(this.block);
    return { kind: 'let', start, end: this.end, assignments, body };
  });

  /** A brace starts both. */
  private readonly iterations = Object.assign(
    choice<Tree.ForeachStatement['over']>(
      'a list or a range',
      () => this.SUBRULE(this.bitSelection),
      () => this.SUBRULE(this.range),
    ),
    { IGNORE_AMBIGUITIES: true },
  );

  private readonly foreach = this.RULE('foreach', (): Tree.ForeachStatement => {
    const start = startOf(this.CONSUME(T.Foreach));
    const name = identifier(this.CONSUME(T.Identifier));
    this.CONSUME(T.Equals);
    const over = this.OR(this.iterations);
    this.CONSUME(T.In);
    const body = this.SUBRULE(this.block);
    return { kind: 'foreach', start, end: this.end, name, over, body };
  });

  private readonly if = this.RULE('if', (): Tree.IfStatement => {
    const start = startOf(this.CONSUME(T.If));
    const condition = this.SUBRULE(this.value);
    this.CONSUME(T.Then);
    const consequent = this.SUBRULE(this.block);
    const alternative = this.OPTION(() => (this.CONSUME(T.Else), this.SUBRULE1(this.block)));
    return { kind: 'if', start, end: this.end, condition, consequent, alternative };
  });

  private readonly defset = this.RULE('defset', (): Tree.DefsetStatement => {
    const start = startOf(this.CONSUME(T.Defset));
    const type = this.SUBRULE(this.type);
    const name = identifier(this.CONSUME(T.Identifier));
    this.CONSUME(T.Equals);
    const body = this.SUBRULE(this.braces);
    return { kind: 'defset', start, end: this.end, type, name, body };
  });

  private readonly deftype = this.RULE('deftype', (): Tree.DeftypeStatement => {
    const start = startOf(this.CONSUME(T.Deftype));
    const name = identifier(this.CONSUME(T.Identifier));
    this.CONSUME(T.Equals);
    const type = this.SUBRULE(this.type);
    this.CONSUME(T.Semicolon);
    return { kind: 'deftype', start, end: this.end, name, type };
  });

  private readonly defvar = this.RULE('defvar', (): Tree.DefvarStatement => {
    const start = startOf(this.CONSUME(T.Defvar));
    const name = identifier(this.CONSUME(T.Identifier));
    const value = this.initializer();
    this.CONSUME(T.Semicolon);
    return { kind: 'defvar', start, end: this.end, name, value };
  });

  private readonly assert = this.RULE('assert', (): Tree.AssertStatement => {
    const start = startOf(this.CONSUME(T.Assert));
    const condition = this.SUBRULE(this.value);
    this.CONSUME(T.Comma);
    const message = this.SUBRULE1(this.value);
    this.CONSUME(T.Semicolon);
    return { kind: 'assert', start, end: this.end, condition, message };
  });

  private readonly dump = this.RULE('dump', (): Tree.DumpStatement => {
    const start = startOf(this.CONSUME(T.Dump));
    const message = this.SUBRULE(this.value);
    this.CONSUME(T.Semicolon);
    return { kind: 'dump', start, end: this.end, message };
  });

  private withoutSemicolon<Body>(body: Body): Body {
    if (this.isAt(T.Semicolon)) throw new SyntaxProblem("a body in braces takes no ';' after it", this.start);
    return body;
  }
}
