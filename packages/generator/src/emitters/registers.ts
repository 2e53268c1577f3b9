// Registers, classes and banks. machine/description/packed-registers.ts reads the tables, and lays them out.
import type { Emitter } from '../emitter';
import { rowPool } from '../model/numbering';
import type { RegisterFileModel, RegisterModel } from '../model/register-file';
import { RegisterLayout } from '../model/register-layout';
import { constant, construct, enumeration, objectOf, packedColumn, packedRows, packedStrings } from '../output/syntax';

/** A wider tuple has a name too long to be of use in code. */
const MOST_PARTS_IN_A_NAME = 4;

export const registerEmitter: Emitter = {
  name: 'registers',
  requires: ['Register', 'RegisterClass'],
  emit({ registerFile: file }) {
    const layout = new RegisterLayout(file);
    const tables = objectOf({ ...registerTables(file, layout), ...indexTables(file), ...classTables(file, layout) });
    const names = file.registers.map(({ name, isTuple, parts }) =>
      isTuple && parts.length > MOST_PARTS_IN_A_NAME ? undefined : name,
    );
    const registerDoc = `Tuples of more than ${MOST_PARTS_IN_A_NAME} parts are left out: \`registers.tupleFrom\` finds them.`;
    return [
      {
        fileName: 'registers.ts',
        summary: 'Registers, their parts, their classes and their banks.',
        sources: [...file.registers.map(({ def }) => def), ...file.classes.defs],
        imports: {
          '@wavesmith/machine/description/packed-registers': ['PackedRegisterTable'],
          '@wavesmith/machine/description/registers': ['type RegisterTable'],
        },
        statements: [
          enumeration('Bank', file.banks.names),
          enumeration('RegClass', file.classes.names),
          enumeration('SubReg', [undefined, ...file.indices.names]),
          enumeration('Reg', [undefined, ...names], registerDoc),
          constant('registers', 'RegisterTable', construct('PackedRegisterTable', tables)),
        ],
      },
    ];
  },
};

function registerTables({ registers }: RegisterFileModel, layout: RegisterLayout): Record<string, string> {
  const shapes = rowPool();
  const declared = registers.filter(({ isTuple }) => !isTuple);
  const startingAt = Array.from({ length: declared.length + 1 }, (): number[] => []);
  const rows = registers.map((register) => {
    const { id, parts, indices, encoding } = register;
    const base = parts[0]?.id ?? 0;
    const shape = [layout.sizes[id], layout.banks[id]];
    parts.forEach((part, position) => shape.push(indices[position].id, part.id - base));
    startingAt[lowestPiece(register).id].push(layout.sizes[id], id);
    return [shapes.numberOf(shape), base, encoding, layout.units[id]];
  });
  const aliases = declared.flatMap(({ def, id }) =>
    def.has('AltNames') ? def.strings('AltNames').map((alias) => ({ alias, id })) : [],
  );
  return {
    names: packedStrings(['', ...declared.map(({ name }) => name)]),
    assemblyNames: packedStrings(['', ...registers.map(({ assemblyName }) => assemblyName)]),
    aliases: packedStrings(aliases.map(({ alias }) => alias)),
    aliasOwners: packedColumn(aliases.map(({ id }) => id)),
    rows: packedRows([[shapes.numberOf([0, -1]), 0, 0, -1], ...rows]),
    shapes: packedRows(shapes.items),
    startingAt: packedRows(startingAt),
    unitCount: String(layout.unitRegisters.length),
    unitRegisters: packedColumn(layout.unitRegisters.map(({ id }) => id)),
  };
}

/** Always a declared register: a tuple whose indices give no offsets starts with its first part. */
function lowestPiece(register: RegisterModel): RegisterModel {
  const position = register.indices.findIndex(({ offsetInBits }) => offsetInBits === 0);
  return position < 0 && !register.isTuple ? register : lowestPiece(register.parts[Math.max(position, 0)]);
}

function indexTables({ indices }: RegisterFileModel): Record<string, string> {
  return {
    indexNames: packedStrings(['', ...indices.names]),
    indices: packedRows([[0, 0], ...indices.all.map((index) => [index.offsetInBits, index.sizeInBits])]),
  };
}

function classTables({ classes, banks }: RegisterFileModel, layout: RegisterLayout): Record<string, string> {
  const rows = classes.all.map((entry) => [entry.sizeInBits, Number(entry.isAllocatable), layout.bankOfClass(entry)]);
  const steps = classes.all.map(({ members }) => members.map(({ id }, index) => id - (members[index - 1]?.id ?? 0)));
  return {
    classNames: packedStrings(classes.names),
    classes: packedRows(rows),
    classMembers: packedRows(steps),
    bankClasses: packedRows(banks.all.map((bank) => bank.classes.map(({ id }) => id))),
  };
}
