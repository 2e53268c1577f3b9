// What the parser and the printer must spell alike.
import {
  AccessFlag,
  type Frame,
  Marker,
  NO_REGISTER,
  OperandFlag,
  type PhysicalRegister,
  type RegisterTable,
} from '@wavesmith/machine';

/** In the order in which they are printed. */
export const MARKER_KEYWORDS: ReadonlyMap<string, Marker> = new Map([
  ['frame-setup', Marker.FrameSetup],
  ['frame-destroy', Marker.FrameDestroy],
  ['nnan', Marker.NoNaNs],
  ['ninf', Marker.NoInfinities],
  ['nsz', Marker.NoSignedZeros],
  ['arcp', Marker.AllowReciprocal],
  ['contract', Marker.AllowContraction],
  ['afn', Marker.ApproximateFunctions],
  ['reassoc', Marker.AllowReassociation],
  ['nuw', Marker.NoUnsignedWrap],
  ['nsw', Marker.NoSignedWrap],
  ['exact', Marker.Exact],
  ['nofpexcept', Marker.NoFpException],
  ['nomerge', Marker.NoMerge],
  ['unpredictable', Marker.Unpredictable],
  ['noconvergent', Marker.NoConvergent],
  ['nneg', Marker.NonNegative],
  ['disjoint', Marker.Disjoint],
  ['nusw', Marker.NoUnsignedSignedWrap],
  ['samesign', Marker.SameSign],
  ['inbounds', Marker.InBounds],
]);

/** Those that follow `def` or `implicit`, in the order in which they are printed. */
export const REGISTER_FLAG_KEYWORDS: ReadonlyMap<string, OperandFlag> = new Map([
  ['internal', OperandFlag.Internal],
  ['dead', OperandFlag.Dead],
  ['killed', OperandFlag.Kill],
  ['undef', OperandFlag.Undef],
  ['early-clobber', OperandFlag.EarlyClobber],
  ['renamable', OperandFlag.Renamable],
]);

/** In the order in which they are printed. */
export const ACCESS_KEYWORDS: ReadonlyMap<string, AccessFlag> = new Map([
  ['volatile', AccessFlag.Volatile],
  ['non-temporal', AccessFlag.NonTemporal],
  ['dereferenceable', AccessFlag.Dereferenceable],
  ['invariant', AccessFlag.Invariant],
  ['load', AccessFlag.Load],
  ['store', AccessFlag.Store],
]);

export const UNKNOWN_CALL_FRAME_SIZE = 0xffffffff;

const PLAIN_NAME = /^[-a-zA-Z._][-\w.]*$/;

export function physicalName(registers: RegisterTable, register: PhysicalRegister): string {
  return register === NO_REGISTER ? '$noreg' : `$${registers.name(register).toLowerCase()}`;
}

/** A name as it stands after `@` or `&`: bare where it can be, and otherwise a string with its UTF-8 escaped. */
export function quoteName(name: string): string {
  if (PLAIN_NAME.test(name)) return name;
  const escape = (byte: number): string => `\\${byte.toString(16).toUpperCase().padStart(2, '0')}`;
  return `"${name.replace(/[^ !#-[\]-~]+/g, (run) => Array.from(new TextEncoder().encode(run), escape).join(''))}"`;
}

export function unquoteName(text: string): string {
  if (!text.startsWith('"')) return text;
  return text.slice(1, -1).replace(/\\\\|(?:\\[\da-f]{2})+/gi, (run) => {
    if (run === '\\\\') return '\\';
    return new TextDecoder().decode(Uint8Array.from(run.slice(1).split('\\'), (digits) => parseInt(digits, 16)));
  });
}

/** The name of the global that is written so after `@`. A numbered one has the name that it gets in an object file. */
export function globalName(text: string): string {
  return /^\d+$/.test(text) ? `__unnamed_${Number(text) + 1}` : unquoteName(text);
}

export function quoteGlobal(name: string): string {
  const number = /^__unnamed_(\d+)$/.exec(name)?.[1];
  return number === undefined ? quoteName(name) : String(Number(number) - 1);
}

/** The ` + 8` or ` - 8` after a symbol or an address. */
export function offsetSuffix(offset: number): string {
  return offset === 0 ? '' : offset < 0 ? ` - ${-offset}` : ` + ${offset}`;
}

/** Takes a frame index. Fixed objects count from the last that was made, as in llc. */
export function stackObjectName(frame: Frame, index: number): string {
  if (index < 0) return `%fixed-stack.${frame.fixedObjects.length + index}`;
  const { name } = frame.objects[index];
  return name === undefined ? `%stack.${index}` : `%stack.${index}.${name}`;
}
