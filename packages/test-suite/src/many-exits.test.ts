import { compile } from '@wavesmith/backend/compile';
import { runKernel } from '@wavesmith/emulator';

const LANES = 64;

/** A lane counts down from its number, a step in each block, and leaves where it reaches zero. */
function countdown(exits: number): Uint8Array {
  const step = (n: number) => `
    step${n}:
      %left${n} = phi i32 ${n === 0 ? `[ %lane, %entry ], [ %next${exits - 1}, %step${exits - 1} ]` : `[ %next${n - 1}, %step${n - 1} ]`}
      %next${n} = sub i32 %left${n}, 1
      %sum${n} = add i32 %left${n}, %lane
      %done${n} = icmp eq i32 %left${n}, 0
      br i1 %done${n}, label %exit${n}, label %step${(n + 1) % exits}
    exit${n}:
      %result${n} = add i32 %sum${n}, ${1000 * n}
      store volatile i32 %result${n}, ptr addrspace(1) %out
      ret void`;
  const ir = `define amdgpu_kernel void @k(ptr addrspace(1) %base) {
    entry:
      %lane = call i32 @llvm.amdgcn.workitem.id.x()
      %out = getelementptr i32, ptr addrspace(1) %base, i32 %lane
      br label %step0
      ${Array.from({ length: exits }, (_, n) => step(n)).join('')}
    }
    declare i32 @llvm.amdgcn.workitem.id.x()`;
  return compile(ir, {
    triple: 'amdgcn-amd-amdhsa',
    processor: 'gfx1030',
    fileType: 'hsaco',
    verifyMachineinstrs: true,
  });
}

it.each([5, 21])('sends each lane to its own exit, of %i', (exits) => {
  const output = new Uint32Array(LANES);
  runKernel(countdown(exits), { grid: LANES, block: LANES, args: [output] });
  expect([...output]).toEqual(Array.from({ length: LANES }, (_, lane) => lane + 1000 * (lane % exits)));
});

it('makes code in proportion to the number of exits', () => {
  expect(countdown(100).length).toBeLessThan(4 * countdown(25).length);
});
