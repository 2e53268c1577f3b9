/** Names that are searched many times. They are copied end to end, since fetching one costs more than testing it. */
export class NameList {
  private readonly names: readonly string[];

  constructor(names: readonly string[]) {
    const text = names.join('');
    let end = 0;
    this.names = names.map(({ length }) => text.slice(end, (end += length)));
  }

  /** The indices of those in which the pattern finds a match. */
  matching(pattern: RegExp): number[] {
    const indices: number[] = [];
    for (let index = 0; index < this.names.length; index++) if (pattern.test(this.names[index])) indices.push(index);
    return indices;
  }
}
