import { fetchContent } from '../content';
import type { Compiled, CompileRequest, Content, Generated } from '../messages';
import { connectTabs, find, setOptions } from './dom';
import { drawGraph } from './graph';
import { drawLanes } from './lanes';
import { showPasses } from './passes';
import { Workspace } from './workspace';

const FIRST_PROCESSOR = 'gfx1030';

function examplesOf({ examples }: Content, pattern: RegExp): Map<string, string> {
  return new Map(Object.entries(examples).filter(([name]) => pattern.test(name)));
}

function startCompiler(content: Content): void {
  const [processor, waveSize] = ['processor', 'wave-size'].map((id) => find<HTMLSelectElement>(id));
  const offerWaveSizes = (): void =>
    setOptions(waveSize, content.processors[processor.selectedIndex].hasWave32 ? ['32', '64'] : ['64']);
  setOptions(
    processor,
    content.processors.map(({ name }) => name),
  );
  processor.value = FIRST_PROCESSOR;
  offerWaveSizes();

  const workspace = new Workspace<Compiled>({
    name: 'compiler',
    examples: examplesOf(content, /\.(ll|mir)$/),
    request: (text): CompileRequest => ({ text, processor: processor.value, waveSize: Number(waveSize.value) }),
    show({ assembly, resources, stages, blocks, run }) {
      find('resources').textContent = resources;
      find('assembly').textContent = assembly;
      showPasses(stages);
      find('graph-picture').replaceChildren(drawGraph(blocks));
      find('outcome').textContent = run.outcome;
      find('steps').replaceChildren(...drawLanes(run));
    },
  });
  waveSize.onchange = () => workspace.refresh();
  processor.onchange = () => {
    offerWaveSizes();
    workspace.refresh();
  };
}

function startTableGen(content: Content): void {
  const file = find<HTMLSelectElement>('file');
  new Workspace<Generated>({
    name: 'tablegen',
    examples: examplesOf(content, /\.td$/),
    request: (text) => text,
    show({ records, files }) {
      const showFile = (): void => {
        find('typescript').textContent = files.get(file.value) ?? 'Include "core/Target.td" to describe a target.';
      };
      find('records').textContent = records;
      setOptions(file, [...files.keys()]);
      file.onchange = showFile;
      showFile();
    },
  });
}

document.querySelectorAll('[role=tablist]').forEach(connectTabs);
void fetchContent().then((content) => {
  startCompiler(content);
  // Its worker carries the TypeScript compiler, so it loads only when it is wanted.
  find('tablegen-tab').addEventListener('click', () => startTableGen(content), { once: true });
});
