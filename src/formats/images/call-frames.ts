import { FormatError } from '../format-error';
import { DwarfReader } from './dwarf-reader';

// DWARF call frame information (`.debug_frame`) of a little-endian program.

/** How to find the caller's registers from one place in a function. */
export interface FrameRule {
  /** The caller's stack pointer is this register plus `offset`. */
  register: number;
  offset: number;
  /** Where registers are saved, counted from the caller's stack pointer. */
  saved: Map<number, number>;
}

const CIE_ID = 0xffffffff;
const GENERAL_REGISTERS = 32;

const copy = (rule: FrameRule): FrameRule => ({ ...rule, saved: new Map(rule.saved) });

/** Runs the instructions that describe a function, up to one place in it. */
class Interpreter {
  rule: FrameRule = { register: 0, offset: 0, saved: new Map() };
  private initial = this.rule;
  private readonly remembered: FrameRule[] = [];
  private readonly codeUnit: number;
  private readonly dataUnit: number;

  constructor(
    common: DwarfReader,
    private distance: number,
  ) {
    common.uint(4);
    const version = common.uint(1);
    if (common.uint(1) !== 0) throw new FormatError('the call frame information is augmented');
    if (version >= 4) common.uint(2);
    this.codeUnit = common.leb();
    this.dataUnit = common.leb(true);
    common.leb();
    this.run(common);
    this.initial = copy(this.rule);
  }

  run(code: DwarfReader): void {
    while (!code.done && this.distance >= 0) {
      const byte = code.uint(1);
      if (byte >> 6 === 1) this.advance(byte & 0x3f);
      else if (byte >> 6 === 2) this.save(byte & 0x3f, code.leb());
      else if (byte >> 6 === 3) this.restore(byte & 0x3f);
      else this.runExtended(byte, code);
    }
  }

  private runExtended(opcode: number, code: DwarfReader): void {
    const { rule } = this;
    if (opcode === 0x02 || opcode === 0x03 || opcode === 0x04)
      this.advance(code.uint(opcode === 0x04 ? 4 : opcode === 0x03 ? 2 : 1));
    else if (opcode === 0x05 || opcode === 0x11) this.save(code.leb(), code.leb(opcode === 0x11));
    else if (opcode === 0x06) this.restore(code.leb());
    else if (opcode === 0x07 || opcode === 0x08) rule.saved.delete(code.leb());
    else if (opcode === 0x0a) this.remembered.push(copy(rule));
    else if (opcode === 0x0b) this.rule = this.remembered.pop() ?? rule;
    else if (opcode === 0x0c) [rule.register, rule.offset] = [code.leb(), code.leb()];
    else if (opcode === 0x0d) rule.register = code.leb();
    else if (opcode === 0x0e) rule.offset = code.leb();
    else if (opcode === 0x13) rule.offset = code.leb(true) * this.dataUnit;
    else if (opcode !== 0x00) throw new FormatError(`call frame instruction ${opcode} is not supported`);
  }

  private advance(units: number): void {
    this.distance -= units * this.codeUnit;
  }

  private save(register: number, units: number): void {
    // Only the core registers lead to the caller.
    if (register < GENERAL_REGISTERS) this.rule.saved.set(register, units * this.dataUnit);
  }

  private restore(register: number): void {
    const offset = this.initial.saved.get(register);
    if (offset === undefined) this.rule.saved.delete(register);
    else this.rule.saved.set(register, offset);
  }
}

/** Undefined where the section says nothing usable about the address, as for most assembly code. */
export function frameRuleAt(section: Buffer, address: number, wordBytes: 4 | 8 = 4): FrameRule | undefined {
  try {
    for (const entries = new DwarfReader(section); !entries.done; ) {
      const entry = entries.entry();
      const commonAt = entry.done ? CIE_ID : entry.uint(4);
      if (commonAt === CIE_ID) continue;
      const [start, size] = [entry.word(wordBytes), entry.word(wordBytes)];
      // The linker leaves the entries of discarded functions at address 0.
      if (start === 0 || address < start || address >= start + size) continue;
      const interpreter = new Interpreter(new DwarfReader(section, commonAt).entry(), address - start);
      interpreter.run(entry);
      return interpreter.rule;
    }
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
  }
  return undefined;
}
