import {
  def,
  GenericOpcode,
  InstructionFlag,
  isVirtual,
  type MachineBlock,
  type MachineInstruction,
  type Operand,
  OperandFlag,
  OperandKind,
  type Register,
  use,
  virtualIndex,
  WHOLE_REGISTER,
} from '@wavesmith/machine';
import { isPlainCopy, rematerialize } from './copies';
import type { Home, Spiller } from './spill';
import type { Words } from './words';

/** How many instructions a piece may lie unused. */
const LONGEST_GAP = 24;
const NO_OPERANDS: readonly Operand[] = [];

interface Piece {
  readonly register: Register;
  /** The words of the spilled register that it holds. */
  readonly offset: number;
  readonly width: number;
  lastAccess: number;
}

/** Replaces the registers of one round of spilling with pieces, and adds their loads and stores. */
export class SpillRewriter {
  /** By the virtual index of a victim, the latest piece that still holds its value. */
  private readonly pieces = new Map<number, Piece>();
  private out: MachineInstruction[] = [];
  private clock = 0;

  constructor(
    private readonly spiller: Spiller,
    private readonly words: Words,
    /** By virtual index. */
    private readonly victims: readonly (readonly Home[] | undefined)[],
  ) {}

  rewrite(block: MachineBlock): void {
    const { target, bank } = this.spiller;
    const firstTerminator = block.firstTerminator();
    const terminators: MachineInstruction[] = [];
    this.out = [];
    this.pieces.clear();
    block.instructions.forEach((instruction, index) => {
      this.clock++;
      const operands = this.hasVictim(instruction)
        ? instruction.operands.filter((operand) => this.isVictim(operand))
        : NO_OPERANDS;
      if (operands.length > 0 && (this.isSuperseded(instruction, operands[0]) || this.foldCopy(instruction))) return;
      const stores = operands.length > 0 ? this.serve(instruction, operands) : undefined;
      (index < firstTerminator ? this.out : terminators).push(instruction);
      if (stores) this.out.push(...stores);
      if (this.pieces.size === 0) return;
      if (instruction.is(InstructionFlag.isCall) || target.invalidatesReloads(instruction, bank)) this.pieces.clear();
    });
    block.instructions = this.out.concat(terminators);
  }

  private hasVictim({ operands }: MachineInstruction): boolean {
    for (const operand of operands) if (this.isVictim(operand)) return true;
    return false;
  }

  private isVictim({ isRegister, value }: Operand): boolean {
    const index = virtualIndex(value | 0);
    return isRegister && index >= 0 && index < this.victims.length && this.victims[index] !== undefined;
  }

  /** Whether an instruction only served a piece that is now split, or only made a value that needs no keeping. */
  private isSuperseded(instruction: MachineInstruction, operand: Operand): boolean {
    if (this.spiller.spillCode.has(instruction)) return this.spiller.homes.has(virtualIndex(operand.value));
    return instruction.opcode === GenericOpcode.IMPLICIT_DEF || this.homesOf(operand)[0] === instruction;
  }

  /** A copy to or from a virtual register that stays is itself the store or the load. */
  private foldCopy(copy: MachineInstruction): boolean {
    if (!isPlainCopy(copy)) return false;
    const [destination, source] = copy.operands;
    const [victim, other] = this.isVictim(destination) ? [destination, source] : [source, destination];
    const { words } = this;
    if (this.isVictim(other) || !isVirtual(other.value) || source.has(OperandFlag.Undef)) return false;
    const index = virtualIndex(other.value);
    if (words.bank[index] !== this.spiller.bank || this.spiller.homes.has(index)) return false;
    if (words.isFraction(victim.subRegister) || words.isFraction(other.subRegister)) return false;
    if (victim === destination) this.pieces.delete(virtualIndex(victim.value));
    this.homesOf(victim).forEach((home, word) => {
      const part = words.partAt(words.offsetOf(other.subRegister) + word, 1, words.widthOf(index));
      this.out.push(
        victim === source ? this.load(def(other.value, part), home) : this.store(use(other.value, part), home),
      );
    });
    return true;
  }

  /** Gives each operand a piece, emits the loads, and returns the stores. */
  private serve(instruction: MachineInstruction, operands: readonly Operand[]): MachineInstruction[] {
    const { words } = this;
    const isRead = (operand: Operand): boolean => !operand.isDef || words.isFraction(operand.subRegister);
    const stores: MachineInstruction[] = [];
    const written = new Map<number, Piece>();
    for (const operand of operands.filter(isRead).concat(operands.filter((operand) => !isRead(operand)))) {
      if (!this.isVictim(operand)) continue;
      const index = virtualIndex(operand.value);
      const tied = operand.tiedTo < 0 ? undefined : instruction.operands[operand.tiedTo];
      const isWritten = operand.isDef || tied !== undefined;
      const needsValue = isRead(operand) && !operand.has(OperandFlag.Undef);
      const piece = (needsValue && this.reusablePiece(operand, isWritten)) || this.createPiece(operand, needsValue);
      if (isWritten) {
        stores.push(...this.transfers(piece, (part, home) => this.store(use(piece.register, part), home)));
        written.set(index, piece);
      } else if (needsValue) this.pieces.set(index, piece);
      if (tied) this.redirect(tied, piece);
      this.redirect(operand, piece);
    }
    for (const [index, piece] of written) this.pieces.set(index, piece);
    return stores;
  }

