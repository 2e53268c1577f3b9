import { didYouMean } from '@wavesmith/support';
import type { World } from '../evaluation/world';
import { LIMITS, checkLimit } from '../limits';
import type { Class } from '../model/templates';
import { BIT, bitsType, DAG, INT, STRING, type Type } from '../model/types';
import { raise } from '../problem';
import type { Identifier, TypeSyntax } from '../syntax/tree';

const SIMPLE_TYPES = { bit: BIT, int: INT, string: STRING, dag: DAG };

export function compileType(syntax: TypeSyntax, world: World): Type {
  switch (syntax.kind) {
    case 'identifier': {
      const name = world.nameOf(syntax);
      if (name.typeAlias === undefined) return findClass(syntax, world).type;
      world.observer?.typeUsed?.(syntax, name, 'deftype');
      return name.typeAlias;
    }
    case 'list':
      return compileType(syntax.element, world).list;
    case 'bits': {
      const width = Number(syntax.width.value);
      if (width < 0) raise('a bits type cannot have a negative width', syntax.width.start);
      checkLimit(width, LIMITS.elements, 'bits in a value', syntax.width.start);
      return bitsType(width);
    }
    default:
      return SIMPLE_TYPES[syntax.kind];
  }
}

export function findClass(node: Identifier, world: World): Class {
  const { text, start } = node;
  const name = world.nameOf(node);
  if (name.class !== undefined) {
    world.observer?.typeUsed?.(node, name, 'class');
    return name.class;
  }
  if (name.multiclass !== undefined) raise(`'${text}' is a multiclass, not a class; instantiate it with 'defm'`, start);
  return raise(
    `there is no class '${text}'${didYouMean(
      text,
      world.classes.map(({ name }) => name),
    )}`,
    start,
  );
}
