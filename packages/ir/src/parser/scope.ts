import type { Attributes } from '../model/attributes';
import { DataLayout } from '../model/data-layout';
import type { MetadataNode } from '../model/metadata';
import type { GlobalValue } from '../model/module';
import type { Type } from '../model/types';
import type { ScalarConstant } from '../model/values';
import { AttributeList } from './attribute-list';
import type { Locals } from './locals';
import type { Entity } from './outline';
import type { Scanner } from './scanner';

/** The cursor, and all that a name can refer to there. */
export class Scope {
  dataLayout = new DataLayout('');
  readonly typeDefinitions = new Map<string, Entity>();
  /** Undefined while the definition is being parsed. */
  readonly namedTypes = new Map<string, Type | undefined>();
  readonly attributeGroups = new Map<number, Attributes>();
  readonly metadataNodes = new Map<number, MetadataNode>();
  readonly globals = new Map<string, GlobalValue>();
  readonly smallIntegers = new Map<number, ScalarConstant>();
  readonly noAttributes = new AttributeList();
  /** Turns true at the first typed pointer if the text has opaque ones too. */
  acceptsTypedPointers = false;
  /** Undefined where only constants may stand. */
  locals: Locals | undefined = undefined;

  constructor(readonly scanner: Scanner) {}
}
