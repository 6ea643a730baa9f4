import assert from 'node:assert/strict';
import { test } from 'node:test';
import { rounds, seeded } from '../support/fuzz';
import { ENTRY, exit, FAULT, GAP, judgeRecording, LOST, MAX_DELAY_MS } from './recorded-station';

const BANNER = '*** Booting Zephyr OS build v4.3.0 ***\r\n';
const MCUBOOT =
  '*** Booting MCUboot v2.1.0 ***\r\n*** Using Zephyr OS build v4.3.0 ***\r\nI: Starting bootloader\r\n';
const JUMP = 'I: Jumping to the first image slot\r\n';
const PROMPT = '\x1b[1;32muart:~$ \x1b[m';
const FATAL = 'E: >>> ZEPHYR FATAL ERROR 4: Kernel panic on CPU 0\r\n';
const ASSERTION = 'ASSERTION FAIL [is_ready()] @ main.c:6\r\n';

const boots = (...boot) => ({ boot });
/** Like Zephyr's shell, it repeats what is typed, and shows its prompt after each answer. */
const shell = (answers, boot = [BANNER, PROMPT]) => ({
  boot,
  answers: (line) => [`${line}\r\n`, ...(answers[line] ?? ['command not found\r\n']), PROMPT],
});
const mute = (...answer) => ({ boot: ['boot\r\n'], answers: () => answer });
const ready = { expect: ['ready'] };
const held = { ...ready, holdS: 2 };
const steps = (...list) => ({ steps: list });
const LONG = `set name ${'x'.repeat(70)} to fast`;

