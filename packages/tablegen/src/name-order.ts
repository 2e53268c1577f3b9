/** LLVM's order for the records of a class: by bytes, except that of two runs of digits the shorter comes first. */
export function compareNumerically(left: string, right: string): number {
  let index = 0;
  while (index < left.length && left.charCodeAt(index) === right.charCodeAt(index)) index++;
  const isInNumber = isDigit(left, index - 1) || (isDigit(left, index) && isDigit(right, index));
  const longerRun = isInNumber ? digitRunEnd(left, index) - digitRunEnd(right, index) : 0;
  return longerRun || (left === right ? 0 : left < right ? -1 : 1);
}

function isDigit(text: string, index: number): boolean {
  const code = text.charCodeAt(index);
  return code >= 0x30 && code <= 0x39;
}

function digitRunEnd(text: string, index: number): number {
  while (index < text.length && isDigit(text, index)) index++;
  return index;
}

/** The order of the output: by bytes. */
export function sortedByName<Item>(items: readonly Item[], nameOf: (item: Item) => string): Item[] {
  return items.toSorted((left, right) => (nameOf(left) < nameOf(right) ? -1 : 1));
}
