import type { Emitter } from '../emitter';

export const hazardEmitters: readonly Emitter[] = [];