  private reusablePiece({ value, subRegister }: Operand, isWritten: boolean): Piece | undefined {
    const index = virtualIndex(value);
    const piece = this.pieces.get(index);
    const longestGap = this.spiller.homes.has(index) ? 0 : LONGEST_GAP;
    if (!piece || this.clock - piece.lastAccess > longestGap) return undefined;
    const width = this.words.widthOfPart(index, subRegister);
    const isSame = piece.offset === this.words.offsetOf(subRegister) && piece.width === width;
    if (!isSame && (isWritten || piece.width < this.words.widthOf(index))) return undefined;
    if (piece.lastAccess < this.clock) this.spiller.sharedPieces.add(virtualIndex(piece.register));
    piece.lastAccess = this.clock;
    return piece;
  }

  private createPiece(operand: Operand, needsValue: boolean): Piece {
    const { fn, bank, homes } = this.spiller;
    const { words } = this;
    const index = virtualIndex(operand.value);
    const width = words.widthOfPart(index, operand.subRegister);
    const registerClass =
      width === words.widthOf(index)
        ? fn.classOf(operand.value)
        : fn.target.registers.defaultClass(bank, width * words.bits)!;
    const register = fn.createRegister(registerClass);
    const piece = { register, offset: words.offsetOf(operand.subRegister), width, lastAccess: this.clock };
    homes.set(virtualIndex(register), this.homesOf(operand));
    if (!needsValue) return piece;
    const place = homes.has(index) ? this.out.length : this.earliestLoad(this.homesOf(operand));
    if (place < this.out.length) this.spiller.sharedPieces.add(virtualIndex(register));
    this.out.splice(place, 0, ...this.transfers(piece, (part, home) => this.load(def(register, part), home)));
    return piece;
  }

  /** A few instructions between a load and its reader hide the load's latency. */
  private earliestLoad(homes: readonly Home[]): number {
    const { target, bank } = this.spiller;
    const isInTheWay = (instruction: MachineInstruction): boolean =>
      instruction.is(InstructionFlag.isCall) ||
      target.isBlockPrologue(instruction) ||
      instruction.operands.some(({ kind, value }) => kind === OperandKind.FrameIndex && homes.includes(value));
    const lead = typeof homes[0] === 'number' ? (target.reloadLead?.(bank) ?? 0) : 0;
    let place = this.out.length;
    while (place > Math.max(0, this.out.length - lead) && !isInTheWay(this.out[place - 1])) place--;
    return place;
  }

  private transfers(piece: Piece, transfer: (part: number, home: Home) => MachineInstruction): MachineInstruction[] {
    return this.spiller.homes.get(virtualIndex(piece.register))!.map((home, word) => {
      const instruction = transfer(this.words.partAt(word, 1, piece.width)!, home);
      this.spiller.spillCode.add(instruction);
      return instruction;
    });
  }

  private redirect(operand: Operand, piece: Piece): void {
    const { registers } = this.spiller.fn.target;
    operand.value = piece.register;
    if (operand.subRegister === WHOLE_REGISTER) return;
    const { offsetInBits, sizeInBits } = registers.subRegisterIndex(operand.subRegister);
    const { bits } = this.words;
    operand.subRegister =
      sizeInBits === piece.width * bits
        ? WHOLE_REGISTER
        : registers.subRegisterIndexAt(offsetInBits - piece.offset * bits, sizeInBits)!;
  }

  private homesOf({ value, subRegister }: Operand): readonly Home[] {
    const index = virtualIndex(value);
    const offset = this.words.offsetOf(subRegister);
    return this.victims[index]!.slice(offset, offset + this.words.widthOfPart(index, subRegister));
  }

  private load(word: Operand, home: Home): MachineInstruction {
    const { fn, target, bank } = this.spiller;
    return typeof home === 'number' ? target.loadFromSlot(fn, bank, word, home) : rematerialize(home, word);
  }

  /** A word that is made again is never written otherwise, so this home is a slot. */
  private store(word: Operand, home: Home): MachineInstruction {
    const { fn, target, bank } = this.spiller;
    return target.storeToSlot(fn, bank, word, home as number);
  }
}
