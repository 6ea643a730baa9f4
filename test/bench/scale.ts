import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { FIXTURES, MAIN, writeFiles } from '../support/sandbox';
import { interleaved, launch, mib, ms, row, statusMiB, timeCall, timed } from './measure';

/** Has each supervisor note its peak memory as it ends. */
const NOTE_PEAK = `if (process.argv[1].endsWith('supervisor.js')) process.on('exit', () =>
  require('node:fs').writeFileSync(__dirname + '/peak', String(process.resourceUsage().maxRSS / 1024)));`;

export async function logs(dir) {
  const recorded = (name) => readFileSync(join(FIXTURES, 'build-logs', name), 'utf8');
  const warnings = recorded('c_warning_only.log');
  // Every copy warns about another file, so nothing is saved by skipping repeats.
  const logOf = (megabytes) =>
    Array.from({ length: (megabytes * 1e6) / warnings.length }, (_, copy) =>
      warnings.replaceAll('main.c', `m${copy}.c`),
    ).join('') + recorded('c_syntax.log');
  const target = (name, times = 1) => ({
    command: ['sh', '-c', `cat ${`../${name}.log `.repeat(times)}; exit 1`],
  });
  writeFiles(dir, {
    'small.log': logOf(5),
    'large.log': logOf(50),
    'note-peak.js': NOTE_PEAK,
    'source/main.c': '',
    'bringup.json': {
      modules: {
        noisy: {
          path: 'source',
          targets: { small: target('small'), large: target('large'), huge: target('large', 10) },
        },
      },
    },
  });
  const server = launch([MAIN], dir, { NODE_OPTIONS: `--require ${join(dir, 'note-peak.js')}` });
  const peaks = {};
  const diagnose = (build_target) => async () => {
    const elapsed = await timed(async () => {
      const { diagnostics } = await server.call('start_module_build', { module_name: 'noisy', build_target });
      if (!diagnostics[0].message.startsWith("expected ','")) throw new Error('The error was not found.');
    });
    await new Promise((done) => setTimeout(done, 100));
    peaks[build_target] = Number(readFileSync(join(dir, 'peak'), 'utf8'));
    return elapsed;
  };
  const [large, small] = await interleaved(3, diagnose('large'), diagnose('small'));
  await diagnose('huge')().finally(server.stop);
  return [
    row('Diagnosing a 50 MB log', ms(large), `5 MB: ${ms(small)}`, ['at most', 12], large / small),
    row(
      'Peak memory, 500 MB log',
      mib(peaks.huge),
      `50 MB: ${mib(peaks.large)}; 5 MB: ${mib(peaks.small)}`,
      ['at most', 1.5],
      peaks.huge / peaks.large,
    ),
  ];
}

/** Times one call on a project of `count` things, and on one of a tenth. */
async function againstATenth(dir, count, filesOf, name, args) {
  const servers = [count, count / 10].map((size) =>
    launch([MAIN], writeFiles(join(dir, String(size)), { '.git/keep': '', ...filesOf(size) })),
  );
  try {
    const times = await interleaved(15, ...servers.map((server) => () => timeCall(server, name, args)));
    return [...times, ...servers.map(({ child }) => statusMiB(child.pid, 'VmHWM'))];
  } finally {
    await Promise.all(servers.map(({ stop }) => stop()));
  }
}

export async function blueprint(dir) {
  const cycles = (count) =>
    Object.fromEntries(
      Array.from({ length: count }, (_, id) => [
        `.blueprint/pdca/cycles/c${id}.json`,
        { id: `c${id}`, task: 'Tune', status: 'active', current_phase: 'do' },
      ]),
    );
  const [large, small] = await againstATenth(dir, 10_000, cycles, 'pdca_status', {});
  return [row('Blueprint, 10,000 records', ms(large), `1,000: ${ms(small)}`, ['at most', 10], large / small)];
}

export async function audit(dir) {
  const timestamp = new Date().toISOString();
  const entry = {
    format: 1,
    timestamp,
    station: 'qemu',
    operation: 'halt',
    session_id: 'ci',
    caller: 'ci',
    result: 'success',
    duration_ms: 3,
    details: {},
  };
  const day = (count) => ({
    [`.bringup/audit/audit-${timestamp.slice(0, 10)}.jsonl`]: Buffer.from(
      `${JSON.stringify(entry)}\n`.repeat(count),
    ),
  });
  const [large, small, largeMiB, smallMiB] = await againstATenth(
    dir,
    1_000_000,
    day,
    'station_audit_history',
    { station: 'qemu' },
  );
  return [
    row(
      'Audit history, a million entries',
      ms(large),
      `100,000: ${ms(small)}`,
      ['at most', 1.5],
      large / small,
    ),
    row('Its peak memory', mib(largeMiB), `100,000: ${mib(smallMiB)}`, ['at most', 1.5], largeMiB / smallMiB),
  ];
}
