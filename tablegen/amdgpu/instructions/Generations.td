// The columns of the opcode tables.

// In a column: this generation lacks the operation.
defvar ____ = -1;
defvar _____ = ____;

// One generation, or neighbours that often share an encoding.
class Generations<int column, Predicate condition, list<Generations> parts = []> {
  // Where a row has the opcode of the first of them.
  int Column = column;
  // A bit for each column.
  int Mask = !foldl(!shl(1, column), parts, mask, part, !or(mask, part.Mask));
  Predicate Condition = condition;
  list<Generations> Parts = parts;
  // `[old, new]`: what it replaces in the mnemonics of the generation before, in order. The old ones stay as aliases.
  list<list<string>> Respellings = [];
}

def GFX6  : Generations<0, isGFX6>;
def GFX7  : Generations<1, isGFX7Only>;
def GFX8  : Generations<2, isGFX8Only>;
def GFX9  : Generations<3, isGFX9Only>;
def GFX10 : Generations<4, isGFX10Only>;
def GFX11 : Generations<5, isGFX11Only> {
  let Respellings = [
    ["s_andn1_", "s_and_not0_"],  ["s_andn2_", "s_and_not1_"],  ["s_orn1_", "s_or_not0_"],  ["s_orn2_", "s_or_not1_"],
    ["s_ff1_", "s_ctz_"],  ["s_flbit_i32_b", "s_clz_i32_u"],  ["s_flbit_", "s_cls_"],
    ["s_inst_prefetch", "s_set_inst_prefetch_distance"],

    ["v_ffbh_i32", "v_cls_i32"],  ["v_ffbh_u32", "v_clz_i32_u32"],  ["v_ffbl_", "v_ctz_i32_"],
    ["_flr_", "_floor_"],  ["_rpi_", "_nearest_"],  ["_pknorm_", "_pk_norm_"],  ["_pkrtz_", "_pk_rtz_"],
    ["_legacy_f32", "_dx9_zero_f32"],  ["v_dot2c_", "v_dot2acc_"],  ["_tru_", "_t_"],

    ["ds_read", "ds_load"],  ["ds_write", "ds_store"],  ["ds_wrxchg", "ds_storexchg"],
    ["2st64_", "_2addr_stride64_"],  ["load2_", "load_2addr_"],  ["store2_", "store_2addr_"],
    ["xchg2_", "xchg_2addr_"],

    ["dword_addtid", "addtid_b32"],  ["dwordx16", "b512"],  ["dwordx8", "b256"],  ["dwordx4", "b128"],
    ["dwordx3", "b96"],  ["dwordx2", "b64"],  ["dword", "b32"],
    ["ubyte_d16_hi", "d16_hi_u8"],  ["sbyte_d16_hi", "d16_hi_i8"],  ["byte_d16_hi", "d16_hi_b8"],
    ["short_d16_hi", "d16_hi_b16"],  ["ubyte_d16", "d16_u8"],  ["sbyte_d16", "d16_i8"],  ["short_d16", "d16_b16"],
    ["load_ubyte", "load_u8"],  ["load_sbyte", "load_i8"],  ["load_ushort", "load_u16"],  ["load_sshort", "load_i16"],
    ["store_byte", "store_b8"],  ["store_short", "store_b16"],
    ["format_d16_hi", "d16_hi_format"],  ["format_d16", "d16_format"],  ["atomic_csub", "atomic_csub_u32"]];
}

def GFX6_7   : Generations<0, isGFX6GFX7, [GFX6, GFX7]>;
def GFX8_9   : Generations<2, isGFX8GFX9, [GFX8, GFX9]>;
def GFX6_9   : Generations<0, isGFX6GFX7GFX8GFX9, [GFX6, GFX7, GFX8, GFX9]>;
def GFX10_11 : Generations<4, isGFX10Plus, [GFX10, GFX11]>;

defvar Columns = [GFX6, GFX7, GFX8, GFX9, GFX10, GFX11];
foreach generation = Columns in
  def isNot#generation : Predicate<(not generation.Condition), "a processor other than "#generation>;

// Masks.
defvar AllGenerations = -1;
defvar BeforeGFX11 = !sub(GFX11.Mask, 1);
