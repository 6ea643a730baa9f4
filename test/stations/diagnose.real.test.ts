import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { test } from 'node:test';
import { needs } from '../support/needs';
import { eventually, FIXTURES, writeFiles } from '../support/sandbox';
import { FLASH, XPSR } from './support/chip';
import { startGdbServer } from './support/gdb-server';
import { counterElf, littleEndian, RAM } from './support/images';
import { assertAt, BARE_METAL, buildBareMetal, crashOf, openLab, serve } from './support/lab';
import { startOpenOcd } from './support/real-servers';

const ARM = needs('qemu-system-arm', 'arm-none-eabi-gcc', 'arm-none-eabi-addr2line');
const QEMU = { stations: { qemu: { qemu: {} } } };

async function provoke(lab, firmware_path, digit) {
  await lab.ok('flash', { firmware_path });
  await lab.ok('console', { expect: 'booted', timeout_s: 60 });
  await lab.ok('console', { send: digit, raw: true, timeout_s: 0 });
}

for (const level of ['-O0', '-Os']) {
  test(`bare-metal firmware built with ${level}`, ARM, async (t) => {
    const lab = openLab(t, QEMU);
    const elf = buildBareMetal(lab.dir, [level]);
    const faultOn = (digit) => provoke(lab, elf, digit).then(async () => (await crashOf(lab)).fault);

    const divide = await faultOn('1');
    assert.equal(divide.reason, 'Usage fault: division by zero');
    assertAt(divide.frames[0], BARE_METAL, 'fault: divide', 'divide');
    assertAt(divide.frames[1], BARE_METAL, 'caller: divide', 'obey');

    const pointer = await faultOn('2');
    assert.match(pointer.reason, /instruction access violation.*0xE0000000/);
    assertAt(pointer.frames[0], BARE_METAL, 'fault: pointer', 'call_handler');
    assertAt(pointer.frames[1], BARE_METAL, 'caller: pointer', 'obey');

    const nested = await faultOn('3');
    assertAt(nested.frames[1], BARE_METAL, 'caller: interrupt', 'on_tick');
    assert.equal(nested.frames.at(-1).function, 'main');
    assert.deepEqual([nested.in_interrupt, divide.in_interrupt], [true, undefined]);
    assert.equal((await faultOn('4')).reason, 'Unhandled interrupt 0');

    const lockup = await faultOn('6');
    assert.match(lockup.reason, /^Lockup/);
    assertAt(lockup.frames[0], BARE_METAL, 'fault: lockup');
    await lab.fails('registers', {}, 'TARGET_OFF', /SIGABRT.*station_reset/);
    await lab.ok('reset');
    assert.equal((await lab.ok('diagnose')).fault, null);

    await provoke(lab, elf, '5');
    const hang = await eventually(() =>
      lab.ok('diagnose').then((now) => now.location.function === 'spin' && now),
    );
    assert.deepEqual([hang.state, hang.fault, hang.callers[0].function], ['running', null, 'obey']);
    assertAt(hang.location, BARE_METAL, 'fault: hang');
  });
}

const RUNAWAY = `
volatile int done;
static void descend(int depth) { if (depth == 1000) __asm__ volatile(END); descend(depth + 1); done = 1; }
void Reset_Handler(void) { __asm__ volatile("msr psp, %0; msr control, %1; isb" :: "r"(0x20000800), "r"(CONTROL)); descend(0); }
static void park(void) { for (;;); }
__attribute__((section(".vectors"), used)) void *const vectors[] = { (void *)0x20001000, Reset_Handler, park, park };
`;

test('a stack that runs out of RAM has overflowed, though it has no name', ARM, async (t) => {
  const lab = openLab(t, QEMU, { 'runaway.c': RUNAWAY });
  for (const [control, end, sequel] of [
    [0, 'cpsid f; udf', /Lockup/],
    [0, 'udf', /stacking error/],
    [2, 'udf', /stacking error/],
  ]) {
    const flags = ['-O1', `-DCONTROL=${control}`, `-DEND="${end}"`];
    await lab.ok('flash', { firmware_path: buildBareMetal(lab.dir, flags, join(lab.dir, 'runaway.c')) });
    const { reason } = (await crashOf(lab)).fault;
    assert.match(reason, /^Stack overflow: the stack pointer, 0x1FFF\w{4}, is below RAM/);
    assert.match(reason, sequel);
  }
});

test('a core that runs through empty memory has crashed', ARM, async (t) => {
  const lab = openLab(t, QEMU, {
    'astray.c': `void Reset_Handler(void) { ((void (*)(void))0x60000001)(); for (;;); }
__attribute__((section(".vectors"), used)) void *const vectors[] = { (void *)0x20001000, Reset_Handler };`,
  });
  await lab.ok('flash', { firmware_path: buildBareMetal(lab.dir, ['-O0'], join(lab.dir, 'astray.c')) });
  const { reason, frames } = (await crashOf(lab)).fault;
  assert.match(reason, /^The core runs through empty memory/);
  assert.equal(frames[0].function, 'Reset_Handler');
});

test('a crash is forgotten once a healthy core may have restarted unheard', async (t) => {
  const crash = readFileSync(join(FIXTURES, 'consoles/div-zero.txt'));
  let unsent = crash;
  const server = createServer((socket) => {
    socket.write(unsent);
    unsent = '';
  });
  const { gdb } = await startGdbServer(t, 'pyocd');
  const lab = openLab(t, { stations: { desk: { gdb, console: await serve(t, server) } } });
  await lab.ok('console', { expect: 'Halting system' });
  assert.match((await lab.ok('diagnose')).fault.reason, /division by zero/);
  await lab.ok('release');
  assert.equal((await lab.ok('diagnose')).fault, null);
});

