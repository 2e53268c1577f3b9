import type { Def } from '@wavesmith/tablegen';
import type { Emitter, Statement } from '../emitter';
import { checkEach } from '../model/blame';
import { arrayOf, functionOf, interfaceOf } from '../output/syntax';
import { type PatternModel, readPatterns } from './model';
import { operationCode, operationsEmitter } from './operations';
import { type Hooks, PatternPrinter } from './printer';

// prettier-ignore
const IMPORTS = {
  '@wavesmith/passes/dataflow/operations': ['Op', 'type Operation'],
  '@wavesmith/passes/patterns/pattern-set': ['type Pattern'],
  '@wavesmith/passes/patterns/recipes': [
    'assign', 'instruction', 'keep', 'literal', 'operation', 'register', 'secondOutput', 'slot', 'steps', 'transform',
    'type Transform', 'undefinedValue',
  ],
  '@wavesmith/passes/patterns/shapes': [
    'accessesBytes', 'alignedTo', 'ANY', 'any', 'bind', 'constant', 'inAddressSpace', 'inRange', 'node',
    'type NodeTest', 'same', 'shared', 'split', 'type Splitter', 'where',
  ],
  './features': ['Predicate'],
  './opcodes': ['Opcode'],
  './operations': ['TargetOp'],
  './registers': ['Reg'],
};

const patternsEmitter: Emitter = {
  name: 'patterns',
  requires: ['Operation', 'Rewrite', 'Pat'],
  emit(target) {
    const hooks: Hooks = new Map();
    const tables = [
      table('rewriteTable', 'The rewrites of each operation, the best first.', readPatterns(target, 'Rewrite'), hooks),
      table(
        'patternTable',
        'The patterns that select each operation, the best first.',
        readPatterns(target, 'Pat'),
        hooks,
      ),
    ];
    const members = Object.fromEntries([...hooks].sort(([first], [second]) => (first < second ? -1 : 1)));
    return [
      {
        fileName: 'patterns.ts',
        summary: 'The rewrites and the selection patterns.',
        sources: target.records.derivedFrom('Pattern'),
        imports: IMPORTS,
        statements: [interfaceOf('PatternHooks', members, 'The code that patterns name.'), ...tables],
      },
    ];
  },
};

/** Each operation has a function of its own, which is not even compiled until that operation turns up. */
function table(name: string, doc: string, patterns: Map<Def, PatternModel[]>, hooks: Hooks): Statement {
  const cases = checkEach([...patterns], ([root, candidates]) => {
    const rows = candidates.flatMap((pattern) =>
      pattern.matches.map((match) => new PatternPrinter(pattern, match, hooks).print()),
    );
    return `[${operationCode(root)}, () => ${arrayOf(rows)}]`;
  });
  const body = `return new Map<Operation, () => Pattern[]>(${arrayOf(cases)});`;
  return functionOf(name, { hooks: 'PatternHooks' }, 'Map<Operation, () => Pattern[]>', body, { doc });
}

export const patternEmitters: readonly Emitter[] = [operationsEmitter, patternsEmitter];
