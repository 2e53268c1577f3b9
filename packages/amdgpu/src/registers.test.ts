import { NO_REGISTER, WHOLE_REGISTER } from '@wavesmith/machine';
import { Bank, Reg, RegClass, registers, SubReg } from './generated/registers';

const named = (name) => registers.find(name);
const classOf = (id) => registers.registerClass(id);
const everyRegister = Array.from({ length: registers.count - 1 }, (_, index) => index + 1);

describe('registers', () => {
  it('finds every one by the name that MIR gives it', () => {
    expect(everyRegister.filter((register) => named(registers.name(register).toLowerCase()) !== register)).toEqual([]);
    expect(['', 'vgpr256', 'vgpr0_vgpr2', 'sgpr1_sgpr2', 'vgpr0_'].map(named)).toEqual(Array(5).fill(undefined));
  });

  it('numbers a file consecutively, and its units too', () => {
    expect(registers.name(Reg.VGPR0 + 255)).toBe('VGPR255');
    expect(registers.name(Reg.SGPR0 + 105)).toBe('SGPR105');
    const [first] = registers.units(Reg.VGPR0);
    expect(registers.units(Reg.VGPR9_VGPR10_VGPR11)).toEqual([first + 9, first + 10, first + 11]);
  });

  it.each([
    [Reg.VGPR7, 'v7', 263, 32, Bank.VGPR],
    [Reg.VGPR7_HI16, 'v7.h', 263, 16, Bank.VGPR],
    [Reg.SGPR4_SGPR5_SGPR6_SGPR7, 's[4:7]', 4, 128, Bank.SGPR],
    [Reg.TTMP2_TTMP3, 'ttmp[2:3]', 110, 64, Bank.SGPR],
    [Reg.AGPR1_AGPR2, 'a[1:2]', 769, 64, Bank.AGPR],
    [Reg.EXEC, 'exec', 126, 64, Bank.SGPR],
    [Reg.VCC_HI, 'vcc_hi', 107, 32, Bank.SGPR],
    [Reg.SCC, 'scc', 253, 1, -1],
  ])('describes %i, which is %s', (register, text, encoding, size, bank) => {
    expect(registers.assemblyName(register)).toBe(text);
    expect(registers.findByAssemblyName(text)).toContain(register);
    expect(registers.encoding(register)).toBe(encoding);
    expect(registers.sizeInBits(register)).toBe(size);
    expect(registers.bank(register)).toBe(bank);
  });

  it('knows the short names of the source-only registers', () => {
    expect(registers.findByAssemblyName('vccz')).toEqual([Reg.SRC_VCCZ]);
  });

  it('gives a half the unit of its register', () => {
    const [unit] = registers.units(Reg.VGPR3_LO16);
    expect(registers.units(Reg.VGPR3_HI16)).toEqual([unit]);
    expect(registers.unitRegister(unit)).toBe(Reg.VGPR3);
    expect(registers.overlap(Reg.VGPR3_HI16, Reg.VGPR2_VGPR3)).toBe(true);
    expect(registers.overlap(Reg.VGPR4, Reg.VGPR2_VGPR3)).toBe(false);
  });

  it.each([
    [Reg.VCC, SubReg.sub1, Reg.VCC_HI],
    [Reg.VGPR1_VGPR2_VGPR3_VGPR4, SubReg.sub1_sub2, Reg.VGPR2_VGPR3],
    [Reg.VGPR1_VGPR2, SubReg.sub1_hi16, Reg.VGPR2_HI16],
    [Reg.VGPR1_VGPR2, SubReg.lo16, Reg.VGPR1_LO16],
    [Reg.VGPR1_VGPR2, SubReg.sub1_sub2, NO_REGISTER],
    [Reg.SGPR0_SGPR1_SGPR2_SGPR3, SubReg.sub2_sub3, Reg.SGPR2_SGPR3],
    [Reg.SGPR0_SGPR1_SGPR2_SGPR3, SubReg.sub1_sub2, NO_REGISTER],
    [Reg.VGPR1, SubReg.sub0, NO_REGISTER],
    [Reg.VGPR1, WHOLE_REGISTER, Reg.VGPR1],
  ])('takes from %i its part %i', (register, index, part) => {
    expect(registers.subRegister(register, index)).toBe(part);
  });

  it('makes only the tuples that exist', () => {
    expect(registers.tupleFrom(Reg.VCC_LO, 64)).toBe(Reg.VCC);
    expect(registers.assemblyName(registers.tupleFrom(Reg.VGPR224, 1024))).toBe('v[224:255]');
    expect(registers.tupleFrom(Reg.VGPR225, 1024)).toBe(NO_REGISTER);
    expect(registers.tupleFrom(Reg.SGPR2, 128)).toBe(NO_REGISTER);
  });

  it('composes indices', () => {
    expect(registers.composeSubRegisterIndices(SubReg.sub2_sub3, SubReg.sub1)).toBe(SubReg.sub3);
    expect(registers.composeSubRegisterIndices(SubReg.sub2, SubReg.hi16)).toBe(SubReg.sub2_hi16);
    expect(registers.composeSubRegisterIndices(SubReg.sub2_sub3, SubReg.sub2)).toBeUndefined();
  });

  it('numbers indices as LLVM does, since MIR may give them as numbers', () => {
    expect([SubReg.hi16, SubReg.lo16, SubReg.sub0, SubReg.sub0_sub1, SubReg.sub1]).toEqual([1, 2, 3, 4, 11]);
    expect([SubReg.sub1_hi16, SubReg.sub1_lo16, SubReg.sub1_sub2, SubReg.sub2]).toEqual([12, 13, 14, 21]);
  });
});

