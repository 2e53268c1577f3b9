// Random programs with any control flow, in which some values and branches diverge and some do not.
import { Random } from './random';
import * as terms from './terms';
import { applied, constant, type Place, resized, type Term } from './terms';

export type Statement =
  { readonly variable: number; readonly value: Term } | { readonly place: Place; readonly value: Term };

export interface ProgramBlock {
  readonly statements: readonly Statement[];
  /** An i32 that picks among the targets; the last takes all values that no other does. */
  readonly choice: Term;
  /** Later blocks, earlier ones, or the number of blocks for the exit. */
  readonly targets: readonly number[];
}

export interface Program {
  /** The width of each variable. Variable 0 starts as the lane's number, 1 as a kernel argument, and the rest as 0. */
  readonly widths: readonly number[];
  readonly blocks: readonly ProgramBlock[];
}

const COMMON_WIDTHS = [1, 1, 32, 32, 32, 64];
const ODD_WIDTHS = [3, 8, 16, 33, 48, 65, 128];
/** How often each edge to an earlier block may be taken, so that every program ends. */
const MOST_REPEATS = 3;

export function randomProgram(seed: number): Program {
  return new ProgramMaker(new Random(seed)).make();
}

class ProgramMaker {
  private readonly widths = [32, 32];
  /** The variables that are only ever given values that all lanes share, though not always at the same time. */
  private readonly calm = new Set([1]);
  private readonly ordinary: number[] = [0, 1];
  private readonly isPlain: boolean;

  constructor(private readonly random: Random) {
    this.isPlain = random.chance(0.5);
    for (let count = 3 + random.below(8); count > 0; count--) {
      if (random.chance(0.4)) this.calm.add(this.widths.length);
      this.ordinary.push(this.widths.push(this.width()) - 1);
    }
  }

  make(): Program {
    const { random } = this;
    const count = 2 + random.below(14);
    const start = this.ordinary.slice(2).map((variable) => this.assignment(variable));
    const blocks = Array.from({ length: count }, (_, index) => this.block(index + 1, count + 1));
    return { widths: this.widths, blocks: [{ statements: start, choice: constant(32, 0n), targets: [1] }, ...blocks] };
  }

  private block(index: number, exit: number): ProgramBlock {
    const { random } = this;
    const statements = Array.from({ length: random.below(4) }, () =>
      random.chance(0.25) ? this.store() : this.assignment(random.pick(this.ordinary.slice(2))),
    );
    const later = (): number => Math.min(exit, index + 1 + random.below(random.pick([1, 3, exit])));
    const targets = Array.from({ length: random.pick([1, 2, 2, 2, 2, 4, 9]) }, later);
    const isCalm = random.chance(0.5);
    let choice =
      targets.length === 2
        ? resized(32, this.term(1, 2, isCalm))
        : applied('urem', this.term(32, 1, isCalm), constant(32, BigInt(targets.length)));
    if (targets.length > 1 && random.chance(0.35)) {
      targets[0] = 1 + random.below(index);
      const repeats = terms.variable(32, this.widths.push(32) - 1);
      statements.push({ variable: this.widths.length - 1, value: applied('add', repeats, constant(32, 1n)) });
      choice = terms.selected(
        applied('icmp uge', repeats, constant(32, BigInt(MOST_REPEATS))),
        constant(32, 1n),
        choice,
      );
    }
    return { statements, choice, targets };
  }

  private width(): number {
    return this.random.pick(this.isPlain || this.random.chance(0.5) ? COMMON_WIDTHS : ODD_WIDTHS);
  }

  private assignment(variable: number): Statement {
    return { variable, value: this.term(this.widths[variable], 2, this.calm.has(variable)) };
  }

  private store(): Statement {
    const place = this.place();
    return { place, value: this.term(place.bits, 1, false) };
  }

  private place(): Place {
    const { random } = this;
    const [bits, alignment] = [random.pick([8, 16, 24, 32, 32, 64, 96, 128]), random.pick([1, 2, 4, 4, 8, 16])];
    const slots = constant(32, BigInt(terms.ROW_BYTES / 2 - alignment));
    const offset = applied(
      'add',
      applied('and', this.term(32, 0, random.chance(0.5)), slots),
      constant(32, BigInt(16 * random.below(2))),
    );
    return { row: random.below(terms.SPACES.length), bits, offset, alignment };
  }

  private term(bits: number, depth: number, isCalm: boolean): Term {
    const { random } = this;
    const part = (width = bits): Term => this.term(width, depth - 1, isCalm);
    if (depth === 0) {
      if (random.chance(0.25)) return constant(bits, random.integer(bits));
      const variable = random.pick(this.ordinary.filter((candidate) => !isCalm || this.calm.has(candidate)));
      return resized(bits, terms.variable(this.widths[variable], variable), random.chance(0.5));
    }
    if (bits === 1 && random.chance(0.7)) {
      const width = this.width();
      return applied(
        random.pick(terms.BINARY_NAMES.filter((name) => name.startsWith('icmp'))),
        part(width),
        part(width),
      );
    }
    const plain: (() => Term)[] = [
      () => this.binary(part(), part()),
      () => this.binary(part(), part()),
      () => terms.selected(part(1), part(), part()),
      () => terms.inputWord(part(32)),
    ];
    const exotic: (() => Term)[] = [
      () => terms.funnelShift(random.pick(['fshl', 'fshr']), part(), part(), part()),
      () =>
        terms.bitOperation(
          random.pick(terms.BIT_OPERATIONS.filter((name) => name !== 'bswap' || bits % 16 === 0)),
          part(),
        ),
      () =>
        ((width) => terms.floatOperation(random.pick(terms.FLOAT_OPERATIONS), part(width), part(width)))(
          random.pick([32, 64]),
        ),
      () => terms.throughDouble(part(random.pick([32, 64])), random.chance(0.5)),
      () => (isCalm ? part() : terms.loaded(this.place())),
      () => (isCalm ? part() : terms.called(part(), part())),
    ];
    return resized(bits, random.pick(this.isPlain ? plain : [...plain, ...plain, ...exotic])(), random.chance(0.5));
  }

  private binary(left: Term, right: Term): Term {
    const { bits } = left;
    const name = this.random.pick(terms.BINARY_NAMES.filter((candidate) => !candidate.startsWith('icmp')));
    if (/shl|shr/.test(name))
      return applied(name, left, bits === 1 ? constant(1, 0n) : applied('urem', right, constant(bits, BigInt(bits))));
    if (!/div|rem/.test(name)) return applied(name, left, right);
    if (bits < 3) return left;
    // Neither 0 nor -1.
    const isUnsafe = applied('icmp ult', applied('add', right, constant(bits, 1n)), constant(bits, 2n));
    return applied(name, left, terms.selected(isUnsafe, constant(bits, 3n), right));
  }
}
