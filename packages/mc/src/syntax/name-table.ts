import { hashName } from './characters';
import type { Scanner } from './scanner';

/** Looks up the scanner's current name without making a string of it. */
export class NameTable<Value> {
  private readonly buckets = new Map<number, NameEntry<Value>>();

  constructor(entries: Iterable<readonly [string, Value]> = []) {
    for (const [name, value] of entries) this.set(name, value);
  }

  set(name: string, value: Value): void {
    const hash = hashName(name);
    const first = this.buckets.get(hash);
    let entry = first;
    while (entry !== undefined && entry.name !== name) entry = entry.next;
    if (entry) entry.value = value;
    else this.buckets.set(hash, { name, value, next: first });
  }

  find(scanner: Scanner): Value | undefined {
    for (let entry = this.buckets.get(scanner.hash); entry !== undefined; entry = entry.next) {
      if (scanner.atName(entry.name)) return entry.value;
    }
    return undefined;
  }
}

interface NameEntry<Value> {
  readonly name: string;
  value: Value;
  readonly next: NameEntry<Value> | undefined;
}
