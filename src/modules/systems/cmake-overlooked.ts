// CMake rebuilds only for the files that it knows: not for one behind `.incbin`, or a command without DEPENDS.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isCompiledSource } from '../../formats/build-tools/source-kinds';
import { hidesHeader, isHeader } from '../../jobs/building/hiding-headers';
import { changeTimeOf, statFile } from '../../jobs/building/walk';
import { glob } from '../../system/glob';
import { isNeverBuilt } from '../image';

/** Its time says up to when the sources' changes have been dealt with. */
const mark = (buildDir: string): string => join(buildDir, '.bringup-checked');

const hasObjects = (buildDir: string): boolean => glob(buildDir, '**/*.dir/**/*.o*').length > 0;

/** Whether one of the `sources` has changed in a way that the build would miss. `known` is all that it watches. */
export function hasOverlookedChange(buildDir: string, sources: string[], known: string[]): boolean {
  const sinceMs = statFile(mark(buildDir))?.mtimeMs ?? (hasObjects(buildDir) ? 0 : Infinity);
  const recent = sources.filter((file) => changeTimeOf(file) >= sinceMs);
  const isData = (file: string): boolean => !isCompiledSource(file) && !isHeader(file) && !isNeverBuilt(file);
  const watched = new Set(known);
  return recent.some((file) => isData(file) && !watched.has(file)) || hidesHeader(recent, () => known);
}

export const markChecked = (buildDir: string): void => writeFileSync(mark(buildDir), '\n');
