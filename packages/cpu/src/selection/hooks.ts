import {
  blockOperand,
  def,
  frameIndex,
  GenericOpcode,
  immediate,
  maskOperand,
  type Operand,
  type OperandDescriptor,
  OperandFlag,
  type PhysicalRegister,
  symbolOperand,
  type SymbolReference,
  use,
  WHOLE_REGISTER,
} from '@wavesmith/machine';
import type { Node } from '@wavesmith/passes/dataflow/node';
import { Op } from '@wavesmith/passes/dataflow/operations';
import type { SelectionHooks } from '@wavesmith/passes/selection/hooks';
import type { Selector } from '@wavesmith/passes/selection/selector';
import { fail } from '@wavesmith/support';
import type { Cpu } from '../cpu';
import type { SequenceName } from '../description';
import { fits, relocationFor } from '../immediates';
import { single } from '../sequences';
import type { Call } from './convention';

export function selectionHooks(cpu: Cpu): SelectionHooks {
  const { baseTypes, sequences } = cpu.description;
  return {
    registerClass: () => cpu.registerClass,
    outputClass: ({ registerClass }) => registerClass ?? cpu.registerClass,
    isVectorClass: () => false,
    readUniform: (_, source) => source,
    placeInputs: (selector, { opcode, operands, outputCount }, inputs) =>
      inputs.map((input, index) => {
        const operand = operands[outputCount + index];
        const isBase = baseTypes.includes(operand.type) || opcode === sequences.addSmall[0].opcode;
        if (input?.op === Op.frameindex && isBase) return frameIndex(input.value);
        return input ? place(cpu, selector, input, operand) : immediate(0);
      }),
    selectSpecial: (selector, node) => selectSpecial(cpu, selector, node),
  };
}

function place(
  cpu: Cpu,
  selector: Selector,
  node: Node,
  { name, type, registerClass, tiedTo }: OperandDescriptor,
): Operand {
  const { description } = cpu;
  if (node.op === Op.label) return blockOperand(selector.machineBlockOf(node));
  const immediateType = description.immediates.get(type);
  if (immediateType) {
    if (node.isConstant) {
      const value = Number(node.width === 1 ? node.bits : BigInt.asIntN(node.width, node.bits));
      return fits(immediateType, value)
        ? immediate(value)
        : fail(`a pattern puts ${value} in a $${name} that cannot hold it`);
    }
    const relocation = node.op === Op.symbol ? relocationFor(description, type) : undefined;
    return relocation
      ? symbolOperand({ ...(node.data as SymbolReference), specifier: relocation.specifier })
      : selector.needsConstant(name);
  }
  const { zero } = description;
  if (node.isConstant && node.bits === 0n && zero && registerClass?.contains(zero) && tiedTo < 0) return use(zero);
  const isLowWord = node.op === Op.slice && node.inputs[1].value === 0 && description.lowWordTypes.includes(type);
  return selector.registerOf(isLowWord ? node.inputs[0] : node);
}

function selectSpecial(cpu: Cpu, selector: Selector, node: Node): boolean {
  const { operations, stackPointer } = cpu.description;
  const emit = (name: Exclude<SequenceName, 'addLarge'>, ...inputs: Operand[]): Operand[] => {
    const { opcode, operands, descriptor } = single(cpu, name, ...inputs);
    return selector.emit(opcode, operands.slice(0, descriptor.operands.length)).operands;
  };
  if (node.op === Op.ret) {
    const uses = copyToRegisters(selector, node.inputs, node.data as PhysicalRegister[]);
    emit('return').push(...uses);
  } else if (node.op === Op.call) {
    const { callee, registers, results } = node.data as Call;
    const target =
      callee === undefined
        ? selector.registerOf(node.inputs[registers.length])
        : symbolOperand({ scope: 'global', name: callee, offset: 0, specifier: '' });
    const uses = copyToRegisters(selector, node.inputs, registers);
    const defs = results.map((register) => def(register, WHOLE_REGISTER, OperandFlag.Implicit));
    emit(callee === undefined ? 'callIndirect' : 'call', target).push(maskOperand(cpu.callMask), ...uses, ...defs);
    selector.fn.frame.hasCalls = true;
  } else if (node.op === operations.fromIr('stack.set')) {
    copyToRegisters(selector, node.inputs, [stackPointer]);
  } else if (node.op === operations.fromIr('stack.bottom')) {
    const address = use(selector.fn.createRegister(cpu.registerClass));
    // The read of the stack pointer keeps this after the write that made room.
    emit('addSmall', address, frameIndex(node.data as number), immediate(0)).push(
      use(stackPointer, WHOLE_REGISTER, OperandFlag.Implicit),
    );
    selector.setLocation(node, address);
  } else {
    return false;
  }
  return true;
}

/** Gives an implicit use of each register. */
function copyToRegisters(
  selector: Selector,
  values: readonly Node[],
  registers: readonly PhysicalRegister[],
): Operand[] {
  const sources = registers.map((_, index) => selector.registerOf(values[index]));
  return registers.map((register, index) => {
    selector.emit(GenericOpcode.COPY, [def(register), sources[index]]);
    return use(register, WHOLE_REGISTER, OperandFlag.Implicit);
  });
}
