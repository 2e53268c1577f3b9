// Compute-bound kernels for measure.ts. Each builds for the GPU, and for the host with a loop over the work-items.
typedef unsigned word;

#ifdef __AMDGCN__
#define GLOBAL __attribute__((address_space(1)))
#define KERNEL(name) \
  static word name##_item(word id, GLOBAL const word *in); \
  __attribute__((amdgpu_kernel)) void name(GLOBAL word *restrict out, GLOBAL const word *restrict in) { \
    word id = __builtin_amdgcn_workgroup_id_x() * BLOCK + __builtin_amdgcn_workitem_id_x(); \
    out[id] = name##_item(id, in); \
  } \
  static word name##_item(word id, GLOBAL const word *in)
#else
#define KERNEL(name) static word name(word id, const word *in)
#endif

static float fraction(word bits) { return (float)(bits >> 8) * 0x1p-24f; }
static word rotate(word value, word count) { return __builtin_rotateright32(value, count); }

KERNEL(mandelbrot) {
  float real = (id % 512) * (2.5f / 512) - 2, imaginary = (id / 512 % 512) * (2.4f / 512) - 1.2f, x = 0, y = 0;
  word rounds = 0;
  for (; rounds < 255 && x * x + y * y < 4; rounds++) {
    float next = x * x - y * y + real;
    y = 2 * x * y + imaginary;
    x = next;
  }
  return rounds;
}

KERNEL(nbody) {
  float x = fraction(in[id]), y = fraction(in[id + 1]), z = fraction(in[id + 2]), pull = 0;
  for (word body = 0; body < 256; body += 4) {
    float dx = fraction(in[body]) - x, dy = fraction(in[body + 1]) - y, dz = fraction(in[body + 2]) - z;
    float square = __builtin_fmaf(dx, dx, __builtin_fmaf(dy, dy, __builtin_fmaf(dz, dz, 0.01f)));
    pull = __builtin_fmaf(dx + dy + dz, fraction(in[body + 3]) / (square * __builtin_sqrtf(square)), pull);
  }
  return __builtin_bit_cast(word, pull);
}

// The rounds of SHA-256, with the input for constants.
KERNEL(sha256) {
  word w[16], a = in[0], b = in[1], c = in[2], d = in[3], e = in[4], f = in[5], g = in[6], h = in[7];
  for (word index = 0; index < 16; index++) w[index] = in[id + index];
#pragma unroll
  for (word round = 0; round < 64; round++) {
    word far = w[(round + 1) % 16], near = w[(round + 14) % 16];
    if (round >= 16) {
      w[round % 16] += w[(round + 9) % 16] + (rotate(far, 7) ^ rotate(far, 18) ^ far >> 3) +
                       (rotate(near, 17) ^ rotate(near, 19) ^ near >> 10);
    }
    word first = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g)) + in[round] + w[round % 16];
    word second = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    h = g, g = f, f = e, e = d + first, d = c, c = b, b = a, a = first + second;
  }
  return a ^ b ^ c ^ d ^ e ^ f ^ g ^ h;
}

#ifndef __AMDGCN__
#include <stdio.h>
#include <time.h>

// Reads the input, and writes the output and then the CPU time in microseconds.
int main(void) {
  static word in[ITEMS + BLOCK], out[ITEMS + 1];
  if (fread(in, sizeof in, 1, stdin) != 1) return 1;
  clock_t start = clock();
  for (word id = 0; id < ITEMS; id++) out[id] = CHOSEN(id, in);
  out[ITEMS] = (clock() - start) * 1000000 / CLOCKS_PER_SEC;
  return fwrite(out, sizeof out, 1, stdout) != 1;
}
#endif
