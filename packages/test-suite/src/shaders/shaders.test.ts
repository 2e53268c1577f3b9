import { compile } from '@wavesmith/backend/compile';
import { type ImageHandler, Memory, runShader } from '@wavesmith/emulator';
import fc from 'fast-check';
import { runQuad, sampleOf, shaderText, SLOTS, type Step } from './random-shader';

const GPUS = [
  { processor: 'gfx803', attributes: '', waveSize: 64 },
  { processor: 'gfx900', attributes: '', waveSize: 64 },
  { processor: 'gfx1010', attributes: '', waveSize: 32 },
  { processor: 'gfx1030', attributes: '+wavefrontsize64', waveSize: 64 },
] as const;
type Gpu = (typeof GPUS)[number];

const build = (ir: string, { processor, attributes }: Gpu) =>
  compile(ir, { triple: 'amdgcn', processor, attributes, fileType: 'obj', verifyMachineinstrs: true });
const lanes = (of: (lane: number) => number) => Int32Array.from({ length: 64 }, (_, lane) => of(lane));
const pointer = (address: number) => [address % 2 ** 32, Math.floor(address / 2 ** 32)];
const DESCRIPTORS = new Array<number>(12).fill(0);
const onImage: ImageHandler = ({ quad }) =>
  quad.map(({ address }, lane) =>
    Int32Array.of(sampleOf(address[0], quad[lane ^ 1].address[0], quad[lane ^ 2].address[0])),
  );

const { steps } = fc.letrec<{ steps: Step[]; step: Step }>((tie) => ({
  steps: fc.array(tie('step'), { maxLength: 4 }),
  step: fc.oneof(
    { maxDepth: 3 },
    fc.record({ kind: fc.constant('mix'), constant: fc.nat(1000) }),
    fc.record({ kind: fc.constantFrom('sample', 'sample', 'sum') }),
    fc.record({ kind: fc.constant('store'), slot: fc.nat(SLOTS - 1) }),
    fc.record({ kind: fc.constant('demote'), bit: fc.nat(8) }),
    fc.record({ kind: fc.constant('if'), bit: fc.nat(3), then: tie('steps'), otherwise: tie('steps') }),
    fc.record({ kind: fc.constant('loop'), bit: fc.nat(3), body: tie('steps') }),
  ),
}));

it.each(GPUS)('random pixel shaders give each pixel what its quad computes, on $processor', (gpu) => {
  const property = fc.property(steps, steps, fc.bigInt(0n, 2n ** 64n - 1n), (first, second, mask) => {
    const program = [...first, ...second];
    const coverage = BigInt.asUintN(gpu.waveSize, mask | 2n);
    const [seeds, keys] = [lanes((lane) => lane * 77 + 5), lanes((lane) => (lane >> 2) * 11)];
    const buffer = new Int32Array(gpu.waveSize * SLOTS);
    const memory = new Memory();
    const { exports } = runShader(build(shaderText(program), gpu), {
      sgprs: [...DESCRIPTORS, ...pointer(memory.map(buffer))],
      vgprs: [seeds, keys, lanes((lane) => lane)],
      waveSize: gpu.waveSize,
      coverage,
      memory,
      onImage,
    });

    const has = (bits: bigint, lane: number) => ((bits >> BigInt(lane)) & 1n) === 1n;
    const quads = Array.from({ length: gpu.waveSize / 4 }, (_, quad) => {
      const covered = [0, 1, 2, 3].map((lane) => has(coverage, 4 * quad + lane));
      return runQuad(program, [...seeds.subarray(4 * quad, 4 * quad + 4)], keys[4 * quad], covered);
    });
    const [{ exec, channels, isDone }] = exports;
    const colors = Array.from({ length: gpu.waveSize }, (_, lane) =>
      has(exec, lane) ? channels[0]![lane] | 0 : undefined,
    );
    expect({ colors, stored: [...buffer], isDone }).toEqual({
      colors: quads.flatMap((quad) => quad.colors),
      stored: quads.flatMap((quad) => quad.stored),
      isDone: true,
    });
  });
  fc.assert(property, { seed: gpu.processor.length + gpu.waveSize, numRuns: Number(process.env.SHADER_RUNS ?? 30) });
});

