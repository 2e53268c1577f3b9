// A target's `Encoding` records, read and checked one by one.
import { insert, placedBits } from '@wavesmith/support/bit-runs';
import { type Dag, type Def, formatValue } from '@wavesmith/tablegen';
import { blame, checkEach } from '../model/blame';
import type { InstructionModel } from '../model/instructions';
import { memoized, Numbering } from '../model/numbering';
import type { TargetModel } from '../model/target';
import { type Availability, AvailabilityReader } from './availability';
import { type FormatModel, readFormat } from './format';
import { blameEncoding, type ShapeModel, ShapeReader } from './shape';
import { splitMnemonic } from './text';

export type Decoding = 'always' | 'never' | 'by-rule';

export interface EncodingModel {
  /** Its place in the order of definition. */
  readonly id: number;
  readonly def: Def;
  readonly instruction: InstructionModel;
  readonly shape: ShapeModel;
  readonly op: number;
  /** The shape's, with the opcode. */
  readonly bits: readonly number[];
  readonly availability: Availability;
  /** The mnemonic without its suffix, and then the aliases. */
  readonly stems: readonly string[];
  readonly variant: Def;
  /** The variant's. */
  readonly suffix: string;
  readonly printsSuffix: boolean;
  readonly rules: readonly Def[];
  readonly decoding: Decoding;
}

/** In the order of their definition. Use it as `target.part(readEncodings)`. */
export function readEncodings(target: TargetModel): EncodingModel[] {
  const reader = new EncodingReader(target);
  return checkEach(target.records.derivedFrom('Encoding'), (def, id) => reader.read(def, id));
}

/** Thousands of encodings have a few hundred shapes, so each is worked out once. */
class EncodingReader {
  private readonly formats = new Map<Def, FormatModel>();
  private readonly shapes = new Map<string, ShapeModel>();
  private readonly keys = new Numbering<string>();
  private readonly operandListId = memoized((operands: InstructionModel['operands']) =>
    this.keys.numberOf(operandKey(operands)),
  );
  private readonly fieldsId = memoized((fields: Dag) => this.keys.numberOf(formatValue(fields)));
  private readonly availabilities: AvailabilityReader;

  constructor(private readonly target: TargetModel) {
    this.availabilities = new AvailabilityReader(target);
  }

  read(def: Def, id: number): EncodingModel {
    const instruction = this.target.instructions.of(def.def('Instr'), def);
    const [mnemonic, text] = splitMnemonic(def.string('AsmString'));
    const variant = def.def('Variant');
    const suffix = variant.string('Suffix');
    const printsSuffix = suffix !== '' && mnemonic.endsWith(suffix);
    const stems = [printsSuffix ? mnemonic.slice(0, -suffix.length) : mnemonic].concat(def.strings('Aliases'));
    const unreadable = stems.find(isUnreadable);
    if (unreadable !== undefined)
      blameEncoding(def, instruction, `has the mnemonic '${unreadable}', which is no name in lower case`, {
        field: 'AsmString',
      });

    const shape = this.shapeOf(def, instruction, text);
    const op = def.int('Op');
    if ((op & placedBits(shape.op)) >>> 0 !== op)
      blameEncoding(def, instruction, `has the opcode ${op}, which '${shape.format.def.name}' cannot hold`, {
        field: 'Op',
      });
    const bits = shape.bits.slice();
    insert(bits, shape.op, op);
    return {
      id,
      def,
      instruction,
      shape,
      op,
      bits,
      availability: this.availabilities.read(def),
      stems,
      variant,
      suffix,
      printsSuffix,
      rules: shape.format.rules.concat(def.defs('Rules')),
      decoding: def.bit('isNeverDecoded') ? 'never' : def.bit('isChosenByRule') ? 'by-rule' : 'always',
    };
  }

  private shapeOf(def: Def, instruction: InstructionModel, text: string): ShapeModel {
    const layout = def.def('Layout');
    const fields = def.dag('Fields');
    const operands = this.operandListId(instruction.operands);
    const key = `${layout.id} ${operands} ${this.fieldsId(fields)} ${this.keys.numberOf(text)}`;
    let shape = this.shapes.get(key);
    if (shape === undefined) {
      if (!this.formats.has(layout)) this.formats.set(layout, readFormat(layout));
      shape = new ShapeReader(def, instruction, this.formats.get(layout)!).read(text, this.target);
      this.shapes.set(key, shape);
    }
    return shape;
  }
}

function isUnreadable(stem: string): boolean {
  return !/^[a-z_][a-z\d_.]*$/.test(stem);
}

function operandKey(operands: InstructionModel['operands']): string {
  return operands.map(({ name, type, tiedTo }) => `${name}:${type.id}:${tiedTo}`).join();
}

/** The instruction whose encodings an instruction uses: itself, unless it has the field `EncodedAs`. */
export function encodedAs(instruction: InstructionModel, target: TargetModel): InstructionModel {
  const def = instruction.def.optionalDef('EncodedAs');
  if (def === undefined) return instruction;
  const other = target.instructions.of(def, instruction.def);
  const fail = (complaint: string): never =>
    blame(instruction.def, `'${instruction.name}' is encoded as '${other.name}', which ${complaint}`, {
      field: 'EncodedAs',
    });
  if (def.optionalDef('EncodedAs')) fail('is itself encoded as another');
  const isAlike = other.operands.every(
    ({ type }, index) => !type.registerClass === !instruction.operands[index]?.type.registerClass,
  );
  return isAlike && other.operands.length === instruction.operands.length ? other : fail('has other operands');
}
