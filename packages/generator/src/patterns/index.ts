import type { Emitter } from '../emitter';

export const patternEmitters: readonly Emitter[] = [];
