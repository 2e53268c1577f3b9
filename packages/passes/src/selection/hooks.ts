import type { InstructionDescriptor, Operand, OperandDescriptor, RegisterClass } from '@wavesmith/machine';
import type { Node } from '../dataflow/node';
import type { Selector } from './selector';

/** What selection needs of a target beyond its patterns. */
export interface SelectionHooks {
  /** Where a value of this many bits lives. */
  registerClass(width: number, isVector: boolean): RegisterClass;
  /** The class of the register that an instruction's output gets. */
  outputClass(output: OperandDescriptor): RegisterClass;
  isVectorClass(registerClass: RegisterClass): boolean;
  /** An instruction's inputs as operands that it can take. An undefined input has its default. */
  placeInputs(selector: Selector, descriptor: InstructionDescriptor, inputs: (Node | undefined)[]): Operand[];
  /** Moves a uniform value from a vector register to a scalar one. */
  readUniform(selector: Selector, source: Operand, width: number): Operand;
  /** Selects what patterns cannot: calls, returns and inline assembly. Returns false for any other node. */
  selectSpecial(selector: Selector, node: Node): boolean;
}
