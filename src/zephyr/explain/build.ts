import { basename, join } from 'node:path';
import type { Finding } from '../../formats/diagnostics/finding';
import { dotConfigOf } from '../../jobs/built/generated';
import type { Diagnostics } from '../../jobs/diagnosis/report';
import { digest } from '../../system/digest';
import { statOf } from '../../system/files';
import { readCache, writeRecord } from '../../system/records';
import type { FinishedBuild } from './build-facts';

const KEPT_NAME = 'bringup-warnings.json';

interface Kept {
  key: string;
  result: Diagnostics;
}

/**
 * Leads each finding from where Zephyr's tools point to the user's own file, and adds the cure where it is known.
 * That can take half a second, so a build that passed keeps the answer until its warnings or its configuration change.
 */
export async function explainBuild(findings: Finding[], build: FinishedBuild): Promise<Diagnostics> {
  const explain = async (): Promise<Diagnostics> =>
    (await import('./findings')).explainFindings(findings, build);
  const { dir, app } = build;
  const config = ['.', basename(app.path)]
    .map((image) => statOf(dotConfigOf(join(dir, image))))
    .findLast(Boolean);
  if (!config || findings.some(({ severity }) => severity === 'error')) return explain();

  const key = digest(JSON.stringify([findings, dir, config.mtimeMs]));
  const kept = readCache<Kept>(join(dir, KEPT_NAME), ({ result }) => Array.isArray(result?.diagnostics));
  if (kept?.key === key) return kept.result;
  const result = await explain();
  try {
    writeRecord(join(dir, KEPT_NAME), { key, result }, { durable: false });
  } catch {
    // The answer is right without being kept.
  }
  return result;
}
