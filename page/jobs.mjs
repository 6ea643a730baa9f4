import { call } from './client.mjs';
import { attrs, badge, empty, h, jobLink } from './dom.mjs';
import { ago, duration, joined, spaced } from './words.mjs';

const KINDS = { build: 'Build', module: 'Build', tests: 'Tests', run: 'Run' };

/** The tone and the word for a job. Only a verdict or a test is ever shown as passed. */
export function outcomeOf({ kind, status, verdict, code, progress, passed }) {
  if (status === 'running') return ['busy', progress?.phase.split(' ')[0] ?? 'running'];
  if (verdict && verdict !== 'passed') return ['bad', spaced(verdict)];
  if (code === 'CANCELLED') return ['plain', 'cancelled'];
  if (kind === 'run' && !verdict) return ['warn', 'no verdict'];
  if (status !== 'complete') return ['bad', 'failed'];
  if (kind === 'tests' && !(passed > 0)) return ['warn', 'none ran'];
  return ['good', kind === 'tests' || verdict ? 'passed' : 'built'];
}

export const titleOf = ({ app, module_name, path, firmware_path, build_id }) =>
  app ?? module_name ?? path ?? firmware_path ?? build_id;

export const subtitleOf = ({ kind, board, builds, build_target, station, simulated }) =>
  joined(
    KINDS[kind] ?? kind,
    board ?? builds?.map((build) => build.board).join(', ') ?? (build_target !== 'default' && build_target),
    simulated ? 'simulated' : station && `on ${station}`,
  );

/** A phase that counts no steps gets a bar without a value. */
export function progressOf({ status, progress }, { plain }) {
  if (status !== 'running' || !progress) return false;
  const { done, total } = progress;
  const phase = plain(progress.phase);
  return h(
    'div.progress',
    h('progress', attrs({ 'aria-label': phase, max: total, value: total && done })),
    h('span.quiet', total ? `${done} of ${total}` : phase),
  );
}

function jobRow(job, lab) {
  const { shorten, plain } = lab;
  return h(
    'li',
    attrs({ 'data-key': job.build_id }),
    jobLink(
      job.build_id,
      badge(...outcomeOf(job)),
      h('span.what', h('strong', shorten(titleOf(job))), ' ', h('span.quiet', subtitleOf(job))),
      h('span.when.quiet', job.duration_ms >= 0 && h('span', duration(job.duration_ms)), ago(job.created_at)),
      progressOf(job, lab) ||
        (job.code !== 'CANCELLED' && job.error && h('span.why.quiet', plain(job.error))),
    ),
  );
}

export function jobsPanel(lab, offset) {
  const ended = new Map();
  // The list has no verdict or progress, so each job is read too. A damaged record has no kind, and no more to say.
  async function inDetail(entry) {
    const { build_id, kind } = entry;
    const job = ended.get(build_id) ?? { ...entry, ...(kind && (await call('build_status', { build_id }))) };
    if (job.status !== 'running') ended.set(build_id, job);
    return job;
  }
  return {
    name: 'Jobs',
    needs: 'build_status',
    everyMs: 1000,
    async draw() {
      const { jobs: entries, total, next_offset } = await call('build_status', { offset });
      const jobs = await Promise.all(entries.map(inDetail));
      for (const id of ended.keys()) if (!entries.some(({ build_id }) => build_id === id)) ended.delete(id);
      if (total === 0)
        return empty('Builds, tests and runs show here as they happen. Try', 'bringup run_firmware --help');
      return [
        h(
          'ul.card',
          jobs.map((job) => jobRow(job, lab)),
        ),
        h(
          'nav.line',
          offset > 0 && h('a', attrs({ href: '#/' }), '← Newest'),
          next_offset && h('a', attrs({ href: `#/older/${next_offset}` }), `${total - next_offset} older →`),
        ),
      ];
    },
  };
}
