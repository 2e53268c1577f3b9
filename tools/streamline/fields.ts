// V8 takes a field for constant until it is first written again, and then throws away all optimized code that reads it.
// So the first instance of a class changes and restores each of its mutable fields, before there is any such code.
import ts from 'typescript';
import type { Printer } from './printer';

export function settleFields(node: ts.Node, { print }: Printer): string | undefined {
  if (ts.isBlock(node) && ts.isConstructorDeclaration(node.parent)) {
    const { parameters, parent: owner } = node.parent;
    const fields = [
      ...parameters.filter((parameter) => ts.isParameterPropertyDeclaration(parameter, node.parent)),
      ...owner.members.filter(ts.isPropertyDeclaration).filter((member) => member.initializer || assigns(node, member)),
    ];
    const settling = settlingOf(owner, fields);
    return settling && `{ ${node.statements.map(print).join('\n')}\n${settling}`;
  }
  if (!ts.isClassDeclaration(node) || hasConstructor(node)) return;
  const settling = settlingOf(
    node,
    node.members.filter(ts.isPropertyDeclaration).filter((member) => member.initializer),
  );
  const heading = node.getText().slice(0, node.members.pos - node.getStart());
  return settling && `${heading} constructor() { ${settling}\n${node.members.map(print).join('\n')} }`;
}

/** The end of a constructor and the method that it calls, which keeps it small enough to be inlined. */
function settlingOf(owner: ts.ClassLikeDeclaration, initialized: readonly ts.NamedDeclaration[]): string | undefined {
  const fields = initialized.filter(isMutable).map(({ name }) => `this.${name!.getText()}`);
  if (fields.length === 0 || !owner.name) return;
  const isSettled = `${owner.name.text}.$isSettled`;
  const method = `$settle${owner.name.text}()`;
  return `if (${isSettled} !== true) this.${method}; }
    ${method} { ${isSettled} = true; ${fields.map(changeAndRestore).join(' ')} }`;
}

/** Its own, or one that it may inherit. */
function hasConstructor({ members, heritageClauses }: ts.ClassDeclaration): boolean {
  return (
    members.some(ts.isConstructorDeclaration) ||
    heritageClauses?.some(({ token }) => token === ts.SyntaxKind.ExtendsKeyword) === true
  );
}

function assigns({ statements }: ts.Block, { name }: ts.PropertyDeclaration): boolean {
  return statements.some((statement) => statement.getText().startsWith(`this.${name.getText()} = `));
}

/** A number stays a number, or V8 would stop keeping the field unboxed. */
function changeAndRestore(field: string): string {
  return `{ const $kept = ${field}; ${field} = typeof $kept === 'number' ? ~$kept : !$kept; ${field} = $kept; }`;
}

function isMutable(field: ts.Declaration): boolean {
  return (ts.getCombinedModifierFlags(field) & (ts.ModifierFlags.Readonly | ts.ModifierFlags.Static)) === 0;
}
