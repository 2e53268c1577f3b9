import type { IrModule, ScalarConstant } from '@wavesmith/ir';
import { fail } from '@wavesmith/support';
import { type CodeObjectVersion, DEFAULT_CODE_OBJECT_VERSION } from '../object/identity';

/** It decides where a kernel finds what the runtime tells it. */
export function codeObjectVersion({ flags, source }: IrModule): CodeObjectVersion {
  const stated = flags.get('amdhsa_code_object_version') as ScalarConstant | undefined;
  const version = stated === undefined ? DEFAULT_CODE_OBJECT_VERSION : stated.signed / 100;
  if (version === 4 || version === 5 || version === 6) return version;
  return fail(
    `unsupported: code object version ${version}; use 4, 5 or 6`,
    source.at(source.text.indexOf('amdhsa_code_object_version')),
  );
}

/** Before GFX9, what points to the flat addresses of LDS and of the stack, and how far in each one's high word lies. */
export function apertureTable(module: IrModule): {
  pointer: 'queuePtr' | 'implicitArgPtr';
  local: number;
  private: number;
} {
  return codeObjectVersion(module) === 4
    ? { pointer: 'queuePtr', local: 64, private: 68 }
    : { pointer: 'implicitArgPtr', local: 196, private: 192 };
}
