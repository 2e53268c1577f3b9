import { normalizeTriple } from './triple';

it.each([
  ['amdgcn', 'amdgcn---'],
  ['amdgcn--', 'amdgcn-unknown-unknown-'],
  ['amdgcn-amd', 'amdgcn-amd--'],
  ['amdgcn-linux', 'amdgcn-unknown-linux-'],
  ['amdgcn-gnu', 'amdgcn-unknown-unknown-gnu'],
  ['amdgcn-amdpal-elf', 'amdgcn-unknown-amdpal-elf'],
  ['amdgcn--amdhsa-opencl', 'amdgcn-unknown-amdhsa-opencl'],
  ['amdgcn-pc-mingw', 'amdgcn-pc-windows-gnu'],
  ['amdgcn-pc-win32', 'amdgcn-pc-windows-msvc'],
  ['amdgcn-pc-windows-gnu', 'amdgcn-pc-windows-gnu'],
])('spells %s as %s', (triple, expected) => expect(normalizeTriple(triple).join('-')).toBe(expected));
