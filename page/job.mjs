import { call } from './client.mjs';
import { attrs, badge, h, jobLink, listPart, part } from './dom.mjs';
import { coveragePart } from './job-coverage.mjs';
import { followLog } from './job-log.mjs';
import { followPictures } from './job-pictures.mjs';
import { stepParts } from './job-steps.mjs';
import { outcomeOf, progressOf, subtitleOf, titleOf } from './jobs.mjs';
import { bytes, dateAndTime, duration, joined, shown, spaced } from './words.mjs';

const NEARLY_FULL = 0.9;

function place({ file, line, column }, shorten) {
  return file && h('span.mono.place', [shorten(file), line, column].filter(Boolean).join(':'));
}

function facts(job) {
  const { build_id, created_at, caller, status, duration_ms, timings = {}, watched_s } = job;
  const { kind, passed, failed, skipped, image_checked, runs, seed, instrumented } = job;
  const rows = [
    ['started', created_at && dateAndTime(created_at)],
    ['by', caller],
    [status === 'running' ? 'so far' : 'took', duration(duration_ms)],
    ...Object.entries(timings).map(([name, ms]) => [name.replace(/_ms$/, ''), duration(ms)]),
    ['watched on for', watched_s && duration(watched_s * 1000)],
    ...(kind === 'tests' ? Object.entries({ passed, failed, skipped }) : []),
    [
      'runs',
      runs &&
        Object.entries(runs)
          .map(([verdict, count]) => `${count} ${verdict}`)
          .join(', '),
    ],
    ['seed', seed ?? undefined],
    ['instrumented for', instrumented?.join(', ')],
    ['image', image_checked === false ? 'not checked on the target' : undefined],
    ['job', build_id],
  ].filter(([, value]) => value !== undefined);
  return h(
    'dl',
    rows.map(([name, value]) => h('div', h('dt.quiet', name), h('dd', value))),
  );
}

function summary(job, lab) {
  const { shorten, plain } = lab;
  const [tone, word] = outcomeOf(job);
  return h(
    'section.summary.card',
    attrs({ 'data-key': 'summary', 'data-tone': tone }),
    h('div.line', h('h1', shorten(titleOf(job))), badge(tone, word)),
    h('p.quiet', subtitleOf(job)),
    progressOf(job, lab),
    job.error && h('p.error', plain(job.error)),
    job.note && h('p.quiet', plain(job.note)),
    facts(job),
  );
}

function memoryRow({ image, region, used, size }) {
  const share = size ? used / size : 0;
  return h(
    'li.memory',
    attrs({ 'data-tone': share >= NEARLY_FULL ? 'warn' : 'good' }),
    h(
      'div.line',
      h('strong', joined(image, region)),
      h('span.quiet', size ? `${bytes(used)} of ${bytes(size)} · ${(share * 100).toFixed(1)}%` : bytes(used)),
    ),
    size > 0 && h('progress', attrs({ 'aria-label': `${region} used`, max: size, value: used })),
  );
}

/** What explains the outcome, the most telling first. */
function findings(job, { shorten, plain }, pictures) {
  const { fault, location, callers = [] } = job;
  const own = (fault ?? location)?.own_frame;
  const frameRow = (frame) =>
    h(
      'li.frame',
      h('strong.mono', frame.function ?? frame.address ?? 'unknown'),
      place(frame, shorten),
      own && frame.file === own.file && frame.line === own.line && badge('busy', 'your code'),
    );
  const messageRow = (label, item) =>
    h(
      'li.finding',
      h('div', label, place(item, shorten)),
      item.message && h('p.mono', shorten(item.message)),
      item.hint && h('p.hint', shorten(item.hint)),
    );
  const diagnosticRow = (item) =>
    messageRow(badge(item.severity === 'error' ? 'bad' : 'warn', item.severity), item);
  const threadRow = (thread) =>
    h(
      'li.frame',
      h('strong.mono', thread.thread),
      joined(thread.waits_in, thread.on),
      place(thread, shorten),
    );
  const stopRow = (stop) => {
    const frame = stop.own_frame ?? stop.frames[0] ?? {};
    const change = 'new' in stop && `${shown(stop.old ?? '?')} → ${shown(stop.new)}`;
    return h(
      'li.finding',
      h(
        'div',
        badge('busy', spaced(stop.reason)),
        h('strong.mono', frame.function ?? frame.address),
        place(frame, shorten),
        joined(stop.thread && `thread ${stop.thread}`, stop.in_interrupt && 'in an interrupt'),
      ),
      change && h('p.mono', change),
      Object.entries({ ...stop.locals, ...stop.values }).map(([name, value]) =>
        h('p.mono', `${name} = ${shown(value)}`),
      ),
    );
  };
  const boardRow = ({ board, success, build_id, diagnostic, error }) =>
    messageRow(
      [success ? badge('good', 'built') : badge('bad', 'failed'), jobLink(build_id, board)],
      diagnostic ?? { message: error && plain(error) },
    );
  return [
    fault &&
      part('Crash', [
        h(
          'p',
          joined(
            fault.reason,
            fault.thread && `thread ${fault.thread}`,
            fault.in_interrupt && 'in an interrupt',
          ),
        ),
        h('ol', fault.frames.map(frameRow)),
      ]),
    listPart(
      fault?.kind === 'race' ? 'The other side of the race' : 'The block',
      fault?.other_frames,
      frameRow,
    ),
    stepParts(job),
    coveragePart(job, shorten),
    pictures,
    listPart(
      job.stops_left_out ? `Stops (${job.stops_left_out} before the last are left out)` : 'Stops',
      job.stops,
      stopRow,
    ),
    !fault && location && listPart('Where the core is', [location, ...callers], frameRow),
    listPart('Waiting threads', job.threads, threadRow),
    listPart('Failed tests', job.failures, (item) => messageRow(badge('bad', item.case ?? item.suite), item)),
    listPart('Left out of the simulation', job.simulated?.left_out, ({ name, reason }) =>
      h('li.frame', h('strong.mono', name), reason),
    ),
    listPart('Boards', job.builds, boardRow),
    listPart('Diagnostics', job.diagnostics, diagnosticRow),
    listPart('Memory', job.memory, memoryRow),
  ];
}

export function jobPanel(lab, build_id) {
  const readLog = followLog(build_id);
  const drawPictures = followPictures(build_id);
  return {
    name: 'Job',
    title: `Job ${build_id}`,
    needs: 'build_status',
    everyMs: 1000,
    async draw() {
      const job = await call('build_status', { build_id });
      const pictures = await drawPictures(job);
      const log = await readLog();
      this.title = joined(outcomeOf(job)[1], lab.shorten(titleOf(job)));
      return [summary(job, lab), findings(job, lab, pictures), part('Log', log)];
    },
  };
}
