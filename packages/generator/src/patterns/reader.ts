import { didYouMean } from '@wavesmith/support';
import { type DagArgument, type Def, formatValue, isBits, isDag, isDef, type Value } from '@wavesmith/tablegen';
import { blame } from '../model/blame';
import type { OperandModel } from '../model/operands';
import type { TargetModel } from '../model/target';
import { Tree, type TreeKind } from './tree';
import { Width } from './widths';

/** The arguments of the fragment being written out, each of which is read afresh wherever it is used. */
type Scope = ReadonlyMap<string, () => Tree> | undefined;

const DEEPEST_TREE = 200;
const KINDS_BY_CLASS: readonly [string, TreeKind][] = [
  ['Operation', 'operation'],
  ['ComplexPattern', 'complex'],
  ['Transform', 'transform'],
  ['Instruction', 'instruction'],
  ['Register', 'register'],
];
const BUILT_IN: readonly TreeKind[] = ['root', 'steps', 'second_output', 'assign'];
const ALLOWED: Readonly<Record<Side, readonly TreeKind[]>> = {
  'the left side': ['operation', 'complex'],
  'a rewrite': ['operation', 'transform', 'root', 'steps'],
  'the right side': ['operation', 'transform', 'instruction', 'register', ...BUILT_IN],
};

type Side = 'the left side' | 'a rewrite' | 'the right side';

/** Reads both sides of one pattern, and works out the width of each value in them. */
export class PatternReader {
  private readonly variables = new Map<string, Width>();
  private readonly rootWidth = new Width();
  private side: Side = 'the left side';
  private depth = 0;

  constructor(
    private readonly pattern: Def,
    private readonly target: TargetModel,
  ) {}

  read(): { match: Tree; result: Tree } {
    const match = this.readValue(this.pattern.dag('PatternToMatch'), undefined);
    if (match.kind !== 'operation') this.fail('the left side must start with an operation');
    this.rootWidth.join(match.width, this.clash);
    const isRewrite = this.pattern.isA('Rewrite');
    this.side = isRewrite ? 'a rewrite' : 'the right side';
    const result = this.readValue(this.pattern.dag('Result'), undefined);
    const last = result.kind === 'steps' ? result.children[result.children.length - 1] : result;
    // An instruction holds a truth value or a half in a whole register, or has no output that anything needs.
    if (last.kind !== 'instruction' || ((match.width.bits ?? 32) >= 32 && last.width.bits)) {
      if (isRewrite || match.width.bits !== 0) match.width.join(result.width, this.clash);
    }
    return { match, result };
  }

  private readonly fail = (message: string): never => blame(this.pattern, message);

  private readonly clash = (message: string): never => this.fail(`the types in this pattern clash: ${message}`);

  private readArgument({ value, name }: DagArgument, scope: Scope): Tree {
    if (name === undefined) return this.readValue(value, scope);
    const isType = isDef(value) && value.isA('ValueType');
    if (value !== undefined && !isType) return this.define(name, this.readValue(value, scope));
    const tree = scope?.get(name)?.() ?? this.readVariable(name);
    return isType ? this.constrain(tree, value) : tree;
  }

  private readVariable(name: string): Tree {
    if (this.side !== 'the left side' && !this.variables.has(name)) {
      this.fail(`$${name} is not defined${didYouMean(name, this.variables.keys())}`);
    }
    return this.define(name, new Tree('variable'));
  }

  private define(name: string, tree: Tree): Tree {
    tree.names.push(name);
    if (this.variables.has(name)) tree.width.join(this.variables.get(name)!, this.clash);
    else this.variables.set(name, tree.width);
    return tree;
  }

  private constrain(tree: Tree, type: Def): Tree {
    tree.width.require(type.int('Size'), `as ${type.name}`, this.clash);
    return tree;
  }

  private readValue(value: Value, scope: Scope): Tree {
    if (typeof value === 'number' || typeof value === 'bigint')
      return Object.assign(new Tree('literal'), { literal: BigInt(value) });
    if (isBits(value)) return this.readValue(BigInt(`0b${value.bits.toReversed().join('')}`), scope);
    const [operator, args] = isDag(value) ? [value.operator, value.args] : [value, []];
    if (!isDef(operator)) return this.fail(`${formatValue(operator)} cannot stand in a pattern`);
    if (++this.depth > DEEPEST_TREE) this.fail(`this pattern is more than ${DEEPEST_TREE} levels deep`);
    const tree = this.readApplication(operator, args, scope);
    this.depth--;
    return tree;
  }

  private readApplication(operator: Def, args: readonly DagArgument[], scope: Scope): Tree {
    if (operator.isA('PatFrag')) return this.readFragment(operator, args, scope);
    if (operator.isA('ValueType') || operator.name === 'the' || operator.name === 'shared') {
      this.checkCount(operator, args, 1);
      const inner = this.readArgument(args[0], scope);
      inner.isShared ||= operator.name === 'shared';
      return operator.isA('ValueType') ? this.constrain(inner, operator) : inner;
    }
    const kind =
      BUILT_IN.find((name) => name === operator.name) ?? KINDS_BY_CLASS.find(([name]) => operator.isA(name))?.[1];
    if (kind === undefined || !ALLOWED[this.side].includes(kind))
      return this.fail(`'${operator.name}' cannot stand in ${this.side}`);
    if (kind === 'instruction') return this.readInstruction(operator, args, scope);
    const tree = new Tree(
      kind,
      operator,
      args.map((argument) => this.readArgument(argument, scope)),
    );
    this.inferWidths(tree, operator);
    return tree;
  }