/** Each row has the firmware, the arguments, and the verdict with its reason or a part of its problem. */
const TABLE = {
  'texts in order': [boots('one\r\ntwo three\r\n'), { expect: ['one', 'two', 'three'] }, 'passed'],
  'a text over two lines': [boots('one\r\ntwo\r\n'), { expect: ['one\ntwo'] }, 'passed'],
  'a text that never comes': [boots('boot\r\n'), ready, 'timeout', 'did not appear in 30 s'],
  'one text for two steps': [boots('value\r\n'), { expect: ['value', 'value'] }, 'timeout'],
  'texts out of order': [boots('two\r\none\r\n'), { expect: ['one', 'two'] }, 'timeout', 'came early'],
  'one limit for the short form': [boots(20_000, 'a\n', 20_000, 'b\n'), { expect: ['a', 'b'] }, 'timeout'],
  'a limit for each step': [
    boots(20_000, 'a\n', 20_000, 'b\n'),
    steps({ expect: 'a' }, { expect: 'b' }),
    'passed',
  ],
  'too late': [
    boots('a\n', 1500, 'b\n'),
    steps({ expect: 'a' }, { expect: 'b', within: '1s' }),
    'timeout',
    'in 1 s',
  ],
  'too soon': [
    boots('a\n', 300, 'b\n'),
    steps({ expect: 'a' }, { expect: 'b', not_before: '1s' }),
    'failed',
    'not_before',
  ],
  'a text during a wait': [
    boots(300, 'ready\n'),
    steps({ wait: '1s' }, { expect: 'ready' }),
    'timeout',
    'came early',
  ],
  'a day of waiting': [boots('ready\n'), steps({ expect: 'ready' }, { wait: '24h' }), 'passed'],

  'a rejected text first': [
    boots('ERROR\r\nready\r\n'),
    { ...ready, reject: ['ERROR'] },
    'failed',
    'rejected',
  ],
  'a rejected text on the next line': [
    boots('ready\r\nERROR\r\n'),
    { ...ready, reject: ['ERROR'] },
    'failed',
  ],
  'a rejected end of the line': [
    { boot: ['ready... ', 1500, 'FAILED\r\n'], idleFrom: 0 },
    { ...ready, reject: ['FAILED'] },
    'failed',
  ],
  'a rejected text in a deferred log': [
    { boot: ['ready\n', 1000, 'ERROR\n'], idleFrom: 0, logsUntil: 990 },
    { ...ready, reject: ['ERROR'] },
    'failed',
  ],
  'a log that never runs dry': [
    { boot: ['ready\n'], logsUntil: Infinity },
    { ...ready, reject: ['ERROR'] },
    'passed',
  ],
  'a rejected text in a hold': [boots('ready\n', 1500, 'ERROR\n'), { ...held, reject: ['ERROR'] }, 'failed'],
  'a rejected text that a shell erases': [
    boots('ERROR\x1b[5D\x1b[Jready\n'),
    { ...ready, reject: ['ERROR'] },
    'failed',
  ],

  'a lone CR': [boots('errors 1\r0 left\r\n'), { expect: ['errors 10'] }, 'timeout'],
  'a backspace': [boots('errors 1\b0\r\n'), { expect: ['errors 10'] }, 'timeout'],
  'colours and a title': [
    boots('\x1b]0;x\x07re\x1b[1;31ma\x1b[0mdy\r\r\n'),
    { expect: ['ready\n'] },
    'passed',
  ],
  'a colour that is cut short': [
    boots('\x1b[1;3ERROR\r\nready\r\n'),
    { ...ready, reject: ['ERROR'] },
    'failed',
  ],
  'noise that looks like a title': [
    boots('\x1b]0;x\r\nERROR\r\n\x07ready\r\n'),
    { ...ready, reject: ['ERROR'] },
    'failed',
  ],
  'UTF-8 beside junk': [boots('\xff\x0021 \xc2\xb0C \xe2\x82\xac\n'), { expect: ['21 °C €'] }, 'passed'],

  'a fault': [boots('boot\n', FAULT), ready, 'crashed'],
  'a fault, a restart and the text': [boots(ENTRY, 'boot\n', FAULT, ENTRY, 'ready\n'), ready, 'crashed'],
  'a printed crash that it survives': [boots(FATAL, 'ready\n'), ready, 'crashed'],
  'an assertion and a restart': [
    boots(BANNER, ASSERTION, BANNER, 'ready\n'),
    { expect: ['ready\n'] },
    'crashed',
  ],
  'a fault that ztest expects': [
    boots(FATAL, 'Fatal error expected as part of test case.\r\nready\n'),
    ready,
    'passed',
  ],
  'the text inside a crash report': [{ boot: [ASSERTION, 700, exit(1)], idleFrom: 0 }, ready, 'crashed'],
  'a quoted assertion': [boots(ASSERTION), ready, 'passed'],
  'a sanitizer that is slow to find its frames': [
    boots('ready\n', '==12==ERROR: AddressSanitizer: heap-use-after-free on address 0x6020\n'),
    ready,
    'crashed',
  ],
  'a crash a moment later': [boots('ready\n', 400, FAULT), ready, 'crashed'],
  'a crash long after it went idle': [{ boot: ['ready\n', 400, FAULT], idleFrom: 0 }, ready, 'passed'],
  'a crash after a rejected text': [boots('FAIL\n', 100, FAULT), { ...ready, reject: ['FAIL'] }, 'crashed'],

  'an end before the text': [boots('boot\n', exit(0)), ready, 'failed', 'ended'],
  'an end after the last step': [boots('ready', exit(0)), steps({ match: '^ready$' }), 'passed'],
  'an error code after the last step': [boots('ready\n', exit(1)), steps({ expect: 'ready' }), 'crashed'],
  'an error code after the last text': [boots('ready\n', exit(1)), ready, 'passed'],
  'a signal after the last text': [boots('ready\n', exit(null, 'SIGSEGV')), ready, 'crashed'],
  'an end in a hold': [boots('ready\n', 1000, exit(0)), held, 'failed', 'ended'],

  'a restart before the text': [boots(BANNER, BANNER, 'ready\n'), held, 'passed'],
  'a silent restart right after the text': [boots(ENTRY, 'ready\n', ENTRY), held, 'failed', 'restarted'],
  "a banner on the prompt's line": [
    boots(BANNER, PROMPT, 1000, BANNER),
    { expect: ['uart:~$'], holdS: 2 },
    'failed',
    'restarted',
  ],
  'a banner right behind the prompt': [
    boots(BANNER, `a\n${PROMPT}${BANNER}`),
    { expect: ['uart:~$'], holdS: 2 },
    'failed',
  ],
  'a banner as the last text': [
    boots(BANNER, 'bye\n', BANNER),
    { expect: ['bye', 'Booting'], holdS: 2 },
    'passed',
  ],
  'a restart among steps': [
    boots(BANNER, 'a\n', BANNER, 'b\n'),
    steps({ expect: 'a\n' }, { expect: 'b\n' }),
    'failed',
    'restarted',
  ],
  'a restart after the last step': [
    boots(ENTRY, 'ready\n', 100, ENTRY),
    steps({ expect: 'ready' }),
    'failed',
    'restarted',
  ],
  "a bootloader's banner and the app's": [
    boots(MCUBOOT, JUMP, ENTRY, BANNER, 'ready\n'),
    steps({ expect: 'ready' }),
    'passed',
  ],
  "an older bootloader's": [
    boots(BANNER, 'I: Starting bootloader\r\n', JUMP, BANNER, 'ready\n'),
    steps({ expect: 'ready' }),
    'passed',
  ],
  'a restart that stays in the bootloader': [
    boots(MCUBOOT, JUMP, ENTRY, 'ready\n', 1000, MCUBOOT),
    held,
    'failed',
    'restarted',
  ],
  'an awaited restart, seen three ways': [
    boots(ENTRY, BANNER, 'boot 1\n', MCUBOOT, JUMP, ENTRY, BANNER, 'boot 2\n'),
    steps({ expect: 'boot 1' }, { expect_reset: true }, { expect: 'MCUboot' }, { expect: 'boot 2' }),
    'passed',
  ],
  'two restarts for one step': [
    boots(ENTRY, ENTRY, ENTRY, 'up\n'),
    steps({ expect_reset: true }, { expect: 'up' }),
    'failed',
  ],
  'no restart': [boots(ENTRY, BANNER), steps({ expect_reset: true }), 'timeout', 'No restart'],
  'a fault for a restart': [boots(ENTRY, FAULT, ENTRY), steps({ expect_reset: true }), 'crashed'],
  'a reset': [
    { boot: [ENTRY, BANNER, 'boot 1\n'], afterReset: [ENTRY, BANNER, 'boot 2\n'] },
    steps({ expect: 'boot 1' }, { reset: true }, { expect: 'boot 2' }),
    'passed',
  ],
  'a reset that cuts off what was announced as done': [
    { boot: ['saved\n', 100, 'flushed\n'], afterReset: ['empty\n'] },
    { ...steps({ expect: 'saved' }, { reset: true }, { expect: 'empty' }), reject: ['flushed'] },
    'passed',
  ],
  'an expression that is true only until the new boot has started': [
    {
      boot: ['up\n', 500, 'sys_arch_reboot called with type 1. Exiting\n', 100, 'up\n'],
      values: (now) => Number(now < 600),
    },
    steps({ expect: 'up' }, { expect_reset: true }, { eval: 'total == 0', within: '1s' }),
    'failed',
  ],
  'a text from before a reset': [
    { boot: ['saved, loaded\n'], afterReset: ['empty\n'] },
    steps({ expect: 'saved' }, { reset: true }, { expect: 'loaded' }),
    'timeout',
  ],
  "someone else's reset": [
    boots('a\n', { kind: 'reset' }, 'b\n'),
    steps({ expect: 'b' }),
    'failed',
    'restarted',
  ],

  'a dialogue': [
    shell({ on: ['lit\r\n'], 'on?': ['state 1\r\n'] }),
    { send: ['on', 'on?'], expect: ['lit', 'state 1'], reject: ['on?'] },
    'passed',
  ],
  'only an echo': [shell({}), { send: ['selftest ok'], expect: ['selftest ok'] }, 'timeout', 'echo'],
  'a late echo': [
    { boot: ['init\r\n'], answers: (line) => [3000, `${PROMPT}${line}\r\nno\r\n`] },
    { send: ['set mode fast'], expect: ['mode fast'] },
    'timeout',
  ],
  'an echo that a log line breaks': [
    { boot: [PROMPT], answers: (line) => [`set mo\x1b[14D\x1b[Jlog\r\n${PROMPT}${line}\r\n${PROMPT}`] },
    steps({ send: 'set mode' }, { expect: 'set' }),
    'timeout',
  ],
  'an echo that wraps': [
    { boot: [PROMPT], answers: (line) => [`${line.slice(0, 72)}\r\n${line.slice(72)}\r\n${PROMPT}`] },
    steps({ send: LONG }, { match: 'name|fast' }),
    'timeout',
  ],
  'an answer that begins like the line': [
    mute('status: ok\r\n'),
    { send: ['status'], expect: ['status: ok'] },
    'passed',
  ],
  'one that ends like it': [mute('mode -> fast\r\n'), { send: ['fast'], expect: ['-> fast'] }, 'passed'],
  'a rejected one': [
    mute('test FAILED\r\ndone\r\n'),
    { send: ['test'], expect: ['done'], reject: ['test FAILED'] },
    'failed',
  ],
  'an answer that repeats the echo': [
    shell({ ping: ['ping\r\n'] }),
    steps({ send: 'ping' }, { expect: 'ping' }),
    'passed',
  ],
  'the last text before the first line': [
    shell({}, ['init OK\r\n', PROMPT]),
    { send: ['test'], expect: ['OK'] },
    'timeout',
    'came early',
  ],
  'a slow answer to the last line': [
    { ...shell({ a: ['OK\r\n'], b: [5000, 'ERROR\r\n'] }), idleFrom: 0 },
    { send: ['a', 'b'], expect: ['OK'], reject: ['ERROR'] },
    'failed',
  ],
  'no answer to the last line': [
    { boot: [PROMPT], answers: () => [] },
    steps({ expect: '$' }, { send: 'b' }),
    'timeout',
    'no answer',
  ],
  'a text from before a send': [
    shell({}, ['a OK\r\n', PROMPT]),
    steps({ expect: 'a' }, { send: 'x' }, { expect: 'OK' }),
    'timeout',
  ],
  "the rest of the last line's answer": [
    shell({ a: ['first\r\n', 100, 'OK\r\n'] }),
    steps({ send: 'a' }, { expect: 'first' }, { send: 'b' }, { expect: 'OK' }),
    'timeout',
  ],
  'the rest of an answer with no prompt': [
    { boot: ['boot\r\n'], answers: (line) => (line === 'a' ? ['+A: 20\r\n', 100, 'OK\r\n'] : ['ERROR\r\n']) },
    steps({ send: 'a' }, { expect: '+A' }, { send: 'b' }, { expect: 'OK' }),
    'timeout',
  ],
  'an answer that passes for a prompt on its way': [
    shell({ a: ['item #', 1, '1\r\n', 100, 'OK\r\n'] }),
    steps({ send: 'a' }, { expect: 'item' }, { send: 'b' }, { expect: 'OK' }),
    'timeout',
  ],
  'a last answer that does': [
    { ...shell({ a: ['<inf>', 1, ' erasing\r\n', 1000, 'ERROR\r\n'] }), idleFrom: 0 },
    { ...steps({ expect: '$' }, { send: 'a' }), reject: ['ERROR'] },
    'failed',
  ],
  'a last line that does': [
    { boot: ['ready #', 1, '1... ', 1500, 'FAILED\r\n'], idleFrom: 0 },
    { ...ready, reject: ['FAILED'] },
    'failed',
  ],
  'a reset right after a line': [
    shell({ save: [100, 'ERROR\r\n'] }),
    { ...steps({ send: 'save' }, { reset: true }, { expect: '$' }), reject: ['ERROR'] },
    'failed',
  ],
  'a line that ends the program': [mute(exit(0)), steps({ expect: 'boot' }, { send: 'quit' }), 'passed'],

  'a value in range': [
    boots('batt=2001\r\n'),
    steps({ match: 'batt=(?<mv>\\d+)', range: { mv: [1990, 2010] } }),
    'passed',
  ],
  'one that only begins so': [
    boots('batt=20011\r\n'),
    steps({ match: 'batt=(?<mv>\\d+)', range: { mv: [1990, 2010] } }),
    'failed',
    'mv is 20011',
  ],
  'one that a wait cuts in two': [
    boots('1', 1100, '2001 mV\r\n'),
    steps({ wait: '1s' }, { match: '(?<mv>\\d+) mV', range: { mv: [1990, 2010] } }),
    'timeout',
  ],
  'one that is no number': [
    boots('batt=nan\r\n'),
    steps({ match: 'batt=(?<mv>.*)', range: { mv: [0, 1] } }),
    'failed',
    '"nan"',
  ],
  'a line that has not ended': [boots(PROMPT), steps({ match: 'uart' }), 'timeout', 'use expect'],
  bytes: [
    mute('\xa5\x0d\x1b\xc3'),
    steps({ send_hex: 'a5 01' }, { expect_hex: 'a5 0d' }, { expect_hex: '1bc3' }),
    'passed',
  ],
  'bytes behind a text': [
    boots('DATA:AB\xff'),
    steps({ expect: 'DATA:' }, { expect_hex: '41 42 ff' }),
    'passed',
  ],
  'bytes that met a text': [boots('DATA:AB'), steps({ expect: 'DATA:A' }, { expect_hex: '41' }), 'timeout'],
  'an echo of bytes': [
    mute('\xa5\x01\x02'),
    steps({ send_hex: 'a5 01 02' }, { expect_hex: '01' }),
    'timeout',
    'echo',
  ],
  "the bytes of a line's echo": [
    shell({}),
    steps({ send: 'get A' }, { expect_hex: '41' }),
    'timeout',
    'echo',
  ],
  'an echo behind other bytes': [
    mute('\x55\xa5\x01\x02'),
    steps({ send_hex: 'a5 01 02' }, { expect_hex: '01' }),
    'timeout',
    'echo',
  ],
  'bytes after their echo': [
    mute('\xa5\x01\x01'),
    steps({ send_hex: 'a5 01' }, { expect_hex: '01' }),
    'passed',
  ],
  'the rest of the last frame': [
    { boot: ['\xa5', 1, '\x06'], answers: () => ['\x15'] },
    steps({ expect_hex: 'a5' }, { send_hex: '01' }, { expect_hex: '06' }),
    'timeout',
  ],
  'bytes that go on past an echo': [
    mute('\xa5\x01\x07'),
    steps({ send_hex: 'a5 01' }, { expect_hex: 'a5 01 07' }),
    'passed',
  ],
  'the first of the bytes sent': [mute('\xa5'), steps({ send_hex: 'a5 01' }, { expect_hex: 'a5' }), 'passed'],
  'an expression that becomes true': [
    { boot: ['boot\n', 1010, 'done\n'], values: (now) => Number(now >= 1000) },
    steps({ eval: 'count == 3' }, { expect: 'done' }),
    'passed',
  ],
  'one that stays false': [
    { boot: [], values: () => 0 },
    steps({ eval: 'count == 3', within: '1s' }),
    'failed',
    'did not become true',
  ],
  'one that was true until the line took effect': [
    { ...mute(), values: (now) => Number(now < 350) },
    steps({ expect: 'boot' }, { send: 'go' }, { eval: 'errors == 0' }),
    'failed',
  ],
  'one that the line before made true': [
    { ...mute(), values: (now) => Number(now >= 300 && now < 2350) },
    steps({ expect: 'boot' }, { send: 'add 5' }, { send: 'bad' }, { eval: 'total == 5' }),
    'failed',
  ],
  'one that the line makes true for a moment': [
    { ...mute(), values: (now) => Number(now > 200 + MAX_DELAY_MS && now < 350) },
    steps({ expect: 'boot' }, { send: 'go' }, { eval: 'is_busy' }),
    'passed',
  ],
  'one that the last boot left, behind a bootloader': [
    {
      boot: [ENTRY, 'saved\n'],
      afterReset: [MCUBOOT, 1000, JUMP, ENTRY, BANNER],
      values: (now) => Number(now < 1100),
    },
    steps({ expect: 'saved' }, { reset: true }, { eval: 'total == 42' }),
    'failed',
  ],
  'one that comes just late enough': [
    { boot: [], values: (now) => Number(now >= 1020) },
    steps({ eval: 'is_done', not_before: '1010ms' }),
    'passed',
  ],
  'a crash while it is false': [
    { boot: [500, FAULT], values: () => 0 },
    steps({ eval: 'count == 3' }),
    'crashed',
  ],

  'a station that is lost': [boots('ready\n', 10, LOST), ready, null],
  'a console that drops in a hold': [boots('ready\n', 1000, GAP), held, null],
  'one that drops where a text is rejected': [
    boots('boot\n', GAP, 1000, 'ready\n'),
    { ...ready, reject: ['ERROR'] },
    null,
  ],
  'one that a restart takes away': [
    boots(BANNER, GAP, 1000, BANNER, 'ready\n'),
    { ...ready, reject: ['ERROR'] },
    'passed',
  ],
  'one that drops at an awaited restart': [
    boots(BANNER, 'a\n', GAP, BANNER, 'b\n'),
    steps({ expect: 'a\n' }, { expect_reset: true }, { expect: 'b\n' }),
    'passed',
  ],
};

