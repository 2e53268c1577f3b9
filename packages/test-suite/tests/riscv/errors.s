# RUN: not mc -triple=riscv64 %s 2>&1 | FileCheck %s

# CHECK: errors.s:[[@LINE+1]]:14: error: this operand must be from -2048 to 2047, not 2048
addi a0, a0, 2048
# CHECK: errors.s:[[@LINE+1]]:13: error: this operand must be a multiple of 2 from -4096 to 4094, not 3
beq a0, a1, 3
# CHECK: errors.s:[[@LINE+1]]:9: error: this operand does not take that specifier
lui a0, %lo(x)
# CHECK: errors.s:[[@LINE+1]]:13: error: expected a register
add a0, a1, 1
