import { GenericOpcode, InstructionFlag } from '@wavesmith/machine';
import { Feature, Predicate, processors } from './generated/features';
import { instructions } from './generated/instructions';
import { Opcode } from './generated/opcodes';
import { OperandName } from './generated/operands';
import { Reg } from './generated/registers';
import { createGpu, processorForElfMachine } from './gpu';

describe('createGpu', () => {
  it('takes a processor under any of its names', () => {
    expect(createGpu({ processor: 'fiji' })).toMatchObject({ processor: 'gfx803', generation: 8, elfMachine: 0x2a });
    expect(processorForElfMachine(0x2a)).toBe('gfx803');
  });

  it('gives each processor one generation and its own ELF machine', () => {
    for (const { name, elfMachine, major } of processors) {
      const generations = [6, 7, 8, 9, 10, 11].filter((it) => createGpu({ processor: name }).has(Feature[`GFX${it}`]));
      expect(generations).toEqual([major]);
      if (elfMachine !== 0) expect(processorForElfMachine(elfMachine)).toBe(name);
    }
  });

  it('chooses a processor by the triple when none is given', () => {
    expect(createGpu({ triple: 'amdgcn-amd-amdhsa' })).toMatchObject({ generation: 7, os: 'amdhsa' });
    expect(createGpu({ triple: 'amdgcn--amdpal' })).toMatchObject({ generation: 6, os: 'amdpal' });
    expect(createGpu({ triple: 'amdgcn' })).toMatchObject({ generation: 6, os: 'unknown' });
  });

  it.each([
    ['gfx900', '', 64],
    ['gfx1010', '', 32],
    ['gfx1010', '+wavefrontsize64', 64],
    ['gfx1010', '-wavefrontsize32', 64],
    ['gfx1010', '-wavefrontsize32, +wavefrontsize64', 64],
    ['gfx1010', '+wavefrontsize64,-wavefrontsize64', 32],
  ])('gives %s with "%s" waves of %i', (processor, attributes, waveSize) => {
    const gpu = createGpu({ processor, attributes });
    expect(gpu.waveSize).toBe(waveSize);
    expect(gpu.satisfies(Predicate.isWave64)).toBe(waveSize === 64);
    expect(gpu.implicitRegister(Reg.VCC)).toBe(waveSize === 64 ? Reg.VCC : Reg.VCC_LO);
    expect(gpu.implicitRegister(Reg.EXEC)).toBe(Reg.EXEC);
  });

  it.each([
    ['gfx1030', '+xnack', 'unsupported'],
    ['gfx900', '', 'any'],
    ['gfx900', '+xnack', 'on'],
    ['gfx900', '+xnack,-xnack', 'off'],
  ])('gives %s with "%s" the xnack setting %s', (processor, attributes, setting) => {
    expect(createGpu({ processor, attributes }).xnack).toBe(setting);
  });

  it('stays of its generation when one feature is turned off', () => {
    const gpu = createGpu({ processor: 'gfx900', attributes: '-sdwa' });
    expect([gpu.has(Feature.SDWA), gpu.satisfies(Predicate.isGFX9Only)]).toEqual([false, true]);
  });

  it.each([
    [{ processor: 'tahity' }, "unknown processor 'tahity'; did you mean 'tahiti'?"],
    [{ attributes: '+wavefrontsze64' }, "unknown feature 'wavefrontsze64'; did you mean 'wavefrontsize64'?"],
    [{ processor: 'gfx900', attributes: '+wavefrontsize32' }, 'wavefrontsize32 needs gfx1010 or later'],
    [{ processor: 'gfx1010', attributes: '+wavefrontsize32,+wavefrontsize64' }, 'cannot both be on'],
  ])('refuses %j', (options, message) => {
    expect(() => createGpu(options)).toThrow(message);
  });
});

describe('instructions', () => {
  it('starts with the generic opcodes', () => {
    const generic = Object.keys(GenericOpcode).filter((key) => isNaN(Number(key)));
    expect([...instructions.names()].slice(0, generic.length)).toEqual(generic);
  });

  it('describes SI_WATERFALL_LOOP', () => {
    const descriptor = instructions.get(instructions.find('SI_WATERFALL_LOOP'));
    expect(descriptor).toMatchObject({ outputCount: 0, size: 8, implicitUses: [Reg.EXEC], implicitDefs: [] });
    expect(descriptor.flags & InstructionFlag.isBranch).not.toBe(0);
    expect(instructions.operandIndex(Opcode.SI_WATERFALL_LOOP, OperandName.target)).toBe(0);
    expect(instructions.operandIndex(Opcode.SI_WATERFALL_LOOP, OperandName.dst)).toBe(-1);
  });
});
