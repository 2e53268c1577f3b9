import type { Def } from '@wavesmith/tablegen';
import { blame } from '../model/blame';
import { member, quote, rowOf } from '../output/syntax';
import { checksOf, type PatternModel } from './model';
import { operationCode } from './operations';
import type { Tree } from './tree';

/** The members of `PatternHooks` that patterns use, each with its type. */
export type Hooks = Map<string, 'NodeTest' | 'Splitter' | 'Transform'>;

/** Writes one order of one pattern with the functions of shapes.ts and recipes.ts in the passes. */
export class PatternPrinter {
  /** Slot 0 is the root. */
  private readonly slots = new Map<string, { index: number; tree: Tree }>();

  constructor(
    private readonly pattern: PatternModel,
    private readonly match: Tree,
    private readonly hooks: Hooks,
  ) {}

  print(): string {
    const { def, predicates, isScalar, result } = this.pattern;
    const { file, offset } = def.declaration;
    return rowOf({
      source: quote(`${file.name.split(/[\\/]/).slice(-2).join('/')}:${file.position(offset).line}`),
      ...(predicates.length > 0 && {
        requires: `[${predicates.map(({ name }) => member('Predicate', name)).join(', ')}]`,
      }),
      ...(isScalar && { isScalar: 'true' }),
      match: this.shape(this.match),
      result: this.recipe(result),
    });
  }

  private shape(tree: Tree): string {
    const [name] = tree.names;
    const earlier = this.slots.get(name);
    if (earlier) return `same(${earlier.index})`;
    const slot = name === undefined ? undefined : this.claimSlot(tree);
    let code = this.bareShape(tree);
    if (tree.isShared) code = `shared(${code})`;
    for (const test of checksOf(tree).flatMap((fragment) => this.tests(fragment))) code = `where(${test}, ${code})`;
    return slot === undefined ? code : `bind(${slot}${code === 'any()' ? '' : `, ${code}`})`;
  }

  private bareShape({ kind, def, width, literal, children }: Tree): string {
    const bits = width.bits ?? 'ANY';
    if (kind === 'variable') return `any(${width.bits ?? ''})`;
    if (kind === 'literal') return `constant(${bits}, ${literalCode(literal)})`;
    const head = kind === 'complex' ? `split(${this.hook(def!.name, 'Splitter')}` : `node(${operationCode(def!)}`;
    return `${[head, bits, ...children.map((child) => this.shape(child))].join(', ')})`;
  }

  private tests(fragment: Def): string[] {
    const call = (name: string, values: readonly number[]): string[] =>
      values.length > 0 ? [`${name}(${values.join(', ')})`] : [];
    const ifSet = (field: string): number[] => [fragment.int(field)].filter((value) => value > 0);
    const test = fragment.string('Test');
    return [
      ...call('inRange', fragment.ints('Range')),
      ...call('inAddressSpace', fragment.ints('AddressSpaces')),
      ...call('accessesBytes', ifSet('MemoryBytes')),
      ...call('alignedTo', ifSet('MinAlignment')),
      ...(test === '' ? [] : [this.hook(test, 'NodeTest')]),
    ];
  }

  private recipe(tree: Tree): string {
    const code = this.bareRecipe(tree);
    const isDefinition = tree.names.length > (tree.kind === 'variable' ? 1 : 0);
    return isDefinition ? `keep(${this.claimSlot(tree)}, ${code})` : code;
  }

  private bareRecipe(tree: Tree): string {
    const { kind, def, children } = tree;
    const call = (name: string, ...first: string[]): string =>
      `${name}(${[...first, ...children.map((child) => this.recipe(child))].join(', ')})`;
    switch (kind) {
      case 'variable':
        return `slot(${this.slots.get(tree.names[0])!.index})`;
      case 'root':
        return 'slot(0)';
      case 'default':
        return 'undefined';
      case 'literal':
        return call('literal', this.widthOf(tree), literalCode(tree.literal));
      case 'operation':
        return def!.name === 'undef'
          ? call('undefinedValue', this.widthOf(tree))
          : call('operation', operationCode(def!), this.widthOf(tree));
      case 'transform':
        return call('transform', this.hook(def!.name, 'Transform'));
      case 'instruction':
        return call('instruction', member('Opcode', def!.name));
      case 'register':
        return call('register', member('Reg', def!.name));
      case 'assign':
        return `assign(${member('Reg', children[0].def?.name ?? '')}, ${this.recipe(children[1])})`;
      default:
        return call(kind === 'steps' ? 'steps' : 'secondOutput');
    }
  }

  /** A number, or else a matched value that is as wide. */
  private widthOf({ width, def, literal }: Tree): string {
    if (width.bits !== undefined) return String(width.bits);
    if (width.isJoinedWith(this.match.width)) return 'slot(0)';
    for (const { index, tree } of this.slots.values()) if (width.isJoinedWith(tree.width)) return `slot(${index})`;
    return blame(this.pattern.def, `the width of ${def ? `'${def.name}'` : literal} is open; give it a type`, {
      field: 'Result',
    });
  }

  private claimSlot(tree: Tree): number {
    const slot = { index: this.slots.size + 1, tree };
    for (const name of tree.names) if (!this.slots.has(name)) this.slots.set(name, slot);
    return slot.index;
  }

  private hook(name: string, type: 'NodeTest' | 'Splitter' | 'Transform'): string {
    this.hooks.set(name, type);
    return member('hooks', name);
  }
}

function literalCode(value: bigint): string {
  return value > 255n ? `0x${value.toString(16)}n` : `${value}n`;
}
