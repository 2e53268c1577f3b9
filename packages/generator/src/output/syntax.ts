// The pieces of TypeScript that emitters write most. Text from a description goes through `quote`, `member` or a
// `doc` argument, so that it can never become code.
import { flatMap } from '@wavesmith/support';
import { packColumn, packRows, packStrings } from '@wavesmith/support/packed-tables';
import {
  type JSDocStructure,
  StructureKind,
  VariableDeclarationKind,
  type VariableStatementStructure,
  type WriterFunction,
} from 'ts-morph';
import type { Statement } from '../emitter';
import { HOLE, printAround } from './statements';

export type Code = string | WriterFunction;

const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;
const NEEDS_ESCAPE = /[^ -~]|['\\]/;
const RESERVED_WORDS = new Set(
  `arguments await break case catch class const continue debugger default delete do else enum eval export extends false
  finally for function if implements import in instanceof interface let new null package private protected public return
  static super switch this throw true try typeof undefined var void while with yield`.split(/\s+/),
);

/** Whether a function or constant can have this name. */
export function isDeclarable(name: string): boolean {
  return IDENTIFIER.test(name) && !RESERVED_WORDS.has(name);
}

/** A string literal. */
export function quote(text: string): string {
  if (!NEEDS_ESCAPE.test(text)) return `'${text}'`;
  return `'${JSON.stringify(text).slice(1, -1).replace(/\\"/g, '"').replace(/'/g, "\\'")}'`;
}

/** A name as the key of a property or an enum member. */
export function key(name: string): string {
  if (IDENTIFIER.test(name)) return name;
  // An enum member cannot have a number for a name.
  return quote(String(Number(name)) === name ? `_${name}` : name);
}

/** `Opcode.COPY`, for any name. */
export function member(owner: string, name: string): string {
  return IDENTIFIER.test(name) ? `${owner}.${name}` : `${owner}[${key(name)}]`;
}

/** Text that stays inside a comment of one line. */
export function commentText(text: string): string {
  return text.replace(/\s+/g, ' ').replaceAll('*/', '* /');
}

function docs(doc: string | undefined): JSDocStructure[] {
  return doc ? [{ kind: StructureKind.JSDoc, description: commentText(doc) }] : [];
}

/** An exported enum whose members count from 0. An `undefined` leaves a number out. */
export function enumeration(name: string, members: readonly (string | undefined)[], doc?: string): Statement {
  const lines = flatMap(members, (name, value) => (name === undefined ? [] : [`${key(name)} = ${value},`]));
  const frame = { kind: StructureKind.Enum, name, isExported: true, docs: docs(doc) } as const;
  return lines.length === 0 ? frame : printAround({ ...frame, members: [{ name: HOLE }] }, lines.join('\n  '));
}

export interface DeclarationOptions {
  readonly doc?: string;
  /** Declarations are exported unless this is set. */
  readonly isPrivate?: boolean;
}

export function constant(name: string, type: string, initializer: Code, options: DeclarationOptions = {}): Statement {
  const frame = (code: Code): VariableStatementStructure => ({
    kind: StructureKind.VariableStatement,
    declarationKind: VariableDeclarationKind.Const,
    isExported: !options.isPrivate,
    docs: docs(options.doc),
    declarations: [{ name, type, initializer: code }],
  });
  return typeof initializer === 'string' ? printAround(frame(HOLE), initializer) : frame(initializer);
}

/** `parameters` maps each name to its type. */
export function functionOf(
  name: string,
  parameters: Readonly<Record<string, string>>,
  returnType: string,
  body: Code,
  options: DeclarationOptions = {},
): Statement {
  return {
    kind: StructureKind.Function,
    name,
    isExported: !options.isPrivate,
    docs: docs(options.doc),
    parameters: Object.entries(parameters).map(([name, type]) => ({ name, type })),
    returnType,
    statements: [body],
  };
}

/** An exported interface of read-only properties. `properties` maps each name to its type. */
export function interfaceOf(name: string, properties: Readonly<Record<string, string>>, doc?: string): Statement {
  return {
    kind: StructureKind.Interface,
    name,
    isExported: true,
    docs: docs(doc),
    properties: Object.entries(properties).map(([name, type]) => ({ name: key(name), type, isReadonly: true })),
  };
}

/** An array literal with one element on each line. */
export function arrayOf(elements: readonly string[]): string {
  return onLines('[', elements, ']');
}

/** An object literal with one property on each line. */
export function objectOf(properties: Readonly<Record<string, string>>): string {
  return onLines('{', propertyTexts(properties), '}');
}

/** An object literal on one line. */
export function rowOf(properties: Readonly<Record<string, string>>): string {
  return `{ ${propertyTexts(properties).join(', ')} }`;
}

function propertyTexts(properties: Readonly<Record<string, string>>): string[] {
  return Object.entries(properties).map(([name, value]) => `${key(name)}: ${value}`);
}

function onLines(open: string, items: readonly string[], close: string): string {
  if (items.length === 0) return open + close;
  return `${open}\n${items.map((item) => `  ${item.replaceAll('\n', '\n  ')},\n`).join('')}${close}`;
}

/** A `new` expression that a bundler drops when nothing uses its value. */
export function construct(className: string, ...args: readonly string[]): string {
  return `/* @__PURE__ */ new ${className}(${args.join(', ')})`;
}

// Expressions for the readers in support/packed-tables.ts. Every generated module may use those without importing them.

export function packedRows(rows: readonly (readonly number[])[]): string {
  return construct('PackedRows', `'${packRows(rows)}'`);
}

export function packedStrings(strings: readonly string[]): string {
  return construct('PackedStrings', quote(packStrings(strings)));
}

export function packedColumn(values: ArrayLike<number>): string {
  return construct('PackedColumn', `'${packColumn(values)}'`);
}
