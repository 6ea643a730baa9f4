// What differs on Windows. wine.test.ts runs this.
const assert = require('node:assert/strict');
const { execFileSync, spawn } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const { join } = require('node:path');
const { test } = require('node:test');
const { DIST, eventually, openProject } = require('./project.cjs');

const load = (name) => require(join(DIST, name));
const { pidExists } = load('system/process-table');

/** Writes its pid and its child's, and waits. */
const HOLD = `const child = require('child_process').spawn(process.execPath, ['-e', 'setTimeout(() => {}, 3e5)']);
require('fs').writeFileSync('pids.json', JSON.stringify([process.pid, child.pid]));`;
const moduleOf = (command) => ({ modules: { app: { path: 'app', targets: { default: { command } } } } });
const APP = { module_name: 'app' };

async function startHeldBuild(t) {
  const project = openProject(t, { 'bringup.json': moduleOf(['node', 'hold.js']), 'app/hold.js': HOLD });
  const call = project.connect();
  const { build_id } = await call('start_module_build', { ...APP, wait_s: 0 });
  assert.ok(build_id);
  const pids = await eventually(() => project.json('app/pids.json'));
  return { ...project, call, job: { build_id }, pids };
}

test('builds that others poll all finish', async (t) => {
  const chatter = 'let n = 0; setInterval(() => ++n < 40 ? console.log(n) : process.exit(), 20)';
  const { connect } = openProject(t, { 'bringup.json': moduleOf(['node', '-e', chatter]), 'app/keep': '' });
  const [call, other] = [connect(), connect()];
  for (let round = 0; round < 4; round++) {
    const { build_id } = await call('start_module_build', { ...APP, wait_s: 0 });
    let result;
    do result = await other('build_status', { build_id });
    while (result.status === 'running');
    assert.equal(result.status, 'complete', result.error);
  }
});

test('of 60 updates from three servers, beside a reader, none fails or is lost', async (t) => {
  const { connect } = openProject(t, { '.blueprint/pdca/cycles/c.json': { id: 'c' } });
  const reader = connect();
  let results;
  const updates = [connect(), connect(), connect()].flatMap((call) =>
    Array.from({ length: 20 }, () => call('pdca_update', { cycle_id: 'c', notes: 'n' })),
  );
  void Promise.all(updates).then((all) => {
    results = all;
  });
  while (!results) assert.deepEqual((await reader('pdca_status')).data.problems, []);
  assert.deepEqual(
    results.filter(({ success }) => !success),
    [],
  );
  assert.equal((await reader('pdca_status')).data.cycles[0].pending_updates, 60);
});

test('npm and batch files run, and an argument stays text or is refused', async (t) => {
  const { dir, json } = openProject(t, {
    'show.cmd': '@node "%~dp0show.js" %*\r\n',
    'show.js': "require('fs').writeFileSync('args.json', JSON.stringify(process.argv.slice(2)))",
  });
  const { captureOutput } = load('system/programs');
  const { runCommand } = load('jobs/command');
  assert.match((await captureOutput('npm', ['--version'], { timeoutMs: 120_000 })).stdout, /^\d+\./m);
  const show = (args) =>
    runCommand({ program: '.\\show', args, cwd: dir }, new AbortController().signal, { onOutput() {} });
  const args = ['a&b', 'two words', '', '-DX=C:\\cfg\\', 'a|b>c', '(x)^y', 'é;,'];
  assert.equal((await show(args)).ok, true);
  assert.deepEqual(json('args.json'), args);
  for (const word of ['%PATH%', 'a"&b', '!PATH!', 'a\nb'])
    await assert.rejects(show([word]), { code: 'INVALID_ARGUMENTS' });
});

test('backslashes survive in a command line', () => {
  assert.deepEqual(
    load('formats/text/words').splitWords('-DA=C:\\cfg\\debug.conf "\\\\pc\\a b" -DB=\\"x\\"'),
    ['-DA=C:\\cfg\\debug.conf', '\\\\pc\\a b', '-DB="x"'],
  );
});

test('a project is the same in any letter case', (t) => {
  const { dir } = openProject(t);
  const { locateProject } = load('system/project');
  assert.deepEqual(locateProject({ project: dir.toLowerCase() }), locateProject({ project: dir }));
});

test("a remote caller's network path is refused before anything looks at it", (t) => {
  const project = load('system/project').locateProject({ project: openProject(t).dir });
  const look = t.mock.method(fs.realpathSync, 'native', (path) => path);
  for (const path of ['\\\\localhost\\share\\a', '//localhost/share/a', '\\\\?\\UNC\\localhost\\share\\a']) {
    assert.throws(() => load('tool/user-path').resolveUserPath({ project, caller: { remote: true } }, path), {
      code: 'PATH_NOT_ALLOWED',
    });
  }
  assert.equal(look.mock.callCount(), 0);
});

