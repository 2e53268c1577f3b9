// `for…of` and `[first, second] = …` go through an iterator inside a `try`. Until V8 has optimized a function, that
// costs two calls and an object for each element, and afterwards it has made the optimizing slow. Arrays need none of it.
import ts from 'typescript';
import type { Printer } from './printer';

const TYPED_ARRAY = /^(Big)?(Int|Uint|Float)\d+Array$/;

function isArray(checker: ts.TypeChecker, type: ts.Type): boolean {
  if (type.isUnion()) return type.types.every((member) => isArray(checker, member));
  return checker.isArrayType(type) || checker.isTupleType(type) || TYPED_ARRAY.test(type.symbol?.name ?? '');
}

/** `for (const item of items)` as a loop over indices. Like the iterator, it sees items that the body appends. */
export function indexedLoop(node: ts.Node, { checker, print }: Printer): string | undefined {
  if (!ts.isForOfStatement(node) || node.awaitModifier || !ts.isVariableDeclarationList(node.initializer)) return;
  if (!isArray(checker, checker.getTypeAtLocation(node.expression))) return;
  const [items, index] = [`$items${node.pos}`, `$index${node.pos}`];
  const head = `let ${items} = ${print(node.expression)}, ${index} = 0; ${index} < ${items}.length; ${index}++`;
  return `for (${head}) { ${print(node.initializer)} = ${items}[${index}]; ${print(node.statement)} }`;
}

/** `[first, second]` as `{ 0: first, 1: second }`, where it declares names for the items of an array. */
export function indexedPattern(node: ts.Node, { checker, print }: Printer): string | undefined {
  if (!ts.isArrayBindingPattern(node) || node.elements.some(isRest)) return;
  const { parent } = node;
  const source = ts.isVariableDeclaration(parent) && parent.initializer ? parent.initializer : node;
  if (!isArray(checker, checker.getTypeAtLocation(source))) return;
  const fields = node.elements.flatMap((element, index) =>
    ts.isOmittedExpression(element) ? [] : `${index}: ${print(element)}`,
  );
  return `{ ${fields.join(', ')} }`;
}

/** `const [low, high] = [0, 1]` as `const low = 0, high = 1`. */
export function separateDeclarations(node: ts.Node, { print }: Printer): string | undefined {
  if (!ts.isVariableDeclaration(node) || !ts.isArrayBindingPattern(node.name)) return;
  if (!node.initializer || !ts.isArrayLiteralExpression(node.initializer)) return;
  const [names, values] = [node.name.elements, node.initializer.elements];
  if (names.length !== values.length || !names.every(isPlainName) || values.some(ts.isSpreadElement)) return;
  return names.map((name, index) => `${print(name)} = ${print(values[index])}`).join(', ');
}

function isRest(element: ts.ArrayBindingElement): boolean {
  return ts.isBindingElement(element) && element.dotDotDotToken !== undefined;
}

function isPlainName(element: ts.ArrayBindingElement): boolean {
  return ts.isBindingElement(element) && ts.isIdentifier(element.name) && !element.initializer && !isRest(element);
}
