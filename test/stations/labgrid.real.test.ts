// Leases, consoles and power of labgrid places. Each board is a serial line, and is flashed by a command.
import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { createServer as createHttpServer } from 'node:http';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { test } from 'node:test';
import { isAlive } from '../../src/system/process-identity';
import { runCli } from '../support/client';
import { needs } from '../support/needs';
import { eventually, tempFolder } from '../support/sandbox';
import { openLab, serve } from './support/lab';
import { testInLabs } from './support/labgrid/lab';

const POOL = { tags: { board: 'demo' } };
const IMAGE = { 'app.bin': 'image' };
const RUN = { firmware_path: 'app.bin', station: 'rack' };

/** It greets when it is switched on, and answers what is typed with a byte that telnet must escape. */
async function startBoard(t, name, more = {}) {
  const lines = new Set();
  const board = { name, tags: POOL.tags, heard: '', switched: [], ...more };
  const uart = createServer((line) =>
    lines.add(
      line.setEncoding('latin1').on('data', (text) => {
        board.heard += text;
        line.write('\xffpong\n', 'latin1');
      }),
    ),
  );
  const power = createHttpServer(async (request, response) => {
    board.switched.push(String((await request.toArray())[0]));
    if (board.switched.at(-1) === '1') for (const line of lines) line.write(`hello from ${name}\n`);
    response.end();
  });
  const powerUrl = `http://127.0.0.1:${(await serve(t, power)).port}/`;
  return Object.assign(board, { uart: await serve(t, uart), powerUrl });
}

/** A flash command that restarts the board of the place that its environment names. */
const flashing = (boards) => {
  const urls = JSON.stringify(Object.fromEntries(boards.map(({ name, powerUrl }) => [name, powerUrl])));
  const script = `fetch((${urls})[process.env.LG_PLACE], { method: 'PUT', body: '1' })`;
  return { commands: { flash: [process.execPath, '-e', script] } };
};

