import { call } from './client.mjs';
import { attrs, badge, empty, h, jobLink, problem } from './dom.mjs';
import { duration, joined, spaced } from './words.mjs';

const TONES = new Map(Object.entries({ completed: 'good', running: 'busy', paused: 'warn', failed: 'bad' }));
const GATE_TONES = { open: 'good', passed: 'good', closed: 'plain', stale: 'warn', bypassed: 'warn' };
const NEEDS = { build: 'a build', tests: 'passing tests', run: 'a passing run' };
const VERDICT_TONES = { passed: 'good', running: 'plain' };
const ENDED = ['completed', 'failed', 'cancelled'];
const ON_OVERVIEW = 5;

const toneOf = (status) => TONES.get(status) ?? 'plain';

function gateLines({ needs, state, reason }, isCurrent, { plain }) {
  const verb = state === 'passed' || state === 'bypassed' ? 'needed' : 'needs';
  return [
    h(
      'p',
      badge(isCurrent && state === 'closed' ? 'bad' : GATE_TONES[state], `gate ${state}`),
      h('span.quiet', ` ${verb} ${needs.map((kind) => NEEDS[kind] ?? kind).join(' and ')}`),
    ),
    reason && h('p.quiet', plain(reason)),
  ];
}

/** `job` is missing where the record has an id alone. */
function evidenceLine(id, job) {
  if (!job) return h('p', jobLink(id, 'evidence'), h('span.quiet', ' of unknown outcome'));
  const { kind, verdict, station, simulated, instrumented, image_checked } = job;
  return h(
    'p',
    attrs({ 'data-tone': VERDICT_TONES[verdict] ?? 'bad' }),
    jobLink(id, kind === 'module' ? 'build' : kind),
    ' ',
    // A record holds the job as it was then.
    h('span.state', verdict === 'running' ? 'unfinished when recorded' : spaced(verdict)),
    ' ',
    h(
      'span.quiet',
      joined(
        simulated ? 'simulated' : station && `on ${station}`,
        instrumented && 'instrumented',
        image_checked === false && 'image not checked',
      ),
    ),
  );
}

function phaseRow({ name, status, retries, gate, evidence = [], evidence_jobs = [] }, isCurrent, lab) {
  // Other programs write these records too, and have words of their own for a phase under way.
  const isUnderWay = isCurrent && !['failed', 'paused'].includes(status);
  const [tone, word] = isUnderWay
    ? ['busy', 'current']
    : [toneOf(status), status === 'completed' ? 'done' : spaced(status)];
  const ids = new Set([...evidence, ...evidence_jobs.map(({ build_id }) => build_id)]);
  return h(
    'li.stage',
    attrs({ 'data-tone': tone, 'aria-current': isCurrent ? 'step' : undefined }),
    h('div.line', h('span', name), h('span.state', joined(retries && `retry ${retries}`, word))),
    gate && gateLines(gate, isCurrent, lab),
    gate && isCurrent && ids.size === 0 && h('p.quiet', 'No evidence is recorded yet.'),
    [...ids].map((id) =>
      evidenceLine(
        id,
        evidence_jobs.find(({ build_id }) => build_id === id),
      ),
    ),
  );
}

function pipelineCard({ id, feature, status, phases, current_phase, eta_s }, lab) {
  const gates = phases.flatMap(({ gate }) => gate ?? []);
  const passed = gates.filter(({ state }) => state === 'passed');
  const current = ENDED.includes(status) ? undefined : phases.find(({ name }) => name === current_phase);
  const done = phases.filter((phase) => phase.status === 'completed' && phase !== current);
  return h(
    'li.pipeline.card',
    attrs({ 'data-key': id }),
    h('div.line', h('h3', feature || id), badge(toneOf(status), spaced(status))),
    h(
      'p.quiet',
      joined(
        `${done.length} of ${phases.length} phases done`,
        gates.length > 0 &&
          `${passed.length} of ${gates.length} ${gates.length === 1 ? 'gate' : 'gates'} passed`,
        status === 'running' && eta_s >= 60 && `about ${duration(eta_s * 1000)} to go`,
      ),
    ),
    h(
      'ol',
      phases.map((phase) => phaseRow(phase, phase === current, lab)),
    ),
  );
}

/** Without an `offset`, the first few, for the overview. */
export const pipelinesPanel = (lab, offset) => ({
  name: 'Pipelines',
  title: offset === undefined ? undefined : 'Pipelines',
  needs: 'pipeline_progress',
  everyMs: 3000,
  async draw() {
    const { pipelines, total, problems } = (await call('pipeline_progress', { offset })).data;
    const listed = offset === undefined ? pipelines.slice(0, ON_OVERVIEW) : pipelines;
    const next = (offset ?? 0) + listed.length;
    const [target, label] =
      offset === undefined ? [0, `All ${total} pipelines →`] : [next, `${total - next} more →`];
    return [
      problems.map(({ error }) => problem(lab.plain(error))),
      total > 0
        ? h(
            'ul',
            listed.map((pipeline) => pipelineCard(pipeline, lab)),
          )
        : empty('No pipeline is under way. Start one with', 'bringup blueprint_start pipeline TITLE'),
      next < total && h('nav', h('a', attrs({ href: `#/pipelines/${target}` }), label)),
    ];
  },
});
