// What a shader does not read, the hardware need not compute.
import { type FunctionBody, type Instruction, IrOpcode, type Value, ValueKind } from '@wavesmith/ir';

const ALL_ELEMENTS = -1;
const known = new WeakMap<FunctionBody, Map<Value, number>>();

export function isRead(body: FunctionBody, value: Value): boolean {
  return elementsRead(body).has(value);
}

/** A scalar is its own element 0. */
export function isElementRead(body: FunctionBody, value: Value, element: number): boolean {
  return element < value.type.length && ((elementsRead(body).get(value) ?? 0) & (1 << element)) !== 0;
}

/** For each argument and instruction that is an operand, a bit for each of its elements that may be read. */
function elementsRead(body: FunctionBody): Map<Value, number> {
  let read = known.get(body);
  if (read !== undefined) return read;
  known.set(body, (read = new Map()));
  for (const instruction of body.blocks.flatMap((block) => block.instructions)) {
    const { operands, call } = instruction;
    for (const [index, value] of (call ? [...operands, call.callee] : operands).entries()) {
      if (value.kind !== ValueKind.Argument && value.kind !== ValueKind.Instruction) continue;
      read.set(value, (read.get(value) ?? 0) | elementsTaken(instruction, index));
    }
  }
  return read;
}

function elementsTaken({ opcode, operands, indices }: Instruction, operand: number): number {
  if (opcode === IrOpcode.ExtractElement && operands[1].kind === ValueKind.Scalar) return 1 << operands[1].signed;
  if (opcode !== IrOpcode.ShuffleVector) return ALL_ELEMENTS;
  const { length } = operands[0].type;
  const own = indices.map((index) => index - operand * length).filter((index) => index >= 0 && index < length);
  return own.reduce((bits, index) => bits | (1 << index), 0);
}
