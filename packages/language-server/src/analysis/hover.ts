import { fromByteString } from '@wavesmith/tablegen/byte-strings';
import type { World } from '@wavesmith/tablegen/evaluation/world';
import { instantiationsOf } from '@wavesmith/tablegen/model/history';
import type { AnyRecord } from '@wavesmith/tablegen/model/record';
import type { Template } from '@wavesmith/tablegen/model/templates';
import { Kind, type Term } from '@wavesmith/tablegen/model/terms';
import { excerpt } from '@wavesmith/tablegen/print/terms';
import type { Position } from '@wavesmith/tablegen/syntax/source-map';
import type { Entity, OutlineItem, Symbols } from './symbols';

const MOST_LINES = 200;
const MOST_EXAMPLES = 8;

/** Markdown for what is at the position: the entity that it names, or else the def or defm whose name it is in. */
export function hoverText(
  entity: Entity | undefined,
  position: Position,
  symbols: Symbols,
  world: World,
): string | undefined {
  if (entity !== undefined) {
    const comment = commentAbove(entity.position, world);
    return code(describe(entity, position, symbols, world)) + (comment && `\n\n${comment}`);
  }
  const statement = symbols.outline.find(
    ({ kind, name }) => (kind === 'def' || kind === 'defm') && name.start <= position && position < name.end,
  );
  if (statement === undefined) return undefined;
  const defs = defsMadeBy(statement, world);
  return code(
    defs.length === 1
      ? listing(defs[0])
      : [`// makes ${defs.length} defs`, ...limited(defs, MOST_EXAMPLES * 4, ({ text }) => `def ${text}`)],
  );
}

function describe(
  { kind, name: text, type, value }: Entity,
  position: Position,
  symbols: Symbols,
  world: World,
): string[] {
  const name = world.name(text);
  switch (kind) {
    case 'class':
      return name.class === undefined ? [`class ${text}`] : listing(name.class.body, `class ${signature(name.class)}`);
    case 'multiclass':
      return [`multiclass ${name.multiclass === undefined ? text : signature(name.multiclass)}`];
    case 'deftype':
      return [`deftype ${text} = ${name.typeAlias?.name ?? '?'}`];
    case 'def': {
      const def = world.defs.find(text);
      return def === undefined ? [`def ${text}`] : listing(def);
    }
    case 'variable':
      return [declaration(text, value ?? name.global)];
    case 'field':
      return [
        `${type!.name} ${text}`,
        ...limited(
          defsAround(position, symbols, world).filter((def) => def.get(name)),
          MOST_EXAMPLES,
          (def) => `${def.text}.${text} = ${excerpt(def.get(name)!)}`,
        ),
      ];
  }
}

function declaration(name: string, value: Term | undefined): string {
  if (value === undefined) return name;
  return `${value.type.name} ${name}${value.kind === Kind.Variable ? '' : ` = ${excerpt(value)}`}`;
}

export function signature({ name, parameters, defaults }: Template): string {
  const declarations = parameters.map(
    ({ name, variable: { type, detail }, isRequired }) =>
      `${type.name} ${name.text}${isRequired ? '' : ` = ${excerpt(defaults[detail.index]!)}`}`,
  );
  return parameters.length === 0 ? name : `${name}<${declarations.join(', ')}>`;
}

function listing(record: AnyRecord, heading = `def ${record.text}`): string[] {
  const parents = record.lineage.parents.map(({ name }) => name).join(', ');
  const fields = limited(
    record.shape.fields,
    MOST_LINES,
    ({ name, type }) => `  ${type.name} ${name.text} = ${excerpt(record.get(name)!)};`,
  );
  return [`${heading}${parents && ` : ${parents}`} {`, ...fields, '}'];
}

/** The defs that the class or def around the position gives. */
function defsAround(position: Position, symbols: Symbols, world: World): AnyRecord[] {
  const record = symbols.recordAt(position);
  if (record === undefined) return [];
  const owner = world.findName(record.text)?.class;
  return owner?.body === record
    ? world.defs.ofType(owner.type)
    : world.defs.all().filter((def) => def.position === record.position);
}

function defsMadeBy({ kind, start, end }: OutlineItem, world: World): AnyRecord[] {
  const isInside = ({ position }: { position: Position }): boolean => start <= position && position < end;
  return world.defs
    .all()
    .filter((def) => (kind === 'def' ? !def.isAnonymous && isInside(def) : instantiationsOf(def).some(isInside)));
}

function limited<Item>(items: readonly Item[], most: number, lineOf: (item: Item) => string): string[] {
  return [...items.slice(0, most).map(lineOf), ...(items.length > most ? [`// and ${items.length - most} more`] : [])];
}

/** The `//` lines just above the position's line. */
function commentAbove(position: Position, world: World): string {
  const { file, offset } = world.sources.locationOf(position);
  const lines: string[] = [];
  for (let end = offset - file.position(offset).column; end >= 0; end -= file.position(end).column) {
    const comment = /^\s*\/\/+ ?(.*)/.exec(file.lineAt(end));
    if (comment === null) break;
    lines.unshift(comment[1]);
  }
  return lines.join('\n');
}

function code(lines: readonly string[]): string {
  return `\`\`\`\`tablegen\n${fromByteString(lines.join('\n'))}\n\`\`\`\``;
}
