import assert from 'node:assert/strict';
import { test } from 'node:test';
import { canSpell, macrosOf, wordsIn, wordsInMacros } from '../../src/formats/build-tools/c-macros';

const mayUse = (source) => canSpell('CONFIG_UART_2_SIZE', wordsIn(source));

test('a source may use a macro that it names, or has the pieces of', () => {
  for (const source of [
    '#if CONFIG_UART_2_SIZE',
    'int a = CONFIG_UART\\\r\n_2_SIZE;',
    '#define OF(n) CONFIG_UART_##n##_SIZE\nOF(__COUNTER__)',
    'CAT(CON, FIG_UA, RT_2_S, IZE)',
    "char c = '\"'; int a = CONFIG_UART_2_SIZE; char d = '\"';",
    "int a = 1'000 + CONFIG_UART_2_SIZE + 1'000;",
    `f(1'000, "it's", CONFIG_UART_2_SIZE, "");`,
    'puts("/*"); a = CONFIG_UART_2_SIZE; puts("*/");',
    '#include <a/*.h>\nCONFIG_UART_2_SIZE /* */',
    'puts(R"x(")x", CONFIG_UART_2_SIZE, "");',
  ])
    assert.ok(mayUse(source), source);
});

test('comments, strings, parameters and some of the pieces are no use of it', () => {
  for (const source of [
    '/* CONFIG_UART_2_SIZE */ // CONFIG_UART_2_SIZE',
    'puts("CONFIG_UART_2_SIZE");',
    '#define OF(_SIZE) CONFIG_UART_2##_SIZE',
    'CONFIG_UART_2_SIZE_MAX + CONFIG_UART_',
  ])
    assert.ok(!mayUse(source), source);
});

test('a generated header is a table of macros, whose values may use others', () => {
  const header = '/* Node */\n#define A 1 /* one */\n#define B(fn) fn(A) \\\n fn(C)\n';
  assert.deepEqual([...macrosOf(header).keys()], ['A', 'B']);
  assert.deepEqual(
    ['A', 'B', 'C'].filter((name) => wordsInMacros(header).has(name)),
    ['A', 'C'],
  );
  assert.equal(macrosOf(`${header}#undef A\n`), undefined);
});
