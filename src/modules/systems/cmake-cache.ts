/*
 * A CMake cache keeps the first value of each option and toolchain flag, whatever the scripts and the
 * environment say later. So it is dropped when those change, unless a person has put values into it.
 */
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { digest } from '../../system/digest';
import { isFile, readOrEmpty } from '../../system/files';
import { isInside } from '../../system/paths';
import { readCache, writeRecord } from '../../system/records';
import { readScripts } from './cmake-file-api';

export const CACHE = 'CMakeCache.txt';
const MARK = '.bringup-cache';
const READ_ONCE = /^(CC|CXX|ASM|(C|CXX|ASM|LD)FLAGS|CMAKE_(BUILD_TYPE|TOOLCHAIN_FILE))$/;

interface Mark {
  /** A digest of the cache as bringup left it. */
  cache: string;
  scripts: string[];
  /** A digest of the scripts' content, and of the variables that CMake reads once. */
  settings: string;
}

export function forgetCache(buildDir: string): void {
  for (const name of [CACHE, 'CMakeFiles']) rmSync(join(buildDir, name), { recursive: true, force: true });
}

const cacheDigest = (buildDir: string): string => digest(readOrEmpty(join(buildDir, CACHE)));

function settingsDigest(scripts: string[]): string {
  const variables = Object.entries(process.env).filter(([name]) => READ_ONCE.test(name));
  return digest(JSON.stringify([scripts.map(readOrEmpty), variables.sort()]));
}

/** To be called before configuring. Gives whether the cache, if any is left, holds only what bringup's builds put there. */
export function dropOutdatedCache(buildDir: string): boolean {
  if (!isFile(join(buildDir, CACHE))) return true;
  const mark = readCache<Mark>(join(buildDir, MARK), ({ scripts }) => Array.isArray(scripts));
  if (mark?.cache !== cacheDigest(buildDir)) return false;
  // The objects stay, and are built again only if their flags come out differently.
  if (mark.settings !== settingsDigest(mark.scripts)) rmSync(join(buildDir, CACHE));
  return true;
}

/** After configuring has failed, `settings` fits nothing, so the next build drops the cache. */
export function markCache(dir: string, buildDir: string, isConfigured: boolean): void {
  const scripts = readScripts(dir, buildDir).filter((file) => !isInside(buildDir, file));
  const settings = isConfigured ? settingsDigest(scripts) : '';
  const mark: Mark = { cache: cacheDigest(buildDir), scripts, settings };
  writeRecord(join(buildDir, MARK), mark, { durable: false });
}
