import type { PhysicalRegister, RegisterTable, UnreadFields, UnreadValue } from '@wavesmith/machine';
import { didYouMean, fail, type SourceLocation } from '@wavesmith/support';
import { findPhysical } from './scope';

type Content = string | readonly Field[] | ReadonlyMap<string, Field>;

/** A YAML value with its place in the file. Each reader fails there when the value is of another kind. */
export class Field {
  constructor(
    private readonly content: Content,
    readonly location: SourceLocation,
    readonly keyLocation = location,
  ) {}

  string(): string {
    return typeof this.content === 'string' ? this.content : fail('expected a single value', this.location);
  }

  integer(): number {
    const text = this.string();
    return /^(-?\d+|0x[\da-f]+)$/i.test(text) ? Number(text) : fail('expected an integer', this.location);
  }

  boolean(): boolean {
    const text = this.string();
    if (/^(true|yes|on|y)$/i.test(text)) return true;
    return /^(false|no|off|n)$/i.test(text) ? false : fail("expected 'true' or 'false'", this.location);
  }

  oneOf<Choice extends string>(choices: readonly Choice[]): Choice {
    const text = this.string();
    return choices.find((choice) => choice === text) ?? fail(`expected one of ${choices.join(', ')}`, this.location);
  }

  /** The empty string is `NO_REGISTER`. */
  physicalRegister(registers: RegisterTable): PhysicalRegister {
    return findPhysical(registers, this.string() || '$noreg', this.location);
  }

  list(): readonly Field[] {
    if (this.content === '') return [];
    return Array.isArray(this.content) ? this.content : fail('expected a list', this.location);
  }

  fields(): Fields {
    if (this.content === '') return new Fields(new Map(), this.location);
    if (!(this.content instanceof Map)) fail('expected keys with values', this.location);
    return new Fields(new Map(this.content), this.location);
  }

  unread(): UnreadValue {
    if (typeof this.content === 'string') return this.content;
    if (Array.isArray(this.content)) return this.content.map((item) => item.unread());
    return Object.fromEntries([...(this.content as Map<string, Field>)].map(([key, field]) => [key, field.unread()]));
  }
}

/** A YAML mapping, from which a reader takes the keys that it knows. */
export class Fields {
  private readonly asked: string[] = [];

  constructor(
    private readonly remaining: Map<string, Field>,
    readonly location: SourceLocation,
  ) {}

  take(key: string): Field | undefined {
    const field = this.remaining.get(key);
    this.remaining.delete(key);
    this.asked.push(key);
    return field;
  }

  require(key: string): Field {
    return this.take(key) ?? fail(`missing key '${key}'`, this.location);
  }

  /** What was not taken, which may only be these keys. */
  finish(unreadKeys: readonly string[] = []): UnreadFields | undefined {
    if (this.remaining.size === 0) return undefined;
    for (const [key, field] of this.remaining) {
      if (unreadKeys.includes(key)) continue;
      fail(`unknown key '${key}'${didYouMean(key, [...this.asked, ...unreadKeys])}`, field.keyLocation);
    }
    return new Field(this.remaining, this.location).unread() as UnreadFields;
  }
}