testInLabs('a lease is a place', needs('socat', 'setsid'), async (t, startLab) => {
  const boards = [await startBoard(t, 'one', { aliases: ['first'] }), await startBoard(t, 'two')];
  const lab = await startLab(boards);
  const step = (name, body) => t.test(name, (inner) => body(inner).then(lab.untilFree));
  const open = (t, wish = { place: 'one' }) => lab.open(t, wish, flashing(boards), IMAGE);
  const runForEver = async ({ server }) => {
    const result = server.call('run_firmware', { ...RUN, expect: ['hello'], hold_s: 50 });
    const before = boards[0].switched.length;
    await eventually(() => boards[0].switched.length > before);
    return { result };
  };

  await step('it shuts labgrid-client out, and has a clean console and power', async (t) => {
    const { ok, fails, listing } = open(t, { place: 'first' });
    await fails('console', {}, 'STATION_LOCKED', /holds no place.*station_acquire/);
    await ok('acquire', { session_id: 'me' });
    const { source, locked_by, place, places } = await listing();
    assert.deepEqual([source, locked_by, place], ['labgrid', 'me', 'one']);
    assert.match(places[0].holder, /^[^/]+\/[^/]+\.bringup-\w+$/);
    await assert.rejects(lab.client('-p', 'one', 'acquire'), /already acquired/);
    await ok('acquire', { session_id: 'me' });
    assert.deepEqual(await lab.holders(), [places[0].holder]);

    assert.equal(
      (await ok('console', { send: 'ping', expect: 'pong\n' })).output.replace('\ufffd', '?'),
      '?pong\n',
    );
    assert.equal(boards[0].heard, 'ping\n');
    await ok('recover');
    assert.deepEqual(boards[0].switched, ['0', '1']);
    await ok('release');
    assert.deepEqual([await lab.holders(), await lab.reservations()], [[], 0]);
  });

  await step('it queues behind a colleague, and a run takes the place that is free', async (t) => {
    await lab.client('-p', 'one', 'acquire');
    const { ok, fails, listing, server } = open(t);
    assert.equal((await listing()).locked_by, 'desk/colleague');
    await fails(
      'acquire',
      { session_id: 'me' },
      'STATION_LOCKED',
      /one is held by desk\/colleague\. Pass wait_s/,
    );
    await ok('release', { force: true });
    const run = await open(t, POOL).server.call('run_firmware', { ...RUN, expect: ['hello'] });
    assert.deepEqual([run.verdict, run.console], ['passed', 'hello from two\n'], run.error);
    assert.deepEqual([await lab.holders(), await lab.reservations()], [['desk/colleague'], 0]);

    void server.call('run_firmware', { ...RUN, expect: ['hello'] });
    await eventually(lab.reservations);
    server.cancelLast();
    await eventually(async () => (await lab.reservations()) === 0);
    const waiting = ok('acquire', { session_id: 'me', wait_s: 60, timeout: 0.3 });
    await eventually(lab.reservations);
    await lab.client('-p', 'one', 'release');
    // The lease then expires, which must free the place.
    await waiting;
  });

  await step('a wish that fits no place is an error', async (t) => {
    const { fails } = open(t, { tags: { board: 'other' } });
    await fails(
      'acquire',
      { session_id: 'me', wait_s: 60 },
      'UNKNOWN_STATION',
      /board=other\. Its places have: board=demo/,
    );
    assert.match(
      (await open(t, { place: 'onee' }).server.call('list_stations')).problems[0],
      /no place "onee".*one/,
    );
  });

  await step('a cancelled run and a killed one free the place', async (t) => {
    const project = open(t);
    await runForEver(project);
    project.server.cancelLast();
    await lab.untilFree();
    await runForEver(project);
    process.kill(require(project.stateOf('rack', 'lease.json')).owner.pid, 'SIGKILL');
  });

  await step('after the machine died the next call frees the place, if it is still ours', async (t) => {
    const { ok, fails, listing, booker, dir } = open(t);
    const die = async () => {
      await ok('acquire', { session_id: 'me' });
      process.kill(booker().pid, 'SIGKILL');
      await eventually(() => !isAlive(booker()));
    };
    await die();
    const copy = tempFolder(t);
    for (const name of ['bringup.json', '.bringup/stations/rack/booking.json'])
      cpSync(join(dir, name), join(copy, name));
    await runCli(copy, ['list_stations', '--project', copy]);
    assert.equal((await lab.holders()).length, 1);
    assert.deepEqual([(await listing()).locked_by, await lab.holders()], [null, []]);

    await die();
    await lab.client('-p', 'one', 'release', '--kick');
    await fails('console', {}, 'STATION_LOCKED');
    assert.equal(await lab.reservations(), 0);
  });

  await step('a run whose place is taken away has no verdict', async (t) => {
    const { result } = await runForEver(open(t));
    await lab.client('-p', 'one', 'release', '--kick');
    const { verdict, code, error } = await result;
    assert.deepEqual([verdict, code], [null, 'STATION_LOCKED'], error);
    assert.match(error, /Place one was taken away/);
  });

  await step('a coordinator that restarts ends the run, and is named while it is down', async (t) => {
    const project = open(t);
    const { result } = await runForEver(project);
    await lab.stop();
    const { verdict, error } = await result;
    assert.equal(verdict, null);
    assert.match(error, /labgrid coordinator at 127.0.0.1:\d+ has closed the connection/);
    await project.fails(
      'acquire',
      { session_id: 'me' },
      'STATION_UNREACHABLE',
      /cannot be reached \(ECONNREFUSED\)/,
    );
    await lab.start();
    await lab.client('-p', 'one', 'acquire');
    await project.fails('acquire', { session_id: 'me' }, 'STATION_LOCKED', /desk\/colleague/);
    await lab.client('-p', 'one', 'release');
    const again = await project.server.call('run_firmware', { ...RUN, expect: ['hello from one'] });
    assert.equal(again.verdict, 'passed', again.error);
  });
});

test('a coordinator from before gRPC, and mistakes in the config, are named', async (t) => {
  const { port } = await serve(t, createHttpServer());
  const stations = {
    old: { labgrid: { coordinator: `127.0.0.1:${port}`, place: 'one' } },
    wamp: { labgrid: { coordinator: 'ws://127.0.0.1:20408/ws', place: 'one' } },
    both: { labgrid: { coordinator: '127.0.0.1', place: 'one', ...POOL } },
    unset: { labgrid: { place: 'one' } },
  };
  const lab = openLab(t, { stations });
  const { fails } = lab.connect({ env: { LG_COORDINATOR: '' } });
  const acquire = (station, ...expected) => fails('acquire', { station, session_id: 'me' }, ...expected);
  await acquire('old', 'STATION_UNREACHABLE', /does not speak labgrid's gRPC.*25\.0/);
  await acquire('wamp', 'CONFIG_INVALID', /before 25\.0/);
  await acquire('both', 'CONFIG_INVALID', /either place or tags/);
  await acquire('unset', 'CONFIG_INVALID', /set LG_COORDINATOR/);
  const { server } = lab.connect({ env: { LG_COORDINATOR: `127.0.0.1:${port}` } });
  assert.match((await server.call('list_stations')).problems.join(), /unset: .* does not speak/);
});
