import { type Attributes, NO_ATTRIBUTES, type ValueAttributes } from '../model/attributes';
import type { Type } from '../model/types';

/** A list remembers the lists that extend it, so the few lists that a module repeats are each built once. */
export class AttributeList implements ValueAttributes {
  private readonly extensions = new Map<string, AttributeList>();

  constructor(
    readonly named: Attributes = NO_ATTRIBUTES,
    readonly pointee: Type | undefined = undefined,
  ) {}

  with(name: string, value: string, pointee?: Type): AttributeList {
    const key = value === '' ? name : `${name}"${pointee?.id ?? value}`;
    let extension = this.extensions.get(key);
    if (!extension) {
      extension = new AttributeList(new Map(this.named).set(name, value), pointee ?? this.pointee);
      this.extensions.set(key, extension);
    }
    return extension;
  }
}
