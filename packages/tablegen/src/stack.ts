/** The error for input that is within the limits, but too deep for the stack that the evaluator was given. */
export const STACK_OVERFLOW = 'values are nested too deeply';

export function isStackOverflow(caught: unknown): boolean {
  const { name, message } = caught as Error;
  return name === 'InternalError' || (name === 'RangeError' && message.includes('call stack'));
}
