import { didYouMean } from '@wavesmith/support';
import { NO_VALUE_ATTRIBUTES } from '../model/attributes';
import { Block, type Instruction } from '../model/instruction';
import type { Type } from '../model/types';
import { Argument, type Value, ValueKind } from '../model/values';
import { textOf } from './literals';
import { type Scanner, Token } from './scanner';

/** `%7` is the number 7 and `%x` the string. */
export type LocalName = number | string;

type Local = Argument | Instruction | Block;

export function localName(scanner: Scanner): LocalName {
  return scanner.number >= 0 ? scanner.number : textOf(scanner);
}

/** The names of one function. A value used before its definition gets a stand-in, which `resolve` replaces. */
export class Locals {
  /** Grows whenever a stand-in is given out. */
  forwardCount = 0;
  private readonly named = new Map<string, Local>();
  private readonly numbered: (Local | undefined)[] = [];
  private readonly mentionedBlocks: Block[] = [];
  private nextNumber = 0;

  constructor(private readonly scanner: Scanner) {}

  /** Without a name, the value takes the next number. */
  define(name: LocalName | undefined, value: Argument | Instruction, offset: number): void {
    const key = this.claim(name, offset);
    const earlier = this.get(key);
    if (earlier instanceof Block && earlier.id < 0) this.scanner.fail(`'%${key}' is not a block`, earlier.sourceOffset);
    if (earlier) this.scanner.fail(`'%${key}' is defined twice`, offset);
    this.set(key, value);
  }

  defineBlock(name: LocalName | undefined, id: number, offset: number): Block {
    const key = this.claim(name, offset);
    const block = this.get(key) ?? this.createBlock(key, offset);
    if (!(block instanceof Block) || block.id >= 0) return this.scanner.fail(`'%${key}' is defined twice`, offset);
    block.id = id;
    block.sourceOffset = offset;
    return block;
  }

  parseValue(type: Type): Value {
    const { start } = this.scanner;
    const name = localName(this.scanner);
    const local = this.get(name);
    this.scanner.next();
    if (local) return this.checked(local, name, type, start);
    this.forwardCount++;
    return new Argument(type, -1, '', NO_VALUE_ATTRIBUTES, start);
  }

  parseBlock(): Block {
    const { scanner } = this;
    if (scanner.token !== Token.Local) scanner.expected('the name of a block');
    const name = localName(scanner);
    const block = this.get(name) ?? this.createBlock(name, scanner.start);
    if (!(block instanceof Block)) return scanner.fail(`'%${name}' is not a block`);
    scanner.next();
    return block;
  }

  /** For when every name is defined. Moves the cursor. */
  resolve(value: Value): Value {
    if (value.kind !== ValueKind.Argument || value.id >= 0) return value;
    this.scanner.seek(value.sourceOffset);
    const name = localName(this.scanner);
    return this.checked(this.get(name) ?? this.failUndefined('value', name), name, value.type, value.sourceOffset);
  }

  checkBlocksAreDefined(): void {
    const missing = this.mentionedBlocks.find((block) => block.id < 0);
    if (!missing) return;
    this.scanner.seek(missing.sourceOffset);
    this.failUndefined('block', localName(this.scanner));
  }

  private failUndefined(what: string, name: LocalName): never {
    const suggestion = typeof name === 'string' ? didYouMean(name, this.named.keys()) : '';
    return this.scanner.fail(`undefined ${what} '%${name}'${suggestion}`);
  }

  private checked(local: Local, name: LocalName, type: Type, offset: number): Value {
    if (local instanceof Block) return this.scanner.fail(`'%${name}' is a block, not a value`, offset);
    if (local.type !== type) this.scanner.fail(`'%${name}' has the type '${local.type}', not '${type}'`, offset);
    return local;
  }

  private claim(name: LocalName = this.nextNumber, offset: number): LocalName {
    if (typeof name === 'string') return name;
    if (name < this.nextNumber) this.scanner.fail(`this should be numbered '%${this.nextNumber}' or higher`, offset);
    this.nextNumber = name + 1;
    return name;
  }

  private createBlock(name: LocalName, offset: number): Block {
    const block = new Block(typeof name === 'string' ? name : '', offset);
    this.mentionedBlocks.push(block);
    this.set(name, block);
    return block;
  }

  private get(name: LocalName): Local | undefined {
    return typeof name === 'string' ? this.named.get(name) : this.numbered[name];
  }

  private set(name: LocalName, local: Local): void {
    if (typeof name === 'string') this.named.set(name, local);
    else this.numbered[name] = local;
  }
}
