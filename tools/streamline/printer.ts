import type ts from 'typescript';

export interface Printer {
  readonly checker: ts.TypeChecker;
  /** A node's text, with all rules applied inside it. */
  print(node: ts.Node): string;
}

/** Other text for a node, with the same meaning; undefined where the rule does not apply. */
export type Rule = (node: ts.Node, printer: Printer) => string | undefined;

export function createPrinter(checker: ts.TypeChecker, rules: readonly Rule[]): Printer {
  const printer = { checker, print };

  function print(node: ts.Node): string {
    for (const rule of rules) {
      const replacement = rule(node, printer);
      if (replacement !== undefined) return replacement;
    }
    const source = node.getSourceFile();
    let text = '';
    let copied = node.getStart(source);
    node.forEachChild((child) => {
      text += source.text.slice(copied, child.getStart(source)) + print(child);
      copied = child.end;
    });
    return text + source.text.slice(copied, node.end);
  }

  return printer;
}
