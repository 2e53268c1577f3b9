// The syntax tree. It keeps what was written and where; names and types mean nothing until it is compiled.
import type { Integer } from '../model/integers';
import type { Position } from './source-map';

export interface Span {
  readonly start: Position;
  readonly end: Position;
}

interface Node<Kind extends string> extends Span {
  readonly kind: Kind;
}

export interface Identifier extends Node<'identifier'> {
  readonly text: string;
  /** The text's number among the spellings. */
  readonly spelling: number;
}

export type TypeSyntax =
  | Node<'bit' | 'int' | 'string' | 'dag'>
  | (Node<'bits'> & { readonly width: IntegerLiteral })
  | (Node<'list'> & { readonly element: TypeSyntax })
  | Identifier;

export type Expression =
  | Identifier
  | IntegerLiteral
  | TextLiteral
  | Node<'unset'>
  | BitsLiteral
  | ListLiteral
  | DagLiteral
  | Reference
  | Operation
  | Suffixed;

export interface IntegerLiteral extends Node<'integer'> {
  readonly value: Integer;
}

/** The text of a binary literal is its digits. */
export interface TextLiteral extends Node<'string' | 'code' | 'binary'> {
  readonly text: string;
}

export interface BitsLiteral extends Node<'bits'> {
  readonly elements: readonly Expression[];
}

export interface ListLiteral extends Node<'list'> {
  readonly elements: readonly Expression[];
  readonly elementType: TypeSyntax | undefined;
}

export interface DagLiteral extends Node<'dag'> {
  readonly operator: DagItem;
  readonly args: readonly DagItem[];
}

export interface DagItem {
  readonly value: Expression | undefined;
  /** The number of its spelling, with the `$`. */
  readonly name: number | undefined;
}

/** A class or multiclass with its arguments: a parent, or as a value a class call. */
export interface Reference extends Node<'reference'> {
  readonly name: Identifier;
  readonly args: readonly Argument[];
}

export interface Argument {
  readonly name: Expression | undefined;
  readonly value: Expression;
}

/** The operands of `!cond` are its conditions and values in turn. */
export interface Operation extends Node<'operation'> {
  /** With its `!`. */
  readonly operator: string;
  readonly type: TypeSyntax | undefined;
  readonly operands: readonly Expression[];
}

export interface Suffixed extends Node<'suffixed'> {
  readonly base: Expression;
  readonly suffixes: readonly Suffix[];
}

/** An identifier selects a field. */
export type Suffix = Identifier | BitSelection | ListSelection | Paste;

export interface BitSelection extends Node<'bit-selection'> {
  readonly ranges: readonly Range[];
}

export interface ListSelection extends Node<'list-selection'> {
  readonly ranges: readonly Range[];
  /** `[i,]` gives a list where `[i]` gives an element. */
  readonly hasComma: boolean;
}

export interface Paste extends Node<'paste'> {
  readonly right: Expression | undefined;
}

export interface Range {
  readonly first: Expression;
  readonly last: Expression | undefined;
}

export type Statement =
  | ClassStatement
  | DefStatement
  | DefmStatement
  | MulticlassStatement
  | DefsetStatement
  | DeftypeStatement
  | ForeachStatement
  | IfStatement
  | LetStatement
  | CommonStatement;

/** These stand both among statements and in a record's body. */
export type CommonStatement = DefvarStatement | AssertStatement | DumpStatement;

export type BodyItem = Declaration | Assignment | CommonStatement;

export interface RecordBody {
  readonly parents: readonly Reference[];
  readonly items: readonly BodyItem[];
}

export interface ClassStatement extends Node<'class'> {
  readonly name: Identifier;
  readonly parameters: readonly Declaration[];
  readonly body: RecordBody;
}

export interface DefStatement extends Node<'def'> {
  readonly name: Expression | undefined;
  readonly body: RecordBody;
}

export interface DefmStatement extends Node<'defm'> {
  readonly name: Expression | undefined;
  readonly parents: readonly Reference[];
}

export interface MulticlassStatement extends Node<'multiclass'> {
  readonly name: Identifier;
  readonly parameters: readonly Declaration[];
  readonly parents: readonly Reference[];
  readonly body: Block | undefined;
}

export interface DefsetStatement extends Node<'defset'> {
  readonly type: TypeSyntax;
  readonly name: Identifier;
  readonly body: Block;
}

export interface DeftypeStatement extends Node<'deftype'> {
  readonly name: Identifier;
  readonly type: TypeSyntax;
}

export interface DefvarStatement extends Node<'defvar'> {
  readonly name: Identifier;
  readonly value: Expression;
}

export interface ForeachStatement extends Node<'foreach'> {
  readonly name: Identifier;
  /** A lone range with no `last` may be a list. */
  readonly over: BitSelection | Range;
  readonly body: Block;
}

export interface IfStatement extends Node<'if'> {
  readonly condition: Expression;
  readonly consequent: Block;
  readonly alternative: Block | undefined;
}

export interface LetStatement extends Node<'let'> {
  readonly assignments: readonly Assignment[];
  readonly body: Block;
}

export interface AssertStatement extends Node<'assert'> {
  readonly condition: Expression;
  readonly message: Expression;
}

export interface DumpStatement extends Node<'dump'> {
  readonly message: Expression;
}

export interface Block extends Span {
  readonly statements: readonly Statement[];
  readonly hasBraces: boolean;
}

/** A field or a template argument. */
export interface Declaration extends Node<'declaration'> {
  readonly hasFieldKeyword: boolean;
  readonly type: TypeSyntax;
  readonly name: Identifier;
  readonly value: Expression | undefined;
}

export interface Assignment extends Node<'assignment'> {
  readonly name: Identifier;
  readonly bits: readonly Range[] | undefined;
  readonly value: Expression;
}
