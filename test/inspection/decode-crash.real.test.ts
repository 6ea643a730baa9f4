import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { findCrashes } from '../../src/formats/console/crash-reader';
import { endOf, hexWord } from '../../src/formats/images/segments';
import { coreDumpStart, parseCoreDump } from '../../src/formats/zephyr/core-dump';
import { printedLines } from '../../src/stations/inspection/pasted-log';
import { assertAt, openLab } from '../stations/support/lab';
import { buildPortable, PORTABLE } from '../stations/support/portable';
import { needs } from '../support/needs';
import { eventually, FIXTURES } from '../support/sandbox';

const ARM = needs('arm-none-eabi-gcc', 'qemu-system-arm');
const recorded = (name) => readFileSync(join(FIXTURES, 'consoles', name), 'utf8');
const eachLine = (change) => (log) => log.split(/\r?\n/).map(change).join('\n');
const hex = (address) => hexWord(Number(address)).toLowerCase();

const PASTINGS = {
  CRLF: (log) => log.replace(/\r?\n/g, '\r\n'),
  'CR alone': (log) => log.replace(/\r?\n/g, '\r'),
  'doubled line breaks': (log) => log.replace(/\r?\n/g, '\n\n'),
  'terminal timestamps': eachLine(
    (line, index) => `[2026-03-0${1 + (index % 2)} 10:22:${9 + index}.120] ${line}`,
  ),
  'padded timestamps': eachLine((line, index) => `[${String(7 + index).padStart(5)}.000123] ${line}`),
  'RTT Viewer': eachLine((line) => `00> ${line}`),
  syslog: eachLine((line) => `Mar  3 10:22:01 gateway serial[412]: ${line}`),
  'a quotation': eachLine((line) => `> ${line}`),
  'an indented block': eachLine((line) => `    ${line.replace('\t', '        ')}`),
  'spelled colours': (log) => log.replaceAll('\x1b', '^['),
  'colours without ESC': (log) => log.replaceAll('\x1b', ''),
  'a code fence': (log) => `It died again:\n\`\`\`\n${log}\`\`\``,
};

/** Runs our firmware until it hangs three calls deep, and gives what a crash there would leave. */
async function openField(t) {
  const lab = openLab(t, { stations: { qemu: { qemu: {} } } });
  const firmware_path = buildPortable(join(lab.dir, 'app.elf'), 'lm3s', { flags: ['-DORDER=4'] });
  await lab.ok('flash', { firmware_path });
  await eventually(async () => {
    await lab.ok('go');
    await lab.ok('halt');
    const { location, callers } = await lab.ok('diagnose');
    return location.function === 'spin' && location.line === lineOf('fault: hang') && callers;
  });
  const { registers } = await lab.ok('registers');
  const decode = (args) => lab.server.call('decode_crash', { firmware_path, ...args });
  return { ...lab, firmware_path, registers, decode };
}

const lineOf = (comment) =>
  readFileSync(PORTABLE, 'utf8')
    .split('\n')
    .findIndex((line) => line.includes(comment)) + 1;

/** A report that Zephyr printed, with our firmware's addresses. */
const reportOf = (name, { PC, LR }) =>
  recorded(name)
    .replace(/(r14\/lr: +)\S{10}/, `$1${hex(LR)}`)
    .replace(/(r15\/pc\): )\S{10}/, `$1${hex(PC)}`);

/** As Zephyr's logging backend prints it: each header and each block starts a line. */
function dumpOf(registers, stack) {
  const words = (...values) => Buffer.from(Uint32Array.from(values, Number).buffer).toString('hex');
  const order = 'R0 R1 R2 R3 R12 LR PC XPSR SP R4 R5 R6 R7 R8 R9 R10 R11'.split(' ');
  const parts = [
    `5a45020003000500${words(30)}`,
    '4102004400',
    words(...order.map((name) => registers[name])),
    `4d0100${words(registers.SP, Number(registers.SP) + stack.length / 2)}`,
    stack,
  ];
  return ['BEGIN#', ...parts.flatMap((part) => part.match(/.{1,64}/g)), 'END#'].map(
    (data) => `E: #CD:${data}`,
  );
}

test('a core dump that Zephyr 4.3.0 printed agrees with its report', () => {
  const lines = printedLines(readFileSync(join(FIXTURES, 'inspection/core-dump.txt')));
  const [{ pc, link, threadAddress }] = findCrashes(lines.join('\n'));
  const { machine, reason, registers, memory, isWhole } = parseCoreDump(lines.slice(coreDumpStart(lines)));
  assert.deepEqual([machine, reason, registers.PC, registers.LR, isWhole], ['arm', 30, pc, link, true]);
  for (const address of [registers.SP, threadAddress])
    assert.ok(memory.some((part) => part.address <= address && address < endOf(part)));
});

