// For hot paths. V8's own `flatMap`, `flat` and `Array.from` call into its runtime for every element, and take ten to
// twenty times as long as these loops.

/** As `items.flatMap(expand)`. */
export function flatMap<Item, Result>(
  items: readonly Item[],
  expand: (item: Item, index: number) => readonly Result[],
): Result[] {
  const results: Result[] = [];
  for (let index = 0; index < items.length; index++) {
    const expansion = expand(items[index], index);
    for (let at = 0; at < expansion.length; at++) results.push(expansion[at]);
  }
  return results;
}

/** As `lists.flat()`. */
export function flatten<Item>(lists: readonly (readonly Item[])[]): Item[] {
  return flatMap(lists, (list) => list);
}

/** As `Array.from({ length }, (_, index) => make(index))`. */
export function tabulate<Item>(length: number, make: (index: number) => Item): Item[] {
  const items: Item[] = [];
  for (let index = 0; index + 1 <= length; index++) items.push(make(index));
  return items;
}

/** As `filter`, in place, for a list that usually loses little or nothing. */
export function removeWhere<Item>(items: Item[], goes: (item: Item) => boolean): void {
  let kept = 0;
  for (const item of items) if (!goes(item)) items[kept++] = item;
  if (kept < items.length) items.length = kept;
}

/** As `new Array(length).fill(value)`. For a short table it is several times as quick, and beats a typed array. */
export function filled(length: number, value: number): number[] {
  const items = new Array<number>(length);
  for (let index = 0; index < length; index++) items[index] = value;
  return items;
}
