export enum AddressSpace {
  /** Reaches global, local and private memory alike. */
  Flat = 0,
  Global = 1,
  /** The global data share. */
  Region = 2,
  /** The local data share, which a work-group has to itself. */
  Local = 3,
  Constant = 4,
  /** Each lane's own stack. */
  Private = 5,
  /** Constant memory whose addresses all have the same high word. */
  Constant32Bit = 6,
  BufferFatPointer = 7,
  BufferResource = 8,
}

export const DATA_LAYOUT =
  'e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48' +
  '-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048' +
  '-n32:64-S32-A5-G1-ni:7:8:9';
