// What twister reported of a call. While only sources change, it would choose the same scenarios again.
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readTwisterReport } from '../../formats/zephyr/twister-report';
import { suitesOf, type TwisterSuite } from '../../formats/zephyr/twister-suite';
import { digest } from '../../system/digest';
import { isFile } from '../../system/files';
import { readCache, writeRecord } from '../../system/records';
import { buildsAsCMakeWould } from '../west';
import { memoryOf } from './kept-builds';
import type { TestRequest } from './request';
import { scenarioOf } from './scenarios';

/** Twister builds several at a time, which then outweighs its start. */
const MAX_SCENARIOS = 4;
const OPTIONS_WITHOUT_EFFECT_ON_RUNNING =
  /^(-[xWsteKvi]|--(extra-args|disable-warnings-as-errors|scenario|test|tag|exclude-tag|force-platform|verbose|inline-logs))$/;

export interface LastRun {
  scenariosDigest: string;
  report: unknown;
}

const fileOf = (request: TestRequest): string => `${memoryOf(request)}last-run.json`;
/** It goes when the builds do. */
const insistenceOf = ({ outDir }: TestRequest): string => join(outDir, 'needs-twister');

const callOf = ({ selected, scenarios }: TestRequest, moreArgs: string[]): string =>
  digest(JSON.stringify([selected, scenarios, moreArgs]));

export const wasBuilt = ({ status }: TwisterSuite): boolean => status !== 'filtered';

export const forgetLastRun = (request: TestRequest): void => rmSync(fileOf(request), { force: true });

/** For tests that were seen to pass only under twister. */
export const insistOnTwister = (request: TestRequest): void => writeFileSync(insistenceOf(request), '');

/** What made twister leave such a scenario out is in no build, so nothing would show a change to it. */
function hasFilteredOut({ scenarios, selected }: TestRequest, built: TwisterSuite[]): boolean {
  const kept = built.map((suite) => scenarioOf(suite, scenarios));
  const asked = scenarios.filter(({ id }) => selected.length === 0 || selected.includes(id));
  return asked.some((scenario) => scenario.hasFilter && !kept.includes(scenario));
}

export function rememberRun(request: TestRequest, moreArgs: string[], run: LastRun): void {
  const built = suitesOf(run.report).filter(wasBuilt);
  // Any other may have no image, such as one that was skipped as too large for its board.
  const haveImages =
    built.every(({ status = '' }) => ['passed', 'failed', 'not run'].includes(status)) &&
    readTwisterReport(run.report).every(({ buildLog }) => buildLog === undefined);
  if (haveImages && built.length > 0 && built.length <= MAX_SCENARIOS && !hasFilteredOut(request, built))
    writeRecord(fileOf(request), { ...run, call: callOf(request, moreArgs) }, { durable: false });
}

/** Undefined unless it was of the same call, and that can do without twister. */
export function lastRunOf(request: TestRequest, moreArgs: string[] = []): LastRun | undefined {
  const { west, workspace, options } = request;
  const hasPlainOptions =
    !options.words.includes('--') &&
    options.names.every((name) => OPTIONS_WITHOUT_EFFECT_ON_RUNNING.test(name));
  if (!hasPlainOptions || isFile(insistenceOf(request)) || !buildsAsCMakeWould(west, workspace))
    return undefined;
  return readCache<LastRun & { call: string }>(
    fileOf(request),
    ({ call }) => call === callOf(request, moreArgs),
  );
}
