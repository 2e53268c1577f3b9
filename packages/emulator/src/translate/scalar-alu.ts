import { OperandName } from '@wavesmith/amdgpu/generated/operands';
import { type Operation, parseSignature, type Signature, type ValueType } from '../semantics/operation';
import { Cell } from '../state/cells';
import { cellSource, type Decoded, type Source } from './decoded';
import { argumentText, bitsOf, type Code, specialize } from './generate';
import type { Action, Translator } from './step';

/** A 32-bit literal in a signed 64-bit operand is sign-extended. */
export function extendLiteral(source: Source, type: string): Source {
  return type === 'i64' && source.high === 0 ? { ...source, high: source.low >> 31 } : source;
}

export function translateScalar(decoded: Decoded, operation: Operation): Action {
  const signature = parseSignature(operation.signature, decoded.operation);
  const isComparison = signature.result === 'bit';
  const { operands, outputCount } = decoded.instruction.descriptor;
  const destination = isComparison ? -1 : decoded.indexOf(OperandName.sdst);
  const inputs = [...operands.keys()].filter((index) => index >= outputCount && index !== destination);
  const sources = signature.sources.map((type, position) =>
    type === 'bit' ? cellSource(Cell.SCC) : extendLiteral(decoded.sourceAt(inputs[position] ?? destination), type),
  );
  const plan = { sources, target: isComparison ? Cell.SCC : decoded.target(OperandName.sdst) };
  return specialize(operation, decoded.operation, '', plan, () => writeScalar(operation, signature));
}

function writeScalar({ compute }: Operation, { sources, result, setsFlag }: Signature): Code {
  const values = sources.flatMap((type, n) =>
    argumentText(type as ValueType, `(scalars[cell${n}] | low${n})`, `(scalars[cell${n} + 1] | high${n})`),
  );
  return {
    compute,
    setUp: [
      'const { target } = plan;',
      ...sources.map((_, n) => `const { cell: cell${n}, low: low${n}, high: high${n} } = plan.sources[${n}];`),
    ],
    body: [
      'const { scalars } = wave;',
      `scalars[target] = compute(${values.join(', ')}) ${result === 'bit' ? '? 1 : 0' : '| 0'};`,
      bitsOf(result) === 64 ? 'scalars[target + 1] = extra.high;' : '',
      setsFlag ? `scalars[${Cell.SCC}] = extra.flag;` : '',
    ],
  };
}

/** Combines a mask with EXEC into EXEC. The destination gets the old EXEC if `savesOld`, and otherwise the new. */
export function updateExec(combine: (mask: number, exec: number) => number, savesOld: boolean): Translator {
  return (decoded) => {
    const { cell, low, high } = decoded.source(OperandName.src0);
    const target = decoded.target(OperandName.sdst);
    const isWide = decoded.cells(OperandName.sdst).length === 2;
    return ({ scalars }) => {
      const oldLow = scalars[Cell.EXEC];
      const oldHigh = scalars[Cell.EXEC + 1];
      const newLow = combine(scalars[cell] | low, oldLow);
      const newHigh = isWide ? combine(scalars[cell + 1] | high, oldHigh) : 0;
      scalars[target] = savesOld ? oldLow : newLow;
      scalars[Cell.EXEC] = newLow;
      scalars[Cell.SCC] = +((newLow | newHigh) !== 0);
      if (!isWide) return;
      scalars[target + 1] = savesOld ? oldHigh : newHigh;
      scalars[Cell.EXEC + 1] = newHigh;
    };
  };
}
