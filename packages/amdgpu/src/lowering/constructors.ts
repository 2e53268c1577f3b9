// The runtime runs a module's constructors and destructors by launching two kernels with known names. Each walks an
// array that the linker gathers, by priority, from all modules.
import { type GlobalVariable, type IrModule, type Value, ValueKind } from '@wavesmith/ir';
import { quoteGlobal } from '@wavesmith/mir/spelling';

const DEFAULT_PRIORITY = 65535n;

/** The IR that a module needs besides its own for them: none, if it has neither or has the kernels already. */
export function constructorSupport(module: IrModule): string {
  return support(module, 'llvm.global_ctors', 'init') + support(module, 'llvm.global_dtors', 'fini');
}

function support(module: IrModule, list: string, kind: 'init' | 'fini'): string {
  const entries = (module.global(list) as GlobalVariable | undefined)?.initializer;
  if (entries?.kind !== ValueKind.Aggregate) return '';
  const slots = entries.members.map((entry, index) => slot(entry, kind, index)).join('');
  return module.global(`amdgcn.device.${kind}`) ? slots : slots + walker(module, kind);
}

function slot(entry: Value, kind: string, index: number): string {
  const [priority, target] = entry.kind === ValueKind.Aggregate ? entry.members : [];
  if (priority?.kind !== ValueKind.Scalar || (target.kind !== ValueKind.Function && target.kind !== ValueKind.Alias))
    return '';
  const section = `.${kind}_array${priority.bits === DEFAULT_PRIORITY ? '' : `.${priority.bits}`}`;
  return `\n@__${kind}_array_entry.${index} = internal addrspace(1) global ptr @${quoteGlobal(target.name)}, section "${section}"`;
}

/** Destructors run last to first. */
function walker(module: IrModule, kind: 'init' | 'fini'): string {
  const bounds = [`__${kind}_array_start`, `__${kind}_array_end`];
  const declarations = bounds
    .filter((name) => !module.global(name))
    .map((name) => `@${name} = external addrspace(1) constant [0 x ptr]`);
  const [from, to] = kind === 'init' ? bounds : bounds.toReversed();
  return `
${declarations.join('\n')}
define weak_odr amdgpu_kernel void @amdgcn.device.${kind}() "amdgpu-flat-work-group-size"="1,1" "device-${kind}" {
entry:
  br label %test
test:
  %at = phi ptr addrspace(1) [ @${from}, %entry ], [ %next, %call ]
  %done = icmp eq ptr addrspace(1) %at, @${to}
  br i1 %done, label %exit, label %call
call:
  %next = getelementptr ptr, ptr addrspace(1) %at, i64 ${kind === 'init' ? 1 : -1}
  %function = load ptr, ptr addrspace(1) ${kind === 'init' ? '%at' : '%next'}
  call void %function()
  br label %test
exit:
  ret void
}
`;
}
