import type { Emitter } from '../emitter';

export const encodingEmitters: readonly Emitter[] = [];
