// A formula is an expression that only reads and computes. A named number, or a function, method or getter that just
// returns a formula, is replaced by it wherever the arguments are formulas too. Nothing has an effect, so the order of
// evaluation cannot matter.
//
//   operand.isDef && isVirtual(operand.value)        (operand.flags & 1) !== 0 && operand.value >= 1 << 20
import ts from 'typescript';
import type { Rule } from './printer';

type Callable = ts.FunctionDeclaration | ts.MethodDeclaration | ts.GetAccessorDeclaration;

/** The text for a variable or `this`; undefined for one that means nothing where the formula is going. */
type Scope = (name: string) => string | undefined;

const IN_PLACE: Scope = (name) => name;
const NO_VARIABLES: Scope = () => undefined;
/** What costs little to evaluate twice: a variable, one of its fields, or a number. */
const CHEAP = /^\(*-?[\w$]+(\.[\w$]+)?\)*$/;
const CONSTANT_NAME = /^[A-Z][A-Z\d_]+$/;

export function inlineFormulas(checker: ts.TypeChecker, files: readonly ts.SourceFile[]): Rule {
  const inliner = new Inliner(checker, files);
  return (node) => (inliner.mayReplace(node) ? inliner.formula(node, IN_PLACE) : undefined);
}

class Inliner {
  private readonly bodies = new Map<ts.Declaration, ts.Expression>();
  /** The names of `bodies`, which spare most questions to the type checker. */
  private readonly names = new Set<string>();
  private readonly beingInlined = new Set<Callable>();

  constructor(
    private readonly checker: ts.TypeChecker,
    files: readonly ts.SourceFile[],
  ) {
    const statements = files.flatMap((file) => [...file.statements]);
    const members = statements.filter(ts.isClassDeclaration).flatMap((declared) => [...declared.members]);
    const overridden = new Set(members.filter(isOverride).map((member) => member.name!.getText()));
    for (const callable of [...statements, ...members].filter(isCallable)) {
      const [body, name] = [returnedExpression(callable), callable.name!.getText()];
      if (!body || overridden.has(name)) continue;
      this.bodies.set(callable, body);
      this.names.add(name);
    }
  }

  mayReplace(node: ts.Node): node is ts.Expression {
    if (ts.isIdentifier(node)) return CONSTANT_NAME.test(node.text) && isRead(node);
    if (ts.isCallExpression(node)) return this.names.has(lastName(node.expression));
    return ts.isPropertyAccessExpression(node) && this.names.has(lastName(node)) && this.getterOf(node) !== undefined;
  }

  /** Text that can stand as an operand of anything; undefined if the node is no formula. */
  formula(node: ts.Expression, scope: Scope): string | undefined {
    const join = (parts: ts.Expression[], write: (...texts: string[]) => string): string | undefined => {
      const texts = parts.map((part) => this.formula(part, scope));
      return texts.every((text) => text !== undefined) ? write(...texts) : undefined;
    };
    if (ts.isOptionalChain(node)) return undefined;
    if (ts.isNumericLiteral(node)) return `(${node.getText()})`;
    if (node.kind === ts.SyntaxKind.ThisKeyword) return scope('this');
    if (ts.isIdentifier(node)) return this.variable(node, scope);
    if (ts.isParenthesizedExpression(node) || ts.isAsExpression(node) || ts.isNonNullExpression(node))
      return this.formula(node.expression, scope);
    if (ts.isPropertyAccessExpression(node)) return this.property(node, scope);
    if (ts.isCallExpression(node)) return this.call(node, scope);
    if (ts.isElementAccessExpression(node))
      return join([node.expression, node.argumentExpression], (array, index) => `${array}[${index}]`);
    if (ts.isConditionalExpression(node))
      return join([node.condition, node.whenTrue, node.whenFalse], (test, yes, no) => `(${test} ? ${yes} : ${no})`);
    if (ts.isPrefixUnaryExpression(node) && !isAssignment(node.operator))
      return join([node.operand], (operand) => `(${ts.tokenToString(node.operator)}${operand})`);
    if (ts.isBinaryExpression(node) && !isAssignment(node.operatorToken.kind))
      return join([node.left, node.right], (left, right) => `(${left} ${node.operatorToken.getText()} ${right})`);
    return undefined;
  }

  private variable(node: ts.Identifier, scope: Scope): string | undefined {
    if (node.text === 'undefined') return '(void 0)';
    const declared = CONSTANT_NAME.test(node.text) ? this.declarationOf(node) : undefined;
    const isConstant = declared && ts.isVariableDeclaration(declared) && declared.parent.flags & ts.NodeFlags.Const;
    const value = isConstant && ts.isIdentifier(declared.name) ? declared.initializer : undefined;
    return (value && this.formula(value, NO_VARIABLES)) ?? scope(node.text);
  }