for (const [name, [firmware, args, verdict, reason]] of Object.entries(TABLE)) {
  test(`${name}: ${verdict}`, async () => {
    const judged = await judgeRecording(firmware, args);
    const why = judged.miss?.problem ?? judged.because ?? '';
    assert.equal(judged.verdict, verdict, why);
    assert.ok(why.includes(reason ?? ''), why);
  });
}

test('cutting or delaying the chunks of a console changes no verdict', async () => {
  const { below } = seeded();
  const shape = (events) => {
    let delay = 0;
    return events.flatMap((event) => {
      const chunks = [];
      for (let rest = event.raw ?? ''; rest !== ''; rest = rest.slice(chunks.at(-1).raw.length)) {
        delay = Math.min(MAX_DELAY_MS, delay + below(3));
        chunks.push({ ...event, raw: rest.slice(0, 1 + below(12)), at: event.at + delay });
      }
      return event.kind === 'text' ? chunks : { ...event, at: event.at + delay };
    });
  };
  for (let round = 0; round < rounds(25); round++) {
    for (const [name, [firmware, args, verdict]] of Object.entries(TABLE))
      assert.equal((await judgeRecording(firmware, args, shape)).verdict, verdict, name);
  }
});

test('a line is typed at once at a known prompt, and otherwise once the console is quiet', async () => {
  const timesOf = async (firmware, args) => (await judgeRecording(firmware, args)).typed.map(([at]) => at);
  const twice = steps({ send: 'a' }, { expect: 'OK' }, { send: 'a' }, { expect: 'OK' });
  assert.deepEqual(await timesOf(shell({ a: [5, 'OK\r\n'] }), twice), [30, 35]);
  assert.deepEqual(await timesOf(mute(5, 'OK\r\n'), twice), [200, 405]);
  assert.deepEqual(await timesOf(boots(), steps({ send: 'a' })), [2000]);
  assert.deepEqual(await timesOf(boots(MCUBOOT, 5000, JUMP, BANNER), steps({ send: 'a' })), [5200]);
  const directXip = 'I: Starting Direct-XIP bootloader\r\n';
  assert.deepEqual(await timesOf(boots(directXip, 5000, JUMP, BANNER), steps({ send: 'a' })), [5200]);
  assert.deepEqual(await timesOf(shell({}), { send: ['a', 'b'], expect: ['found'] }), [200, 400]);
});

