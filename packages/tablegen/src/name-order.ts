/** LLVM's order for the records of a class: by bytes, except that of two runs of digits the shorter comes first. */
export function compareNumerically(left: string, right: string): number {
  for (let index = 0; index < left.length && index < right.length; index++) {
    const longerRun = digitRunEnd(left, index) - digitRunEnd(right, index);
    if (longerRun !== 0 && isDigit(left, index) && isDigit(right, index)) return longerRun;
    const difference = left.charCodeAt(index) - right.charCodeAt(index);
    if (difference !== 0) return difference;
  }
  return left.length - right.length;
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