test('a cancel from a second server reads as cancelled, and ends the programs', async (t) => {
  const { connect, call, job, pids } = await startHeldBuild(t);
  assert.equal((await connect()('build_cancel', job)).code, 'CANCELLED');
  assert.equal((await call('build_status', job)).code, 'CANCELLED');
  await eventually(() => !pids.some(pidExists));
});

test('a killed supervisor takes its program along, and whoever has its pid next is left alone', async (t) => {
  const { dir, json, call, job, pids } = await startHeldBuild(t);
  const bystander = spawn(process.execPath, ['-e', 'process.stdin.resume()']);
  t.after(() => bystander.kill());
  const folder = join('.bringup/jobs', job.build_id);
  const record = json(join(folder, 'job.json'));
  process.kill(record.supervisor.pid);
  await eventually(() => !pidExists(pids[0]));
  const live = json(join(folder, 'live.json'));
  for (const identity of [record.supervisor, ...live.children]) identity.pid = bystander.pid;
  fs.writeFileSync(join(dir, folder, 'job.json'), JSON.stringify(record));
  fs.writeFileSync(join(dir, folder, 'live.json'), JSON.stringify(live));
  assert.match((await call('build_cancel', job)).error, /supervisor died/);
  assert.ok(pidExists(bystander.pid));
});

test('a lock is held until its holder is killed', async (t) => {
  const { dir } = openProject(t);
  const { tryLock } = load('system/lock');
  const script = `require(${JSON.stringify(join(DIST, 'system/lock'))}).tryLock('lock'); console.log(); process.stdin.resume()`;
  const holder = spawn(process.execPath, ['-e', script], { cwd: dir });
  await once(holder.stdout, 'data');
  const presence = fs.readdirSync(join(dir, 'lock')).find((name) => name.startsWith('by-'));
  assert.ok(fs.statSync(join(dir, 'lock', presence)).size > 0, 'the file is locked, so no pid decides');
  assert.equal(tryLock(join(dir, 'lock'), { overtakes: true }), undefined);
  holder.kill();
  await once(holder, 'exit');
  (await eventually(() => tryLock(join(dir, 'lock')))).release();
  assert.equal(fs.existsSync(join(dir, 'lock')), false);
});

test('a host program is flashed twice, is one for any letter case, and ends with its keeper', async (t) => {
  const script = "console.log('booted', process.pid); setTimeout(() => {}, 3e5)";
  const { dir, connect, json } = openProject(t, {
    'bringup.json': { stations: { pc: { host: { args: ['-e', script] } } } },
  });
  const boot = async (call, operation, args = {}) => {
    const result = await call(`station_${operation}`, { station: 'pc', ...args });
    assert.equal(result.success, true, result.error);
    const { output } = await call('station_console', {
      station: 'pc',
      expect: 'booted \\d+\n',
      regex: true,
      timeout_s: 60,
    });
    return Number(/booted (\d+)/.exec(output)[1]);
  };
  const call = connect();
  const first = await boot(call, 'flash', { firmware_path: process.execPath });
  const second = await boot(call, 'flash', { firmware_path: process.execPath });
  assert.equal(pidExists(first), false);
  assert.equal(await boot(connect(dir.toLowerCase()), 'connect'), second);
  process.kill(json('.bringup/stations/pc/keeper.json').process.pid);
  await eventually(() => !pidExists(second));
  assert.ok(pidExists(await boot(call, 'reset')));
});

test('a run holds its station against a second server, and passes', async (t) => {
  const script = "console.log('up'); setTimeout(() => {}, 3e5)";
  const { connect } = openProject(t, {
    'bringup.json': { stations: { pc: { host: { args: ['-e', script] } } } },
  });
  const [call, other] = [connect(), connect()];
  const run = { firmware_path: process.execPath, station: 'pc', expect_timeout_s: 120 };
  const { build_id } = await call('run_firmware', { ...run, expect: 'never', background: true });
  await eventually(async () => (await other('list_stations')).stations[0].locked_by);
  assert.equal((await other('station_acquire', { station: 'pc', session_id: 'a' })).code, 'STATION_LOCKED');
  assert.equal((await other('build_cancel', { build_id })).code, 'CANCELLED');
  const { verdict, error } = await other('run_firmware', { ...run, expect: 'up' });
  assert.equal(verdict, 'passed', error);
});

const { BRINGUP_WINDOWS_PYTHON: PYTHON, BRINGUP_WINDOWS_PORT: PORT } = process.env;
const needsPython = { skip: !PYTHON && 'BRINGUP_WINDOWS_PYTHON is not set' };

/** Servers that start during the test find these folders first. */
function putOnPath(t, ...folders) {
  const { PATH } = process.env;
  process.env.PATH = [...folders, PATH].join(';');
  t.after(() => Object.assign(process.env, { PATH }));
}

