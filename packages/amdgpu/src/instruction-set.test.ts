import { InstructionFlag } from '@wavesmith/machine';
import { codecFor } from './codec';
import { instructions } from './generated/instructions';
import * as queries from './generated/queries';
import { createGpu } from './gpu';

const opcode = (name) => instructions.find(name);
const nameOf = (found) => (found === undefined ? undefined : instructions.get(found).name);

it.each([
  ['e64Form', 'V_CMPX_LT_F32_nosdst_e32', 'V_CMPX_LT_F32_nosdst_e64'],
  ['e32Form', 'V_ADDC_U32_e64', 'V_ADDC_U32_e32'],
  ['e32Form', 'V_FMA_F32_e64', undefined],
  ['commutedForm', 'V_ADD_F32_e32', 'V_ADD_F32_e32'],
  ['commutedForm', 'V_SUB_CO_U32_e64', 'V_SUBREV_CO_U32_e64'],
  ['commutedForm', 'V_CMP_NGE_F64_e64', 'V_CMP_NLE_F64_e64'],
  ['commutedForm', 'V_CMPX_LT_U16_nosdst_e32', 'V_CMPX_GT_U16_nosdst_e32'],
  ['commutedForm', 'S_CMP_GE_I32', 'S_CMP_LE_I32'],
  ['commutedForm', 'V_ADD_F32_dpp', undefined],
  ['commutedForm', 'S_SUB_U32', undefined],
  ['addr64Form', 'BUFFER_ATOMIC_ADD_OFFSET_RTN', 'BUFFER_ATOMIC_ADD_ADDR64_RTN'],
  ['saddrForm', 'GLOBAL_ATOMIC_ADD_RTN', 'GLOBAL_ATOMIC_ADD_SADDR_RTN'],
  ['vaddrForm', 'SCRATCH_LOAD_DWORD_SADDR', 'SCRATCH_LOAD_DWORD'],
  ['returningForm', 'FLAT_ATOMIC_XOR', 'FLAT_ATOMIC_XOR_RTN'],
  ['encodedAs', 'DS_READ_B32_gfx9', 'DS_READ_B32'],
])('%s of %s is %s', (query, from, to) => {
  expect(nameOf(queries[query](opcode(from)))).toBe(to);
});

it.each([
  ['v_add_f32', ['V_ADD_F32_e32', 'V_ADD_F32_e64', 'V_ADD_F32_sdwa', 'V_ADD_F32_dpp', 'V_ADD_F32_dpp8']],
  ['v_max_u16', ['V_MAX_U16_e32', 'V_MAX_U16_opsel_e64']],
  ['buffer_load_dword', ['BUFFER_LOAD_DWORD_OFFEN', 'BUFFER_LOAD_DWORD_TFE_IDXEN_exact']],
  ['image_sample_c_d', ['IMAGE_SAMPLE_C_D_V1_V4', 'IMAGE_SAMPLE_C_D_V3_V7_nsa_gfx10']],
])('all forms of %s name that operation', (operation, names) => {
  expect(names.map((name) => queries.operationOf(opcode(name)))).toEqual(names.map(() => operation));
});

it('lets only the last export load, and gives neither a side effect', () => {
  const { mayLoad, mayStore, hasSideEffects } = InstructionFlag;
  const effects = (name) => instructions.get(opcode(name)).flags & (mayLoad | mayStore | hasSideEffects);
  expect([effects('EXP'), effects('EXP_DONE')]).toEqual([mayStore, mayLoad | mayStore]);
});

it.each([
  ['V_ADD_CO_U32_e32', 'gfx600 gfx700 gfx803 gfx900 gfx906'],
  ['V_BFM_B32_e32', 'gfx600 gfx700'],
  ['V_MAC_F32_sdwa', 'gfx803'],
  ['V_MAD_F32_e64', 'gfx600 gfx700 gfx803 gfx900 gfx906 gfx1010'],
  ['V_FMAC_F32_e32', 'gfx906 gfx1010 gfx1030'],
  ['S_LOAD_DWORD_IMM_ci', 'gfx700'],
  ['FLAT_ATOMIC_FMIN', 'gfx700 gfx1010 gfx1030'],
  ['SCRATCH_STORE_DWORD_ST', 'gfx1030'],
  ['IMAGE_GATHER4H_V4_V2', 'gfx900 gfx906'],
  ['V_PK_ADD_F32', ''],
])('encodes %s on [%s] alone', (name, expected) => {
  const processors = ['gfx600', 'gfx700', 'gfx803', 'gfx900', 'gfx906', 'gfx1010', 'gfx1030'].filter((processor) =>
    codecFor(createGpu({ triple: 'amdgcn', processor })).canEncode(opcode(name)),
  );
  expect(processors.join(' ')).toBe(expected);
});
