// The right side of a pattern: what to make of the matched nodes. Generated tables build it with the functions here.
import type { Opcode, PhysicalRegister } from '@wavesmith/machine';
import type { Builder } from '../dataflow/builder';
import type { Node } from '../dataflow/node';
import type { Operation } from '../dataflow/operations';

/** Code that a `Transform` record names: it makes a value from others, and a number stands for a 32-bit constant. */
export type Transform = (inputs: readonly Node[], root: Node, builder: Builder) => Node | number;

/** What a recipe works with while one pattern is applied. */
export interface Workbench {
  readonly builder: Builder;
  /** The matched nodes, the root first; then the results that the recipe uses more than once. */
  slots: Node[];
  operation(op: Operation, width: number, inputs: Node[]): Node;
  /** Undefined inputs take their defaults. Gives the first output. */
  instruction(opcode: Opcode, inputs: (Node | undefined)[]): Node;
  physicalRegister(register: PhysicalRegister): Node;
  assign(register: PhysicalRegister, value: Node): Node;
}

export type Recipe = (bench: Workbench) => Node;

/** A number of bits, or the recipe for a node that has as many. */
type Width = number | Recipe;

function widthOf(width: Width, bench: Workbench): number {
  return typeof width === 'number' ? width : width(bench).width;
}

export function slot(index: number): Recipe {
  return ({ slots }) => slots[index];
}

export function keep(index: number, recipe: Recipe): Recipe {
  return (bench) => (bench.slots[index] = recipe(bench));
}

export function literal(width: Width, value: bigint): Recipe {
  const word = Number(value);
  if (width === 32) return ({ builder }) => builder.graph.word(word);
  return (bench) => bench.builder.graph.constant(widthOf(width, bench), value);
}

export function undefinedValue(width: Width): Recipe {
  return (bench) => bench.builder.graph.undef(widthOf(width, bench));
}

export function operation(op: Operation, width: Width, ...inputs: Recipe[]): Recipe {
  return (bench) => bench.operation(op, widthOf(width, bench), follow(inputs, bench));
}

export function transform(code: Transform, ...inputs: Recipe[]): Recipe {
  return (bench) => {
    const result = code(follow(inputs, bench), bench.slots[0], bench.builder);
    return typeof result === 'number' ? bench.builder.graph.word(result) : result;
  };
}

/** One recipe for each input operand; `undefined` leaves it at its default. */
export function instruction(opcode: Opcode, ...inputs: (Recipe | undefined)[]): Recipe {
  return (bench) => bench.instruction(opcode, follow(inputs, bench));
}

/** The second output of an instruction, such as a carry. */
export function secondOutput(recipe: Recipe): Recipe {
  return (bench) => recipe(bench).inputs[0];
}

export function register(physical: PhysicalRegister): Recipe {
  return (bench) => bench.physicalRegister(physical);
}

export function assign(physical: PhysicalRegister, value: Recipe): Recipe {
  return (bench) => bench.assign(physical, value(bench));
}

/** Follows the steps in order, and gives the last one's value. */
export function steps(...recipes: Recipe[]): Recipe {
  return (bench) => follow(recipes, bench)[recipes.length - 1];
}

/** Where there is no recipe, there is no node. */
function follow(recipes: readonly (Recipe | undefined)[], bench: Workbench): Node[] {
  const nodes = new Array<Node>(recipes.length);
  for (let index = 0; index < recipes.length; index++) nodes[index] = recipes[index]?.(bench) as Node;
  return nodes;
}
