// What runs on the other threads, and the messages that it exchanges with the first.
import { SourceFile } from '@wavesmith/support';
import { Compilation } from '../compilation';
import type { StageOptions } from '../stages';
import type { TargetOptions } from '../targets';
import { type Parcel, wrap } from './parcel';

/** Another thread, which gives each message to a function from `createHelper` and sends back what that returns. */
export interface HelperThread {
  send(message: unknown): void;
  /** The next reply, if one has come. It does not wait. */
  receive(): unknown;
}

export type Request =
  | {
      readonly kind: 'module';
      readonly name: string;
      readonly text: string;
      readonly options: TargetOptions & Pick<StageOptions, 'verifyMachineinstrs'>;
    }
  /** `sources` are indices of `Compilation.sources`, to be compiled in this order. */
  | { readonly kind: 'batch'; readonly batch: number; readonly sources: readonly number[] };

export interface Reply {
  readonly batch: number;
  readonly parcels: readonly Parcel[];
}

/**
 * Gives undefined for a message that needs no reply. It throws what compiling throws, and its thread may then end: the
 * first thread does the work that is left undone, and so meets the mistake itself.
 */
export function createHelper(): (message: unknown) => Reply | undefined {
  let compilation: Compilation;
  return (message) => {
    const request = message as Request;
    if (request.kind === 'module') {
      compilation = new Compilation(new SourceFile(request.name, request.text), request.options);
      return undefined;
    }
    const parcels = request.sources.map((index) => wrap(compilation.compileFunction(compilation.sources[index])));
    return { batch: request.batch, parcels };
  };
}
