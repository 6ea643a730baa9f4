import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { bearer, startHttp, TOKEN_LINES, TOKENS } from '../mcp/support/http';
import { startServer } from '../support/client';
import { cleanEnv, eventually, MAIN } from '../support/sandbox';
import { startController } from './support/controller';
import { counterElf } from './support/images';
import { openLab } from './support/lab';

async function openRig(t, more = {}) {
  const controller = await startController(t);
  const config = { stations: { alpha: { fpga: { ...controller.fpga, voltage: 1.8 } } }, ...more };
  return { ...controller, ...openLab(t, config, { 'app.elf': counterElf(0x8000000) }) };
}

async function whoDidWhat({ ok }) {
  const { entries } = await ok('audit_history');
  return entries.reverse().map(({ caller, operation, result }) => `${caller} ${operation} ${result}`);
}

test('with no config, qemu and host are listed, and listing creates nothing', async (t) => {
  const { server, dir, ok, fails } = openLab(t);
  const { stations } = await server.call('list_stations');
  assert.deepEqual(
    stations.map(({ name, driver, board, locked_by, waiting }) => [name, driver, board, locked_by, waiting]),
    [
      ['qemu', 'qemu', 'qemu_cortex_m3', null, 0],
      ['host', 'host', 'native_sim', null, 0],
    ],
  );
  assert.deepEqual((await ok('audit_history')).entries, []);
  await fails('halt', { station: 'qmeu' }, 'UNKNOWN_STATION', /Did you mean qemu/);
  assert.equal(existsSync(join(dir, '.bringup')), false);
});

test('a lease refuses everyone else before the hardware, across processes and restarts', async (t) => {
  const lab = await openRig(t);
  const { expires_at } = await lab.ok('acquire', { session_id: 'first' });
  assert.ok(Math.abs(Date.parse(expires_at) - Date.now() - 300_000) < 60_000);
  await lab.ok('halt');
  lab.server.child.kill('SIGKILL');

  const other = lab.connect();
  const calls = {
    memory_read: { address: 0 },
    memory_write: { address: 0, data: '00' },
    flash: { firmware_path: 'app.elf' },
  };
  const plain = 'acquire release connect recover halt go reset registers console diagnose'.split(' ');
  for (const name of [...plain, ...Object.keys(calls)]) {
    const refusal = await other.fails(
      name,
      { session_id: 'second', ...calls[name] },
      'STATION_LOCKED',
      /"first"/,
    );
    assert.equal(refusal.locked_by, 'first');
  }
  await other.fails('go', {}, 'STATION_LOCKED');
  assert.deepEqual(
    lab.requests.map(({ path }) => path),
    ['halt'],
  );
  assert.equal((await other.listing()).locked_by, 'first');

  await other.ok('go', { session_id: 'first' });
  await other.ok('release', { session_id: 'first' });
  await other.ok('halt');
  assert.match((await other.ok('release')).message, /was not leased/);
});

test('a server, a terminal and open HTTP share a lease by its session_id, whatever USER is', async (t) => {
  const lab = await openRig(t);
  const held = { station: 'alpha', session_id: 'first' };
  await lab.connect({ env: { USER: 'bench-1' } }).ok('acquire', held);
  await lab.connect({ env: { USER: '' } }).ok('halt', held);
  const http = await startHttp(t, { dir: lab.dir });
  assert.match((await http.call('station_go', { station: 'alpha' })).error, /pass its session_id/);
  assert.equal((await http.call('station_go', held)).success, true);
  const command = [MAIN, 'station_release', 'alpha', '--session-id', 'first'];
  await promisify(execFile)(process.execPath, command, {
    cwd: lab.dir,
    env: cleanEnv({ USER: 'bench-2' }, lab.dir),
  });
  assert.deepEqual(await whoDidWhat(lab), [
    'bench-1 acquire success',
    'local halt success',
    'anonymous go refused',
    'anonymous go success',
    'bench-2 release success',
  ]);
});

