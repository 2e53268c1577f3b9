// An image operation has an opcode for each size of its data and of its address, thousands in all, so its opcode is
// spelled from those sizes rather than matched.
import {
  def,
  immediate,
  type InstructionDescriptor,
  type MemoryAccess,
  type Operand,
  OperandFlag,
  InstructionFlag,
  use,
} from '@wavesmith/machine';
import type { Node } from '@wavesmith/passes/dataflow/node';
import type { Selector } from '@wavesmith/passes/selection/selector';
import { fail, tabulate } from '@wavesmith/support';
import { Feature } from '../generated/features';
import { Bank, registers } from '../generated/registers';
import { codecFor } from '../codec';
import type { Gpu } from '../gpu';
import { CachePolicy } from '../syntax/memory';

/** The data of an image node. Its inputs are the words of data, those of the address, the image and any sampler. */
export interface ImageAccess extends MemoryAccess {
  /** The opcode's name between `IMAGE_` and the sizes. */
  readonly operation: string;
  readonly dataWords: number;
  readonly addressWords: number;
  /** By the names of operands. Each generation has some of them. */
  readonly modifiers: Readonly<Record<string, number>>;
}

/** From this many words on, an address in registers of any numbers is worth its longer encoding. */
const FEWEST_SCATTERED = 3;
const WIDEST_ADDRESS = 16;

export function selectImage(gpu: Gpu, selector: Selector, node: Node): void {
  const { fn, builder } = selector;
  const access = node.data as ImageAccess;
  const rest = [...node.inputs];
  const [data, address] = [rest.splice(0, access.dataWords), rest.splice(0, access.addressWords)];
  const hasResult = node.width > 0 && (data.length === 0 || node.useCount > 0);
  const descriptor = findForm(gpu, access, node.width / 32, hasResult);
  const unsupported = (): never =>
    fail(
      `unsupported on ${gpu.processor}: image_${access.operation.toLowerCase()} with these arguments`,
      fn.source?.at(node.sourceOffset),
    );
  if (descriptor === undefined) return unsupported();

  const inVectors = (words: Node[]): Operand =>
    selector.join(
      words.map((word) => selector.registerOf(word, true)),
      true,
    );
  const modifiers: Record<string, number> = { ...access.modifiers };
  if (data.length > 0 && node.width > 0)
    modifiers.cpol = (modifiers.cpol & ~CachePolicy.Glc) | (hasResult ? CachePolicy.Glc : 0);
  const inputs = descriptor.operands.slice(descriptor.outputCount).map(({ name, registerClass }) => {
    if (registerClass === undefined) return immediate(modifiers[name] ?? 0);
    if (registerClass.bank !== Bank.VGPR) return selector.registerOf(rest.shift()!, false);
    const words = name === 'vdata' ? data : address;
    return inVectors(tabulate(registerClass.sizeInBits / 32, () => words.shift() ?? builder.graph.undef(32)));
  });
  // When a fetch fails, the hardware writes the status and leaves the other words as they were.
  const zeros =
    data.length === 0 && (modifiers.tfe || modifiers.lwe)
      ? inVectors(new Array(node.width / 32).fill(builder.graph.word(0)))
      : undefined;

  const outputs = hasResult ? [def(fn.createRegister(registers.defaultClass(Bank.VGPR, node.width)!))] : [];
  const instruction = selector.emit(descriptor.opcode, [...outputs, ...inputs]);
  if (!codecFor(gpu).canEncode(descriptor.opcode)) unsupported();
  if (instruction.is(InstructionFlag.mayLoad | InstructionFlag.mayStore)) instruction.accesses = [access];
  if (zeros !== undefined) {
    outputs[0].tiedTo = instruction.operands.push(Object.assign(zeros, { flags: OperandFlag.Implicit, tiedTo: 0 })) - 1;
  }
  if (hasResult) selector.setLocation(node, use(outputs[0].value));
}

function findForm(
  gpu: Gpu,
  access: ImageAccess,
  resultWords: number,
  hasResult: boolean,
): InstructionDescriptor | undefined {
  const { operation, dataWords, addressWords, modifiers } = access;
  const isAtomic = dataWords > 0 && resultWords > 0;
  const mostScattered = !gpu.has(Feature.NSAEncoding) ? 0 : gpu.has(Feature.GFX10_3Insts) ? 13 : 5;
  const isScattered = addressWords >= FEWEST_SCATTERED && addressWords <= mostScattered;
  const generation =
    gpu.generation >= 10 ? `_gfx${gpu.generation}` : !isAtomic ? '' : gpu.generation >= 8 ? '_vi' : '_si';
  const find = (form: string): InstructionDescriptor | undefined => {
    const opcode = gpu.instructions.find(`IMAGE_${operation}${form}${generation}`);
    return opcode === undefined ? undefined : gpu.instructions.get(opcode);
  };
  if (operation.startsWith('BVH')) return find(`${modifiers.a16 ? '_a16' : ''}_${isScattered ? 'nsa' : 'sa'}`);
  const words = Math.max(dataWords, resultWords);
  const data = words === 0 ? '_nortn' : `${isAtomic && !hasResult ? '_NORTN' : ''}_V${words}`;
  if (isScattered) return find(`${data}_V${addressWords}_nsa`);
  for (let padded = addressWords; padded <= WIDEST_ADDRESS; padded++) {
    const form = find(`${data}_V${padded}`);
    if (form !== undefined) return form;
  }
  return undefined;
}
