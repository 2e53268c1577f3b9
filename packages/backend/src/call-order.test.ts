import { compile } from './compile';

const define = (name, body = '', prefix = name.startsWith('k') ? 'amdgpu_kernel' : '') =>
  `define ${prefix} void @${name}(ptr %pointer) {\n${body}\nret void\n}\n`;
const call = (callee) => `call void ${callee}(ptr null)\n`;

it.each([
  ['functions with no calls', [define('k1'), define('a'), define('k2'), define('b')], 'k1 a k2 b'],
  ['callees', [define('k1', call('@b') + call('@a')), define('c'), define('a'), define('b')], 'b a k1 c'],
  ['a call through a pointer', [define('k1', call('%pointer')), define('k2'), define('a'), define('k3')], 'k2 a k1 k3'],
  ['recursion', [define('k1', call('@a')), define('a', call('@a')), define('b')], 'a b k1'],
])('keeps the order of the text as far as it can, with %s', (_, functions, order) => {
  const assembly = compile(functions.join(''), { triple: 'amdgcn-amd-amdhsa', processor: 'gfx1030' });
  expect(assembly.match(/^[a-k]\d?(?=:)/gm).join(' ')).toBe(order);
});

it('provides for a later function in a kernel that may call anything', () => {
  const hungry = `define <32 x i32> @hungry(<30 x i32> %a, ptr %from) {
    %b = load volatile <32 x i32>, ptr %from
    %c = load volatile <32 x i32>, ptr %from
    %sum = add <32 x i32> %b, %c
    ret <32 x i32> %sum }`;
  const functions = [define('a'), define('k1', call('@a')), define('k2', call('%pointer')), hungry];
  const assembly = compile(functions.join(''), { triple: 'amdgcn-amd-amdhsa', processor: 'gfx1030' });
  const [first, second] = [...assembly.matchAll(/next_free_vgpr (\d+)/g)].map(([, count]) => Number(count));
  expect(first).toBeLessThan(64);
  expect(second).toBeGreaterThanOrEqual(64);
});
