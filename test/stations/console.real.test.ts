import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { test } from 'node:test';
import { needs } from '../support/needs';
import { eventually, tempFolder } from '../support/sandbox';
import { startGdbServer } from './support/gdb-server';
import { counterElf } from './support/images';
import { openLab, serve } from './support/lab';
import { runUntilEnd } from './support/real-servers';

async function openEcho(t) {
  const lab = openLab(t);
  await lab.ok('flash', { firmware_path: 'echo' });
  return { ...lab, boot: await lab.ok('console', { expect: 'booted' }) };
}

test('reads from the boot, from a send, or from a cursor', async (t) => {
  const { ok, fails, boot, connect } = await openEcho(t);
  assert.match(boot.output, /^booted \d+\n$/);
  assert.equal((await ok('console', { send: 'one', expect: 'heard' })).output, 'heard one\n');
  await ok('console', { send: 'tw', raw: true, timeout_s: 0 });
  const two = await ok('console', { send: 'o\n', expect: '^heard t.o$', regex: true });
  assert.deepEqual([two.output, two.matched], ['heard two\n', true]);

  const first = await connect().ok('console', { cursor: boot.cursor, expect: 'heard' });
  assert.deepEqual([first.output, first.unread], ['heard one\n', 10]);
  assert.equal((await ok('console', { cursor: first.cursor })).output, 'heard two\n');
  assert.equal((await ok('console', { cursor: two.cursor })).output, '');
  await fails('console', { cursor: two.cursor + 1 }, 'INVALID_ARGUMENTS', /past the end/);

  await ok('reset');
  await ok('console', { expect: 'booted' });
  const { output, matched } = await fails('console', { expect: 'heard', timeout_s: 0.1 }, 'TIMEOUT');
  assert.match(output, /^booted \d+\n$/);
  assert.equal(matched, false);
  assert.equal((await ok('console')).matched, null);
});

test('a wait holds up no other call on its connection', async (t) => {
  const { ok } = await openEcho(t);
  const [heard] = await Promise.all([
    ok('console', { expect: 'heard late', timeout_s: 600 }),
    ok('console', { send: 'late', timeout_s: 0 }),
  ]);
  assert.equal(heard.matched, true);
});

test('colours, control bytes and broken UTF-8 do no harm, and a character may arrive in parts', async (t) => {
  const { ok, boot } = await openEcho(t);
  const send = (text) => `hex ${Buffer.from(text, 'latin1').toString('hex')}`;
  const start = await ok('console', {
    send: send('\xff\0\x1b[1;31mred\x1b[0m ok\r\n\xe2\x82'),
    expect: 'red ok',
  });
  assert.equal(start.output, '\ufffdred ok\n');
  assert.equal((await ok('console', { cursor: start.cursor })).cursor, start.cursor);
  const whole = await ok('console', { send: send('\xac\n'), cursor: boot.cursor, expect: 'ok\n€' });
  assert.equal(whole.output, '\ufffdred ok\n€\n');
});

test('no pattern freezes the server', async (t) => {
  const { ok, fails, server } = await openEcho(t);
  await fails('console', { expect: '(', regex: true }, 'INVALID_ARGUMENTS', /Unterminated group/);
  await ok('console', { send: `${'a'.repeat(60)}!`, expect: '!' });
  const stuck = fails('console', { expect: ' (a+)+$', regex: true }, 'INVALID_ARGUMENTS', /nested repeats/);
  const answers = async () => {
    for (let count = 0; count < 20; count++) await server.call('echo', { message: 'alive' });
    return 'answers';
  };
  assert.equal(await Promise.race([stuck, answers()]), 'answers');
  await stuck;
});

test('a flood is searched in full, and paged without loss', async (t) => {
  const { ok, boot } = await openEcho(t);
  const found = await ok('console', { send: 'flood 3000', expect: 'line 2999 ', timeout_s: 600 });
  assert.match(found.output, /^line \d+ .*line 2999 \.{80}\n$/s);
  assert.equal(boot.cursor + found.skipped + found.output.length, found.cursor);

  let text = '';
  for (let page = { cursor: boot.cursor, unread: 1 }; page.unread; text += page.output) {
    page = await ok('console', { cursor: page.cursor });
    assert.equal(page.truncated, undefined);
  }
  assert.equal(text, Array.from({ length: 3000 }, (_, n) => `line ${n} ${'.'.repeat(80)}\n`).join(''));
});

/** A board whose UART greets at each reset and answers in capitals. */
async function startBoard(t) {
  const mock = await startGdbServer(t, 'pyocd');
  const board = { uart: undefined, gdb: mock.gdb };
  let isBooting = false;
  mock.chip.onReset = () => {
    isBooting = true;
  };
  mock.intercept = (packet) => {
    if (packet !== 'vCont;c' || !isBooting) return;
    board.uart?.write('boot\r\n');
    isBooting = false;
  };
  const server = createServer({ noDelay: true }, (socket) => {
    board.uart = socket.on('data', (data) => socket.write(String(data).toUpperCase()));
  });
  return Object.assign(board, { endpoint: await serve(t, server) });
}

