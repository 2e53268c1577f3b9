// Loads and stores of any type, as the pieces that the target can access.
import { type Instruction, IrFlag, IrOpcode, type Type, type Value } from '@wavesmith/ir';
import { AccessFlag, type MemoryAccess } from '@wavesmith/machine';
import { flatMap, tabulate } from '@wavesmith/support';
import type { Node } from '../dataflow/node';
import { Op } from '../dataflow/operations';
import type { Lowering, Parts } from './context';
import { extend } from './integers';
import { originOf } from './origins';
import { extractBits, type Field, fromWords, leavesOf, packFields, toWords } from './parts';

/** What an instruction says of the memory behind one of its pointers. */
export function accessOf(lowering: Lowering, instruction: Instruction, pointer: Value, type: Type): MemoryAccess {
  const { addressSpace } = pointer.type;
  const { opcode, attachments, atomicity, alignment } = instruction;

  let flags = (opcode === IrOpcode.Store ? 0 : AccessFlag.Load) | (opcode === IrOpcode.Load ? 0 : AccessFlag.Store);
  if (instruction.has(IrFlag.Volatile)) flags |= AccessFlag.Volatile;
  if (attachments.has('nontemporal')) flags |= AccessFlag.NonTemporal;
  if (opcode === IrOpcode.Load && lowering.hooks.isInvariant(lowering, instruction)) flags |= AccessFlag.Invariant;
  const size = lowering.layout.storeSize(type);
  if (atomicity && (alignment < size || size > 8))
    lowering.unsupported('an atomic access that is misaligned or wider than 64 bits');
  return {
    flags,
    size,
    alignment,
    addressSpace,
    ordering: atomicity?.ordering,
    syncScope: atomicity?.syncScope,
    origin: originOf(pointer),
  };
}

/** The part of an access that starts some bytes in. */
export function pieceOf(access: MemoryAccess, offset: number, size: number): MemoryAccess {
  if (offset === 0 && size === access.size) return access;
  const alignment = offset === 0 ? access.alignment : Math.min(access.alignment, offset & -offset);
  return { ...access, size, alignment };
}

export function lowerLoad(lowering: Lowering, instruction: Instruction): Parts {
  const [pointer] = instruction.operands;
  const access = accessOf(lowering, instruction, pointer, instruction.type);
  return ordered(lowering, instruction, access, () =>
    loadValue(lowering, lowering.scalarOf(pointer), instruction.type, access),
  );
}

export function lowerStore(lowering: Lowering, instruction: Instruction): void {
  const [value, pointer] = instruction.operands;
  const access = accessOf(lowering, instruction, pointer, value.type);
  ordered(lowering, instruction, access, () =>
    storeValue(lowering, lowering.scalarOf(pointer), lowering.partsOf(value), value.type, access),
  );
}

/** Does an access between whatever the memory model puts around it. */
export function ordered<Result>(
  lowering: Lowering,
  instruction: Instruction,
  access: MemoryAccess,
  action: () => Result,
): Result {
  if (access.ordering === undefined && !(access.flags & AccessFlag.Volatile)) return action();
  lowering.hooks.order(lowering, 'before', instruction, access);
  const result = action();
  lowering.hooks.order(lowering, 'after', instruction, access);
  return result;
}

export function loadValue(lowering: Lowering, address: Node, type: Type, access: MemoryAccess): Parts {
  return flatMap(leavesOf(lowering, type), (leaf) => {
    const piece = pieceOf(access, leaf.offset, lowering.layout.storeSize(leaf.type));
    return fromWords(
      lowering,
      loadWords(lowering, lowering.builder.binary(Op.add, address, leaf.offset), piece),
      leaf.type,
    );
  });
}

export function storeValue(lowering: Lowering, address: Node, parts: Parts, type: Type, access: MemoryAccess): void {
  const { builder, layout } = lowering;
  for (const leaf of leavesOf(lowering, type)) {
    const words = toWords(lowering, parts.slice(leaf.start, leaf.end), leaf.type);
    const bits = layout.sizeInBits(leaf.type);
    // The rest of the last byte is written as zeros, as other compilers' loads expect.
    const padded = bits % 8 === 0 ? words : extend(builder, words, bits, false);
    storeWords(
      lowering,
      builder.binary(Op.add, address, leaf.offset),
      padded,
      pieceOf(access, leaf.offset, Math.ceil(bits / 8)),
    );
  }
}

export function loadWords(lowering: Lowering, address: Node, access: MemoryAccess): Node[] {
  const { builder } = lowering;
  const fields: Field[] = [];
  forEachPiece(lowering, address, access, (at, piece) => {
    const value = builder.load(Math.max(32, piece.size * 8), at, piece);
    for (const word of builder.words(value)) fields.push({ value: word, bits: Math.min(32, piece.size * 8) });
  });
  return packFields(builder, fields);
}

export function storeWords(lowering: Lowering, address: Node, words: readonly Node[], access: MemoryAccess): void {
  const { builder } = lowering;
  forEachPiece(lowering, address, access, (at, piece, offset) => {
    const bits = Math.min(32, piece.size * 8);
    const chosen = tabulate(Math.ceil(piece.size / 4), (index) =>
      extractBits(builder, words, offset * 8 + index * 32, bits),
    );
    const value = builder.concat(chosen);
    if (value.op !== Op.undef || piece.flags & AccessFlag.Volatile) builder.build(Op.store, 0, [value, at], piece);
  });
}

function forEachPiece(
  lowering: Lowering,
  pointer: Node,
  whole: MemoryAccess,
  visit: (address: Node, piece: MemoryAccess, offset: number) => void,
): void {
  const { builder, hooks } = lowering;
  const [address, access] = hooks.resolve(lowering, pointer, whole);
  for (let offset = 0; offset < access.size;) {
    const size = hooks.widestPiece(pieceOf(access, offset, access.size - offset));
    visit(builder.binary(Op.add, address, offset), pieceOf(access, offset, size), offset);
    offset += size;
  }
}
