// Stands in for the Blueprint plugin's hooks, and does what they were seen to do at its commit 48028b5.
// plugin.real.test.ts runs the same tests on both. The argument is the hook's event.
const fs = require('node:fs');
const { basename, join } = require('node:path');

const HOURS = 3_600_000;
const KINDS = [
  { folder: 'pdca/cycles', archive: 'pdca/history', running: 'active', held: 'suspended' },
  { folder: 'pipeline/runs', archive: 'pipeline/phases', running: 'running', held: 'paused' },
  { folder: 'gaps/analyses', archive: 'gaps/reports', running: 'active', held: 'suspended' },
];
const [CYCLES, RUNS] = KINDS;

const inside = (...names) => join('.blueprint', ...names);
const now = () => new Date().toISOString();
const load = (file) => (fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, 'utf8')) : {});

/** With no lock. */
function save(file, record) {
  fs.writeFileSync(`${file}.tmp.${process.pid}`, JSON.stringify(record, null, 2));
  fs.renameSync(`${file}.tmp.${process.pid}`, file);
}

function* recordsOf({ folder }) {
  const names = fs.existsSync(inside(folder)) ? fs.readdirSync(inside(folder)) : [];
  for (const file of names.filter((name) => name.endsWith('.json')).map((name) => inside(folder, name)))
    yield [file, load(file)];
}

function archiveIdle(kinds, hours) {
  for (const kind of kinds) {
    for (const [file, { updatedAt, createdAt }] of recordsOf(kind)) {
      if (Date.now() - Date.parse(updatedAt ?? createdAt) <= hours * HOURS) continue;
      fs.mkdirSync(inside(kind.archive), { recursive: true });
      fs.renameSync(
        file,
        inside(kind.archive, `${basename(file, '.json')}-${now().replace(/[:.]/g, '-')}.json`),
      );
    }
  }
}

function changeRunning(kinds, changes) {
  for (const kind of kinds) {
    for (const [file, record] of recordsOf(kind))
      if (record.status === kind.running) save(file, { ...record, ...changes(kind), updatedAt: now() });
  }
}

const HOOKS = {
  SessionStart() {
    archiveIdle([CYCLES, RUNS], 24);
    const listed = (load(inside('pdca/active-cycles.json')).items ?? []).map(({ id }) => id);
    for (const [, { id, status, currentPhase = 'plan', objective }] of recordsOf(CYCLES))
      if (listed.includes(id) && status === 'active')
        console.log(`Cycle ${id}: phase=${currentPhase} ${objective}`);
    for (const [, { id, status, currentPhase = 'requirements' }] of recordsOf(RUNS))
      if (status === 'running') console.log(`Run ${id}: phase=${currentPhase}`);
  },
  PostToolUse: () => changeRunning([CYCLES, RUNS], () => ({})),
  Stop: () => changeRunning(KINDS, ({ held }) => ({ status: held, suspendedAt: now() })),
  SessionEnd: () => archiveIdle(KINDS, 48),
};

HOOKS[process.argv[2]]();
