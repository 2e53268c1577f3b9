// The code that core/Cpu.td names, beside that of every target.
import { genericHooks } from '@wavesmith/passes/patterns/generic-hooks';
import type { Transform } from '@wavesmith/passes/patterns/recipes';
import type { NodeTest } from '@wavesmith/passes/patterns/shapes';

const isMultipleOf4096: NodeTest = ({ bits }) => bits % 4096n === 0n;
const isMultipleOf65536: NodeTest = ({ bits }) => bits % 65536n === 0n;
const trailingZeros: Transform = ([{ bits }]) => (bits & -bits).toString(2).length - 1;

export const patternHooks = { ...genericHooks, isMultipleOf4096, isMultipleOf65536, trailingZeros };
