import assert from 'node:assert/strict';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { runCli } from '../../support/client';
import { needs } from '../../support/needs';
import { writeFiles } from '../../support/sandbox';
import { madeUpZephyr } from './made-up-zephyr';

const namesOf = ({ matches }) => matches.map(({ name }) => name);
const pick = (object, ...keys) => keys.map((key) => object[key]);

test('a symbol has its type, help, defaults, range, and what it needs and selects', async (t) => {
  const { dir, first, lookup } = madeUpZephyr(t);
  const { note, ...stack } = await first('main_stack_size');
  assert.deepEqual(stack, {
    kind: 'kconfig',
    name: 'CONFIG_MAIN_STACK_SIZE',
    summary: 'Size of the main stack',
    file: join(dir, 'zephyr/Kconfig'),
    line: 3,
    type: 'int',
    prompt: 'Size of the main stack',
    settable: true,
    help: 'The stack of main().\n\nconfig NOT_A_SYMBOL',
    defaults: ['2048 if COVERAGE', '1024'],
    range: ['256 65536'],
  });
  assert.match(note, /boards.* 1 more default,/);
  assert.equal((await lookup('CONFIG_NOT_A_SYMBOL')).exact, false);
  assert.deepEqual(pick(await first('CONFIG_THERMO=y'), 'needs', 'selects'), [
    ['SENSOR', 'DT_HAS_ACME_THERMO_ENABLED'],
    ['HAS_BUS if !SIM'],
  ]);
  assert.deepEqual(pick(await first('CONFIG_HAS_BUS'), 'settable', 'selected_by'), [false, ['THERMO']]);
  assert.deepEqual((await first('CONFIG_SENSOR_LOG_DBG')).one_of, ['SENSOR_LOG_OFF', 'SENSOR_LOG_DBG']);
  assert.match((await first('CONFIG_ABSENT_FS')).note, /module absent, which this workspace lacks/);
  for (const flag of ['CONFIG_DT_HAS_ACME_THERMO_ENABLED', 'DT_HAS_ACME_FAN_ENABLED'])
    assert.match((await first(flag)).summary, /On if a "acme,\w+" node/);
});

