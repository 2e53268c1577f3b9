import type { MachineInstruction } from '@wavesmith/machine';
import { type Diagnostic, didYouMean } from '@wavesmith/support';
import { NameTable } from '../syntax/name-table';
import { type Scanner, Token } from '../syntax/scanner';
import type { Catalog } from './catalog';
import { type Form, keywordsOf, type Piece } from './form';
import type { Objection } from './hooks';
import { impliedOperand, withTies } from './implied';
import { Packer } from './packer';
import { type ParsingPlan, Planner } from './parsing-plan';
import { OperandReader } from './reader';

/** A form whose text matches has got further than any other, and one that also has the bits further still. */
const TEXT_MATCHED = 2 ** 29;
const BITS_FOUND = TEXT_MATCHED + 1;

/**
 * Tries each form that has the statement's mnemonic, and takes the first whose syntaxes read the operands, whose
 * fields hold them, and whose rules accept them. If none does, the error is that of the one that got furthest.
 */
export class InstructionParser {
  /** After a success, it holds the bits of the result. */
  readonly packer = new Packer();
  private readonly known = new NameTable<readonly Form[]>();
  private readonly reader: OperandReader;
  /** Where each operand is written, for errors. */
  private readonly offsets: number[] = [];
  /** A bit for each modifier that has been read. */
  private given = 0;
  private readonly planner = new Planner();
  /** By prefix, the last statement that it failed to read. Other forms that start the same need no attempt. */
  private failures = new Int32Array(0);
  private statement = 0;
  private candidates: readonly Form[] = [];

  constructor(private readonly catalog: Catalog) {
    this.reader = new OperandReader(catalog.hooks);
  }

  parse(scanner: Scanner, warn?: (warning: Diagnostic) => void): MachineInstruction {
    if (!scanner.at(Token.Name)) scanner.failExpected('an instruction');
    const { start, end } = scanner;
    const forms = this.known.find(scanner) ?? this.learn(scanner);
    this.candidates = forms;
    this.statement++;
    this.reader.startStatement(scanner);
    for (const form of forms) {
      const plan = form.layout.plan!;
      if (form !== forms[0] && this.hasFailed(plan)) continue;
      scanner.seek(end);
      const instruction = this.attempt(form, plan, start);
      if (instruction === undefined) continue;
      for (const warning of this.reader.warnings) warn?.(warning);
      return instruction;
    }
    return scanner.fail(this.reader.reason, this.reader.blamedOffset);
  }

  private learn(scanner: Scanner): readonly Form[] {
    const mnemonic = scanner.spelling.toLowerCase();
    const forms = this.catalog.formsNamed(mnemonic);
    if (forms.length === 0) scanner.fail(explainMissing(this.catalog, mnemonic));
    this.known.set(scanner.spelling, forms);
    for (const { layout } of forms) this.planner.prepare(layout);
    if (this.planner.prefixCount > this.failures.length) this.failures = new Int32Array(2 * this.planner.prefixCount);
    return forms;
  }

  private hasFailed({ prefixes }: ParsingPlan): boolean {
    for (let index = 0; index < prefixes.length; index++)
      if (this.failures[prefixes[index]] === this.statement) return true;
    return false;
  }

  private attempt(form: Form, plan: ParsingPlan, start: number): MachineInstruction | undefined {
    const { reader } = this;
    reader.startForm(form);
    this.given = 0;
    for (let index = 0; index < form.slots.length; index++) this.offsets[index] = start;
    if (!this.readPositional(plan) || !this.readModifiers(plan)) return undefined;

    const { operands } = reader;
    for (const slot of plan.completed) slot.syntax.complete!(reader, slot);
    for (let index = 0; index < operands.length; index++)
      operands[index] ??= impliedOperand(form.slots[index], operands);
    const instruction = withTies(form, operands);
    if (this.rejects(this.packer.pack(form, operands), start, TEXT_MATCHED)) return undefined;
    return this.rejects(form.objectTo(instruction), start, BITS_FOUND) ? undefined : instruction;
  }

  private rejects(objection: Objection | undefined, start: number, progress: number): boolean {
    if (objection) this.reader.reject(objection.reason, this.offsets[objection.operand] ?? start, progress);
    return objection !== undefined;
  }

