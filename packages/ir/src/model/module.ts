import type { DominatorTree, Graph, SourceFile } from '@wavesmith/support';
import { type Attributes, NO_ATTRIBUTES, NO_VALUE_ATTRIBUTES, type ValueAttributes } from './attributes';
import type { DataLayout } from './data-layout';
import type { Block } from './instruction';
import { type Attachments, type Metadata, type MetadataNode, NO_ATTACHMENTS } from './metadata';
import { type Type, VOID } from './types';
import { type Argument, type Value, ValueKind } from './values';

export const LINKAGES = [
  'external',
  'private',
  'internal',
  'available_externally',
  'linkonce',
  'linkonce_odr',
  'weak',
  'weak_odr',
  'common',
  'appending',
  'extern_weak',
] as const;

export type Linkage = (typeof LINKAGES)[number];

/** What functions, variables and aliases share. As a value, each is its own address. */
export abstract class GlobalSymbol {
  /** A pointer into its address space. */
  type: Type = VOID;
  linkage: Linkage = 'external';
  visibility: 'default' | 'hidden' | 'protected' = 'default';
  /** Said, or implied by the linkage or the visibility. */
  isDsoLocal = false;
  hasUnnamedAddress = false;
  /** In bytes; 0 when IR gives none. */
  alignment = 0;
  section = '';
  /** The name of its comdat group, if it has one. */
  comdat = '';
  attributes: Attributes = NO_ATTRIBUTES;
  attachments: Attachments = NO_ATTACHMENTS;

  constructor(
    /** Without the `@`. A numbered global is `__unnamed_N`, as in LLVM's output. */
    readonly name: string,
    readonly sourceOffset: number,
  ) {}
}

export class IrFunction extends GlobalSymbol {
  readonly kind = ValueKind.Function;
  /** As IR spells it: `ccc`, `fastcc`, `amdgpu_kernel`. */
  callingConvention = 'ccc';
  resultType: Type = VOID;
  resultAttributes: ValueAttributes = NO_VALUE_ATTRIBUTES;
  parameters: readonly Argument[] = [];
  isVariadic = false;
  /** Where the body's braces stand in the text; both -1 for a declaration. */
  bodyStart = -1;
  bodyEnd = -1;

  get isDeclaration(): boolean {
    return this.bodyStart < 0;
  }
}

export class GlobalVariable extends GlobalSymbol {
  readonly kind = ValueKind.Variable;
  valueType: Type = VOID;
  /** Undefined for a declaration. */
  initializer: Value | undefined = undefined;
  isConstant = false;
  isThreadLocal = false;
  isExternallyInitialized = false;
}

export class GlobalAlias extends GlobalSymbol {
  readonly kind = ValueKind.Alias;
  valueType: Type = VOID;
  aliasee!: Value;
}

export type GlobalValue = IrFunction | GlobalVariable | GlobalAlias;

/** A checked function body: types agree, phis match their predecessors, and definitions dominate reachable uses. */
export interface FunctionBody {
  /** In the order of the text, the entry first. Unreachable ones are kept: ask `dominators.isReachable`. */
  readonly blocks: readonly Block[];
  /** One more than the highest id of an argument or instruction. */
  readonly valueCount: number;
  /** The distinct successors of each block, by id. */
  readonly graph: Graph;
  readonly dominators: DominatorTree;
}

export interface IrModule {
  readonly source: SourceFile;
  /** Empty when the text names none. */
  readonly sourceFileName: string;
  readonly triple: string;
  readonly dataLayout: DataLayout;
  /** The lines of `module asm`, each with its newline. */
  readonly assembly: string;
  /** Each list is in the order of the text. */
  readonly functions: readonly IrFunction[];
  readonly variables: readonly GlobalVariable[];
  readonly aliases: readonly GlobalAlias[];
  /** The entries of `!llvm.module.flags`, by key. */
  readonly flags: ReadonlyMap<string, Metadata>;
  global(name: string): GlobalValue | undefined;
  /** The operands of `!name = !{…}`; none when it is absent. */
  namedMetadata(name: string): readonly MetadataNode[];
  /** Parses and checks a definition's body. Nothing is kept, so one function at a time is in memory. */
  parseBody(fn: IrFunction): FunctionBody;
  /** The globals that a definition's body names, found without parsing it: enough for a call graph. */
  globalsUsedBy(fn: IrFunction): GlobalValue[];
}
