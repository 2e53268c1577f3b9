import { flatMap } from '@wavesmith/support';
import { IrFlag, IrOpcode } from '../model/instruction';

function setOf(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

/** Each is its opcode's name in lower case. */
export const OPCODES: ReadonlyMap<string, IrOpcode> = new Map([
  ...flatMap(Object.entries(IrOpcode), ([name, opcode]) =>
    typeof opcode === 'number' && opcode !== IrOpcode.VaArg ? [[name.toLowerCase(), opcode] as const] : [],
  ),
  ['va_arg', IrOpcode.VaArg],
  ['ptrtoaddr', IrOpcode.PtrToInt],
]);

export const UNSUPPORTED_INSTRUCTIONS = setOf(`
  catchswitch catchpad catchret cleanuppad cleanupret indirectbr callbr`);

export const FAST_MATH =
  IrFlag.NoNaNs |
  IrFlag.NoInfinities |
  IrFlag.NoSignedZeros |
  IrFlag.AllowReciprocal |
  IrFlag.AllowContraction |
  IrFlag.ApproximateFunctions |
  IrFlag.AllowReassociation;

export const FLAGS: ReadonlyMap<string, number> = new Map([
  ['nuw', IrFlag.NoUnsignedWrap],
  ['nsw', IrFlag.NoSignedWrap],
  ['nusw', IrFlag.NoSignedWrap],
  ['exact', IrFlag.Exact],
  ['disjoint', IrFlag.Disjoint],
  ['nneg', IrFlag.NonNegative],
  ['samesign', IrFlag.SameSign],
  ['inbounds', IrFlag.InBounds | IrFlag.NoSignedWrap],
  ['nnan', IrFlag.NoNaNs],
  ['ninf', IrFlag.NoInfinities],
  ['nsz', IrFlag.NoSignedZeros],
  ['arcp', IrFlag.AllowReciprocal],
  ['contract', IrFlag.AllowContraction],
  ['afn', IrFlag.ApproximateFunctions],
  ['reassoc', IrFlag.AllowReassociation],
  ['fast', FAST_MATH],
  ['volatile', IrFlag.Volatile],
  ['weak', IrFlag.Weak],
]);

export const TAIL_KINDS: ReadonlyMap<string, IrFlag> = new Map([
  ['tail', IrFlag.Tail],
  ['musttail', IrFlag.Tail | IrFlag.MustTail],
  ['notail', IrFlag.NoTail],
]);

export const INTEGER_PREDICATES = setOf('eq ne ugt uge ult ule sgt sge slt sle');
export const FLOAT_PREDICATES = setOf('false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true');
export const ORDERINGS = setOf('unordered monotonic acquire release acq_rel seq_cst');
export const ATOMIC_OPERATIONS = setOf(`
  xchg add sub and nand or xor max min umax umin uinc_wrap udec_wrap usub_cond usub_sat
  fadd fsub fmax fmin fmaximum fminimum`);

export const CALLING_CONVENTIONS = setOf(`
  ccc fastcc coldcc tailcc swiftcc swifttailcc ghccc anyregcc preserve_mostcc preserve_allcc preserve_nonecc
  cxx_fast_tlscc graalcc spir_func spir_kernel ptx_kernel ptx_device riscv_vector_cc
  amdgpu_kernel amdgpu_vs amdgpu_gs amdgpu_ps amdgpu_cs amdgpu_hs amdgpu_ls amdgpu_es amdgpu_gfx
  amdgpu_gfx_whole_wave amdgpu_cs_chain amdgpu_cs_chain_preserve`);

/** What `cc 8` and its kin stand for. */
export const NUMBERED_CONVENTIONS: Readonly<Record<number, string>> = {
  0: 'ccc',
  8: 'fastcc',
  9: 'coldcc',
  75: 'spir_func',
  76: 'spir_kernel',
  87: 'amdgpu_vs',
  88: 'amdgpu_gs',
  89: 'amdgpu_ps',
  90: 'amdgpu_cs',
  91: 'amdgpu_kernel',
  93: 'amdgpu_hs',
  95: 'amdgpu_ls',
  96: 'amdgpu_es',
  100: 'amdgpu_gfx',
};

export const TYPE_ATTRIBUTES = setOf('byval byref sret inalloca preallocated elementtype');

export const VALUE_ATTRIBUTES = setOf(`
  ${[...TYPE_ATTRIBUTES].join(' ')}
  align alignstack allocalign allocptr captures dead_on_return dead_on_unwind dereferenceable dereferenceable_or_null
  immarg initializes inreg nest noalias nocapture noext nofpclass nofree nonnull noundef range readnone readonly
  returned signext swiftasync swifterror swiftself writable writeonly zeroext`);

export const FUNCTION_ATTRIBUTES = setOf(`
  align alignstack allockind allocsize alwaysinline argmemonly builtin cold convergent coro_elide_safe
  coro_only_destroy_when_complete denormal_fpenv disable_sanitizer_instrumentation fn_ret_thunk_extern hot
  hybrid_patchable inaccessiblemem_or_argmemonly inaccessiblememonly inlinehint jumptable memory minsize mustprogress
  naked nobuiltin nocallback nocf_check nocreateundeforpoison nodivergencesource noduplicate nofree noimplicitfloat
  noinline nomerge nonlazybind nooutline noprofile norecurse noredzone noreturn nosanitize_bounds nosanitize_coverage
  nosync nounwind null_pointer_is_valid optdebug optforfuzzing optnone optsize preallocated presplitcoroutine readnone
  readonly returns_twice safestack sanitize_address sanitize_alloc_token sanitize_hwaddress sanitize_memory
  sanitize_memtag sanitize_numerical_stability sanitize_realtime sanitize_realtime_blocking sanitize_thread
  sanitize_type shadowcallstack skipprofile speculatable speculative_load_hardening ssp sspreq sspstrong strictfp
  uwtable vscale_range willreturn writeonly`);

/** Attachments that no back-end pass reads. They are common, so leaving them out saves a table an instruction. */
export const IGNORED_ATTACHMENTS = setOf('dbg DIAssignID tbaa tbaa.struct alias.scope noalias llvm.loop noundef');

/** Words among a global's properties that change nothing for an ELF back end. */
export const IGNORED_PROPERTIES = setOf(`
  dso_preemptable dllimport dllexport local_unnamed_addr no_sanitize_address no_sanitize_hwaddress sanitize_memtag
  sanitize_address_dyninit`);