describe('register classes', () => {
  it.each([
    ['sgpr_64', 53, Bank.SGPR],
    ['sgpr_128', 26, Bank.SGPR],
    ['ccr_sgpr_64', 15, Bank.SGPR],
    ['vreg_96', 254, Bank.VGPR],
    ['vreg_96_align2', 127, Bank.VGPR],
    ['vreg_1', 0, Bank.VGPR],
    ['av_64', 510, -1],
  ])('has %s', (name, count, bank) => {
    expect(registers.findClass(name).members).toHaveLength(count);
    expect(registers.findClass(name).bank).toBe(bank);
  });

  it.each([
    [Bank.SGPR, 32, 'SReg_32'],
    [Bank.SGPR, 64, 'SReg_64'],
    [Bank.SGPR, 128, 'SGPR_128'],
    [Bank.VGPR, 32, 'VGPR_32'],
    [Bank.VGPR, 512, 'VReg_512'],
    [Bank.VGPR, 48, undefined],
  ])('gives a new register of bank %i and %i bits its class', (bank, size, name) => {
    expect(registers.defaultClass(bank, size)?.name).toBe(name);
  });

  it.each([
    [RegClass.VS_32, RegClass.VGPR_32, 'VGPR_32'],
    [RegClass.SReg_32_XM0, RegClass.SReg_32_XEXEC, 'SReg_32_XM0_XEXEC'],
    [RegClass.SReg_32_XM0, RegClass.SReg_32_XEXEC_HI, 'SReg_32_XEXEC_HI_and_SReg_32_XM0'],
    [RegClass.SReg_1_XEXEC, RegClass.SReg_64, 'SReg_64_XEXEC'],
    [RegClass.SReg_128, RegClass.SReg_128, 'SGPR_128'],
    [RegClass.VGPR_32, RegClass.SReg_32, undefined],
    [RegClass.VGPR_32, RegClass.VReg_1, undefined],
  ])('finds what classes %i and %i have in common', (first, second, name) => {
    expect(registers.commonSubClass(classOf(first), classOf(second))?.name).toBe(name);
    expect(registers.commonSubClass(classOf(second), classOf(first))?.name).toBe(name);
  });
});
