// V8 takes `object.field = () => …` for a method that will last, and makes it in the old generation. From there it keeps
// alive, through every minor collection, all that its scope can reach: often the whole function that is being compiled.
import ts from 'typescript';
import type { Printer } from './printer';

/** Hides the function in an expression. */
export function youngClosure(node: ts.Node, { print }: Printer): string | undefined {
  if (!ts.isBinaryExpression(node) || node.operatorToken.kind !== ts.SyntaxKind.EqualsToken) return;
  if (ts.isIdentifier(node.left) || !ts.isArrowFunction(node.right)) return;
  return `${print(node.left)} = [${print(node.right)}][0]`;
}
