// Holds what `lookup` reads against what Zephyr's own tools read, for every symbol and binding of the workspace.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { parseDevicetree } from '../../../src/formats/zephyr/devicetree';
import { findProgram } from '../../../src/system/programs';
import { exampleNode } from '../../../src/zephyr/lookup/example-node';
import { BINDINGS, isCompatible, readBinding } from '../../../src/zephyr/reference/bindings';
import { Reference } from '../../../src/zephyr/reference/reference';
import { SYMBOLS } from '../../../src/zephyr/reference/symbols';
import { pythonOf } from '../../../src/zephyr/setup/python';
import { needsZephyr, ZEPHYR_WORKSPACE } from '../../support/needs';
import { nrf52840dk, realProject } from '../../support/real-zephyr';

const ZEPHYR = join(ZEPHYR_WORKSPACE ?? '', 'zephyr');
const reference = new Reference(ZEPHYR, []);

const askEdtlib = (question, input = '') =>
  JSON.parse(
    execFileSync(pythonOf(findProgram('west')), [join(__dirname, 'devicetree-facts.py'), ZEPHYR, question], {
      input,
      encoding: 'utf8',
      maxBuffer: 1 << 28,
    }),
  );

/** Gives every difference at once. */
function differences(pairs) {
  return pairs.flatMap(([what, ours, theirs]) =>
    JSON.stringify(ours ?? null) === JSON.stringify(theirs ?? null)
      ? []
      : `${what}: ${JSON.stringify(ours)}, not ${JSON.stringify(theirs)}`,
  );
}

