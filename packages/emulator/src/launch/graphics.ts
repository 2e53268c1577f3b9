// What a shader exchanges with the fixed-function hardware around it.

/** An attribute's channel at a triangle's three vertices. */
export type VertexValues = readonly [p0: number, p1: number, p2: number];

/** The values to interpolate for a lane's pixel. A channel is 0 to 3, for x to w. */
export type Attributes = (
  attribute: number,
  channel: number,
  options: { lane: number; isHighHalf: boolean },
) => VertexValues;

export interface Export {
  /** As assembly names it: `mrt0`, `mrtz`, `null`, `pos0`, `prim`, `param0`, … */
  readonly target: string;
  readonly isDone: boolean;
  /** EXEC says which pixels are alive. */
  readonly hasValidMask: boolean;
  /** The first two channels hold two halves each. */
  readonly isCompressed: boolean;
  readonly exec: bigint;
  /** For each of x, y, z and w that is enabled, a word for each lane: zero for one that is not active. */
  readonly channels: readonly (Uint32Array | undefined)[];
}

export interface Message {
  /** The operand of s_sendmsg. */
  readonly message: number;
  readonly m0: number;
}

export interface QuadLane {
  readonly lane: number;
  readonly isActive: boolean;
  /** The address registers. A lane that is not active shows what they happen to hold, as hardware would use it. */
  readonly address: Uint32Array;
  /** For a store or an atomic. */
  readonly data: Uint32Array;
}

/** An image instruction, for one quad that has an active lane. */
export interface ImageRequest {
  /** Such as `image_sample_l`. */
  readonly operation: string;
  /** `dmask`, `dim`, `unorm`, `a16`, `d16`, `tfe` and its other immediate operands. */
  readonly modifiers: Readonly<Record<string, number>>;
  readonly resource: Uint32Array;
  /** Empty when it has none. */
  readonly sampler: Uint32Array;
  readonly quad: readonly QuadLane[];
  /** How many registers each lane gets back. */
  readonly resultCount: number;
}

/** Gives the results of each lane of the quad: floats in a Float32Array, or words. Those of inactive lanes are dropped. */
export type ImageHandler = (request: ImageRequest) => readonly (Float32Array | Uint32Array | Int32Array)[] | void;

export interface Graphics {
  readonly attributes?: Attributes;
  readonly onImage?: ImageHandler;
  readonly exports: Export[];
  readonly messages: Message[];
}
