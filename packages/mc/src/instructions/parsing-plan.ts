import { NameTable } from '../syntax/name-table';
import { keywordsOf, type Layout, type Piece } from './form';
import type { Slot } from './slot';

/** A layout's text, split into the pieces that have a fixed order and the modifiers that follow them. */
export class ParsingPlan {
  readonly positional: readonly Piece[];
  readonly modifiers: readonly Piece[];
  /** From a keyword to an index into `modifiers`. */
  readonly keywords = new NameTable<number>();
  /** A bit for each modifier that has to be given. */
  readonly required: number;
  readonly hasEarlyModifiers: boolean;
  /** The slots whose syntax has a last step. */
  readonly completed: readonly Slot[];

  /** For each positional piece, a number that plans share if they read the same up to and including that piece. */
  readonly prefixes: readonly number[];

  constructor({ pieces, slots }: Layout, numberPrefix: (before: number, piece: Piece) => number) {
    const lastAfterComma = pieces.findLastIndex(({ followsComma }) => followsComma);
    const isModifier = ({ slot, word }: Piece, index: number): boolean =>
      slot ? slot.keywords.length > 0 : /^\w/.test(word) && index > lastAfterComma;
    this.positional = pieces.filter((piece, index) => !isModifier(piece, index));
    let prefix = 0;
    this.prefixes = this.positional.map((piece) => (prefix = numberPrefix(prefix, piece)));
    this.modifiers = pieces.filter(isModifier);
    this.required = 0;
    for (let index = 0; index < this.modifiers.length; index++) {
      const modifier = this.modifiers[index];
      for (const keyword of keywordsOf(modifier)) this.keywords.set(keyword, index);
      if (!modifier.slot?.isOptional) this.required |= 1 << index;
    }
    this.hasEarlyModifiers = slots.some((slot) => slot.mayComeEarly);
    this.completed = slots.filter((slot) => slot.syntax.complete);
  }
}

/** Makes the plans of one processor. */
export class Planner {
  private readonly prefixes = new Map<string, number>();

  get prefixCount(): number {
    return this.prefixes.size + 1;
  }

  prepare(layout: Layout): void {
    layout.plan ??= new ParsingPlan(layout, (before, piece) => this.numberPrefix(layout, before, piece));
  }

  /** From 1. Text that stands for no operand may read differently in each layout. */
  private numberPrefix({ slots }: Layout, before: number, { lead, slot, word }: Piece): number {
    const describe = ({ index, type, registerClass, placed, coversNext }: Slot): string =>
      index < 0
        ? `#${this.prefixes.size}`
        : `${type}:${registerClass?.id}:${coversNext ? placed + describe(slots[index + 1]) : ''}`;
    const key = `${before}${lead} ${slot ? describe(slot) : word}`;
    if (!this.prefixes.has(key)) this.prefixes.set(key, this.prefixes.size + 1);
    return this.prefixes.get(key)!;
  }
}