test('a binding has its properties with the required first, its driver and a node', async (t) => {
  const thermo = await madeUpZephyr(t).first('acme,thermo');
  assert.deepEqual(thermo.properties, [
    { name: 'alert-gpios', type: 'phandle-array', required: true },
    { name: 'reg', type: 'array', required: true },
    { name: 'rate', type: 'int', default: 4, enum: [1, 4], description: 'Samples a second.' },
  ]);
  assert.deepEqual(thermo.drivers, [{ symbol: 'CONFIG_THERMO', needs: ['SENSOR'] }]);
  assert.match(
    thermo.example,
    /gpio\.h>\n&i2c0 \{\n\tthermo@10 \{\n\t\tcompatible = "acme,thermo";\n\t\talert-gpios = <&gpio0 /,
  );
});

test('a function has its header, signature and comment, and says no more than its comment does', async (t) => {
  const { first } = madeUpZephyr(t);
  assert.deepEqual(
    pick(await first('k_sem_take()'), 'header', 'line', 'signature', 'comment', 'isr_ok', 'deprecated'),
    [
      'zephyr/kernel.h',
      13,
      'int k_sem_take(struct k_sem *sem, k_timeout_t timeout)',
      'Take a semaphore.\nsem: Address of sem.\nReturns 0 Taken.',
      true,
      false,
    ],
  );
  assert.deepEqual(pick(await first('k_sem_grab'), 'isr_ok', 'deprecated', 'declared_if'), [
    undefined,
    true,
    ['CONFIG_POLL'],
  ]);
});

test(
  'a board has its aliases, enabled buses and partitions, and lends its labels and defaults',
  needs('gcc'),
  async (t) => {
    const { dir, first, lookup } = madeUpZephyr(t);
    assert.deepEqual(pick(await first('kit'), 'target', 'aliases', 'buses', 'partitions'), [
      'kit/chip',
      { led0: '&green', sw0: '&user' },
      ['&gpio0', '&i2c2: acme,thermo'],
      ['&storage <0 (8 * 1024)>'],
    ]);
    assert.match((await first('acme,thermo', { board: 'kit' })).example, /^&i2c2 \{/m);
    assert.match(
      (await first('CONFIG_MAIN_STACK_SIZE', { board: 'kit/chip' })).on_board[0],
      /Kconfig.defconfig:1 defaults to 4096/,
    );
    assert.match((await first('CONFIG_SENSOR', { board: 'kit' })).on_board[0], /kit_defconfig:1 sets y/);
    assert.match((await lookup('CONFIG_SENSOR', { board: 'kitt' })).error, /Did you mean kit\?/);

    rmSync(join(dir, 'zephyr/dts/acme/chip.dtsi'));
    const { aliases, note } = await first('kit');
    assert.equal(aliases, undefined);
    assert.match(note, /includes acme\/chip.dtsi, which this workspace lacks/);
  },
);

test('a target, revision or old spelling that a board does not have is not exact', async (t) => {
  const { lookup } = madeUpZephyr(t);
  for (const [query, said] of [
    ['kit/chop', /kit\/chop is no board target.*kit\/chip/],
    ['kit@2/chip', /lists no revision 2/],
    ['kit_chip', /is spelt kit\/chip/],
  ] as const) {
    const { exact, matches, message } = await lookup(query);
    assert.deepEqual([exact, matches[0].name, matches[0].target], [false, 'kit', undefined], query);
    assert.match(message, said);
  }
  assert.equal((await lookup('kit/chip')).exact, true);
  assert.match((await lookup('CONFIG_SENSOR', { board: 'kit_chip' })).error, /Use kit\/chip\./);
});

test("a symbol's letter case counts, as it does for Kconfig", async (t) => {
  const { lookup } = madeUpZephyr(t);
  for (const query of ['CONFIG_RADIO_5GHz', 'RADIO_5GHz', 'thermo'])
    assert.equal((await lookup(query, { kind: 'kconfig' })).exact, true, query);
  for (const query of ['CONFIG_RADIO_5GHZ', 'CONFIG_thermo=y', 'config_thermo'])
    assert.equal((await lookup(query)).exact, false, query);
  assert.match((await lookup('CONFIG_thermo')).message, /only as CONFIG_THERMO/);
});

test('a header lists what it documents', async (t) => {
  assert.deepEqual((await madeUpZephyr(t).first('#include <zephyr/kernel.h>')).functions, [
    'k_sem_take',
    'k_sem_grab',
  ]);
});

test('a sample and a shield say what they have', async (t) => {
  const { first } = madeUpZephyr(t);
  assert.deepEqual(pick(await first('count'), 'name', 'summary', 'options'), [
    'basic/count',
    'Count to ten.',
    ['CONFIG_SENSOR=y'],
  ]);
  assert.deepEqual(pick(await first('warm'), 'devices', 'needs_labels'), [['acme,thermo'], ['arduino_i2c']]);
});

test('a name that is not there is never passed off as one that is', async (t) => {
  const { lookup } = madeUpZephyr(t);
  for (const [query, meant] of [
    ['k_sem_tkae', 'k_sem_take'],
    ['K_SEM_TAKE', 'k_sem_take'],
    ['CONFIG_MAIN_STAK_SIZE', 'CONFIG_MAIN_STACK_SIZE'],
    ['acme,termo', 'acme,thermo'],
    ['k_take_semaphore', 'k_sem_take'],
    ['CONFIG_WARMTH', 'CONFIG_THERMO'],
  ]) {
    const { exact, matches, message } = await lookup(query);
    assert.deepEqual(
      [exact, matches[0].name, Object.keys(matches[0])],
      [false, meant, ['kind', 'name', 'summary', 'file', 'line']],
    );
    assert.ok(message.includes(`is named "${query}"`), message);
  }
  assert.match(
    (await lookup('CONFIG_WARMTH')).message,
    /migration-guide-4.0.rst:1 says: "CONFIG_WARMTH was renamed/,
  );
  assert.equal((await lookup('base.yaml')).exact, false);
  assert.equal((await lookup('???')).code, 'INVALID_ARGUMENTS');
});

test('plain words find a name, among all kinds or one', async (t) => {
  const { lookup } = madeUpZephyr(t);
  assert.equal(namesOf(await lookup('long press'))[0], 'acme,longpress');
  assert.equal(namesOf(await lookup('how do I take semaphores'))[0], 'k_sem_take');
  assert.deepEqual(namesOf(await lookup('a fan', { kind: 'api' })), ['fan.h', 'fan_spin']);
});

test('an edit, a new file, a removed one and a new module are noticed at once', async (t) => {
  const { dir, first, lookup, calls } = madeUpZephyr(t);
  const isThere = async (query) => (await lookup(query)).exact;
  assert.equal((await first('CONFIG_FAN')).prompt, 'Cooling fan');
  const added = {
    CONFIG_PUMP: { 'zephyr/drivers/pump/Kconfig': 'config PUMP\n\tbool "Pump"\n' },
    CONFIG_APP_MODE: {
      'apps/hello/Kconfig': '\ufeffconfig APP_MODE\r\n\tint "Mode"\r\nsource "Kconfig.zephyr"\r\n',
    },
    pump_run: { 'zephyr/include/zephyr/new/pump.h': 'void pump_run(void);\n' },
    'acme,pump': { 'apps/hello/dts/bindings/pump.yaml': 'description: Pump\r\ncompatible: "acme,pump"\r\n' },
    absent_open: {
      'modules/absent/zephyr/module.yml': 'name: absent\n',
      'modules/absent/include/a.h': 'int absent_open(void);',
    },
  };
  for (const [name, files] of Object.entries(added)) {
    assert.equal(await isThere(name), false, name);
    writeFiles(dir, files);
    assert.equal(await isThere(name), true, name);
  }
  writeFiles(dir, { 'modules/fan/zephyr/Kconfig': 'config FAN\n\tbool "Warming fan"\n' });
  assert.equal((await first('CONFIG_FAN')).prompt, 'Warming fan');
  rmSync(join(dir, 'modules/fan/include/fan.h'));
  assert.equal(await isThere('fan_spin'), false);
  assert.equal(calls().filter(({ args }) => args[0] === 'list').length, 2);
});

test('another process uses the stored index, or makes a damaged one again', async (t) => {
  const { dir, lookup, calls } = madeUpZephyr(t);
  await lookup('fan_spin');
  const ask = async () => (await runCli(dir, ['lookup', 'fan_spin'])).stdout;
  assert.match(await ask(), /void fan_spin\(int rpm\)/);
  assert.equal(calls().length, 1);
  for (const file of readdirSync(join(dir, '.bringup/index')).map((name) =>
    join(dir, '.bringup/index', name),
  ))
    writeFileSync(file, readFileSync(file).subarray(0, 40));
  assert.match(await ask(), /void fan_spin\(int rpm\)/);
});

test('when west cannot list the modules, the answer says so', async (t) => {
  const { exact, message } = await madeUpZephyr(t, { 'projects.json': { exit: 1 } }).lookup('fan_spin');
  assert.equal(exact, false);
  assert.match(message, /no module was searched/);
});

test('an answer stays under 4 KB, and names what was cut', async (t) => {
  const many = (make) => Array.from({ length: 400 }, (_, at) => make(at)).join('');
  const { lookup } = madeUpZephyr(t, {
    'modules/fan/zephyr/Kconfig': `config FAN\n\tbool "Fan"\n${many((at) => `\tselect BLADE_${at}\n`)}\thelp\n${many(() => '\t  größer 風\n')}`,
    'modules/fan/dts/bindings/fan.yaml': `compatible: "acme,fan"\nproperties:\n${many((at) => `  blade-${at}: { type: int, required: true }\n`)}`,
  });
  for (const [query, cut] of [
    ['CONFIG_FAN', 'selects'],
    ['acme,fan', 'properties'],
  ]) {
    const result = await lookup(query);
    assert.ok(JSON.stringify(result).length > 2000 && Buffer.byteLength(JSON.stringify(result)) < 4000);
    assert.ok(result.matches[0].cut.includes(cut));
  }
});
