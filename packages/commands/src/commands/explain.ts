import { explain, type FieldExplanation } from '@wavesmith/tablegen/tools/explain';
import { defineCommand } from '../framework/command';
import { readSource, writeWhole } from '../framework/files';
import { declareSourceOptions, evaluateOptions, formatPlace, type SourceOptions } from '../framework/tablegen';

export const command = defineCommand<SourceOptions>({
  name: 'explain',
  summary: "Shows a field's value, and each class, argument, let and defm that set or overrode it.",
  example: 'explain -I tablegen tablegen/amdgpu/AMDGPU.td SI_IF.Size',
  declare(parser) {
    declareSourceOptions(parser)
      .argument('<file>', 'the root .td file')
      .argument('<record[.field]>', 'a def or class, and one of its fields or else all');
  },
  run([path, subject], options, host) {
    writeWhole(
      host,
      '-',
      explain(readSource(host, path), subject, evaluateOptions(options, host)).map(formatField).join('\n'),
    );
  },
});

function formatField({ field, type, value, steps }: FieldExplanation): string {
  const lines = steps.map(
    ({ text, location, isOverridden }) => `  ${formatPlace(location)}: ${isOverridden ? '(overridden) ' : ''}${text}\n`,
  );
  return `${type} ${field} = ${value}\n${lines.join('')}`;
}
