import { type Def, isBits, isDef, type Records } from '@wavesmith/tablegen';
import { blame, checkEach } from './blame';
import { Catalog, checkDistinct, type Entry, entryOf } from './catalog';
import { RegisterSetEvaluator } from './register-sets';
import type { TargetModel } from './target';

export interface SubRegisterIndexModel extends Entry {
  readonly offsetInBits: number;
  readonly sizeInBits: number;
  readonly sharesUnit: boolean;
}

export interface RegisterModel extends Entry {
  /** For a tuple, `def` is the RegisterTuples that made it. */
  readonly isTuple: boolean;
  readonly assemblyName: string;
  readonly encoding: number;
  readonly parts: readonly RegisterModel[];
  /** Where each of `parts` lies. */
  readonly indices: readonly SubRegisterIndexModel[];
}

export interface RegisterClassModel extends Entry {
  readonly sizeInBits: number;
  readonly isAllocatable: boolean;
  readonly members: readonly RegisterModel[];
}

export interface BankModel extends Entry {
  readonly classes: readonly RegisterClassModel[];
}

/** Registers and sub-register indices count from 1, since 0 stands for none. Classes and banks count from 0. */
export class RegisterFileModel {
  readonly indices: Catalog<SubRegisterIndexModel>;
  /** The declared ones in the order of their definition, then the tuples. */
  readonly registers: RegisterModel[] = [];
  readonly classes: Catalog<RegisterClassModel>;
  readonly banks: Catalog<BankModel>;

  private readonly records: Records;
  /** What each register, class and RegisterTuples stands for in a set; undefined while that is being worked out. */
  private readonly sets = new Map<Def, readonly RegisterModel[] | undefined>();

  constructor({ records }: TargetModel) {
    this.records = records;
    this.indices = new Catalog('a sub-register index', records.derivedFrom('SubRegIndex').map(readIndex));
    this.readDeclaredRegisters();
    checkEach(records.derivedFrom('RegisterTuples'), (def) => this.expand(def));
    checkDistinct(
      this.registers.map(({ name, def }) => [name, def]),
      'registers',
    );
    const classes = checkEach(records.derivedFrom('RegisterClass'), (def, id) => this.readClass(def, id));
    this.classes = new Catalog('a register class', classes);
    const banks = records.derivedFrom('RegisterBank').map((def, id) => ({
      ...entryOf(def, id),
      classes: def.defs('RegisterClasses').map((member) => this.classes.of(member)),
    }));
    this.banks = new Catalog('a register bank', banks);
  }

  /** A record that is no register is blamed on `user`. */
  registerOf(def: Def, user: Def = def): RegisterModel {
    return def.isA('Register') ? this.sets.get(def)![0] : blame(user, `'${def.name}' is not a register`);
  }

  private readDeclaredRegisters(): void {
    const defs = this.records.derivedFrom('Register');
    const partLists = defs.map((def) => {
      const parts: RegisterModel[] = [];
      const assemblyName = def.optionalString('AsmName') ?? '';
      const encoding = readEncoding(def);
      const indices = this.readIndices(def);
      const id = this.registers.length + 1;
      this.registers.push({ id, name: def.name, def, isTuple: false, assemblyName, encoding, parts, indices });
      this.sets.set(def, [this.registers[id - 1]]);
      return parts;
    });
    checkEach(defs, (def, index) => {
      if (def.defs('SubRegs').includes(def)) blame(def, `'${def.name}' is a part of itself`, { field: 'SubRegs' });
      partLists[index].push(...def.defs('SubRegs').map((part) => this.registerOf(part)));
    });
  }

  private readIndices(def: Def): SubRegisterIndexModel[] {
    const indices = def.defs('SubRegIndices').map((index) => this.indices.of(index));
    const partCount = def.list('SubRegs').length;
    if (indices.length !== partCount) {
      blame(def, `'${def.name}' has ${partCount} SubRegs and ${indices.length} SubRegIndices`, { field: 'SubRegs' });
    }
    return indices;
  }

  private readClass(def: Def, id: number): RegisterClassModel {
    const [firstType] = def.list('RegTypes');
    if (!isDef(firstType)) blame(def, `'${def.name}' needs at least one value type`, { field: 'RegTypes' });
    return {
      ...entryOf(def, id),
      sizeInBits: def.optionalInt('Size') || sizeInFirstMode(def) || firstType.int('Size'),
      isAllocatable: def.optionalBit('isAllocatable') ?? true,
      members: this.expand(def)!,
    };
  }

  private expand(def: Def): readonly RegisterModel[] | undefined {
    if (this.sets.has(def)) return this.sets.get(def) ?? blame(def, `'${def.name}' contains itself`);
    const isClass = def.isA('RegisterClass');
    if (!isClass && !def.isA('RegisterTuples')) return undefined;
    const field = isClass ? 'MemberList' : 'SubRegs';
    const evaluator = new RegisterSetEvaluator(this.records, def, field, (member) => this.expand(member));
    this.sets.set(def, undefined);
    try {
      const sets = [def.value(field)].flat().map((set) => evaluator.evaluate(set));
      this.sets.set(def, isClass ? sets[0] : this.zip(def, sets));
    } finally {
      if (this.sets.get(def) === undefined) this.sets.delete(def);
    }
    return this.sets.get(def);
  }

  private zip(def: Def, columns: readonly (readonly RegisterModel[])[]): RegisterModel[] {
    const indices = this.readIndices(def);
    if (columns.length < 2) blame(def, 'a tuple needs at least two parts', { field: 'SubRegs' });
    const assemblyNames = def.has('RegAsmNames') ? def.strings('RegAsmNames') : [];
    const count = Math.min(...columns.map((column) => column.length));
    if (assemblyNames.length > 0 && assemblyNames.length < count) {
      blame(def, `there are ${count} tuples and only ${assemblyNames.length} names`, { field: 'RegAsmNames' });
    }
    return Array.from({ length: count }, (_, row) => {
      const parts = columns.map((column) => column[row]);
      const name = parts.map((part) => part.name).join('_');
      const { encoding } = parts[0];
      const id = this.registers.length + 1;
      const assemblyName = assemblyNames[row] ?? '';
      this.registers.push({ id, name, def, isTuple: true, assemblyName, encoding, parts, indices });
      return this.registers[id - 1];
    });
  }
}

/** LLVM's descriptions have `bits` here, some of which may be unset. */
function readEncoding(register: Def): number {
  const value = register.has('HWEncoding') ? register.value('HWEncoding') : undefined;
  if (isBits(value)) return value.bits.reduceRight<number>((sum, bit) => 2 * sum + Number(bit === 1), 0);
  return register.optionalInt('HWEncoding') ?? 0;
}

function readIndex(def: Def, position: number): SubRegisterIndexModel {
  return {
    ...entryOf(def, position + 1),
    offsetInBits: def.int('Offset'),
    sizeInBits: def.int('Size'),
    sharesUnit: def.optionalBit('SharesUnit') ?? false,
  };
}

/** LLVM's descriptions may give a class one size for each hardware mode. */
function sizeInFirstMode(registerClass: Def): number | undefined {
  return registerClass.optionalDef('RegInfos')?.defs('Objects')[0]?.int('RegSize');
}
