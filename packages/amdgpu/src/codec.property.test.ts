import type { MachineInstruction } from '@wavesmith/machine';
import { Scanner, viewOf } from '@wavesmith/mc';
import { AsciiWriter } from '@wavesmith/mc/syntax/ascii-writer';
import type { Form, TableCodec } from '@wavesmith/mc/instructions/index';
import { DiagnosticError, SourceFile } from '@wavesmith/support';
import { createCodec } from './codec';
import { isMIMG } from './generated/queries';
import { createGpu } from './gpu';
import { allForms, bytesOf, randomEncodings, randomInstruction, randomWords } from './testing/random-instructions';

const SEED = 20270102;
const MOST_ATTEMPTS = 200;

function disassembled(codec: TableCodec, bytes: Uint8Array): string {
  const text = new AsciiWriter();
  codec.disassembler.disassemble(viewOf(bytes), 0, text);
  return text.takeText();
}

/** Random operands may break a rule, such as that of the constant bus. */
function unlessRefused<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch (error) {
    if (error instanceof DiagnosticError) return undefined;
    throw error;
  }
}

/** Goes from operands to text, bytes, text and bytes again. Gives what went wrong, '' or, if refused, nothing. */
function roundTrip(codec: TableCodec, form: Form, instruction: MachineInstruction): string | undefined {
  const parse = (text: string) =>
    codec.parse(new Scanner(new SourceFile('test', text), { comment: ';', separator: '\n' }));
  const written = codec.print(instruction);
  const parsed = unlessRefused(() => parse(written));
  if (parsed === undefined) return undefined;
  const bytes = bytesOf(codec, parsed);
  const decoded = codec.decode(bytes, 0);
  if (decoded?.size !== bytes.length || codec.size(parsed) !== bytes.length) return `${written}: not decoded whole`;
  const marksOutputs = ({ descriptor, operands }: MachineInstruction) =>
    operands.every(({ isDef }, index) => isDef === index < descriptor.outputCount);
  if (!marksOutputs(parsed) || !marksOutputs(decoded.instruction)) return `${written}: has the wrong outputs`;
  const text = codec.print(decoded.instruction);
  if (disassembled(codec, bytes) !== text) return `${text}: disassembled as ${disassembled(codec, bytes)}`;
  const isRenamed = text.split(' ')[0] !== form.mnemonic;
  if (isRenamed && form.shape.decoding !== 'never') return `${written}: decoded as ${text}`;
  const again = unlessRefused(() => bytesOf(codec, parse(text)));
  if (again?.join() !== bytesOf(codec, decoded.instruction).join()) return `${text}: assembles to other bytes`;
  // A float constant in a 16-bit integer operand comes back as a literal, as it does in LLVM.
  return again.join() === bytes.join() ? '' : undefined;
}

function survivesAsBytes(codec: TableCodec, instruction: MachineInstruction): boolean {
  const bytes = bytesOf(codec, instruction);
  const decoded = codec.decode(bytes, 0);
  return (
    decoded?.size === bytes.length &&
    bytesOf(codec, decoded.instruction).slice(0, 8).join() === bytes.slice(0, 8).join()
  );
}

const GPUS = ['gfx700', 'gfx803', 'gfx900', 'gfx906', 'gfx1010', 'gfx1030 +wavefrontsize64', 'gfx1100'];

it.each(GPUS)('encodes, decodes, prints and parses random operands for every opcode of %s', (name) => {
  const [processor, attributes] = name.split(' ');
  const gpu = createGpu({ processor, attributes });
  const codec = createCodec(gpu);
  const random = randomWords(SEED);
  const forms = allForms(codec);
  const faults = forms.flatMap((form) => {
    for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
      const instruction = randomInstruction(form, random);
      const fault = form.objectTo(instruction) ? undefined : roundTrip(codec, form, instruction);
      if (fault !== undefined) return fault || [];
    }
    // Few random images, or none, have a dmask and a dim that agree with the sizes of their registers.
    if (isMIMG(form.descriptor.opcode) && survivesAsBytes(codec, randomInstruction(form, random))) return [];
    return `${form.descriptor.name}: no operands survive`;
  });
  expect(faults).toEqual([]);
  expect(forms.length).toBeGreaterThan(1000);
});

it.each(['gfx900', 'gfx1100'])('disassembles damaged instructions of %s as it decodes them', (processor) => {
  const [codec, reference] = [0, 1].map(() => createCodec(createGpu({ processor })));
  const encodings = randomEncodings(reference, randomWords(SEED), 3);
  // The second time round, the text comes from what has been remembered.
  const differences = [...encodings, ...encodings].flatMap((bytes) => {
    const decoded = reference.decode(bytes, 0);
    const expected = decoded ? `${decoded.size} ${reference.print(decoded.instruction)}` : '0 ';
    const text = new AsciiWriter();
    const got = `${codec.disassembler.disassemble(viewOf(bytes), 0, text)} ${text.takeText()}`;
    return got === expected ? [] : `${got}, not ${expected}`;
  });
  expect(differences).toEqual([]);
  expect(encodings.length).toBeGreaterThan(3000);
});
