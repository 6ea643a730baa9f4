import assert from 'node:assert/strict';
import { test } from 'node:test';
import { FormatError } from '../../src/formats/format-error';
import { toValue } from '../../src/formats/yaml/node';
import { parseYaml } from '../../src/formats/yaml/parse';
import { rounds, seeded } from '../support/fuzz';

const read = (text) => toValue(parseYaml(text));

const READABLE = [
  ['a: 1\nb:\n  - x\n  - y: 2\n    z: [3, {k: v}]\n', { a: 1, b: ['x', { y: 2, z: [3, { k: 'v' }] }] }],
  ['list:\n- a\n- - b\n  - c\nnext:\n', { list: ['a', ['b', 'c']], next: null }],
  ['\uFEFF---\r\na: "x" # note\r\n\r\n# alone\r\nb: it#s\r\n...\r\n', { a: 'x', b: 'it#s' }],
  [
    `a: 'it''s'\nb: "\\t\\u00e9\\\n  joined"\nc: C:\\dir\nd: http://h:80/p\n`,
    { a: "it's", b: '\téjoined', c: 'C:\\dir', d: 'http://h:80/p' },
  ],
  ['a: one\n  two\n\n  three\nb: "four\n  five"\n', { a: 'one two\nthree', b: 'four five' }],
  ['a: |\n  x\n   y\n\nb: >-\n  x\n  y\n\n  z\nc: |+\n  x\n\n', { a: 'x\n y\n', b: 'x y\nz', c: 'x\n\n' }],
  [
    'base: &b {x: 1, y: 2}\nmore: &m {y: 3, z: 3}\nuse:\n  x: 0\n  <<: [*b, *m]\n',
    { base: { x: 1, y: 2 }, more: { y: 3, z: 3 }, use: { x: 0, y: 2, z: 3 } },
  ],
  [
    '[0x1F, 0o17, -3, 1.5e3, 1.2.3, true, no, ~, "1", 12:30]',
    [31, 15, -3, 1500, '1.2.3', true, 'no', null, '1', '12:30'],
  ],
  ['{\n\t"a":1,\n\t"b":["c",],\n}', { a: 1, b: ['c'] }],
  ['# nothing\n', null],
];

const REFUSED = [
  ['a:\n\u00a0\u00a0b: 1\n', 2, /no-break space/],
  ['a:\u00a01\n', 1, /no-break space/],
  ['a: 1\n\tb: 2\n', 2, /tab/],
  ['a: 1\nb: 2\na: 3\n', 3, /already set on line 1/],
  ['a:\n    b: 1\n  c: 2\n', 3, /indent/],
  ['a: 1\nb: "open\nc: 2\n', 2, /never closed/],
  ['a: [1, 2\nb: 3\n', 2, /expected ","/],
  ['a: b: c\n', 1, /quotes/],
  ['a: "C:\\dir"\n', 1, /single quotes/],
  ['\na: *.elf\n', 2, /quotes/],
  ['a: !!str 1\n', 1, /tags/],
  ['a: 1\n---\nb: 2\n', 2, /one document/],
  ['a: 123456789012345678901234\n', 1, /too large/],
  ['a: &a [*a]\n', 1, /no anchor/],
  ['['.repeat(100_000), 1, /nested/],
  [
    `a0: &a0 [x, x, x, x]\n${Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}, *a${n}, *a${n}]\n`).join('')}`,
    9,
    /more than/,
  ],
];

test('reads what people write', () => {
  for (const [text, value] of READABLE) assert.deepEqual(read(text), value, text);
});

test('refuses the rest, with the line and the cause', () => {
  for (const [text, line, message] of REFUSED)
    assert.throws(() => read(text), { line, message }, text.slice(0, 60));
});

test('a key cannot reach the prototype', () => {
  assert.deepEqual(Object.keys(read('__proto__: {polluted: true}')), ['__proto__']);
  assert.equal({}.polluted, undefined);
});

test('any JSON reads as JSON does', () => {
  const { below, pick } = seeded();
  const text = () => Array.from({ length: below(6) }, () => pick([...' #:-,[]{}"\'\\\n\t&*é😀a1'])).join('');
  const many = (make) => Array.from({ length: below(4) }, make);
  const value = (depth) =>
    pick([
      text,
      () => pick([null, true, below(1e6) - 500, below(1e6) / 64]),
      () => (depth > 0 ? many(() => value(depth - 1)) : []),
      () => Object.fromEntries(depth > 0 ? many(() => [text(), value(depth - 1)]) : []),
    ])();
  for (let round = 0; round < rounds(2000); round++) {
    const original = value(4);
    assert.deepEqual(read(JSON.stringify(original, null, pick([0, 2, '\t']))), original);
  }
});

test('damaged text gives a value or a FormatError', () => {
  const { pick, mutate } = seeded();
  for (let round = 0; round < rounds(10_000); round++) {
    const text = mutate(pick(READABLE)[0], [...'\n -:#&*|>"\'[{}],', '<<: ', '---\n']).toString();
    try {
      read(text);
    } catch (error) {
      assert.ok(error instanceof FormatError && error.line >= 1, `${JSON.stringify(text)}: ${error.stack}`);
    }
  }
});

test('a quoted text may go on without indentation, unless an entry follows', () => {
  assert.deepEqual(read('a:\n  b: "one\n  two"\n'), { a: { b: 'one two' } });
  assert.throws(() => read('a: "one\nb: two"\n'), /never closed/);
});