  private property(node: ts.PropertyAccessExpression, scope: Scope): string | undefined {
    const declared = this.declarationOf(node);
    if (declared && ts.isEnumMember(declared)) return `(${JSON.stringify(this.checker.getConstantValue(declared))})`;
    if (declared && ts.isAccessor(declared)) return this.apply(this.getterOf(node), node.expression, [], scope);
    const owner = ts.isPrivateIdentifier(node.name) ? undefined : this.formula(node.expression, scope);
    return owner && `${owner}.${node.name.text}`;
  }

  private call({ expression, arguments: args }: ts.CallExpression, scope: Scope): string | undefined {
    const receiver = ts.isPropertyAccessExpression(expression) ? expression.expression : undefined;
    const declared = this.declarationOf(expression);
    if (!declared || !(receiver ? ts.isMethodDeclaration(declared) : ts.isFunctionDeclaration(declared))) return;
    return this.apply(declared as Callable, receiver, args, scope);
  }

  private apply(
    callable: Callable | undefined,
    receiver: ts.Expression | undefined,
    args: readonly ts.Expression[],
    scope: Scope,
  ): string | undefined {
    const body = callable && this.bodies.get(callable);
    if (!body || args.length !== callable.parameters.length || this.beingInlined.has(callable)) return undefined;
    // Under any other type, such as a `Pick`, another object may stand in for the instance.
    if (receiver && this.checker.getTypeAtLocation(receiver).symbol?.valueDeclaration !== callable.parent) return;
    const values = new Map(args.map((arg, at) => [callable.parameters[at].name.getText(), this.formula(arg, scope)]));
    if (receiver) values.set('this', this.formula(receiver, scope));
    if ([...values.values()].includes(undefined)) return undefined;
    this.beingInlined.add(callable);
    const text = this.formula(body, (name) => {
      const value = values.get(name);
      if (!CHEAP.test(value ?? '')) values.delete(name);
      return value;
    });
    this.beingInlined.delete(callable);
    return text;
  }

  /** One that has no setter, so that the access is a read. */
  private getterOf(node: ts.PropertyAccessExpression): ts.GetAccessorDeclaration | undefined {
    const [getter, other] = this.checker.getSymbolAtLocation(node)?.declarations ?? [];
    return getter && !other && ts.isGetAccessorDeclaration(getter) ? getter : undefined;
  }

  private declarationOf(node: ts.Node): ts.Declaration | undefined {
    const symbol = this.checker.getSymbolAtLocation(node);
    return (symbol && symbol.flags & ts.SymbolFlags.Alias ? this.checker.getAliasedSymbol(symbol) : symbol)
      ?.valueDeclaration;
  }
}

function isCallable(node: ts.Node): node is Callable {
  return ts.isFunctionDeclaration(node) || ts.isMethodDeclaration(node) || ts.isGetAccessorDeclaration(node);
}

/** The compiler's `noImplicitOverride` makes the keyword reliable. */
function isOverride(member: ts.ClassElement): boolean {
  return (ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Override) !== 0;
}

function returnedExpression(callable: Callable): ts.Expression | undefined {
  const [only, other] = callable.body?.statements ?? [];
  const isPlain =
    !callable.asteriskToken &&
    !(ts.getCombinedModifierFlags(callable) & (ts.ModifierFlags.Async | ts.ModifierFlags.Static)) &&
    callable.parameters.every((it) => ts.isIdentifier(it.name) && !it.initializer && !it.dotDotDotToken);
  return isPlain && only && !other && ts.isReturnStatement(only) ? only.expression : undefined;
}

function lastName(node: ts.Node): string {
  if (ts.isPropertyAccessExpression(node)) return node.name.text;
  return ts.isIdentifier(node) ? node.text : '';
}

/** Rather than declared, imported, or used as the name of a field or a type. */
function isRead(node: ts.Identifier): boolean {
  const { parent } = node;
  const { name, propertyName } = parent as Partial<ts.BindingElement>;
  return name !== node && propertyName !== node && !ts.isTypeNode(parent) && !ts.isQualifiedName(parent);
}

function isAssignment(kind: ts.SyntaxKind): boolean {
  const { FirstAssignment, LastAssignment, PlusPlusToken, MinusMinusToken } = ts.SyntaxKind;
  return (kind >= FirstAssignment && kind <= LastAssignment) || kind === PlusPlusToken || kind === MinusMinusToken;
}
