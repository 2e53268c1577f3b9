import type { Emitter } from '../emitter';
import { namesEmitter } from './names';
import { encodingEmitter } from './tables';

export const encodingEmitters: readonly Emitter[] = [encodingEmitter, namesEmitter];