test('a crash from the field', ARM, async (t) => {
  const { dir, ok, decode, registers, firmware_path } = await openField(t);
  const division = reportOf('div-zero.txt', registers);
  const { fault, elf_fits, warning } = await decode({ text: division });
  const { data } = await ok('memory_read', {
    address: registers.SP,
    length: 0x20004000 - Number(registers.SP),
  });
  const dump = dumpOf(registers, data);

  await t.test('a report gives the cause, the line and the caller', () => {
    assert.deepEqual(
      [fault.reason, fault.thread, elf_fits, warning],
      ['Usage fault: division by zero', 'main', null, undefined],
    );
    assertAt(fault.own_frame, PORTABLE, 'fault: hang', 'spin');
    assert.equal(fault.frames[1].function, 'obey');
  });

  const backtrace = `Backtrace: ${hex(registers.PC)}:0x3ffb4e10 ${hex(registers.LR - 3)}:0x3ffb4e30`;
  const logs = {
    'Usage fault: division by zero': division,
    'Usage fault: division by zero ': division.replace(/^.*<err> os: /gm, 'E: '),
    'Assertion failed: zero == 1 (zero was 0)': reportOf('assert.txt', registers),
    'abort() was called': `I (310) app: up\n\nabort() was called at PC ${hex(registers.PC)} on core 0\n\n${backtrace}\n`,
  };
  await t.test('however it was pasted', async () => {
    for (const [reason, log] of Object.entries(logs)) {
      const clean = await decode({ text: log });
      assert.equal(clean.fault.reason, reason.trim());
      for (const [name, paste] of Object.entries(PASTINGS))
        assert.deepEqual(await decode({ text: paste(log) }), clean, `${reason}: ${name}`);
    }
  });

  await t.test('from a file, also as PowerShell saves it', async () => {
    for (const encoding of ['utf8', 'utf16le']) {
      writeFileSync(join(dir, 'field.log'), `\ufeff${PASTINGS.CRLF(division)}`, encoding);
      assert.deepEqual((await decode({ log_path: 'field.log' })).fault, fault);
    }
  });

  await t.test('dropped messages are warned of', async () => {
    const text = division.replace('pick', '--- 8 messages dropped ---');
    assert.match((await decode({ text })).warning, /dropped log messages/);
  });

  await t.test('the first of several crashes is decoded', async () => {
    const several = await decode({ text: division + reportOf('assert.txt', registers) });
    assert.deepEqual([several.fault, several.crashes], [fault, 2]);
  });

  await t.test('a core dump gives every caller, with or without a report', async () => {
    for (const text of [
      dump.join('\n'),
      PASTINGS.syslog(division + dump.toSpliced(5, 0, 'other output').join('\n')),
    ]) {
      const decoded = await decode({ text });
      assert.deepEqual(
        [decoded.fault.reason, decoded.core_dump, decoded.warning],
        [fault.reason, true, undefined],
      );
      assert.deepEqual(
        decoded.fault.frames.map((frame) => frame.function),
        ['spin', 'obey', 'main'],
      );
    }
  });

  await t.test('a damaged core dump is named, and not trusted', async () => {
    const holed = dump.toSpliced(-3, 1).join('\n');
    const decoded = await decode({ text: division + holed });
    assert.deepEqual([decoded.fault, decoded.core_dump], [fault, undefined]);
    assert.match(decoded.warning, /not used: some of its lines are missing/);
    assert.match((await decode({ text: holed })).error, /some of its lines are missing/);
    assert.match((await decode({ text: dump.slice(0, -2).join('\n') })).warning, /cut off/);
  });

  await t.test('an ELF that does not fit is warned of', async () => {
    const digest = createHash('sha256').update(readFileSync(firmware_path)).digest('hex').slice(0, 16);
    const esp = (start) => `${logs['abort() was called']}\nELF file SHA256: ${start}\n`;
    assert.equal((await decode({ text: esp(digest) })).elf_fits, true);
    const misfits = [
      [esp('0123456789abcdef'), /SHA-256 does not start with 0123/],
      [reportOf('div-zero.txt', { ...registers, LR: registers.LR - 4 }), /no call that returns to/],
      [reportOf('div-zero.txt', { PC: 0x8000400, LR: 0x8000501 }), /no function at 0x08000400/],
      [reportOf('panic.txt', registers), /raises no fatal error at/],
      [reportOf('assert.txt', registers).replace('main.c', 'pump.c'), /no check in pump.c/],
      [
        'E:  mcause: 2, Illegal instruction\nE:    mepc: 80000100\nE: >>> ZEPHYR FATAL ERROR 0: CPU exception',
        /from riscv, and the ELF for arm/,
      ],
    ];
    for (const [text, sign] of misfits) {
      const decoded = await decode({ text });
      assert.match(decoded.warning, sign);
      assert.equal(decoded.elf_fits, false);
    }
  });

  await t.test('bad input is refused with its cause', async () => {
    const refusals = [
      [{ text: 'all is well\n' }, 'CRASH_NOT_FOUND', /Include the whole report/],
      [{}, 'INVALID_ARGUMENTS', /log_path is required/],
      [{ text: 'a', log_path: 'b' }, 'INVALID_ARGUMENTS', /Pass one/],
      [{ log_path: 'gone.log' }, 'INVALID_ARGUMENTS', /does not exist/],
      [{ text: division, firmware_path: undefined }, 'INVALID_ARGUMENTS', /build_id is required/],
      [{ text: division, firmware_path: 'echo' }, 'IMAGE_INVALID', /not an ELF file/],
    ];
    for (const [args, code, cause] of refusals) {
      const result = await decode(args);
      assert.equal(result.code, code);
      assert.match(result.error, cause);
    }
  });
});
