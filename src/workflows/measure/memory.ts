// The measures of stacks and heaps, and their budgets.
import { plural } from '../../formats/text/text';
import type { JobControl } from '../../jobs/control';
import { abilitiesOf, type HeapUse, runsPrograms, type StackPeak, type Station } from '../../stations/api';
import { Failure } from '../../system/failure';
import { allowedBy, type MemoryLimit } from '../../zephyr/builds/memory-budget';
import type { EndedRun, Measure } from './measure';

const NEARLY_FULL = 0.9;
const MAX_STACKS = 32;
const MAX_LINES = 8;
const MAX_NAMED = 3;
const MAX_OFFERED = 12;
const RESTARTED = 'The firmware restarted by itself, so its use of memory before that is not known.';

/** A stack or a heap, as a budget sees it. */
interface Use {
  name: string;
  size: number | null;
  peak: number | null;
  /** What is wrong under any limit. */
  fault?: string;
  /** A sentence on where the memory has gone. */
  hint?: string;
}

const shareOf = ({ size, peak }: Use): number => (size && peak ? peak / size : 0);
const describe = (kind: string, use: Use): string =>
  `The ${kind} of ${use.name} reached ${use.peak}${use.size ? ` of ${use.size} B (${Math.floor(100 * shareOf(use))}%)` : ' B'}`;

const ofStack = ({ name, size, used }: StackPeak): Use => ({ name, size, peak: used });

function ofHeap({ name, size, peak, failed, live: [most] }: HeapUse): Use {
  const fault = failed > 0 ? `${plural(failed, 'allocation')} failed` : undefined;
  const hint = most?.file
    ? ` ${most.file}:${most.line} holds ${most.bytes} B in ${plural(most.blocks, 'block')}.`
    : '';
  return { name, size, peak, fault, hint };
}

/** The fullest first. Of several readings, each name has its fullest; namesakes in one reading all stay. */
function fullest<T>(readings: T[][], useOf: (each: T) => Use): T[] {
  const fuller = (a: T, b: T): number => {
    const [one, other] = [useOf(a), useOf(b)];
    return (
      Number(!one.fault) - Number(!other.fault) ||
      shareOf(other) - shareOf(one) ||
      (other.peak ?? Number.MAX_VALUE) - (one.peak ?? Number.MAX_VALUE)
    );
  };
  const all = readings.flat().sort(fuller);
  return readings.length > 1
    ? all.filter((each, at) => all.findIndex((other) => useOf(other).name === useOf(each).name) === at)
    : all;
}

function excessOver(limit: MemoryLimit, use: Use): string | undefined {
  const { region, text, isPercentage } = limit;
  if (use.fault) return `${describe(region, use)}, and ${use.fault}.${use.hint ?? ''}`;
  if (use.peak === null || (isPercentage && use.size === null))
    return `${text} cannot be checked for ${use.name}, whose ${use.peak === null ? 'peak' : 'size'} is not known. Name another, as in k_malloc:${region}=80%${use.peak === null ? '' : ', or give bytes'}.`;
  return use.peak > allowedBy(limit, use.size)
    ? `${describe(region, use)}, over ${text}.${use.hint ?? ''}`
    : undefined;
}

/** A limit that cannot be checked is an objection too, since a pass would say that it was kept. */
function judgeUse(limits: MemoryLimit[], uses: Use[] | undefined, isWhole: boolean): string | undefined {
  const objections = limits.flatMap((limit) => {
    const { text, region, image: name } = limit;
    if (!uses) return `${text} cannot be checked, since no ${region} could be read.`;
    const meant = uses.filter((use) => name === undefined || use.name === name);
    const names = uses.slice(0, MAX_OFFERED).map((use) => use.name);
    if (name !== undefined && meant.length === 0)
      return `${text} cannot be checked: there is no such ${region}, only ${names.join(', ') || 'none'}.`;
    return meant.flatMap((use) => excessOver(limit, use) ?? []);
  });
  if (limits.length > 0 && !isWhole) objections.push(`${RESTARTED} So the budget cannot be checked.`);
  return [...new Set(objections)].slice(0, MAX_NAMED).join(' ') || undefined;
}

