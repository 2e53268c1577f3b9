import { AccessFlag, type AtomicOrdering, type Frame, type MemoryAccess } from '@wavesmith/machine';
import type { MirDialect } from '../dialect';
import { ACCESS_KEYWORDS, globalName, stackObjectName, unquoteName } from '../spelling';
import type { IrPointers } from './ir-pointers';
import type { OperandParser } from './operand';
import type { Scanner } from './scanner';

type Draft = { -readonly [Key in keyof MemoryAccess]: MemoryAccess[Key] };

const ORDERING = /(?:unordered|monotonic|acquire|release|acq_rel|seq_cst)\b/y;
const STRING = /"[^"\n]*"/y;
const TYPE = /\(\s*(?:[sp]\d+|<\s*\d+ x [sp]\d+\s*>)\s*\)/y;
const CONSTANT_SOURCE = /got\b|constant-pool\b|jump-table\b|call-entry\s+[@&](?:[-\w.$]+|"[^"\n]*")/y;

/** Reads the memory operands after an instruction's `::`. */
export class AccessParser {
  constructor(
    private readonly scanner: Scanner,
    private readonly operands: OperandParser,
    private readonly frame: Frame,
    private readonly pointers: IrPointers,
    private readonly addressSpaces: MirDialect['addressSpaces'],
  ) {}

  access(): MemoryAccess {
    const { scanner } = this;
    scanner.expect('(');
    const start = scanner.position;
    const access: Draft = { flags: this.flags(), size: 0, alignment: 0, addressSpace: -1 };
    if (scanner.accept('syncscope(')) {
      access.syncScope = unquoteName(scanner.require(STRING, 'the name of a scope'));
      scanner.expect(')');
    }
    access.ordering = (scanner.take(ORDERING) || undefined) as AtomicOrdering | undefined;
    scanner.take(ORDERING);
    access.size = this.size();
    const implied = scanner.take(/(?:from|into|on)\b/y) ? this.address(access) : undefined;
    while (scanner.accept(',')) this.detail(access);
    if (access.addressSpace < 0) access.addressSpace = implied?.() ?? 0;
    access.alignment ||= 2 ** Math.ceil(Math.log2(access.size || 1));
    // Stack objects have been numbered anew.
    access.text = scanner.textFrom(start).replace(/%(?:fixed-)?stack\.[-\w.$]+/, () => access.base!);
    scanner.expect(')');
    return access;
  }

  private flags(): number {
    const { scanner } = this;
    let flags = 0;
    for (;;) {
      const word = scanner.peekWord();
      if (ACCESS_KEYWORDS.has(word) && scanner.accept(word)) flags |= ACCESS_KEYWORDS.get(word)!;
      else if (!scanner.take(STRING)) break;
    }
    return flags & (AccessFlag.Load | AccessFlag.Store) ? flags : scanner.fail("expected 'load' or 'store'");
  }

  private size(): number {
    const { scanner } = this;
    if (scanner.acceptWord('unknown-size')) return 0;
    if (scanner.next !== '(') return Number(scanner.require(/\d+/y, "a type, such as '(s32)'"));
    const [, count = '1', kind, number] = /(?:(\d+) x )?([sp])(\d+)/.exec(
      scanner.require(TYPE, "a type, such as '(s32)'"),
    )!;
    return Math.ceil((Number(count) * (kind === 's' ? Number(number) : this.pointers.bits(Number(number)))) / 8);
  }

  /** Gives a way to find the address space that the base implies, which can mean reading the IR. */
  private address(access: Draft): () => number {
    const { scanner } = this;
    const start = scanner.position;
    let implied = (): number => this.addressSpaces.stack;
    if (this.operands.seesStackObject) {
      access.base = stackObjectName(this.frame, this.operands.stackObject());
    } else if (scanner.acceptWord('unknown-address')) {
      implied = () => 0;
    } else {
      if (scanner.take(CONSTANT_SOURCE)) implied = () => this.addressSpaces.constant;
      else if (!scanner.acceptWord('stack')) implied = this.irBase();
      access.base = scanner.textFrom(start);
    }
    access.offset = scanner.offset();
    return implied;
  }

  private irBase(): () => number {
    const { scanner, pointers } = this;
    if (scanner.acceptWord('custom') && scanner.name()) return () => 0;
    if (scanner.accept('@')) {
      const name = globalName(scanner.name());
      return () => pointers.globalAddressSpace(name);
    }
    if (scanner.accept('%ir.')) {
      const name = scanner.name();
      return () => pointers.localAddressSpace(name);
    }
    const constant = scanner.require(/`[^`\n]*`/y, "an address, such as '%ir.name' or '%stack.0'");
    return () => Number(/^`(?:ptr|[^`]*?) addrspace\((\d+)\)/.exec(constant)?.[1] ?? 0);
  }

  private detail(access: Draft): void {
    const { scanner } = this;
    if (scanner.acceptWord('addrspace')) access.addressSpace = scanner.integer();
    else if (scanner.acceptWord('align')) access.alignment = scanner.integer();
    else if (scanner.acceptWord('basealign')) access.alignment = alignmentAt(scanner.integer(), access.offset ?? 0);
    else if (scanner.next === '!') scanner.takeUntil(',)');
    else scanner.fail("expected 'align', 'basealign', 'addrspace' or metadata");
  }
}

function alignmentAt(baseAlignment: number, offset: number): number {
  return Math.min(baseAlignment, (offset & -offset) >>> 0 || baseAlignment);
}