test('a COM port is a console in both directions', { skip: !PORT && 'No port is plugged in' }, async (t) => {
  putOnPath(t, PYTHON);
  const stations = {
    desk: { console: { device: `\\\\.\\${PORT.toLowerCase()}`, baud: 57600 } },
    gone: { console: { device: 'COM58' } },
  };
  const call = openProject(t, { 'bringup.json': { stations } }).connect();
  const talk = { send: 'ping é', expect: 'PONG é', timeout_s: 60 };
  const desk = await call('station_console', { station: 'desk', ...talk });
  assert.match(desk.output ?? desk.error, /^PONG é/);
  assert.match(
    (await call('station_console', { station: 'gone', ...talk })).error,
    /could not open port 'COM58'/,
  );
});

test("west runs from a venv's Scripts, and its Python's errors stay whole", needsPython, async (t) => {
  const { dir, connect } = openProject(t, {
    '.west/config': '[manifest]\npath = zephyr\n',
    'zephyr/VERSION': 'VERSION_MAJOR = 4\nVERSION_MINOR = 1\nPATCHLEVEL = 0\n',
    '.venv/Scripts/west.cmd': `@${PYTHON}\\python.exe "%~dp0west.py"\r\n`,
    '.venv/Scripts/west.py': "import sys; sys.exit('FATAL ERROR: no manifest in ' + sys.path[0])",
    'hello/CMakeLists.txt': 'find_package(Zephyr)\n',
    'hello/prj.conf': '',
  });
  const { code, error } = await connect()('build', { app: 'hello', board: 'b' });
  assert.equal(code, 'BUILD_FAILED', error);
  assert.ok(error.includes(`no manifest in ${dir}`), error);
});

test("a venv's python.exe wins over a python3.exe on PATH", (t) => {
  const { dir } = openProject(t, {
    'Scripts/west.exe': '',
    'Scripts/python.exe': '',
    'other/python3.exe': '',
  });
  putOnPath(t, join(dir, 'other'));
  assert.equal(
    load('zephyr/setup/python').pythonOf(join(dir, 'Scripts/west.exe')),
    join(dir, 'Scripts/python.exe'),
  );
});

test("mingw32-make's own error is a diagnostic", async (t) => {
  const message = "No rule to make target 'gone.c', needed by 'app.exe'";
  const { connect } = openProject(t, {
    'bringup.json': moduleOf(['node', 'make.js']),
    'app/make.js': `console.error("mingw32-make: *** ${message}.  Stop."); process.exitCode = 2`,
  });
  assert.equal((await connect()('start_module_build', APP)).diagnostics[0].message, message);
});

test('doctor and server_info answer, with advice for Windows', async (t) => {
  const call = openProject(t).connect();
  const { success, checks } = await call('doctor');
  assert.ok(success && checks.length > 0);
  assert.doesNotMatch(JSON.stringify(checks), /apt install|undefined/);
  assert.equal((await call('server_info')).success, true);
});

test("the demo's advice is for Windows", async () => {
  const demo = [join(DIST, '../scripts/demo.js')];
  const { ok, stdout } = await load('system/programs').captureOutput('node', demo, { timeoutMs: 120_000 });
  assert.ok(ok, stdout);
  assert.doesNotMatch(stdout, /apt install|undefined/);
});

test('a crash is decoded from a log that Notepad saved', async (t) => {
  const fixtures = join(DIST, '../fixtures');
  const report = fs
    .readFileSync(join(fixtures, 'consoles/div-zero.txt'), 'utf8')
    .replace(/(?<=r15\/pc\): )\w+/, '0x00000138');
  const { dir, connect } = openProject(t, { 'logs/field.txt': `\ufeff${report.replace(/\r?\n/g, '\r\n')}` });
  fs.copyFileSync(join(fixtures, 'snapshots/lm3s.elf'), join(dir, 'app.elf'));
  const { fault, error } = await connect()('decode_crash', {
    log_path: 'logs\\field.txt',
    firmware_path: 'app.elf',
  });
  assert.deepEqual(
    [fault?.reason, fault?.frames[0].function],
    ['Usage fault: division by zero', 'trip'],
    error,
  );
});

test("an installer's folder, such as J-Link's, is read from the registry", (t) => {
  const { installFolders } = load('system/programs');
  const [key, folder] = ['HKCU\\Software\\bringup-test', 'C:\\Program Files\\SEGGER\\JLink_V810'];
  assert.deepEqual(installFolders(key), []);
  execFileSync('reg', ['add', key, '/v', 'InstallPath', '/d', folder, '/f']);
  t.after(() => execFileSync('reg', ['delete', key, '/f']));
  assert.deepEqual(installFolders(key), [folder]);
});
