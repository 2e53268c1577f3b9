import {
  blockOperand,
  frameIndex,
  immediate,
  isVirtual,
  type MachineBlock,
  maskOperand,
  Operand,
  OperandFlag,
  OperandKind,
  type PhysicalRegister,
  type Register,
  type SubRegisterIndex,
  symbolOperand,
  type SymbolReference,
  WHOLE_REGISTER,
} from '@wavesmith/machine';
import { fail } from '@wavesmith/support';
import type { MirDialect } from '../dialect';
import { globalName, physicalName, REGISTER_FLAG_KEYWORDS, unquoteName } from '../spelling';
import type { Scanner } from './scanner';
import { findPhysical, type Scope } from './scope';

const FLAG_KEYWORDS: ReadonlyMap<string, number> = new Map<string, number>([
  ...REGISTER_FLAG_KEYWORDS,
  ['def', OperandFlag.Def],
  ['implicit', OperandFlag.Implicit],
  ['implicit-def', OperandFlag.Implicit | OperandFlag.Def],
  ['debug-use', OperandFlag.Debug],
]);

const REGISTER = /[$%][-\w$]+|_(?!\w)/y;
const BLOCK = /%bb\.\d+[-\w.$]*/y;
const STACK_OBJECT = /%(?:fixed-)?stack\.\d+/y;
const INTEGER = /-?\d+/y;
/** The starts of the operands that are kept as text. */
const VERBATIM = new RegExp(
  [
    /!/,
    /%(?:const|jump-table|ir-block)\./,
    /(?:[isp]\d+|half|bfloat|float|double|fp128)[ \t]/,
    /(?:intrinsic|target-index|blockaddress|liveout|intpred|floatpred|shufflemask|dbg-instr-ref|lanemask)\(/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'y',
);

/** Reads operands, and the references to registers, blocks and stack objects that other parts of a body share. */
export class OperandParser {
  constructor(
    private readonly scanner: Scanner,
    private readonly scope: Scope,
    private readonly dialect: Pick<MirDialect, 'registerMask'>,
  ) {}

  /** Whether an instruction's outputs start here. */
  get seesRegister(): boolean {
    const { scanner } = this;
    return scanner.peek(REGISTER) !== '' || FLAG_KEYWORDS.has(scanner.peekWord());
  }

  operand(): Operand {
    const { scanner } = this;
    const digits = scanner.peek(INTEGER);
    if (digits !== '') return this.integer(digits);
    if (scanner.next === '$') return this.register();
    if (scanner.sees('%bb.')) return blockOperand(this.block());
    if (scanner.accept('%subreg.')) return immediate(this.subRegisterIndex());
    if (this.seesStackObject) return frameIndex(this.stackObject());
    if (scanner.peek(VERBATIM)) return verbatim(scanner.takeUntil(',:{'));
    if (this.seesRegister) return this.register();
    return this.symbolic();
  }

  register(flags: number = OperandFlag.None): Operand {
    const { scanner } = this;
    for (let word = scanner.peekWord(); FLAG_KEYWORDS.has(word); word = scanner.peekWord()) {
      flags |= FLAG_KEYWORDS.get(word)!;
      scanner.accept(word);
    }
    const { location } = scanner;
    const spelling = scanner.require(REGISTER, 'a register');
    const operand = new Operand(
      OperandKind.Register,
      this.scope.register(spelling === '_' ? '$noreg' : spelling, location),
      flags,
    );
    if (scanner.next === '.') {
      this.requireVirtual(operand.value, 'a subregister index');
      operand.subRegister = this.subRegisterIndex();
    }
    if (scanner.next === ':' && !scanner.sees('::')) {
      this.requireVirtual(operand.value, 'a register class');
      const classLocation = scanner.location;
      this.scope.setClass(operand.value, scanner.word('a register class'), classLocation);
    }
    while (scanner.next === '(') this.tieOrType(operand);
    if (operand.isDef && operand.has(OperandFlag.Kill)) fail("an output cannot be 'killed'", location);
    if (operand.isUse && operand.has(OperandFlag.Dead)) fail("an input cannot be 'dead'", location);
    return operand;
  }

  physicalRegister(): PhysicalRegister {
    const { location } = this.scanner;
    return findPhysical(this.scope.fn.target.registers, this.scanner.require(REGISTER, 'a register'), location);
  }

  block(): MachineBlock {
    const { position } = this.scanner;
    const number = parseInt(this.scanner.require(BLOCK, "a block, such as '%bb.1'").slice('%bb.'.length));
    return this.scope.blocks.get(number) ?? this.scanner.fail(`there is no block 'bb.${number}'`, position);
  }

  get seesStackObject(): boolean {
    return this.scanner.peek(STACK_OBJECT) !== '';
  }

  /** Gives its frame index. */
  stackObject(): number {
    const { scanner } = this;
    const spelling = scanner.peek(STACK_OBJECT);
    const index = this.scope.stackObjects.get(spelling) ?? scanner.fail(`'${spelling}' is not declared`);
    scanner.take(/%[-\w.$]+/y);
    return index;
  }

  private integer(digits: string): Operand {
    const value = digits.length < 16 ? Number(digits) : BigInt(digits);
    if (value < -(2n ** 63n) || value >= 2n ** 64n) this.scanner.fail('an immediate has at most 64 bits');
    this.scanner.accept(digits);
    return immediate(typeof value === 'bigint' ? BigInt.asIntN(64, value) : value);
  }

  /** Passes the character that introduces what only a virtual register has. */
  private requireVirtual(register: Register, what: string): void {
    if (!isVirtual(register)) this.scanner.fail(`only a virtual register takes ${what}`);
    this.scanner.accept(this.scanner.next);
  }

  private subRegisterIndex(): SubRegisterIndex {
    const { position } = this.scanner;
    const name = this.scanner.word('a subregister index');
    const index = this.scope.fn.target.registers.findSubRegisterIndex(name);
    return index ?? this.scanner.fail(`unknown subregister index '${name}'`, position);
  }

  private tieOrType(operand: Operand): void {
    const { scanner } = this;
    if (scanner.take(/\(\s*tied-def/y)) {
      operand.tiedTo = Number(scanner.require(/\d+/y, 'the number of an operand'));
    } else {
      this.requireVirtual(operand.value, 'a type');
      this.scope.details(operand.value).type = scanner.require(/[sp]\d+|<[\w ]+>/y, "a type or 'tied-def'");
    }
    scanner.expect(')');
  }

  private symbolic(): Operand {
    const { scanner } = this;
    const start = scanner.position;
    const specifier = scanner.accept('target-flags(') ? this.inParentheses() : '';
    const symbol = (scope: SymbolReference['scope'], name: string): Operand =>
      symbolOperand({ scope, name, offset: scanner.offset(), specifier });
    if (scanner.accept('@')) return symbol('global', globalName(scanner.name()));
    if (scanner.accept('&')) return symbol('external', unquoteName(scanner.name()));
    if (scanner.accept('<mcsymbol ')) {
      const name = unquoteName(scanner.name());
      scanner.expect('>');
      return symbol('label', name);
    }
    if (specifier === '') return this.registerMask();
    scanner.takeUntil(',:{');
    return verbatim(scanner.textFrom(start));
  }

  private inParentheses(): string {
    const text = this.scanner.takeUntil(')');
    this.scanner.expect(')');
    return text;
  }

  private registerMask(): Operand {
    const { scanner } = this;
    if (scanner.accept('CustomRegMask(')) return this.customMask();
    const { position } = scanner;
    const name = scanner.word('an operand');
    return maskOperand(this.dialect.registerMask(name) ?? scanner.fail(`expected an operand, not '${name}'`, position));
  }

  private customMask(): Operand {
    const preserved = new Set<PhysicalRegister>();
    while (!this.scanner.accept(')')) {
      preserved.add(this.physicalRegister());
      this.scanner.accept(',');
    }
    const names = [...preserved].map((register) => physicalName(this.scope.fn.target.registers, register));
    return maskOperand({ name: `CustomRegMask(${names.join(',')})`, preserves: (register) => preserved.has(register) });
  }
}

export function verbatim(text: string): Operand {
  return new Operand(OperandKind.Verbatim, 0, OperandFlag.None, WHOLE_REGISTER, text);
}