test("over HTTP, another caller gets nothing from knowing the holder's session_id", async (t) => {
  const lab = await openRig(t);
  const http = await startHttp(t, { dir: lab.dir, tokens: TOKEN_LINES });
  const held = { station: 'alpha', session_id: 'known' };
  const call = (who, name, more = {}) =>
    http.call(`station_${name}`, { ...held, ...more }, bearer(TOKENS[who]));
  await call('first', 'acquire');
  for (const name of ['acquire', 'halt', 'release']) {
    const { code, error } = await call('second', name);
    assert.equal(code, 'STATION_LOCKED');
    assert.doesNotMatch(error, /pass its session_id/);
  }
  await lab.connect({ env: { USER: 'first' } }).fails('go', held, 'STATION_LOCKED');
  assert.deepEqual(lab.requests, []);

  await call('first', 'halt');
  await call('second', 'release', { force: true });
  assert.deepEqual(await whoDidWhat(lab), [
    'first acquire success',
    'second acquire refused',
    'second halt refused',
    'second release refused',
    'first go refused',
    'first halt success',
    'second release success',
  ]);
  const [forced] = (await lab.ok('audit_history')).entries;
  assert.deepEqual(forced.details, { forced: true, holder: 'known', holder_caller: 'first' });
});

test("a stateless client gets no other client's lease, and a role's refusal is audited", async (t) => {
  const lab = await openRig(t);
  const { call } = await startHttp(t, { dir: lab.dir, tokens: TOKEN_LINES });
  const station = 'alpha';
  const { message } = await call('station_acquire', { station, session_id: 'mine' }, bearer(TOKENS.first));
  assert.match(message, /Pass this session_id/);
  assert.equal((await call('station_halt', { station }, bearer(TOKENS.first))).code, 'STATION_LOCKED');
  assert.equal((await call('station_reset', { station }, bearer(TOKENS.viewer))).code, 'FORBIDDEN');
  assert.deepEqual(await whoDidWhat(lab), [
    'first acquire success',
    'first halt refused',
    'viewer reset refused',
  ]);
});

test('every lease expires, and none is longer than max_timeout', async (t) => {
  const lab = await openRig(t, { locking: { default_timeout: '0.2', max_timeout: 60 } });
  await lab.fails('acquire', { session_id: 'first', timeout: 61 }, 'INVALID_ARGUMENTS', /at most 60/);
  await lab.ok('acquire', { session_id: 'first' });
  await eventually(async () => (await lab.listing()).locked_by === null);
  await lab.connect().ok('acquire', { session_id: 'second', timeout: 60 });
  await lab.fails('halt', {}, 'STATION_LOCKED', /"second"/);
});

test("the holder's activity renews a lease", async (t) => {
  const lab = await openRig(t);
  const { expires_at } = await lab.ok('acquire', { session_id: 'first', timeout: 100 });
  await sleep(5);
  await lab.ok('registers');
  assert.ok((await lab.listing()).expires_at > expires_at);
});

test('a lease does not lapse during an operation', async (t) => {
  const lab = await openRig(t);
  const other = lab.connect();
  const finish = new Promise((resolve) => Object.assign(lab.overrides, { halt: () => new Promise(resolve) }));
  const { expires_at } = await lab.ok('acquire', { session_id: 'first', timeout: 1.5 });
  const halting = lab.ok('halt');
  await finish;
  await sleep(Date.parse(expires_at) - Date.now() + 50);
  await other.fails('acquire', { session_id: 'second' }, 'STATION_LOCKED', /"first"/);
  (await finish)();
  await halting;
  assert.ok(JSON.parse(readFileSync(lab.stateOf('alpha', 'lease.json'), 'utf8')).expires_at > expires_at);
});

test('a free station takes one operation at a time, from any process', async (t) => {
  const lab = await openRig(t);
  const seen = [];
  lab.overrides.halt = async () => {
    seen.push('in');
    await sleep(20);
    seen.push('out');
  };
  await Promise.all([lab, lab.connect(), lab.connect()].flatMap(({ ok }) => [ok('halt'), ok('halt')]));
  assert.equal(seen.join(), Array(6).fill('in,out').join());
});

