// Sorts encodings by mnemonic, for the parser, and checks that no text means two things.
import { blame, checkEach } from '../model/blame';
import type { TargetModel } from '../model/target';
import { sharedProcessor } from './availability';
import { type EncodingModel, readEncodings } from './model';
import type { ShapeModel } from './shape';

/** By stem, in the order to try them. Use it as `target.part(readMnemonics)`. */
export function readMnemonics(target: TargetModel): Map<string, EncodingModel[]> {
  const byStem = new Map<string, EncodingModel[]>();
  for (const encoding of decodedFirst(target.part(readEncodings))) {
    for (const stem of encoding.stems) {
      if (byStem.has(stem)) byStem.get(stem)!.push(encoding);
      else byStem.set(stem, [encoding]);
    }
  }
  return byStem;
}

/** An encoding that is never decoded is another spelling, or serves only the compiler, so it comes last. */
export function decodedFirst(encodings: readonly EncodingModel[]): EncodingModel[] {
  const isDecoded = ({ decoding }: EncodingModel): boolean => decoding !== 'never';
  return encodings.filter(isDecoded).concat(encodings.filter((encoding) => !isDecoded(encoding)));
}

export function checkAmbiguities(byStem: ReadonlyMap<string, readonly EncodingModel[]>): void {
  const signatures = new Map<ShapeModel, string>();
  checkEach([...byStem], ([stem, encodings]) => {
    const seen = new Map<string, EncodingModel[]>();
    for (const encoding of encodings) {
      if (encoding.decoding === 'never') continue;
      if (!signatures.has(encoding.shape)) signatures.set(encoding.shape, signatureOf(encoding));
      const signature = signatures.get(encoding.shape)!;
      const alike = seen.get(signature) ?? [];
      for (const earlier of alike) if (earlier.suffix === encoding.suffix) checkPair(stem, earlier, encoding);
      seen.set(signature, alike.concat(encoding));
    }
  });
}

/** Two shapes with the same signature take the same operands, written in the same way. */
function signatureOf({ shape, instruction }: EncodingModel): string {
  const describe = (index: number, type = instruction.operands[index].type): string => {
    const { width, fixedMask, fixedBits } = shape.operands.get(index) ?? {};
    const next = type.def.optionalBit('coversNext') ? describe(index + 1) : '';
    return `${type.id}:${width}:${fixedMask}:${fixedBits}:${next}`;
  };
  return shape.pieces.map((piece) => ('word' in piece ? piece.word : describe(piece.index, piece.type))).join(' ');
}

function checkPair(stem: string, earlier: EncodingModel, later: EncodingModel): void {
  const processor = sharedProcessor(earlier.availability, later.availability);
  // One instruction may have two encodings, of which the assembler takes the first.
  if (processor === undefined || earlier.instruction === later.instruction) return;
  const names = `'${later.instruction.name}' cannot be told from '${earlier.instruction.name}'`;
  blame(later.def, `on ${processor}, ${names}: both are written '${stem}' with the same operands`, {
    field: 'AsmString',
    others: [[earlier.def, `'${earlier.instruction.name}' is written here`]],
  });
}
