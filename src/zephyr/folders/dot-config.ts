// menuconfig saves into a build's `.config`, which the next configuring makes from the fragments again.
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Assignment, parseAssignments } from '../../formats/zephyr/kconfig';
import { dotConfigOf, valuesInConfig } from '../../jobs/built/generated';
import { configuredFolders } from '../../jobs/built/layout';
import { isFile, readOrEmpty, statOf } from '../../system/files';
import { possibleImageFolders } from './folder';
import { OWN_PREFIX } from './stamp';

export interface Edit extends Assignment {
  /** Undefined for a symbol that has only come into view. */
  before: string | undefined;
}

const copyOf = (imageDir: string): string => join(imageDir, 'zephyr', `${OWN_PREFIX}config`);
const timeOf = (file: string): number => statOf(file)?.mtimeMs ?? 0;

/** To be called after configuring. */
export function rememberConfigs(dir: string): void {
  for (const image of configuredFolders(dir))
    if (isFile(dotConfigOf(image))) copyFileSync(dotConfigOf(image), copyOf(image));
}

/** The lines of an image's `.config` that have changed since it was made from the fragments. */
export function editsIn(imageDir: string): Edit[] {
  // Zephyr writes this file after each `.config` that it makes from the fragments, whoever runs it.
  const mergedAt = timeOf(join(imageDir, 'zephyr/.cmake.dotconfig.checksum'));
  const file = dotConfigOf(imageDir);
  if (mergedAt === 0 || timeOf(file) <= mergedAt) return [];
  // Where west alone configured last, there is still the copy that menuconfig makes when it saves.
  const original = timeOf(copyOf(imageDir)) >= mergedAt ? copyOf(imageDir) : `${file}.old`;
  const then = valuesInConfig(original);
  return parseAssignments(readOrEmpty(file))
    .map((assignment) => ({ ...assignment, before: then.get(assignment.name) }))
    .filter(({ value, before }) => value !== before);
}

/** The folders with edits: the build's own, and those of a sysbuild's images. */
export const editedImages = (dir: string): string[] =>
  possibleImageFolders(dir).filter((image) => editsIn(image).length > 0);