test('wait_s queues in order of arrival, past waiters that died or gave up', async (t) => {
  const lab = await openRig(t);
  await lab.ok('acquire', { session_id: 'holder' });
  const waiters = [0, 1, 2, 3, 4].map(() => lab.connect());
  const served = [];
  const turns = [];
  for (const [place, { ok }] of waiters.entries()) {
    turns.push(
      ok('acquire', { session_id: `w${place}`, wait_s: 600 }).then(() => served.push(place) && ok('release')),
    );
    await eventually(async () => (await lab.listing()).waiting === place + 1);
  }
  await lab.fails('acquire', { session_id: 'late', wait_s: 0.1 }, 'STATION_LOCKED', /0.1 s/);
  waiters[0].server.child.kill('SIGKILL');
  waiters[2].server.cancelLast();
  await eventually(async () => (await lab.listing()).waiting === 3);
  await lab.ok('release');
  await turns[4];
  assert.deepEqual(served, [1, 3, 4]);
});

test('calls on one connection keep their order, and a queued acquire holds nothing up', async (t) => {
  const { ok, requests, listing } = await openRig(t);
  await Promise.all([
    ok('acquire', { session_id: 'first' }),
    ok('halt'),
    ok('registers'),
    ok('go'),
    ok('acquire', { session_id: 'second', wait_s: 600 }),
    ok('release', { session_id: 'first' }),
  ]);
  assert.deepEqual(
    requests.map(({ path }) => path),
    ['halt', 'registers', 'go'],
  );
  assert.equal((await listing()).locked_by, 'second');
});

test("force ends someone else's lease and their console wait, and the audit says so", async (t) => {
  const lab = openLab(t);
  await lab.ok('acquire', { session_id: 'first' });
  const waiting = lab.fails(
    'console',
    { expect: 'never', timeout_s: 3600 },
    'STATION_LOCKED',
    /was released/,
  );
  await lab.untilBusy('host');
  const other = lab.connect();
  assert.match(
    (await other.ok('release', { session_id: 'second', force: true })).message,
    /"first".*by force/,
  );
  await waiting;
  const { entries } = await other.ok('audit_history');
  const { session_id, details } = entries.find(({ operation }) => operation === 'release');
  assert.deepEqual([session_id, details.forced, details.holder], ['second', true, 'first']);
});

test('a console wait on a free station ends when someone leases it', async (t) => {
  const lab = openLab(t);
  const waiting = lab.fails('console', { expect: 'never', timeout_s: 3600 }, 'STATION_LOCKED', /"second"/);
  await lab.untilBusy('host');
  await lab.connect().ok('acquire', { session_id: 'second' });
  await waiting;
});

test('100 stations are listed in pages', async (t) => {
  const names = Array.from({ length: 100 }, (_, index) => `bench-${index}`);
  const stations = names.map((name) => [name, { host: null, description: 'Third shelf from the window' }]);
  const { server } = openLab(t, { stations: Object.fromEntries(stations) });
  const listed = [];
  for (let offset = 0; offset !== undefined; ) {
    const page = await server.call('list_stations', { offset });
    assert.deepEqual([page.total, page.truncated], [100, undefined]);
    listed.push(...page.stations.map(({ name }) => name));
    offset = page.next_offset;
  }
  assert.deepEqual(listed, names);
});

test('long names get short folders of their own, and other names keep theirs', async (t) => {
  const long = '第三実験室の窓側にある温度試験用の評価ボード'.repeat(2);
  const names = [`${long}一`, `${long}二`, 'Desk 1', 'X'.repeat(48)];
  const lab = openLab(t, { stations: Object.fromEntries(names.map((name) => [name, { host: null }])) });
  for (const [index, station] of names.entries())
    await lab.ok('acquire', { station, session_id: `s${index}` });
  await lab.ok('flash', { firmware_path: 'echo' });
  for (const folder of ['%44.esk%20.1', `${'%58.'.repeat(48)}_`])
    assert.ok(existsSync(lab.stateOf(folder, 'lease.json')));
});

test("a token with the local user's name cannot cancel a terminal's run", async (t) => {
  const { dir, call } = openLab(t);
  const http = await startHttp(t, { dir, tokens: TOKEN_LINES });
  await http.call('station_release', { station: 'host' }, bearer(TOKENS.first));
  const [{ caller }] = (await call('audit_history')).entries;
  const local = startServer(t, dir, { env: { USER: caller } });
  const { build_id } = await local.call('run_firmware', {
    firmware_path: 'echo',
    expect: 'never',
    background: true,
  });
  assert.equal((await http.call('build_cancel', { build_id }, bearer(TOKENS.first))).code, 'FORBIDDEN');
  assert.equal((await local.call('build_cancel', { build_id })).code, 'CANCELLED');
});
