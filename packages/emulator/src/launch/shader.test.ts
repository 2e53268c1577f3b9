import type { ImageHandler } from '../index';
import { faultOf, LANE_NUMBERS, shade } from '../testing/harness';

const floats = (words: Uint32Array | undefined, count: number) => [...new Float32Array(words!.buffer, 0, count)];

describe('a pixel shader', () => {
  /** The difference between the coordinates of a quad's first two lanes. */
  const derivative: ImageHandler = ({ quad }) => {
    const [left, right] = quad.map(({ address }) => floats(address, 1)[0]);
    return quad.map(() => Float32Array.of(right - left));
  };
  const SAMPLE =
    'image_sample v3, v2, s[0:7], s[8:11] dmask:1 | s_waitcnt vmcnt(0) | exp mrt0 v2, v3, off, off done vm | s_endpgm';
  const INTERPOLATE = 'v_interp_p1_f32 v2, v0, attr1.y | v_interp_p2_f32 v2, v1, attr1.y';
  const inputs = {
    vgprs: [Float32Array.of(0.25, 0.5, 0.25, 0.5), Float32Array.of(0, 0, 0.5, 0.5)],
    coverage: 0b0101n,
    attributes: (attribute: number, channel: number) =>
      attribute === 1 && channel === 1 ? ([10, 18, 30] as const) : ([0, 0, 0] as const),
    onImage: derivative,
  };

  it('interpolates in helper lanes, and exports only its pixels', () => {
    const { exports } = shade(
      'gfx900',
      `s_mov_b64 s[12:13], exec | s_wqm_b64 exec, exec | ${INTERPOLATE} | s_mov_b64 exec, s[12:13] | ${SAMPLE}`,
      inputs,
    );
    expect(exports).toMatchObject([{ target: 'mrt0', isDone: true, hasValidMask: true, exec: 0b0101n }]);
    const [x, y, z] = exports[0].channels;
    expect([floats(x, 4), floats(y, 4), z]).toEqual([[12, 0, 22, 0], [2, 0, 2, 0], undefined]);
  });

  it('samples with garbage when its helpers did not run', () =>
    expect(floats(shade('gfx900', `${INTERPOLATE} | ${SAMPLE}`, inputs).exports[0].channels[1], 1)).not.toEqual([2]));

  it('shows an image store to the callback', () => {
    const onImage = jest.fn();
    shade('gfx1030', 'image_store v0, [v0, v0], s[0:7] dmask:1 dim:2D', {
      sgprs: [7],
      vgprs: [LANE_NUMBERS],
      coverage: 0x20n,
      onImage,
    });
    expect(onImage).toHaveBeenCalledTimes(1);
    const [{ operation, modifiers, resource, quad }] = onImage.mock.calls[0];
    expect([operation, modifiers.dim, resource[0]]).toEqual(['image_store', 1, 7]);
    expect(quad[1]).toEqual({ lane: 5, isActive: true, address: Uint32Array.of(5, 5), data: Uint32Array.of(5) });
  });

  it('exports packed halves', () => {
    const [{ channels }] = shade('gfx900', 'exp mrt0 v0, v0, v1, v1 compr done | s_endpgm', {
      vgprs: [Uint32Array.of(1), Uint32Array.of(2)],
    }).exports;
    expect(channels.map((channel) => channel?.[0])).toEqual([1, 2, undefined, undefined]);
  });
});

describe('exports', () => {
  const fault = (body: string) => faultOf(() => shade('gfx900', body))?.message;
  const [POSITION, PARAMETER] = ['exp pos0 v0, v0, v0, v0 done', 'exp param0 v1, off, off, off'];

  it('allows parameters after the last position, but no more positions', () => {
    expect(fault(`${POSITION} | ${PARAMETER} | s_endpgm`)).toBeUndefined();
    expect(fault(`${POSITION} | exp pos1 v0, v0, v0, v0 | s_endpgm`)).toContain(
      'pos1 follows that to pos0, which is marked done',
    );
    expect(fault('exp mrt0 v0, v0, v0, v0 done | exp mrtz v0, off, off, off | s_endpgm')).toContain('marked done');
  });

  it('knows that two kinds finish in any order', () => {
    expect(fault(`${POSITION} | ${PARAMETER} | s_waitcnt expcnt(1) | v_mov_b32 v0, 0 | s_endpgm`)).toContain(
      'expcnt(0): v0 is overwritten',
    );
    expect(
      fault(`${PARAMETER} | ${POSITION.replace('pos0', 'param1')} | s_waitcnt expcnt(1) | v_mov_b32 v1, 0 | s_endpgm`),
    ).toBeUndefined();
  });

  it('needs a wait before EXEC changes, and before a shader returns', () => {
    expect(fault(`${PARAMETER} | s_mov_b64 exec, 1 | s_endpgm`)).toContain('missing s_waitcnt expcnt(0)');
    expect(fault(PARAMETER)).toContain("at 'the end of the shader'");
    expect(fault(`${PARAMETER} | s_waitcnt expcnt(0)`)).toBeUndefined();
  });
});
