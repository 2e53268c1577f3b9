import { deserialize, serialize } from 'node:v8';
import { compile } from '../compile';
import { createHelper } from './helper';

const TARGET = { triple: 'amdgcn-amd-amdhsa', processor: 'gfx1030' };
/** A comment makes each function a batch of its own. */
const PADDING = `; ${'.'.repeat(60_000)}`;

const unit = (n, extra = '') => `
define amdgpu_kernel void @kernel${n}(ptr addrspace(1) %out, i64 %count) { ${PADDING}
  %slots = alloca [9 x i64], addrspace(5)
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i64, ptr addrspace(5) %slots, i32 %lane
  store volatile i64 81985529216486895, ptr addrspace(5) %slot
  %inner = call i32 @inner${n}(i32 %lane)
  %outer = call i32 @shared(i32 %inner)
  store i32 %outer, ptr addrspace(1) %out
  ret void
}
define internal i32 @inner${n}(i32 %x) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %x, %entry ], [ %next, %loop ]
  %next = mul i32 %i, ${2 * n + 3} ${extra}
  %again = icmp ult i32 %next, 1000
  br i1 %again, label %loop, label %done
done:
  ret i32 %next
}`;
const moduleOf = (units) => `${units.join('')}
define i32 @shared(i32 %x) { ${PADDING}
  ret i32 %x
}
declare i32 @llvm.amdgcn.workitem.id.x()`;
const MODULE = moduleOf(Array.from({ length: 12 }, (_, n) => unit(n)));

/** A helper on this thread that answers at every `pace`th look, and stops for good after `lifetime` replies. */
function helper(pace, lifetime = Infinity) {
  const answer = createHelper();
  const inbox = [];
  let looks = 0;
  return {
    replies: 0,
    send: (message) => inbox.push(deserialize(serialize(message))),
    receive() {
      if (++looks % pace !== 0 || inbox.length === 0 || this.replies >= lifetime) return undefined;
      try {
        const reply = answer(inbox.shift());
        if (reply) this.replies++;
        return reply && deserialize(serialize(reply));
      } catch {
        lifetime = 0;
        return undefined;
      }
    },
  };
}

it.each(['asm', 'hsaco'] as const)('gives the same %s with helpers that are quick, slow or dying', (fileType) => {
  const helpers = [helper(1, 4), helper(3), helper(2, 1), helper(1, 0)];
  expect(compile(MODULE, { ...TARGET, fileType, helpers })).toEqual(compile(MODULE, { ...TARGET, fileType }));
  expect(helpers.map(({ replies }) => replies > 0)).toEqual([true, true, true, false]);
});

it('reports the mistake that one thread would', () => {
  const broken = moduleOf(Array.from({ length: 12 }, (_, n) => unit(n, n % 5 === 1 ? `, wrong${n}` : '')));
  const messageOf = (helpers) => {
    try {
      return compile(broken, { ...TARGET, helpers });
    } catch (error) {
      return error.message;
    }
  };
  expect(messageOf([])).toContain('wrong1\n');
  expect(messageOf([helper(2)])).toBe(messageOf([]));
});
