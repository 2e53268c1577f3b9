// What AMDGPU adds to ELF.

export const METADATA_NOTE = { owner: 'AMDGPU', type: 32 };
export const ISA_NAME_NOTE = { owner: 'AMD', type: 11 };
export const PAL_REGISTERS_NOTE = { owner: 'AMD', type: 12 };

/** A kernel for Mesa, whose code starts after its `amd_kernel_code_t`. */
export const STT_AMDGPU_HSA_KERNEL: number = 10;

/** Where a variable in LDS lies until the driver places it. */
export const SHN_AMDGPU_LDS: number = 0xff00;
