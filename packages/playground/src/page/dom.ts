// All text reaches the page through these, as text nodes and attribute values, so no input can become markup.

type Child = Node | string;

export function find<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

export function html(tag: string, className: string, ...children: Child[]): HTMLElement {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

export function svg(
  tag: string,
  attributes: Readonly<Record<string, string | number>>,
  ...children: Child[]
): SVGElement {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** Keeps the choice if it is still there. */
export function setOptions(select: HTMLSelectElement, names: readonly string[]): void {
  const { value } = select;
  select.replaceChildren(...names.map((name) => new Option(name)));
  if (names.includes(value)) select.value = value;
}

/** Each button of a tab list shows the panel that it controls, and hides those of the others. */
export function connectTabs(list: Element): void {
  const tabs = [...list.querySelectorAll('button')];
  const choose = (chosen: HTMLButtonElement): void => {
    for (const tab of tabs) {
      tab.ariaSelected = String(tab === chosen);
      find(tab.getAttribute('aria-controls')!).hidden = tab !== chosen;
    }
  };
  for (const tab of tabs) tab.onclick = () => choose(tab);
  choose(tabs[0]);
}
