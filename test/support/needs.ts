import { findProgram } from '../../src/system/programs';

/** Test options that skip for `lack`, if there is one. Under .ci/run, which installs everything, it fails. */
export function unless(lack) {
  if (lack && process.env.BRINGUP_NO_SKIPS) throw new Error(`${lack}, and BRINGUP_NO_SKIPS is set`);
  return { skip: lack || false };
}

/** Test options for a test of real programs: `test('…', needs('make', 'cc'), …)`. */
export function needs(...programs) {
  const missing = programs.filter((name) => !findProgram(name));
  return unless(missing.length > 0 && `${missing.join(', ')} is not installed`);
}

export const CORPUS = process.env.BRINGUP_CORPUS;
export const needsCorpus = { skip: !CORPUS && 'BRINGUP_CORPUS is not set' };

export const ZEPHYR_WORKSPACE = process.env.ZEPHYR_WORKSPACE;
export const needsZephyr = { skip: !ZEPHYR_WORKSPACE && 'ZEPHYR_WORKSPACE is not set' };
