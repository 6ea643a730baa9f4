import { basename, dirname, isAbsolute, join } from 'node:path';
import type { PrintedFrame } from '../../formats/console/report';
import { hexWord } from '../../formats/images/segments';
import { splitShortPath } from '../../formats/zephyr/short-path';
import { addr2line, type SourceLine } from '../../system/addr2line';
import { isFile, readOrEmpty } from '../../system/files';
import { foldersUpward } from '../../system/paths';
import { findProgram, pathFolders } from '../../system/programs';
import type { Frame } from '../parts/debuggee';
import { architectureOf } from './arch/all';
import { isOwnCode } from './own-code';
import type { Symbols } from './symbols';
import { type Activation, instructionOf } from './unwind';

/** `within` lies in the instruction to blame: before `address`, where that is a return address. */
export interface CodeAddress {
  address: number;
  within: number;
}

export const codeAddressOf = (frame: Activation): CodeAddress => ({
  address: frame.pc,
  within: instructionOf(frame),
});

/** A return address lies after its call. */
export const returningTo = (address: number): CodeAddress => ({ address, within: address - 1 });

const isClosingBrace = ({ file, line }: SourceLine): boolean =>
  file !== null && line !== null && readOrEmpty(file).split('\n')[line - 1]?.trimEnd() === '}';

/** Turns addresses into frames, with an ELF's symbols and its toolchain's addr2line. */
export class FrameReader {
  private readonly lines = new Map<number, SourceLine[]>();

  constructor(
    private readonly symbols: Symbols | undefined,
    private readonly env: NodeJS.ProcessEnv,
  ) {}

  /** Looks up many addresses in one run of addr2line. */
  async prepare(addresses: CodeAddress[]): Promise<void> {
    await this.lookUp(addresses.map(({ within }) => within));
  }

  /** There are several frames for an address at which functions were inlined. */
  async framesAt(addresses: CodeAddress[]): Promise<Frame[]> {
    const lines = await this.lookUp(addresses.map(({ within }) => within));
    const [innermost, [source, ...inlinedIn] = []] = [addresses[0], lines[0]];
    if (innermost && source)
      lines[0] = [(await this.statementBefore(innermost, source)) ?? source, ...inlinedIn];
    return addresses.flatMap(({ address, within }, index): Frame[] => {
      const [name = null] = this.symbols?.functionNames(within) ?? [];
      const found = lines[index] ?? [];
      // Discarded functions leave their lines at address 0, so only a real function's lines count.
      if (!name || !found[0]?.file)
        return [
          {
            address: hexWord(address),
            function: name,
            file: null,
            line: null,
          },
        ];
      return found.map((line) => ({ address: hexWord(address), ...line, function: line.function ?? name }));
    });
  }

  /** Gives a printed stack the lines and the whole paths that it lacks. */
  async completed(printed: PrintedFrame[]): Promise<Frame[]> {
    const images = [this.symbols?.path, this.symbols?.origin.path].map((path) => path && basename(path));
    const frames: Frame[] = [];
    for (const { inModule, ...frame } of printed) {
      if (!frame.file && inModule && images.includes(basename(inModule.module))) {
        const found = await this.framesAt([
          { address: Number(frame.address ?? inModule.offset), within: inModule.offset },
        ]);
        frames.push(...found.map((own) => ({ ...own, function: own.function ?? frame.function })));
      } else frames.push({ ...frame, file: frame.file && this.sourcePath(frame.file) });
    }
    return frames;
  }

  /** The innermost frame in the user's own code. */
  ownFrame<F extends Frame>(frames: F[]): F | null {
    return frames.find(({ file }) => file && this.isOwn(file)) ?? null;
  }

  isOwn(file: string): boolean {
    const { symbols } = this;
    return isOwnCode(file, {
      appDir: symbols?.buildSetting('APPLICATION_SOURCE_DIR'),
      imagePath: symbols?.origin.path ?? '',
    });
  }

  /** The file that the firmware meant by `__FILE__`. */
  sourcePath(printed: string): string {
    const { symbols } = this;
    if (isAbsolute(printed) || !symbols) return printed;
    const { root, rest } = splitShortPath(printed);
    const roots = (['APPLICATION_SOURCE_DIR', 'ZEPHYR_BASE'] as const).flatMap(
      (name) => symbols.buildSetting(name) ?? [],
    );
    if (root === 'ZEPHYR_BASE') roots.reverse();
    // A compiler that is run by hand or by make has its paths from a folder at or above the program.
    roots.push(dirname(symbols.origin.path));
    const candidates = roots.flatMap(foldersUpward).map((folder) => join(folder, rest));
    return candidates.find(isFile) ?? printed;
  }

  /** The build's own addr2line is tried first. */
  private async lookUp(addresses: number[]): Promise<SourceLine[][]> {
    const { symbols, env, lines } = this;
    const unknown = [...new Set(addresses)].filter((address) => !lines.has(address));
    if (symbols && unknown.length > 0) {
      const prefixes = [...architectureOf(symbols.elf.machine).toolPrefixes, 'llvm-', ''];
      const onPath = prefixes.map((prefix) => findProgram(`${prefix}addr2line`, pathFolders(env)));
      const found = await addr2line(
        [symbols.buildSetting('CMAKE_ADDR2LINE'), ...onPath],
        symbols.path,
        unknown,
        env,
      );
      for (const [index, address] of unknown.entries()) lines.set(address, found[index] ?? []);
    }
    return addresses.map((address) => lines.get(address) ?? []);
  }

  /** GCC files the last step of `return a / b;` under the function's closing brace. This finds the statement. */
  private async statementBefore(
    { address, within }: CodeAddress,
    source: SourceLine,
  ): Promise<SourceLine | undefined> {
    const { symbols } = this;
    const rules = symbols && architectureOf(symbols.elf.machine).stacks;
    if (
      address !== within ||
      !symbols ||
      !rules ||
      rules.isEpilogue(symbols, address) ||
      !isClosingBrace(source)
    )
      return undefined;
    const earlier = Array.from({ length: 16 }, (_, index) => address - 2 * (index + 1)).filter(
      (at) => at > 0,
    );
    return (await this.lookUp(earlier))
      .flat()
      .find((other) => other.function === source.function && other.line && other.line !== source.line);
  }
}