test('a healthy target never has a fault, and keeps running', ARM, async (t) => {
  const lab = openLab(t, QEMU);
  await lab.ok('flash', { firmware_path: buildBareMetal(lab.dir) });
  for (let look = 0; look < 30; look++) {
    const { state, fault } = await lab.ok('diagnose');
    assert.deepEqual([state, fault], ['running', null]);
  }
  await lab.ok('console', { send: 'x', expect: 'tick', timeout_s: 60 });
});

test('firmware that only prints the words of an assertion has no fault', async (t) => {
  const { ok } = openLab(t);
  await ok('flash', { firmware_path: 'echo' });
  await ok('console', { send: 'ASSERTION FAIL [x] @ main.c:7', expect: 'main.c:7' });
  assert.equal((await ok('diagnose')).fault, null);
});

test('a rebuild changes nothing, and less is said with no addr2line or no ELF', ARM, async (t) => {
  const lab = openLab(t, QEMU);
  const elf = buildBareMetal(lab.dir);
  execFileSync('arm-none-eabi-objcopy', ['-O', 'binary', elf, join(lab.dir, 'firmware.bin')]);
  await provoke(lab, 'firmware.bin', '2');
  buildBareMetal(lab.dir, ['-O0']);
  const { location } = await crashOf(lab);
  assertAt(location, BARE_METAL, 'fault: pointer');
  const bare = await lab.connect({ env: { PATH: '' } }).ok('diagnose');
  assert.deepEqual(bare.location, { ...location, file: null, line: null, own_frame: null });

  // The ELF beside it is now of another build.
  writeFileSync(join(lab.dir, 'firmware.bin'), '\0', { flag: 'a' });
  await provoke(lab, 'firmware.bin', '2');
  const { frames } = (await crashOf(lab)).fault;
  assert.deepEqual(
    frames.map((frame) => [frame.address, frame.function]),
    [
      ['0xE0000000', null],
      [location.address, null],
    ],
  );
});

test('through real OpenOCD, a frame on the process stack is found', needs('openocd'), async (t) => {
  const { chip, gdb } = await startOpenOcd(t);
  const lab = openLab(t, { stations: { desk: { gdb } } }, { 'app.elf': counterElf(FLASH) });
  await lab.ok('flash', { firmware_path: 'app.elf' });
  await eventually(() => chip.running);
  Object.assign(chip.registers, { 14: 0xfffffffd, 15: FLASH + 0x40, [XPSR]: 0x01000005, 18: RAM + 0x800 });
  littleEndian(4, FLASH + 10, 1 << 24).copy(chip.ram, 0x818);
  littleEndian(4, 0x8200, 0, 0, 0, 0x60000000).copy(chip.control, 0x28);
  const { fault } = await crashOf(lab);
  assert.equal(fault.reason, 'Bus fault: precise data bus error at 0x60000000');
  assert.deepEqual(fault.frames, [{ address: '0x0800000A', function: 'count', file: null, line: null }]);
});

test('a station with only a console is diagnosed from its text, until it reboots', async (t) => {
  const uart = createServer((socket) => {
    socket.write(readFileSync(join(FIXTURES, 'consoles/div-zero.txt')));
    socket.pipe(socket);
  });
  const lab = openLab(t, { stations: { desk: { console: await serve(t, uart) } } });
  const { fault } = await crashOf(lab);
  assert.deepEqual(
    [fault.reason, fault.thread, fault.frames.map(({ address }) => address)],
    ['Usage fault: division by zero', 'main', ['0x000003FE', '0x00000464']],
  );
  await lab.ok('console', { send: '*** Booting Zephyr OS ***', expect: 'OS ***' });
  assert.deepEqual(await lab.ok('diagnose'), {
    success: true,
    state: 'unknown',
    location: null,
    fault: null,
  });
});

test('the host station reports the signal or the exit code', async (t) => {
  const lab = openLab(t);
  assert.equal((await lab.ok('diagnose')).state, 'off');
  const endOn = async (send) => {
    await lab.ok('flash', { firmware_path: 'echo' });
    await lab.ok('console', { send, timeout_s: 0 });
    const { state, fault, signal, exit_code } = await eventually(() =>
      lab.ok('diagnose').then((now) => now.state !== 'running' && now),
    );
    return [state, fault?.reason, signal ?? exit_code];
  };
  assert.deepEqual(await endOn('kill SIGKILL'), ['crashed', 'The program was ended by SIGKILL', 'SIGKILL']);
  assert.deepEqual(await endOn('exit 3'), ['crashed', 'The program exited with code 3', 3]);
  assert.deepEqual(await endOn('exit 0'), ['exited', undefined, 0]);
  await lab.fails('console', { send: 'anyone?' }, 'TARGET_OFF', /exited with code 0/);
});

test('a C program on the host loses no output to its crash', needs('cc', 'stdbuf'), async (t) => {
  const lab = openLab(t);
  writeFiles(lab.dir, {
    'a.c': '#include <stdio.h>\nint main(void) { puts("so far"); *(volatile int *)8 = 1; }',
  });
  execFileSync('cc', ['a.c', '-o', 'program'], { cwd: lab.dir });
  await lab.ok('flash', { firmware_path: 'program' });
  assert.equal((await crashOf(lab)).signal, 'SIGSEGV');
  assert.equal((await lab.ok('console')).output, 'so far\n');
});