async function assertHeard(t, board, console) {
  const lab = openLab(
    t,
    { stations: { desk: { gdb: board.gdb, console } } },
    { 'app.elf': counterElf(0x8000000) },
  );
  await lab.ok('flash', { firmware_path: 'app.elf' });
  assert.match((await lab.ok('console', { expect: 'boot' })).output, /boot\n$/);
  assert.equal((await lab.ok('console', { send: 'ping\x03', expect: 'PING' })).output, 'PING\n');
  return lab;
}

test('a TCP console is heard from the boot on, and reopened when it drops', async (t) => {
  const board = await startBoard(t);
  const lab = await assertHeard(t, board, board.endpoint);
  const dropped = board.uart.destroy();
  await eventually(() => board.uart !== dropped);
  board.uart.write('back\n');
  await lab.ok('console', { expect: 'back' });
  await lab.ok('release');
  await eventually(() => board.uart.destroyed);
});

test(
  'a serial console works on a pseudo-terminal, also after it is replugged',
  needs('socat', 'stty'),
  async (t) => {
    const board = await startBoard(t);
    const device = join(tempFolder(t), 'tty');
    const ends = [`pty,link=${device}`, `tcp:127.0.0.1:${board.endpoint.port},nodelay`];
    const plug = () => runUntilEnd(t, 'socat', ['-d', '-d', ...ends], /starting data transfer/);
    const { child } = await plug();
    const lab = await assertHeard(t, board, { device, baud: 57600 });
    const flag = process.platform === 'linux' ? '-F' : '-f';
    assert.equal(execFileSync('stty', [flag, device, 'speed'], { encoding: 'utf8' }), '57600\n');

    child.kill();
    await eventually(async () => (await lab.call('console')).code === 'STATION_UNREACHABLE');
    await plug();
    await eventually(
      async () => (await lab.call('console', { send: 'again', expect: 'AGAIN', timeout_s: 1 })).matched,
    );
  },
);

test(
  'a serial port is raw before it is opened, as a new one would echo',
  needs('socat', 'stty'),
  async (t) => {
    const board = await startBoard(t);
    // It notes whether its caller, the keeper, already has a terminal open.
    const dir = tempFolder(t, {
      stty: `#!/bin/sh\nls -l /proc/$PPID/fd | grep -c /dev/pts >> "$0.open"\nPATH=\${PATH#*:} exec stty "$@"\n`,
    });
    const ends = [`pty,link=${dir}/tty`, `tcp:127.0.0.1:${board.endpoint.port},nodelay`];
    await runUntilEnd(t, 'socat', ['-d', '-d', ...ends], /starting data transfer/);
    const lab = openLab(t, { stations: { desk: { console: { device: join(dir, 'tty') } } } });
    const { ok } = lab.connect({ env: { PATH: `${dir}:${process.env.PATH}` } });
    assert.equal((await ok('console', { send: 'ping', expect: 'PING' })).output, 'PING\n');
    assert.equal(readFileSync(join(dir, 'stty.open'), 'utf8'), '0\n');
  },
);

test('a console that cannot be opened fails its own tool, and only warns when flashing', async (t) => {
  const { gdb } = await startGdbServer(t, 'pyocd');
  const stations = { desk: { gdb, console: { device: 'app.elf' } } };
  const lab = openLab(t, { stations }, { 'app.elf': counterElf(0x8000000) });
  await lab.fails('console', {}, 'STATION_UNREACHABLE', /app.elf cannot be opened \(it is no serial device/);
  assert.match((await lab.ok('flash', { firmware_path: 'app.elf' })).warning, /cannot be opened/);
});

test('a wait on a program that has ended says so', async (t) => {
  const lab = openLab(t);
  await lab.ok('flash', { firmware_path: 'echo' });
  await lab.ok('console', { send: 'exit 3', timeout_s: 0 });
  await eventually(async () => (await lab.ok('diagnose')).state === 'crashed');
  await lab.fails('console', { expect: 'never', timeout_s: 0 }, 'TIMEOUT', /exited with code 3/);
});

test("a shell's echo never matches", async (t) => {
  const shell = createServer((socket) => {
    socket.write('uart:~$ ');
    socket.on('data', (line) => socket.write(`${line}done\nuart:~$ `));
  });
  const { ok, fails } = openLab(t, { stations: { desk: { console: await serve(t, shell) } } });
  await ok('console', { expect: '$ ' });
  await fails('console', { send: 'mode fast', expect: 'fast', timeout_s: 0.3 }, 'TIMEOUT', /did not appear/);
  assert.match((await ok('console', { send: 'mode fast', expect: 'done' })).output, /^mode fast\ndone\n/);
});
