// Inline assembly as an INLINEASM instruction, with MIR's layout: the text, its properties, and then for each operand a
// word that describes it and the operand itself.
import {
  def,
  GenericOpcode,
  immediate,
  type Operand,
  OperandFlag,
  type PhysicalRegister,
  symbolOperand,
  use,
  WHOLE_REGISTER,
} from '@wavesmith/machine';
import {
  AssemblyOperandKind,
  AssemblyProperty,
  describeAssemblyOperand,
} from '@wavesmith/machine/code/inline-assembly';
import type { Node } from '@wavesmith/passes/dataflow/node';
import type { SelectionHooks } from '@wavesmith/passes/selection/hooks';
import type { Selector } from '@wavesmith/passes/selection/selector';

/** A kind of register, or a particular one. */
export interface Place {
  readonly width: number;
  readonly isVector: boolean;
  readonly register?: PhysicalRegister;
}

/** `input` is the index among the node's inputs, and `tiedTo` that of an output with the same register, or -1. */
export type AssemblyOperand =
  { readonly constant: Operand } | (Place & { readonly input: number; readonly tiedTo: number });

/** The data of an `inline_asm` node. */
export interface AssemblyBlock {
  readonly text: string;
  readonly hasSideEffects: boolean;
  readonly touchesMemory: boolean;
  /** Each with the `in_register` node that stands for it. */
  readonly outputs: (Place & { readonly node: Node; readonly isEarlyClobber: boolean })[];
  readonly inputs: readonly AssemblyOperand[];
  readonly clobbers: readonly PhysicalRegister[];
}

export function selectInlineAssembly(selector: Selector, hooks: SelectionHooks, node: Node): void {
  const { text, hasSideEffects, touchesMemory, outputs, inputs, clobbers } = node.data as AssemblyBlock;
  const properties =
    (hasSideEffects ? AssemblyProperty.HasSideEffects : 0) | (touchesMemory ? AssemblyProperty.TouchesMemory : 0);
  const operands = [symbolOperand({ scope: 'external', name: text, offset: 0, specifier: '' }), immediate(properties)];
  const add = (kind: AssemblyOperandKind, operand: Operand, tiedTo = -1): number =>
    operands.push(immediate(describeAssemblyOperand(kind, tiedTo)), operand) - 1;

  const results = outputs.map(({ width, isVector, register, isEarlyClobber }) => {
    const written = register ?? selector.fn.createRegister(hooks.registerClass(width, isVector));
    if (!isEarlyClobber) return add(AssemblyOperandKind.Output, def(written));
    return add(AssemblyOperandKind.EarlyOutput, def(written, WHOLE_REGISTER, OperandFlag.EarlyClobber));
  });

  // Particular registers are filled last, since making a value may need them.
  const sources = inputs.map((input) =>
    'constant' in input ? input.constant.clone() : valueOf(selector, hooks, node.inputs[input.input], input),
  );
  inputs.forEach((input, index): void => {
    if ('constant' in input) return void add(AssemblyOperandKind.Immediate, sources[index]);
    if (input.register) selector.emit(GenericOpcode.COPY, [def(input.register), sources[index]]);
    const position = add(
      AssemblyOperandKind.Input,
      input.register ? use(input.register) : sources[index],
      input.tiedTo,
    );
    if (input.tiedTo < 0) return;
    operands[position].tiedTo = results[input.tiedTo];
    operands[results[input.tiedTo]].tiedTo = position;
  });

  const clobbered = OperandFlag.Implicit | OperandFlag.EarlyClobber;
  for (const register of clobbers) add(AssemblyOperandKind.Clobber, def(register, WHOLE_REGISTER, clobbered));
  selector.emit(GenericOpcode.INLINEASM, operands);
  outputs.forEach(({ node: result, width, isVector, register }, index) => {
    const written = use(operands[results[index]].value);
    selector.setLocation(result, register ? selector.copy(written, width, isVector) : written);
  });
}

/** A scalar operand gets the value of the first active lane. */
function valueOf(selector: Selector, hooks: SelectionHooks, value: Node, { width, isVector }: Place): Operand {
  if (isVector || width === 1 || !selector.isInVector(value))
    return selector.copy(selector.registerOf(value, isVector), width, isVector);
  return hooks.readUniform(selector, selector.registerOf(value), width);
}
