import { lintGutter, setDiagnostics } from '@codemirror/lint';
import { basicSetup, EditorView } from 'codemirror';
import type { Answer, Problem } from '../messages';
import { find, setOptions } from './dom';

/** In milliseconds: after the last key, and until a worker is taken to be stuck. */
const [TYPING_PAUSE, PATIENCE] = [200, 30_000];

export interface WorkspaceOptions<Result> {
  /** Names its worker, and starts the ids of its elements. */
  readonly name: string;
  readonly examples: ReadonlyMap<string, string>;
  request(text: string): unknown;
  show(result: Result): void;
}

/** An editor with its examples, whose text a worker turns into a result or into problems that are shown in place. */
export class Workspace<Result> {
  private readonly editor: EditorView;
  private worker: Worker | undefined;
  private pause: number | undefined;
  private deadline: number | undefined;
  private isStale = false;

  constructor(private readonly options: WorkspaceOptions<Result>) {
    const { name, examples } = options;
    const onEdit = EditorView.updateListener.of(({ docChanged }) => docChanged && this.refresh(TYPING_PAUSE));
    this.editor = new EditorView({ parent: find(`${name}-editor`), extensions: [basicSetup, lintGutter(), onEdit] });
    const choice = find<HTMLSelectElement>(`${name}-example`);
    const load = (): void =>
      this.editor.dispatch({
        changes: { from: 0, to: this.editor.state.doc.length, insert: examples.get(choice.value) },
      });
    setOptions(choice, [...examples.keys()]);
    choice.onchange = load;
    load();
  }

  refresh(delay = 0): void {
    find(this.options.name).ariaBusy = 'true';
    this.isStale = true;
    clearTimeout(this.pause);
    this.pause = setTimeout(() => this.send(), delay);
  }

  /** One request is under way at a time; the answer to one that an edit has overtaken is dropped. */
  private send(): void {
    if (this.deadline !== undefined) return;
    this.isStale = false;
    this.worker ??= new Worker(`${this.options.name}.js`);
    this.worker.onmessage = ({ data }: MessageEvent<Answer<Result>>) => this.receive(data);
    this.worker.postMessage(this.options.request(this.editor.state.doc.toString()));
    this.deadline = setTimeout(() => this.giveUp(), PATIENCE);
  }

  private giveUp(): void {
    this.worker?.terminate();
    this.worker = undefined;
    const message = `error: no answer in ${PATIENCE / 1000} seconds`;
    this.receive({ problems: [{ text: message, message }] });
  }

  private receive(answer: Answer<Result>): void {
    clearTimeout(this.deadline);
    this.deadline = undefined;
    if (this.isStale) return this.send();
    this.showProblems('problems' in answer ? answer.problems : []);
    if ('result' in answer) this.options.show(answer.result);
    find(this.options.name).ariaBusy = 'false';
  }

  private showProblems(problems: readonly Problem[]): void {
    const { state } = this.editor;
    const marks = problems.flatMap(({ offset, message }) => {
      if (offset === undefined) return [];
      const from = Math.min(offset, state.doc.length);
      return {
        from,
        to: state.wordAt(Math.min(from + 1, state.doc.length))?.to ?? from,
        severity: 'error' as const,
        message,
      };
    });
    this.editor.dispatch(setDiagnostics(state, marks));
    find(`${this.options.name}-problems`).textContent = problems.map(({ text }) => text).join('');
    find(this.options.name).classList.toggle('outdated', problems.length > 0);
  }
}
