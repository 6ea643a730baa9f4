import { type FrameRule, frameRuleAt } from '../../formats/images/call-frames';
import { type Elf, type ElfSymbol, wordBytesOf } from '../../formats/images/elf';
import { hexWord } from '../../formats/images/segments';
import { nearest } from '../../formats/text/nearest';
import { clip } from '../../formats/text/text';
import type { BuildDescription, BuildSetting } from '../../jobs/built/description';
import { demangle } from '../../system/demangle';
import { Failure } from '../../system/failure';

export const holds = ({ address, size }: Pick<ElfSymbol, 'address' | 'size'>, at: number): boolean =>
  at >= address && at < address + size;

/** The names in an image's ELF, and the settings of the build that made it. */
export class Symbols {
  /** Those in RAM. */
  readonly variables: ElfSymbol[];
  /** The variables that are named like stacks. */
  readonly stacks: ElfSymbol[];
  private readonly all: ElfSymbol[];
  private readonly functions: ElfSymbol[];
  private readonly byName: Map<string, ElfSymbol>;

  constructor(
    readonly path: string,
    readonly elf: Elf,
    /** The file that was flashed, of which `path` may be a copy. */
    readonly origin: Pick<BuildDescription, 'path' | 'facts' | 'build_dir'>,
  ) {
    // Names such as $t and $x only mark code and data.
    const all = elf.symbols().filter(({ name }) => !name.startsWith('$'));
    const inSource = demangle(
      all.map(({ name }) => name),
      () => this.buildSetting('CMAKE_ADDR2LINE'),
    );
    this.all = all.map((symbol) => ({ ...symbol, name: inSource.get(symbol.name) ?? symbol.name }));
    this.byName = new Map(this.all.toReversed().map((symbol) => [symbol.name, symbol]));
    this.functions = this.all.filter(({ kind }) => kind === 'function').sort((a, b) => a.address - b.address);
    this.variables = this.all.filter(({ kind, section }) => kind === 'object' && section?.writable);
    this.stacks = this.variables.filter(({ name }) => /stack/i.test(name));
  }

  get hasDebugInfo(): boolean {
    return this.elf.sections.some(({ name }) => /^\.z?debug_info$/.test(name));
  }

  find(name: string): ElfSymbol | undefined {
    return this.byName.get(name);
  }

  /** Zephyr leaves its Kconfig options and the offsets in its structures in the ELF as absolute symbols. */
  constant(name: string): number | undefined {
    return this.find(name)?.address;
  }

  /** A value from the CMake cache of the image's build. */
  buildSetting(name: BuildSetting): string | undefined {
    return this.origin.facts?.settings[name];
  }

  named(name: string): ElfSymbol {
    const exact = this.all.filter((symbol) => symbol.name === name);
    // GCC numbers a function's static variables: count.0
    const found =
      exact.length > 0 ? exact : this.all.filter((other) => other.name.replace(/\.\d+$/, '') === name);
    const chosen = found.find(({ global }) => global) ?? (found.length === 1 ? found[0] : undefined);
    if (chosen) return chosen;
    if (found.length > 1) {
      const places = found.slice(0, 8).map(({ address }) => hexWord(address));
      throw new Failure(
        'SYMBOL_AMBIGUOUS',
        `Several files have a static "${name}", at ${places.join(', ')}. Pass one of those addresses.`,
      );
    }
    const close = nearest(
      name,
      this.all.map((symbol) => symbol.name),
    );
    const guess = close.length > 0 ? `Did you mean ${close.join(', ')}? ` : '';
    const advice = `${guess}station_eval reads locals and members.`;
    throw new Failure(
      'SYMBOL_NOT_FOUND',
      `The image last flashed has no symbol "${clip(name, 60)}". ${advice}`,
    );
  }

  /** With its aliases. A function without a size, as in assembly, lasts until the next. */
  functionNames(address: number): string[] {
    const start = this.functions.findLast((symbol) => symbol.address <= address)?.address;
    const covers = ({ address: from, size, section }: ElfSymbol): boolean =>
      from === start && address < (size > 0 ? from + size : (section?.address ?? 0) + (section?.size ?? 0));
    return this.functions.filter(covers).map(({ name }) => name);
  }

  functionStartingAt(address: number): ElfSymbol | undefined {
    return this.functions.find((symbol) => symbol.address === address);
  }

  variableAt(address: number): ElfSymbol | undefined {
    return this.variables.find((variable) => holds(variable, address));
  }

  stackAt(address: number): ElfSymbol | undefined {
    return this.stacks.find((stack) => holds(stack, address));
  }

  /** Whether the image holds this text. */
  hasText(text: string): boolean {
    return this.elf.sections.some(({ allocated, data }) => allocated && data.includes(text));
  }

  /** A variable's or a constant's first value. */
  bytesOf(name: string): Buffer | undefined {
    const { address = 0, size, section } = this.find(name) ?? {};
    return section?.data.subarray(address - section.address).subarray(0, size);
  }

  halfwordAt(address: number): number | undefined {
    const section = this.elf.sections.find(
      ({ executable, address: start, data }) =>
        executable && address >= start && address + 2 <= start + data.length,
    );
    return section?.data.readUInt16LE(address - section.address);
  }

  frameRule(address: number): FrameRule | undefined {
    const section = this.elf.sections.find(({ name }) => name === '.debug_frame');
    return section && frameRuleAt(section.data, address, wordBytesOf(this.elf));
  }
}