test('the record has the captures, what was seen instead, and how long it was watched', async () => {
  const pattern = 'id=(?<id>\\w+) t=(?<t>\\S+) at (?<at>\\S+) n=(?<n>\\d+)';
  const line = 'id=ab12 t=-21.5 at 0x20 n=123456789012345678901\n';
  const { record } = await judgeRecording(boots(line, 'other\n'), steps({ match: pattern }, { expect: 'x' }));
  assert.deepEqual(record.captures, { id: 'ab12', t: -21.5, at: 32, n: '123456789012345678901' });
  assert.deepEqual([record.metAt, record.seen], [[0], 'other']);

  const watched = async (idleFrom) =>
    (await judgeRecording({ boot: ['ready\n'], idleFrom }, ready)).record.watchedMs;
  assert.deepEqual([await watched(0), await watched(200), await watched(Infinity)], [60, 200, 500]);
});

test('an expression that is slow on every line gives no verdict', async () => {
  const lines = `${'a'.repeat(25)}!\n`.repeat(1000);
  const { verdict, failure } = await judgeRecording(boots(lines), steps({ match: '^(a+)+$' }));
  assert.deepEqual([verdict, failure.code], [null, 'INVALID_ARGUMENTS']);
});

test('an expression that needs a line end is refused', async () => {
  const judge = (match) => judgeRecording(boots('OK\r\n'), steps({ match }));
  await assert.rejects(judge('OK\\r?\\n'), /can never match/);
  for (const match of ['OK\\r?$', '[^\\r\\n]K', 'OK(\\n|$)', 'OK|\\n'])
    assert.equal((await judge(match)).verdict, 'passed', match);
});

test('an expression that backtracks for ever gives no verdict', async () => {
  const { verdict, failure } = await judgeRecording(
    boots(`${'a'.repeat(60)}!\n`),
    steps({ match: '^(a+)+$' }),
  );
  assert.deepEqual([verdict, failure.code], [null, 'INVALID_ARGUMENTS']);
});