  private readFragment(fragment: Def, args: readonly DagArgument[], scope: Scope): Tree {
    const parameters = fragment.dag('Operands').args;
    this.checkCount(fragment, args, parameters.length);
    const inner = new Map(parameters.map(({ name }, index) => [name!, () => this.readArgument(args[index], scope)]));
    const tree = this.readValue(fragment.dag('Fragment'), inner);
    tree.conditions.push(fragment);
    return tree;
  }

  private inferWidths(tree: Tree, operator: Def): void {
    const { kind, children, width } = tree;
    if (kind === 'root') width.join(this.rootWidth, this.clash);
    if (kind === 'second_output' || kind === 'assign') this.checkCount(operator, children, kind === 'assign' ? 2 : 1);
    if (kind === 'steps') width.join((children.at(-1) ?? this.fail("'steps' needs a step")).width, this.clash);
    if (kind === 'assign' && children[1].kind === 'literal') children[1].width.require(32, 'in a register', this.clash);
    if (kind === 'complex') this.applySignature(tree, undefined, operator.defs('Parts'));
    if (kind === 'transform' && !operator.def('Result').isA('TypeVariable'))
      this.constrain(tree, operator.def('Result'));
    if (kind !== 'operation') return;
    const inputs = operator.defs('Inputs');
    if (!operator.bit('isVariadic')) return this.applySignature(tree, operator.def('Result'), inputs);
    this.applySignature(
      tree,
      undefined,
      children.map(() => inputs[0]),
    );
    width.require(children.length * inputs[0].int('Size'), `as the result of '${operator.name}'`, this.clash);
  }

  private applySignature({ def, children, width }: Tree, result: Def | undefined, inputs: readonly Def[]): void {
    this.checkCount(def!, children, inputs.length);
    const variables = new Map<Def, Width>();
    const apply = (type: Def, value: Width, role: string): void => {
      if (!type.isA('TypeVariable')) return value.require(type.int('Size'), `as ${role} of '${def!.name}'`, this.clash);
      const clash = (message: string): never => this.clash(`${message}, and '${def!.name}' needs them equal`);
      if (variables.has(type)) variables.get(type)!.join(value, clash);
      else variables.set(type, value);
    };
    if (result) apply(result, width, 'the result');
    inputs.forEach((type, index) => apply(type, children[index].width, `input ${index + 1}`));
  }

  /** Its children are one for each input operand. */
  private readInstruction(def: Def, args: readonly DagArgument[], scope: Scope): Tree {
    const { operands, outputCount } = this.target.instructions.of(def, this.pattern);
    const inputs = operands.slice(outputCount);
    const implied = this.target.part(readImpliedTypes);
    const keywords = this.target.part(readKeywords);
    const operandNamed = (name: string | undefined): OperandModel | undefined =>
      inputs.find((operand) => operand.name === name && (implied.has(operand.type.def) || keywords.has(name)));
    const named = new Set(args.map(({ name }) => operandNamed(name)));
    const open = inputs.filter((operand) => !named.has(operand) && !implied.has(operand.type.def));
    const expected = open.map(({ name }) => `$${name}`).join(', ') || 'nothing';
    const wrongCount = (): never => this.fail(`besides its named arguments, '${def.name}' takes ${expected}`);

    const children = inputs.map(() => new Tree('default'));
    for (const argument of args) {
      const byName = operandNamed(argument.name);
      const operand = byName ?? open.shift() ?? wrongCount();
      const child =
        byName && argument.value !== undefined
          ? this.readValue(argument.value, scope)
          : this.readArgument(argument, scope);
      this.fitOperand(child, operand, def);
      children[inputs.indexOf(operand)] = child;
    }
    if (open.length > 0) wrongCount();
    const tree = new Tree('instruction', def, children);
    if (outputCount > 0) this.fitOperand(tree, operands[0], def);
    return tree;
  }

  /** Truth values and halves are narrower than the registers that hold them, so only whole words are checked. */
  private fitOperand({ kind, width }: Tree, { name, type }: OperandModel, instruction: Def): void {
    const isMask = type.def.optionalBit('isLaneMask') === true;
    const bits = isMask || holdsNarrowerValues(type) ? undefined : type.registerClass?.sizeInBits;
    const reason = `as $${name} of '${instruction.name}'`;
    if (kind === 'literal' && width.bits === undefined) width.require(isMask ? 1 : (bits ?? 32), reason, this.clash);
    else if (bits !== undefined && (width.bits ?? 32) >= 32 && (width.bits !== undefined || kind !== 'variable')) {
      width.require(bits, reason, this.clash);
    }
  }

  private checkCount(operator: Def, args: readonly unknown[], count: number): void {
    if (args.length !== count)
      this.fail(`'${operator.name}' takes ${count} ${count === 1 ? 'input' : 'inputs'}, not ${args.length}`);
  }
}

function readImpliedTypes({ records, operandTypes }: TargetModel): Set<Def> {
  const optional = operandTypes.defs.filter((type) => type.optionalBit('isOptional'));
  return new Set([...optional, ...records.derivedFrom('ImpliedOperands').flatMap((list) => list.defs('Types'))]);
}

function readKeywords({ records }: TargetModel): Set<string> {
  return new Set(records.derivedFrom('KeywordOperands').flatMap((list) => list.strings('Names')));
}

/** As does a class of 64-bit registers that also has the type i32. */
function holdsNarrowerValues({ registerClass }: OperandModel['type']): boolean {
  const sizes = registerClass?.def.defs('RegTypes').map((type) => type.int('Size')) ?? [];
  return sizes.some((size) => size >= 32 && size < registerClass!.sizeInBits);
}
