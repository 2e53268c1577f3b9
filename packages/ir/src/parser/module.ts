import { fail, type SourceFile } from '@wavesmith/support';
import { DataLayout } from '../model/data-layout';
import { type Metadata, MetadataNode } from '../model/metadata';
import type { FunctionBody, GlobalAlias, GlobalValue, GlobalVariable, IrFunction, IrModule } from '../model/module';
import { ValueKind } from '../model/values';
import { parseAttributeGroup } from './attributes';
import { BodyParser } from './body';
import { declareFunction, declareVariable } from './globals';
import { parseString } from './literals';
import { parseMetadataNode } from './metadata';
import { type Entity, type EntityKind, finishEntity, globalName, outline } from './outline';
import { Scanner, Token } from './scanner';
import { Scope } from './scope';
import { resolveNamedType } from './types';

export interface ParseOptions {
  /** The target's own layout for the triple that the text names, which then replaces the text's. */
  readonly dataLayout?: (triple: string) => string | undefined;
  /** Reads every typed pointer as `ptr`, even in a file that has no opaque ones. */
  readonly upgradeTypedPointers?: boolean;
}

/** Bitcode's magic number and its wrapper's, as they read once decoded as UTF-8. */
const BITCODE = /^(?:BC\ufffd|\ufffd+.\v)/;

/** Parses all but the function bodies, which `parseBody` reads one at a time. A mistake is a DiagnosticError. */
export function parseModule(source: SourceFile, options: ParseOptions = {}): IrModule {
  if (BITCODE.test(source.text)) {
    fail(`'${source.name}' is LLVM bitcode: turn it into text with llvm-dis, or give clang '-S -emit-llvm'`);
  }
  return new ParsedModule(source, options);
}

class ParsedModule implements IrModule {
  sourceFileName = '';
  triple = '';
  assembly = '';
  readonly dataLayout: DataLayout;
  readonly functions: IrFunction[] = [];
  readonly variables: GlobalVariable[] = [];
  readonly aliases: GlobalAlias[] = [];
  readonly flags = new Map<string, Metadata>();
  private readonly namedNodes = new Map<string, MetadataNode[]>();
  private readonly scope: Scope;
  private readonly entities: readonly Entity[];

  constructor(
    readonly source: SourceFile,
    options: ParseOptions,
  ) {
    const scope = (this.scope = new Scope(new Scanner(source)));
    scope.acceptsTypedPointers = options.upgradeTypedPointers ?? false;
    this.entities = outline(scope.scanner);
    this.parseEach('setting', () => this.parseSetting());
    const targetLayout = options.dataLayout?.(this.triple);
    if (targetLayout !== undefined) scope.dataLayout = new DataLayout(targetLayout);
    this.dataLayout = scope.dataLayout;
    this.parseEach('attributes', () => parseAttributeGroup(scope));
    this.parseTypes();
    this.createMetadataNodes();
    this.parseGlobals();
    this.parseEach('metadata', (entity) => this.parseMetadataDefinition(entity));
    for (const { operands } of this.namedMetadata('llvm.module.flags')) {
      if (typeof operands[1] === 'string' && operands.length === 3) this.flags.set(operands[1], operands[2]);
    }
  }

  global(name: string): GlobalValue | undefined {
    return this.scope.globals.get(name);
  }

  namedMetadata(name: string): readonly MetadataNode[] {
    return this.namedNodes.get(name) ?? [];
  }

  parseBody(fn: IrFunction): FunctionBody {
    return new BodyParser(this.scope, fn).parse();
  }

  globalsUsedBy(fn: IrFunction): GlobalValue[] {
    const { scanner } = this.scope;
    const used = new Set<GlobalValue>();
    const body = this.source.text.slice(fn.bodyStart, fn.bodyEnd);
    for (const match of body.matchAll(/@(?:"[^"]*")?|"[^"]*"|;.*/g)) {
      if (match[0][0] !== '@') continue;
      scanner.restart(fn.bodyStart + match.index);
      const global = this.global(globalName(scanner));
      if (global) used.add(global);
    }
    return [...used];
  }

  private parseEach(kind: EntityKind, parse: (entity: Entity) => void): void {
    const { scanner } = this.scope;
    for (const entity of this.entities) {
      if (entity.kind !== kind) continue;
      scanner.restart(entity.start);
      parse(entity);
      finishEntity(scanner, entity);
    }
  }

  private parseSetting(): void {
    const { scanner } = this.scope;
    const keyword = scanner.takeWord();
    if (keyword === 'module') {
      scanner.expectWord('asm');
      this.assembly += `${parseString(scanner)}\n`;
      return;
    }
    const isTriple = keyword === 'target' && scanner.acceptWord('triple');
    if (keyword === 'target' && !isTriple) scanner.expectWord('datalayout');
    scanner.expect(Token.Equals);
    const location = this.source.at(scanner.start);
    const text = parseString(scanner);
    if (isTriple) this.triple = text;
    else if (keyword === 'target') this.scope.dataLayout = new DataLayout(text, location);
    else this.sourceFileName = text;
  }

  private parseTypes(): void {
    const definitions = this.entities.filter(({ kind }) => kind === 'type');
    for (const entity of definitions) this.define(this.scope.typeDefinitions, entity.name, entity, entity);
    for (const { name } of definitions) resolveNamedType(this.scope, name);
  }

  private createMetadataNodes(): void {
    for (const entity of this.entities) {
      const number = entity.kind === 'metadata' ? Number(entity.name) : NaN;
      if (!Number.isNaN(number)) this.define(this.scope.metadataNodes, number, new MetadataNode(), entity);
    }
  }

  private parseGlobals(): void {
    const { scope } = this;
    const declared = this.entities
      .filter(({ kind }) => kind === 'function' || kind === 'variable')
      .map((entity) => {
        scope.scanner.restart(entity.start);
        const declaration = (entity.kind === 'function' ? declareFunction : declareVariable)(scope, entity);
        this.define(scope.globals, entity.name, declaration.global, entity);
        return declaration;
      });
    for (const { global, finish } of declared) {
      finish();
      if (global.kind === ValueKind.Function) this.functions.push(global);
      else if (global.kind === ValueKind.Variable) this.variables.push(global);
      else this.aliases.push(global);
    }
  }

  private parseMetadataDefinition({ name }: Entity): void {
    const { scope } = this;
    const { scanner } = scope;
    const node = scope.metadataNodes.get(scanner.number);
    scanner.next();
    scanner.expect(Token.Equals);
    if (node) {
      scanner.acceptWord('distinct');
      Object.assign(node, parseMetadataNode(scope));
      return;
    }
    scanner.expect(Token.Bang);
    scanner.expect(Token.OpenBrace);
    const nodes = scanner.listUntil(Token.CloseBrace, () => parseMetadataNode(scope));
    this.namedNodes.set(name, this.namedMetadata(name).concat(nodes));
  }

  private define<Key, Definition>(table: Map<Key, Definition>, key: Key, definition: Definition, entity: Entity): void {
    if (table.has(key)) fail(`'${entity.name}' is defined twice`, this.source.at(entity.start));
    table.set(key, definition);
  }
}