describe.each(GPUS)('on $processor', (gpu) => {
  const { waveSize } = gpu;

  it('a branch that only a helper takes stores nothing, and still has a first lane to read', () => {
    const ir = `
      define amdgpu_ps i32 @shader(<8 x i32> inreg %image, <4 x i32> inreg %sampler, ptr addrspace(1) inreg %out,
                                   ptr addrspace(4) inreg %table, i32 %x) {
      entry:
        %rare = icmp eq i32 %x, 1
        br i1 %rare, label %look, label %join
      look:
        store i32 %x, ptr addrspace(1) %out
        %index = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %x)
        %place = getelementptr i32, ptr addrspace(4) %table, i32 %index
        %found = load i32, ptr addrspace(4) %place
        br label %join
      join:
        %y = phi i32 [ %x, %entry ], [ %found, %look ]
        %u = bitcast i32 %y to float
        %texel = call i32 @llvm.amdgcn.image.sample.1d.i32.f32(i32 1, float %u, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
        ret i32 %texel
      }`;
    const [out, memory] = [new Int32Array(1), new Memory()];
    const sgprs = [...DESCRIPTORS, ...pointer(memory.map(out)), ...pointer(memory.map(Int32Array.of(0, 100)))];
    const vgprs = [lanes((lane) => (lane === 1 ? 1 : 1000 + lane))];
    const result = runShader(build(ir, gpu), { sgprs, vgprs, coverage: 1n, memory, onImage, waveSize });
    expect([out[0], result.sgprs[0], result.exec]).toEqual([0, sampleOf(1000, 100, 1002), 1n]);
  });

  it('a vertex shader waits for its exports before it reuses their registers or changes EXEC', () => {
    const send = (target: number, value: string, isDone = false) =>
      `call void @llvm.amdgcn.exp.i32(i32 ${target}, i32 1, i32 ${value}, i32 poison, i32 poison, i32 poison, i1 ${isDone}, i1 false)`;
    const ir = `
      define amdgpu_vs void @shader(i32 %x) {
      entry:
        %position = mul i32 %x, 3
        ${send(12, '%position', true)}
        ${send(32, '%x')}
        br label %double
      double:
        %y = phi i32 [ %position, %entry ], [ %twice, %double ]
        %twice = shl i32 %y, 1
        %small = icmp ult i32 %twice, 100
        br i1 %small, label %double, label %exit
      exit:
        ${send(33, '%twice')}
        ret void
      }`;
    const { exports } = runShader(build(ir, gpu), { vgprs: [lanes((lane) => lane * 4 + 1)], waveSize });
    expect(exports.map(({ target, channels }) => [target, ...channels[0]!.subarray(0, 2)])).toEqual([
      ['pos0', 3, 15],
      ['param0', 1, 5],
      ['param1', 192, 120],
    ]);
  });

  it('a killed lane stays off after its branch and its loop, and the last kill ends the wave', () => {
    const code = build(
      `define amdgpu_ps void @shader(i32 %x) {
      entry:
        br label %loop
      loop:
        %turn = phi i32 [ 0, %entry ], [ %next, %latch ]
        %next = add i32 %turn, 1
        %odd = trunc i32 %x to i1
        br i1 %odd, label %test, label %latch
      test:
        %stays = icmp ugt i32 %x, 4
        call void @llvm.amdgcn.kill(i1 %stays)
        br label %latch
      latch:
        %again = icmp ult i32 %next, %x
        %keeps = icmp ne i32 %x, 0
        call void @llvm.amdgcn.kill(i1 %keeps)
        br i1 %again, label %loop, label %exit
      exit:
        call void @llvm.amdgcn.exp.i32(i32 0, i32 1, i32 %x, i32 poison, i32 poison, i32 poison, i1 true, i1 true)
        ret void
      }`,
      gpu,
    );
    const run = (coverage: bigint) =>
      runShader(code, { vgprs: [lanes((lane) => lane)], coverage, waveSize }).exports.map(({ target, exec }) => [
        target,
        exec,
      ]);
    expect(run(0xffn)).toEqual([['mrt0', 0b11110100n]]);
    expect(run(0b1011n)).toEqual([['null', 0n]]);
  });

  it('whole-wave code sees every lane, and leaves the values of the other branch alone', () => {
    const ir = `
      define amdgpu_cs float @shader(i32 %x) {
      entry:
        %odd = trunc i32 %x to i1
        br i1 %odd, label %peek, label %plain
      peek:
        %all = call i32 @llvm.amdgcn.set.inactive.i32(i32 %x, i32 1000)
        %more = add i32 %all, 1
        %even = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %more)
        %sum = add i32 %more, %even
        %seen = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %sum)
        %both = add i32 %seen, %more
        br label %join
      plain:
        %triple = mul i32 %x, 3
        br label %join
      join:
        %y = phi i32 [ %both, %peek ], [ %triple, %plain ]
        %result = bitcast i32 %y to float
        ret float %result
      }`;
    const { vgprs } = runShader(build(ir, gpu), { vgprs: [lanes((lane) => lane)], waveSize });
    expect([...vgprs[0].subarray(0, 4)]).toEqual([0, 1005, 6, 1009]);
  });

  it.each([0, 5, waveSize])('init.exec.from.input turns on %i lanes', (count) => {
    const ir = `
      define amdgpu_gs float @shader(i32 inreg %counts, float %x) {
        call void @llvm.amdgcn.init.exec.from.input(i32 %counts, i32 8)
        ret float %x
      }`;
    const { exec } = runShader(build(ir, gpu), {
      sgprs: [(count << 8) | 0xff],
      vgprs: [lanes(() => 0)],
      coverage: 0n,
      waveSize,
    });
    expect(exec).toBe(2n ** BigInt(count) - 1n);
  });

  it('interpolates an attribute', () => {
    const ir = `
      define amdgpu_ps float @shader(i32 inreg %primitive, <2 x float> %weights) {
        %i = extractelement <2 x float> %weights, i32 0
        %j = extractelement <2 x float> %weights, i32 1
        %first = call float @llvm.amdgcn.interp.p1(float %i, i32 1, i32 2, i32 %primitive)
        %value = call float @llvm.amdgcn.interp.p2(float %first, float %j, i32 1, i32 2, i32 %primitive)
        ret float %value
      }`;
    const { vgprs } = runShader(build(ir, gpu), {
      sgprs: [0],
      vgprs: [Float32Array.of(0.5), Float32Array.of(0.25)],
      coverage: 1n,
      attributes: (attribute, channel) => (attribute === 2 && channel === 1 ? [1, 3, 9] : [0, 0, 0]),
      waveSize,
    });
    expect(new Float32Array(vgprs[0].buffer)[0]).toBe(4);
  });
});
