import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { FormatError } from '../../formats/format-error';
import { type Elf, parseElf } from '../../formats/images/elf';
import { type LinkerRegion, parseRegions } from '../../formats/images/linker-map';
import { type RegionUse, regionUse, type SymbolSize, symbolSizes } from '../../formats/images/memory-use';
import { type BuiltImage, imagesOf } from '../../jobs/built/layout';
import { digest, sha256 } from '../../system/digest';
import { readBytes, readOrEmpty, writeAtomically } from '../../system/files';
import { LIMITS } from '../../system/limits';
import type { Project } from '../../system/project';
import { readCache, writeRecord } from '../../system/records';

export interface Sizes {
  /** Of what is loaded, so that an image with only new debug data is the same image. */
  content: string;
  memory: RegionUse[];
  symbols: SymbolSize[];
}

/** Kept outside the build folder, so that it outlasts a pristine build. */
interface SizeHistory {
  current: Sizes;
  previous?: Sizes;
}

function contentOf({ sections }: Elf): string {
  const loaded = sections.filter(({ allocated, name }) => allocated && !name.startsWith('.note'));
  return sha256(Buffer.concat(loaded.flatMap(({ size, data }) => [Buffer.from(`${size}:`), data])));
}

export const readElfBytes = (file: string): Buffer =>
  readBytes(file, LIMITS.firmwareBytes) ?? Buffer.alloc(0);
export const regionsOf = ({ stem }: BuiltImage): LinkerRegion[] => parseRegions(readOrEmpty(`${stem}.map`));

export const measure = (elf: Elf, regions: LinkerRegion[]): Sizes => ({
  content: contentOf(elf),
  memory: regionUse(elf, regions),
  symbols: symbolSizes(elf, regions),
});

/** The sizes of an image as it is on disk, and of the different one before it. */
export class ImageSizes implements SizeHistory {
  readonly current: Sizes;
  readonly previous: Sizes | undefined;
  private readonly stem: string;
  private readonly bytes: Buffer;
  private readonly stored: SizeHistory | undefined;

  /** Throws a FormatError for a damaged ELF. */
  constructor(project: Project, buildDir: string, image: BuiltImage) {
    // The default image keeps its history when sysbuild is switched on or off.
    const isDefault = image.name === undefined || image.dir === imagesOf(buildDir)[0].dir;
    this.stem = join(project.stateDir, 'sizes', digest(isDefault ? buildDir : image.dir));
    this.bytes = readElfBytes(image.main ?? '');
    const elf = parseElf(this.bytes);
    this.stored = readCache<SizeHistory>(`${this.stem}.json`, ({ current }) =>
      Array.isArray(current?.symbols),
    );
    const known = this.stored?.current.content === contentOf(elf) ? this.stored : undefined;
    this.current = known?.current ?? measure(elf, regionsOf(image));
    this.previous = known ? known.previous : this.stored?.current;
  }

  /** A copy of each remembered image is kept, since only its debug data can tell sizes by file. */
  copyOf({ content }: Sizes): string {
    return `${this.stem}-${content.slice(0, 16)}.elf`;
  }

  remember(): void {
    const { current, previous, stored } = this;
    if (current === stored?.current) return;
    if (stored?.previous) rmSync(this.copyOf(stored.previous), { force: true });
    writeAtomically(this.copyOf(current), this.bytes, { durable: false });
    writeRecord(`${this.stem}.json`, { current, previous } satisfies SizeHistory, { durable: false });
  }
}

/** Notes a new image for `build_size`, and gives its memory use. */
export function rememberSizes(project: Project, buildDir: string, image: BuiltImage): RegionUse[] {
  if (!image.main) return [];
  try {
    const sizes = new ImageSizes(project, buildDir, image);
    sizes.remember();
    return sizes.current.memory;
  } catch (error) {
    // A native board's image on macOS or Windows is no ELF.
    if (error instanceof FormatError) return [];
    throw error;
  }
}
