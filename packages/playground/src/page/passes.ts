import { diffLines } from 'diff';
import type { Stage } from '../messages';
import { find, html, setOptions } from './dom';

/** Shows what one stage changed, and lets the reader step to its neighbours. */
export function showPasses(stages: readonly Stage[]): void {
  const choice = find<HTMLSelectElement>('pass');
  const draw = (): void => {
    const { mir } = stages[choice.selectedIndex];
    const changes = diffLines(stages[choice.selectedIndex - 1]?.mir ?? mir, mir);
    find('diff').replaceChildren(
      ...changes.map(({ added, removed, value }) => html(added ? 'ins' : removed ? 'del' : 'span', '', value)),
    );
  };
  const step = (distance: number): void => {
    choice.selectedIndex = Math.max(0, Math.min(stages.length - 1, choice.selectedIndex + distance));
    draw();
  };
  setOptions(
    choice,
    stages.map(({ name }) => name),
  );
  if (stages.length === 0) return find('diff').replaceChildren();
  choice.onchange = draw;
  find('previous-pass').onclick = () => step(-1);
  find('next-pass').onclick = () => step(1);
  draw();
}