  private readPositional(plan: ParsingPlan): boolean {
    const { reader } = this;
    const { scanner } = reader;
    for (let index = 0; index < plan.positional.length; index++) {
      const piece = plan.positional[index];
      const { start } = scanner;
      if (this.readSeparator(piece.followsComma) && this.readPiece(piece)) continue;
      scanner.seek(start);
      if (piece.slot?.isOptional) continue;
      if (plan.hasEarlyModifiers) {
        if (this.readEarlyModifiers(plan) && this.readPiece(piece)) continue;
      } else this.failures[plan.prefixes[index]] = this.statement;
      return false;
    }
    return true;
  }

  private readSeparator(isDeclared: boolean): boolean {
    const { reader } = this;
    if (!isDeclared && !this.catalog.hooks.commasAreOptional) return true;
    const isFound = reader.scanner.accept(Token.Comma) || this.catalog.hooks.commasAreOptional;
    return isFound || reader.reject(reader.scanner.at(Token.End) ? 'too few operands' : "expected ','");
  }

  private readPiece({ slot, word }: Piece): boolean {
    const { reader } = this;
    const { scanner } = reader;
    const { start } = scanner;
    // A syntax may need no text, so it is asked even at the end.
    if (scanner.at(Token.End)) reader.reject('too few operands');
    if (slot) {
      if (!slot.syntax.parse(reader, slot)) return false;
      if (slot.index >= 0) this.offsets[slot.index] = start;
      if (slot.coversNext) this.offsets[slot.index + 1] = start;
      return true;
    }
    if (scanner.end - start !== word.length || !scanner.text.startsWith(word, start)) {
      return reader.reject(`expected '${word}'`);
    }
    scanner.next();
    return true;
  }

  /** Whether there were any. */
  private readEarlyModifiers(plan: ParsingPlan): boolean {
    const { scanner } = this.reader;
    for (let count = 0; ; count++) {
      scanner.accept(Token.Comma);
      const index = scanner.at(Token.Name) ? plan.keywords.find(scanner) : undefined;
      if (index === undefined || !plan.modifiers[index].slot?.mayComeEarly) return count > 0;
      if (!this.readModifier(plan.modifiers[index], index)) return false;
    }
  }

  private readModifiers(plan: ParsingPlan): boolean {
    const { reader } = this;
    const { scanner } = reader;
    while (this.readSeparator(false) && !scanner.at(Token.End)) {
      const index = scanner.at(Token.Name) ? plan.keywords.find(scanner) : undefined;
      if (index === undefined) return this.rejectExcess();
      if (!this.readModifier(plan.modifiers[index], index)) return false;
    }
    const missing = plan.required & ~this.given;
    if (missing === 0) return true;
    const [keyword] = keywordsOf(plan.modifiers[31 - Math.clz32(missing & -missing)]);
    return reader.reject(`expected '${keyword}'`);
  }

  private readModifier(piece: Piece, index: number): boolean {
    const { reader } = this;
    if (this.given & (1 << index) && !piece.slot?.isRepeatable) {
      return reader.reject(`'${reader.scanner.spelling}' repeats an earlier modifier`);
    }
    this.given |= 1 << index;
    return this.readPiece(piece);
  }

  private rejectExcess(): false {
    const { reader } = this;
    const { scanner } = reader;
    const { start } = scanner;
    if (!scanner.at(Token.Name)) return reader.reject('too many operands');
    // What is wrong with the form that has this modifier says more.
    if (this.candidates.some(({ layout }) => layout.plan!.keywords.find(scanner) !== undefined)) {
      return reader.reject('this modifier does not go with the other operands', start, 0);
    }
    if (this.catalog.hooks.isReserved(scanner)) return reader.reject('too many operands');
    const keywords = this.candidates.flatMap(({ layout }) => layout.plan!.modifiers.flatMap(keywordsOf));
    return reader.reject(
      `this instruction has no modifier '${scanner.spelling}'${didYouMean(scanner.spelling, keywords)}`,
    );
  }
}

function explainMissing(catalog: Catalog, mnemonic: string): string {
  const conditions = catalog.conditionsOf(mnemonic);
  if (conditions.length > 0) return `'${mnemonic}' ${catalog.hooks.describeRequirement(conditions)}`;
  const [stem, suffix] = catalog.split(mnemonic);
  if (catalog.conditionsOf(stem).length > 0) return `'${stem}' has no ${suffix} form`;
  const near = catalog.stems().filter((name) => didYouMean(stem, [name]) && catalog.formsNamed(name + suffix).length);
  return `unknown instruction '${mnemonic}'${didYouMean(
    mnemonic,
    near.map((name) => name + suffix),
  )}`;
}