function compareDefinition(theirs, ours) {
  const where = `${theirs.name} at ${theirs.file}:${theirs.line}`;
  if (!ours) return [[where, 'absent', 'there']];
  const withoutIf = (clause) => clause.replace(/^((?:"(?:[^"\\]|\\.)*"|[^"])*?)\bif\b.*/, '$1');
  const bare = (text) => text.replace(/[\s"'()\\]/g, '');
  // kconfiglib has made the calls already, and dropped what they switch off.
  const same = (key) => [
    `${where}, ${key}`,
    ours[key].map((clause, at) => bare(clause.includes('$') ? (theirs[key][at] ?? '') : withoutIf(clause))),
    theirs[key].map(bare),
  ];
  const needs = [
    ...new Set(
      ours.needs
        .join(' ')
        .replace(/"[^"]*"/g, '')
        .match(/\w+/g),
    ),
  ];
  const isOfModule = (name) => /^ZEPHYR_\w+_MODULE$|^[0yn]$/.test(name);
  const hasCall = ours.needs.join().includes('$(');
  return [
    [`${where}, type`, ours.type ?? theirs.type, theirs.type],
    [`${where}, prompt`, ours.title?.includes('$(') ? theirs.title : ours.title?.trim(), theirs.title],
    [
      `${where}, help`,
      ours.help?.replace(/\s+/g, ' '),
      theirs.help?.replace(/\s+/g, ' ').trim() || undefined,
    ],
    [
      `${where}, needs left out`,
      theirs.needs.filter((name) => !needs.includes(name) && !isOfModule(name)),
      [],
    ],
    [
      `${where}, needs made up`,
      hasCall ? [] : needs.filter((name) => !theirs.needs.includes(name) && !isOfModule(name)),
      [],
    ],
    ...['defaults', 'ranges', 'selects', 'implies'].map(same),
  ];
}

test('Kconfig symbols and a board are as a real build sees them', needsZephyr, async (t) => {
  const { dir, server } = realProject(t);
  const board = await nrf52840dk(server);
  const [build, facts] = [join(dir, 'out'), join(dir, 'facts.json')];
  execFileSync(
    'west',
    [
      ...['build', '-b', board, '-d', build, '-t', 'facts', join(dir, 'apps/hello'), '--'],
      '-DEXTRA_KCONFIG_TARGETS=facts',
      `-DEXTRA_KCONFIG_TARGET_COMMAND_FOR_facts=${join(__dirname, 'kconfig-facts.py')};${facts}`,
    ],
    { cwd: ZEPHYR_WORKSPACE, stdio: 'pipe' },
  );

  const symbols = reference.of(SYMBOLS);
  const theirs = JSON.parse(readFileSync(facts, 'utf8')).filter(
    ({ file, name }) => file.startsWith(ZEPHYR) && !/^BOARD_NRF52840DK/.test(name),
  );
  const pairs = theirs.flatMap((node) => {
    const definitions = symbols.sourcesOf(`CONFIG_${node.name}`).flatMap((source) => source.definitions);
    const atLine = definitions.filter(({ file, line }) => file === node.file && line === node.line);
    const compared = atLine.map((ours) => compareDefinition(node, ours));
    return compared.find((each) => differences(each).length === 0) ?? compareDefinition(node, atLine[0]);
  });
  t.diagnostic(`${theirs.length} definitions`);
  assert.ok(theirs.length > 5000);
  assert.deepEqual(differences(pairs), []);

  const built = parseDevicetree(readFileSync(join(build, 'zephyr/zephyr.dts'), 'utf8'), '');
  const [{ aliases, partitions }] = (await server.call('lookup', { query: board })).matches;
  const pathOf = (value) => built.find(({ labels }) => labels.includes(value.slice(1))).path;
  assert.deepEqual(
    Object.entries(aliases).map(([name, value]) => [name, pathOf(value)]),
    [...built.find(({ path }) => path === '/aliases').properties].map(([name, { value }]) => [
      name,
      pathOf(value),
    ]),
  );
  assert.equal(partitions.length, built.filter(({ path }) => /\/partition@\w+$/.test(path)).length);
});

test('every binding has the properties that edtlib gives it', needsZephyr, (t) => {
  // edtlib reads YAML 1.1, in which 0x10 is a number. Ours keeps it as it is written.
  const plain = (value) =>
    Array.isArray(value)
      ? value.map(plain)
      : typeof value === 'string' &&
          /^-?(0[xb])?[\da-f_]+$/i.test(value) &&
          !Number.isNaN(Number(value.replaceAll('_', '')))
        ? Number(value.replaceAll('_', ''))
        : (value ?? null);
  const compare = (where, ours, theirs) => [
    [`${where}, bus`, ours?.onBus, theirs.onBus],
    [`${where}, cells`, Object.entries(ours?.cells ?? {}).sort(), Object.entries(theirs.cells).sort()],
    [
      `${where}, names`,
      ours?.properties.map(({ name }) => name).sort(),
      Object.keys(theirs.properties).sort(),
    ],
    ...(ours?.properties ?? []).map((own) => [
      `${where}, ${own.name}`,
      plain([own.type, own.required, own.deprecated, own.default, own.const, own.enum]),
      plain(theirs.properties[own.name]),
    ]),
    ...(theirs.child ? compare(`${where}, child`, ours?.child, theirs.child) : []),
  ];
  const theirs = Object.entries(askEdtlib('bindings'));
  const indexed = new Set(
    reference
      .of(BINDINGS)
      .names.filter(isCompatible)
      .flatMap((name) => reference.of(BINDINGS).sourcesOf(name)),
  );
  t.diagnostic(`${theirs.length} bindings`);
  assert.ok(theirs.length > 1000);
  assert.deepEqual(
    theirs
      .filter(([file]) => !indexed.has(file) && readBinding(file, reference).compatible)
      .map(([file]) => file),
    [],
  );
  assert.deepEqual(
    differences(theirs.flatMap(([file, facts]) => compare(file, readBinding(file, reference), facts))),
    [],
  );
});

/** A board with the labels that examples use when they know of none. */
const PLAIN_BOARD = `/dts-v1/;
/ {
  #address-cells = <1>; #size-cells = <1>;
  gpio0: gpio@1 { compatible = "vnd,gpio"; reg = <1 1>; gpio-controller; #gpio-cells = <2>; };
  pwm0: pwm@2 { compatible = "vnd,pwm"; reg = <2 1>; #pwm-cells = <3>; };
  adc: adc@3 { compatible = "vnd,adc"; reg = <3 1>; #io-channel-cells = <1>; };
  i2c0: i2c@4 { compatible = "vnd,i2c"; reg = <4 1>; #address-cells = <1>; #size-cells = <0>; };
  spi1: spi@5 { compatible = "vnd,spi"; reg = <5 1>; #address-cells = <1>; #size-cells = <0>; };
  uart1: uart@6 { compatible = "vnd,serial"; reg = <6 1>; };
};
`;

test('edtlib accepts every example that has no label to fill in', needsZephyr, (t) => {
  const bindings = reference.of(BINDINGS);
  const examples = [...new Set(bindings.names.filter(isCompatible))].flatMap((name, at) => {
    const [first, ...others] = bindings.sourcesOf(name).map((file) => readBinding(file, reference));
    // edtlib refuses any use of a compatible that has two files for one bus.
    if (others.some(({ onBus }) => onBus === first.onBus)) return [];
    const { text } = exampleNode(name, first, []);
    // All go into one tree, so each needs a name of its own.
    return text && !text.includes('&LABEL') ? text.replace(/^\t(?=\w)[^@ ]*/m, `\tnode${at}`) : [];
  });
  const source = execFileSync(
    'gcc',
    ['-E', '-P', '-undef', '-x', 'assembler-with-cpp', '-I', join(ZEPHYR, 'include'), '-'],
    {
      input: PLAIN_BOARD + examples.join('\n'),
      encoding: 'utf8',
    },
  );
  t.diagnostic(`${examples.length} examples`);
  assert.ok(examples.length > 300);
  assert.deepEqual(askEdtlib('nodes', source), []);
});
