// The one way in to the YAML library, which takes a while to load: import this file only when there is MIR to read.
import {
  type Attributes,
  type IrFunction,
  type IrModule,
  NO_ATTRIBUTES,
  parseModule,
  type ParseOptions,
  ValueKind,
} from '@wavesmith/ir';
import { MachineFunction, type Target } from '@wavesmith/machine';
import { fail, SourceFile } from '@wavesmith/support';
import type { MirDialect, MirModule } from '../dialect';
import { verify } from '../verify';
import { BodyParser } from './body';
import { type FunctionDocument, type Span, splitDocuments, textOf } from './documents';
import { Field, type Fields } from './fields';
import { readFrame, readProperties, readRegisters, UNREAD_FUNCTION_KEYS } from './header';
import { InstructionParser } from './instruction';
import { IrPointers } from './ir-pointers';
import { AccessParser } from './memory-access';
import { OperandParser } from './operand';
import { Scanner } from './scanner';
import { Scope } from './scope';
import { readHeader } from './yaml';

/** Gives a function its target, from the embedded IR, if there is any, and the function's attributes there. */
export type TargetChooser<T extends Target> = (ir: IrModule | undefined, attributes: Attributes) => T;

/** Reads a MIR file and verifies its functions, so that no pass meets code that is ill-formed. */
export function parseMir<T extends Target>(
  source: SourceFile,
  dialect: MirDialect<T>,
  chooseTarget: TargetChooser<T>,
  irOptions: ParseOptions = {},
): MirModule<T> {
  const documents = splitDocuments(source);
  const ir = documents.ir && parseEmbeddedIr(source, documents.ir, irOptions);
  const names = new Set<string>();
  const functions = documents.functions.map((document) => {
    const header = readHeader(source, document);
    const name = header.require('name');
    if (names.has(name.string())) fail(`the function '${name.string()}' is defined twice`, name.location);
    names.add(name.string());
    const irFunction = ir && findIrFunction(ir, name);
    const attributes = irFunction?.attributes ?? NO_ATTRIBUTES;
    const fn = new MachineFunction(name.string(), chooseTarget(ir, attributes));
    fn.source = source;
    fn.attributes = attributes;
    fn.callingConvention = irFunction?.callingConvention ?? fn.callingConvention;
    readFunction(fn, document, header, dialect, new IrPointers(ir, irFunction));
    return fn;
  });
  return { ir, functions };
}

/** The text keeps its offsets, so that the IR's locations are those of the MIR file. */
function parseEmbeddedIr(source: SourceFile, span: Span, options: ParseOptions): IrModule {
  const blanks = source.text.slice(0, span.start).replace(/[^\n]/g, ' ');
  return parseModule(new SourceFile(source.name, blanks + textOf(source, span)), {
    ...options,
    upgradeTypedPointers: true,
  });
}

function findIrFunction(ir: IrModule, name: Field): IrFunction {
  const global = ir.global(name.string());
  if (global?.kind === ValueKind.Function) return global;
  return fail(`the embedded IR has no function '${name.string()}'`, name.location);
}

function readFunction<T extends Target>(
  fn: MachineFunction<T>,
  document: FunctionDocument,
  header: Fields,
  dialect: MirDialect<T>,
  pointers: IrPointers,
): void {
  const source = fn.source!;
  const body = { start: document.bodyStart, end: document.bodyField?.end ?? document.bodyStart };
  const scope = new Scope(fn, textOf(source, body));
  readRegisters(scope, header);
  readFrame(scope, header);

  const scanner = new Scanner(source, body.start, body.end);
  const operands = new OperandParser(scanner, scope, dialect);
  const accesses = new AccessParser(scanner, operands, fn.frame, pointers, dialect.addressSpaces);
  const instructions = new InstructionParser(scanner, fn.target, operands, accesses);
  new BodyParser(scanner, scope, operands, instructions).body(textOf(source, body));
  scope.checkClasses();

  readProperties(fn, header);
  dialect.readInfo(fn, (header.take('machineFunctionInfo') ?? new Field('', header.location)).fields());
  const unreadBody = header.take('body');
  if (unreadBody?.string()) fail("a body starts with 'body: |' and goes on below", unreadBody.location);
  fn.unread = header.finish(UNREAD_FUNCTION_KEYS);
  verify(fn, dialect.rules);
}
