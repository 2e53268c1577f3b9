import { fail } from '@wavesmith/support';
import { type Scanner, Token } from '../../syntax/scanner';
import { parseString } from '../../syntax/strings';
import type { Directive, Directives } from '../context';
import { takeText } from '../lists';

function parseMessage(scanner: Scanner, directive: string): string {
  return scanner.at(Token.End) ? `'${directive}' was reached` : parseString(scanner);
}

export const MESSAGE_DIRECTIVES: Directives = {
  '.err': (scanner) => fail(parseMessage(scanner, '.err')),
  '.error': (scanner) => fail(parseMessage(scanner, '.error')),
  '.warning': (scanner, context) => context.report('warning', parseMessage(scanner, '.warning')),
  '.print': (scanner, context) => context.report('note', parseString(scanner)),
};

/** Hints that no loader reads. */
const HINTS = ['.ident', '.file', '.addrsig', '.addrsig_sym', '.extern', '.no_dead_strip'];

const CALL_FRAME_OPERATIONS = `sections startproc endproc def_cfa def_cfa_offset def_cfa_register llvm_def_aspace_cfa
  adjust_cfa_offset offset rel_offset register restore undefined same_value escape remember_state restore_state`;

/** Directives that go into text as they are, and leave nothing in an object. */
export function passedOnDirectives(): Directives {
  let hasWarned = false;
  const passOn =
    (name: string, isDebugInformation: boolean): Directive =>
    (scanner, context) => {
      const isKept = context.streamer.annotation(`${name}\t${takeText(scanner)}`.trimEnd());
      if (isKept || !isDebugInformation || hasWarned) return;
      hasWarned = true;
      context.report('warning', 'line tables and call frame information are left out of the object');
    };
  const debugNames = ['.loc', ...CALL_FRAME_OPERATIONS.split(/\s+/).map((operation) => `.cfi_${operation}`)];
  return Object.fromEntries([...HINTS, ...debugNames].map((name) => [name, passOn(name, !HINTS.includes(name))]));
}