export function addWarning(job: JobControl, sentences: string[]): void {
  const known = typeof job.reported.warning === 'string' ? job.reported.warning : '';
  const added = sentences.filter((sentence) => !known.includes(sentence));
  if (added.length > 0) job.report({ warning: [known, ...added].join(' ').trim() });
}

const stackWarnings = (stacks: StackPeak[]): string[] =>
  fullest([stacks], ofStack)
    .map(ofStack)
    .filter((use) => shareOf(use) > NEARLY_FULL)
    .slice(0, MAX_NAMED)
    .map((use) => `${describe('stack', use)}.`);

const heapWarnings = (heaps: HeapUse[]): string[] =>
  heaps
    .map(ofHeap)
    .filter(({ fault }) => fault)
    .slice(0, MAX_NAMED)
    .map((use) => `${describe('heap', use)}, and ${use.fault}.${use.hint}`);

interface Kind<T> {
  field: 'stacks' | 'heaps';
  /** Its name in a budget. */
  region: string;
  useOf(each: T): Use;
  warnings(all: T[]): string[];
  /** Cuts it for an answer. */
  shown(all: T[]): T[];
}

function measureOf<T>({
  field,
  region,
  useOf,
  warnings,
  shown,
}: Kind<T>): Pick<Measure, 'field' | 'read' | 'sum'> {
  const report = (job: JobControl, all: T[] | undefined) => {
    addWarning(job, warnings(all ?? []));
    return { [field]: all ? shown(all) : null };
  };
  return {
    field,
    async read({ job, run, measuring }) {
      const { boots, isWhole } = await run.memoryUse();
      const readings = boots.map((boot) => boot[field] as T[] | undefined);
      const all = readings.every((each) => each !== undefined) ? fullest(readings, useOf) : undefined;
      const limits = measuring.limits.filter((limit) => limit.region === region);
      if (!isWhole) addWarning(job, [RESTARTED]);
      return { fields: report(job, all), objection: judgeUse(limits, all?.map(useOf), isWhole) };
    },
    async sum(job, results) {
      const readings = results.map((result) => result[field] as T[]);
      return report(job, fullest(readings, useOf));
    },
  };
}

const lacksDebugger = (station: Station): string | undefined =>
  abilitiesOf(station).needs.includes('debugger') ? undefined : 'it has no debugger. Add gdb: to its config';

export const stacks: Measure = {
  options: ['BRINGUP_STACKS'],
  obstacle: (station) =>
    runsPrograms(station)
      ? "its threads run on the host's stacks. Use QEMU or a board"
      : lacksDebugger(station),
  ...measureOf<StackPeak>({
    field: 'stacks',
    region: 'stack',
    useOf: ofStack,
    warnings: stackWarnings,
    shown: (all) => all.slice(0, MAX_STACKS),
  }),
};

export const heap: Measure = {
  options: ['BRINGUP_HEAP'],
  obstacle: lacksDebugger,
  ...measureOf<HeapUse>({
    field: 'heaps',
    region: 'heap',
    useOf: ofHeap,
    warnings: heapWarnings,
    shown: (all) =>
      all.map(({ live, ...each }) => ({
        ...each,
        live: live.slice(0, MAX_LINES),
        ...(live.length > MAX_LINES && { lines_omitted: live.length - MAX_LINES }),
      })),
  }),
};

/** For a run that measures nothing. Whatever goes wrong here takes nothing from its verdict. */
export async function mentionFullStacks({
  job,
  run,
  measuring,
}: Pick<EndedRun, 'job' | 'run' | 'measuring'>): Promise<void> {
  if (measuring.measures.length > 0 || runsPrograms(run.station) || lacksDebugger(run.station)) return;
  try {
    addWarning(job, stackWarnings(await run.glanceAtStacks()));
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
  }
}
