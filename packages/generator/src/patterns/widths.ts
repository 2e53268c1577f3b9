/** The number of bits of one value in a pattern, as far as it is known. Widths that must be equal are joined. */
export class Width {
  private leader: Width = this;
  private known: { readonly bits: number; readonly reason: string } | undefined;

  get bits(): number | undefined {
    return this.root.known?.bits;
  }

  isJoinedWith(other: Width): boolean {
    return this.root === other.root;
  }

  /** `reason` completes "it has 32 bits, …". */
  require(bits: number, reason: string, clash: (message: string) => never): void {
    const { root } = this;
    root.known ??= { bits, reason };
    if (root.known.bits === bits) return;
    clash(`a value has ${root.known.bits} bits ${root.known.reason}, but ${bits} ${reason}`);
  }

  join(other: Width, clash: (message: string) => never): void {
    const { known } = other.root;
    if (known) this.require(known.bits, known.reason, clash);
    other.root.leader = this.root;
  }

  private get root(): Width {
    return this.leader === this ? this : (this.leader = this.leader.root);
  }
}
