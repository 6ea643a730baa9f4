import { join } from 'node:path';
import type { Finding } from '../../formats/diagnostics/finding';
import { statOf } from '../../system/files';
import { readCache, writeRecord } from '../../system/records';

/** The start of the names of our own files in a build folder. */
export const OWN_PREFIX = 'bringup-';
export const STAMP_NAME = `${OWN_PREFIX}build.json`;
/** The `inputs` of a build that did not get through CMake. */
export const UNCONFIGURED = 'unconfigured';

/** What each program and library of a build's toolchain was, by its path. */
export type Toolchain = Record<string, string>;

/** What the last build left in its folder, to judge whether the folder can serve the next. */
export interface Stamp {
  board: string;
  /** Digests: of the request, of the files that CMake reads, and of what it wrote. */
  request: string;
  inputs?: string;
  outputs?: string;
  /** Like `inputs`, but without the app's Kconfig fragments and overlays. Release 1 did not store it. */
  inputs_but_fragments?: string;
  /** When the build began, by the file system's clock. */
  started_ms?: number;
  /** Likewise, for the build that last configured. */
  configured_ms?: number;
  /** Release 1 did not store it. */
  toolchain?: Toolchain;
  /** What the user's CMake scripts read or search for. */
  looked_up?: string[];
  succeeded: boolean;
  /** Kept, because a step that does not run again does not warn again. */
  warnings: Finding[];
  /** The Kconfig fragments, in the order they were merged. */
  fragments: string[];
  /** The same by image folder. Release 1 did not store it. */
  fragments_of_image?: Record<string, string[]>;
  /** Whether a rebuild must go through west too. */
  needs_west?: boolean;
  /** A simulated or instrumented build, which does not count as a build for its board. */
  is_variant?: boolean;
}

export function readStamp(dir: string): Stamp | undefined {
  const isWhole = ({ board, warnings, fragments }: Partial<Stamp>): boolean =>
    typeof board === 'string' && Array.isArray(warnings) && Array.isArray(fragments);
  return readCache(join(dir, STAMP_NAME), isWhole);
}

export const writeStamp = (dir: string, stamp: Stamp): void =>
  writeRecord(join(dir, STAMP_NAME), stamp, { durable: false });

/** When the last build ended, by the file system's clock. */
export const stampTime = (dir: string): number => statOf(join(dir, STAMP_NAME))?.mtimeMs ?? 0;
