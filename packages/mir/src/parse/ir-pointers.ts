import type { IrFunction, IrModule } from '@wavesmith/ir';

const DEFINED_NAME = /[^%\n,)]*%([-\w.$]+|"[^"\n]*")/y;

/** What the embedded IR says of the pointers that memory operands name. With no IR, all are generic. */
export class IrPointers {
  private locals: Map<string, number> | undefined;

  constructor(
    private readonly ir: IrModule | undefined,
    private readonly fn: IrFunction | undefined,
  ) {}

  bits(addressSpace: number): number {
    return this.ir?.dataLayout.pointerBits(addressSpace) ?? 64;
  }

  globalAddressSpace(name: string): number {
    return this.ir?.global(name)?.type.addressSpace ?? 0;
  }

  /** Takes the name as it is written. The first call parses the function's body. */
  localAddressSpace(name: string): number {
    return (this.locals ??= this.readLocals()).get(name) ?? 0;
  }

  private readLocals(): Map<string, number> {
    const { ir, fn } = this;
    const locals = new Map<string, number>();
    if (ir === undefined || fn === undefined || fn.isDeclaration) return locals;
    for (const value of [...fn.parameters, ...ir.parseBody(fn).blocks.flatMap((block) => block.instructions)]) {
      if (value.type.addressSpace === 0) continue;
      DEFINED_NAME.lastIndex = value.sourceOffset;
      const name = DEFINED_NAME.exec(ir.source.text)?.[1];
      if (name !== undefined && !locals.has(name)) locals.set(name, value.type.addressSpace);
    }
    return locals;
  }
}
