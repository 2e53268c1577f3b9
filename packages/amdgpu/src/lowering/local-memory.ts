import {
  alignTo,
  type GlobalValue,
  type GlobalVariable,
  type IrFunction,
  type IrModule,
  ScalarConstant,
  ValueKind,
} from '@wavesmith/ir';
import { reachableGlobals } from '@wavesmith/passes/lowering/reachable-globals';
import { fail } from '@wavesmith/support';
import { AddressSpace } from '../address-spaces';
import { isEntryPoint } from './conventions';

export interface LocalLayout {
  readonly addresses: ReadonlyMap<GlobalValue, number>;
  /** In bytes. What a launch adds starts here, and each variable with no size names that. */
  readonly size: number;
}

const EMPTY: LocalLayout = { addresses: new Map(), size: 0 };

/**
 * Gives the variables in LDS their addresses. Those that callable functions use lie first, at the same addresses in
 * every kernel that may call one; each kernel's own follow.
 */
export class LocalMemory {
  private readonly callable: readonly IrFunction[];
  private readonly entryPoints: readonly IrFunction[];
  /** The variables whose addresses the IR states. */
  private readonly placed: LocalLayout;
  private common: LocalLayout | undefined;

  constructor(private readonly module: IrModule) {
    const hasAny = module.variables.some(isLocal);
    const addresses = new Map<GlobalValue, number>();
    let size = 0;
    for (const variable of module.variables.filter(isLocal)) {
      const [address] = variable.attachments.get('absolute_symbol')?.operands ?? [];
      if (!(address instanceof ScalarConstant)) continue;
      addresses.set(variable, Number(address.bits));
      size = Math.max(size, Number(address.bits) + this.sizeOf(variable));
    }
    this.placed = { addresses, size };
    const defined = hasAny ? module.functions.filter((fn) => !fn.isDeclaration) : [];
    this.callable = defined.filter((fn) => !isEntryPoint(fn.callingConvention));
    this.entryPoints = defined.filter((fn) => isEntryPoint(fn.callingConvention));
  }

  layoutFor(fn: IrFunction, makesCalls: boolean): LocalLayout {
    if (this.callable.length + this.entryPoints.length === 0) return withReserved(EMPTY, fn);
    if (!isEntryPoint(fn.callingConvention)) return this.commonLayout();
    return this.extend(withReserved(makesCalls ? this.commonLayout() : this.placed, fn), this.usedBy(fn));
  }

  private commonLayout(): LocalLayout {
    if (this.common) return this.common;
    const used = this.callable.flatMap((fn) => this.usedBy(fn));
    // A function can only know where dynamic LDS starts if that is the same in all kernels.
    const usesDynamic = used.some((variable) => this.sizeOf(variable) === 0);
    return (this.common = this.extend(this.placed, usesDynamic ? this.module.variables.filter(isLocal) : used));
  }

  private usedBy(fn: IrFunction): GlobalVariable[] {
    return reachableGlobals(this.module.globalsUsedBy(fn)).filter(isLocal);
  }

  /** The most aligned come first, which leaves the least padding. */
  private extend(base: LocalLayout, variables: readonly GlobalVariable[]): LocalLayout {
    const addresses = new Map(base.addresses);
    const added = [...new Set(variables)].filter((variable) => !addresses.has(variable));
    const dynamic = added.filter((variable) => this.sizeOf(variable) === 0);
    let { size } = base;
    for (const variable of added.sort((first, second) => this.alignmentOf(second) - this.alignmentOf(first))) {
      if (variable.initializer !== undefined && variable.initializer.kind !== ValueKind.Undefined) {
        fail('unsupported: an initial value for a variable in LDS', this.module.source.at(variable.sourceOffset));
      }
      if (dynamic.includes(variable)) continue;
      addresses.set(variable, alignTo(size, this.alignmentOf(variable)));
      size = addresses.get(variable)! + this.sizeOf(variable);
    }
    for (const variable of dynamic) size = alignTo(size, this.alignmentOf(variable));
    for (const variable of dynamic) addresses.set(variable, size);
    return { addresses, size };
  }

  private sizeOf({ valueType }: GlobalVariable): number {
    return this.module.dataLayout.allocationSize(valueType);
  }

  private alignmentOf({ alignment, valueType }: GlobalVariable): number {
    return alignment || this.module.dataLayout.alignment(valueType);
  }
}

/** A front end that has laid LDS out itself says how much of it is taken. */
function withReserved({ addresses, size }: LocalLayout, { attributes }: IrFunction): LocalLayout {
  return { addresses, size: Math.max(size, parseInt(attributes.get('amdgpu-lds-size') ?? '') || 0) };
}

export function isLocal(global: GlobalValue): global is GlobalVariable {
  return global.kind === ValueKind.Variable && global.type.addressSpace === AddressSpace.Local;
}
