// V8 takes a field for constant until it is first written again, and then throws away all optimized code that reads it.
// So the first instance of a class changes and restores each of its mutable fields, before there is any such code.
import ts from 'typescript';
import type { Printer } from './printer';

export function settleFields(node: ts.Node, { print }: Printer): string | undefined {
  if (!ts.isBlock(node) || !ts.isConstructorDeclaration(node.parent)) return;
  const { parameters, parent: owner } = node.parent;
  const initialized = [
    ...parameters.filter((parameter) => ts.isParameterPropertyDeclaration(parameter, node.parent)),
    ...owner.members.filter(ts.isPropertyDeclaration).filter((member) => member.initializer),
  ];
  const fields = initialized.filter(isMutable).map(({ name }) => `this.${name.getText()}`);
  if (fields.length === 0 || !owner.name) return;
  const isSettled = `${owner.name.text}.$isSettled`;
  const writes = fields.map(changeAndRestore).join(' ');
  // A method of its own keeps the constructor small enough to be inlined.
  const method = `$settle${owner.name.text}()`;
  return `{ ${node.statements.map(print).join('\n')}
    if (${isSettled} !== true) this.${method}; }
    ${method} { ${isSettled} = true; ${writes} }`;
}

/** A number stays a number, or V8 would stop keeping the field unboxed. */
function changeAndRestore(field: string): string {
  return `{ const $kept = ${field}; ${field} = typeof $kept === 'number' ? ~$kept : !$kept; ${field} = $kept; }`;
}

function isMutable(field: ts.Declaration): boolean {
  return (ts.getCombinedModifierFlags(field) & (ts.ModifierFlags.Readonly | ts.ModifierFlags.Static)) === 0;
}
