import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { LogReader } from '../../src/formats/diagnostics/log-reader';
import { rootCauseFirst } from '../../src/formats/diagnostics/root-cause';
import { appFiles, fakeWorkspace } from '../support/fake-zephyr';
import { openTools } from '../support/in-process';
import { FIXTURES } from '../support/sandbox';

const LOGS = join(FIXTURES, 'build-logs');
const read = (name) => readFileSync(join(LOGS, name), 'utf8');

/** Builds an app whose west prints `log`, with /home/dev/ws standing for the workspace. */
async function replay(t, log, { name = 'hello', sources = {}, files = {}, exit = 1 } = {}) {
  const folder = `apps/${name}`;
  const own = Object.fromEntries(Object.entries(sources).map(([file, text]) => [`${folder}/${file}`, text]));
  const { dir, script } = fakeWorkspace(t, { ...appFiles(folder), ...own });
  const here = log
    .replaceAll(`/home/dev/ws/build/${name}`, `${dir}/${folder}/build/b`)
    .replaceAll('/home/dev/ws', dir);
  script({ log: here, exit, files }, folder);
  const result = await openTools(t, dir).call('build', { app: name, board: 'b' });
  const placeOf = ({ file, line }) => file && `${file.replace(`${dir}/${folder}/`, '')}:${line}`;
  return { ...result, first: result.diagnostics[0], places: result.diagnostics.map(placeOf) };
}

/** The lines of each broken app that its log does not show. */
const SOURCES = {
  c_syntax: { 'src/main.c': '\n\nint main(void)\n{\n\tint level = 3\n\tprintk("%d\\n", level);\n}\n' },
  kconfig_unmet_dep: { 'prj.conf': 'CONFIG_PRINTK=y\nCONFIG_LOG_BUFFER_SIZE=2048\n' },
  kconfig_no_prompt: { 'prj.conf': 'CONFIG_PRINTK=y\nCONFIG_CPU_HAS_FPU=y\n' },
  dt_syntax: { 'app.overlay': '&uart1 {\n\tstatus = "okay"\n\tcurrent-speed = <9600>;\n};\n' },
  dt_missing_property: {
    'app.overlay': '/ {\n\tlamps {\n\t\tcompatible = "gpio-leds";\n\t\tlamp_0 { };\n\t};\n};\n',
  },
  dt_ord_link: { 'src/main.c': '\n\n\n\n\n\tdev = DEVICE_DT_GET(DT_NODELABEL(i2c0));\n' },
  cmake_missing_source: {
    'CMakeLists.txt': '\n\nproject(x)\ntarget_sources(app PRIVATE src/main.c src/filter.c)\n',
  },
};

for (const expected of JSON.parse(read('expected.json'))) {
  const { name } = expected;
  test(`the recorded log ${name} gives its cause, once`, async (t) => {
    const ordinals = `${name}.ordinals.txt`;
    const files = existsSync(join(LOGS, ordinals))
      ? {
          // Zephyr 3.7 moved this header.
          [`zephyr/include/generated/${name === 'dt_ord_link' ? 'zephyr/' : ''}devicetree_generated.h`]:
            read(ordinals),
          'zephyr/zephyr.dts': '/ { soc { i2c0: i2c@40003000 { compatible = "nordic,nrf-twi"; }; }; };',
        }
      : {};
    const result = await replay(t, read(`${name}.log`), {
      name,
      sources: SOURCES[name],
      files,
      exit: expected.succeeded ? 0 : 1,
    });
    const { diagnostics, first, places } = result;
    assert.equal(result.success, expected.succeeded);
    assert.equal(first.kind, expected.kind);
    assert.equal(
      places[0],
      expected.true_location ?? (expected.file ? `${expected.file}:${expected.line}` : undefined),
    );
    for (const text of [...expected.must_mention, expected.node_path ?? ''])
      assert.ok(JSON.stringify(diagnostics).includes(text), text);
    assert.equal(
      diagnostics.filter(({ severity }) => severity === 'error').length,
      expected.succeeded ? 0 : 1,
    );
    assert.ok(JSON.stringify(result).length < 4000);
  });
}

test('a wrong board gets the nearest of the listed ones', async (t) => {
  assert.match(
    (await replay(t, read('invalid_board.log'))).first.hint,
    /^Did you mean nrf52840dk_nrf52840\b/,
  );
});

test("newer Zephyr's own suggestions and qualifier lists are passed on", async (t) => {
  const invalid = 'CMake Error at /z/boards.cmake:227 (message):\n  Invalid BOARD; see above.\n';
  const short = await replay(
    t,
    `No board named 'nrf52dk_x' found. Did you mean:\n\nnrf52dk\nnrf51dk\n\nRun 'west boards' for the full list.\n${invalid}`,
  );
  assert.deepEqual(
    short.diagnostics.map(({ message, hint }) => [message, hint]),
    [["No board named 'nrf52dk_x' found.", 'Did you mean nrf52dk, nrf51dk?']],
  );

  const { first } = await replay(
    t,
    'CMake Error at /z/boards.cmake:285 (message):\n  Board qualifiers `/nrf5340` for board `nrf5340dk` not\n  found.  Please specify a valid board target.\n\n' +
      '  Valid board targets for nrf5340dk are:\n\n  nrf5340dk/nrf5340/cpuapp\n\n  nrf5340dk/nrf5340/cpunet\n\nCall Stack (most recent call first):\n  CMakeLists.txt:2 (find_package)\n',
  );
  assert.deepEqual(first, {
    severity: 'error',
    kind: 'board',
    message: 'Board qualifiers `/nrf5340` for board `nrf5340dk` not found.',
    hint: 'Use one of: nrf5340dk/nrf5340/cpuapp, nrf5340dk/nrf5340/cpunet.',
  });
});

test('each way in which Zephyr refuses a board, a qualifier or a revision has the kind board', () => {
  const refusals = [
    'Invalid revision / qualifiers format for BOARD (a@1@2).',
    'Invalid board revision: 2',
    'Board revision `9` for board `b` not found.',
    'Board revision `9` greater than highest supported revision `2`.',
    'No board revision specified, Board: `b` requires a revision.',
    'Invalid revision format used for `x`.',
    'Board qualifiers `/x` for board `b` not found.',
    'Error finding board: b in /ws/boards/b.',
  ];
  for (const text of refusals) {
    const log = new LogReader();
    for (const line of ['CMake Error at boards.cmake:1 (message):', `  ${text}`]) log.read(line);
    assert.equal(rootCauseFirst(log.finish(), '')[0].kind, 'board', text);
  }
});

test('a space before the = of an option is not taken for an unknown name', async (t) => {
  const warning =
    "/home/dev/ws/apps/hello/prj.conf:1: warning: attempt to assign the value 'y' to the undefined symbol LOG ";
  const { first } = await replay(t, `${warning}\n\nerror: Aborting due to Kconfig warnings\n`, {
    sources: { Kconfig: 'config LOG\n\tbool "Log"\nsource "Kconfig.zephyr"\n' },
  });
  assert.match(first.hint, /no spaces around "="/);
});

test("the symbols that one of Zephyr's objects lacks are one error", async (t) => {
  const lacking = (object, ...symbols) =>
    `ld: ${object}: in function \`f':\n${symbols.map((name) => `/z/a.c:1: undefined reference to \`${name}'\n`).join('')}`;
  const { diagnostics } = await replay(
    t,
    lacking('zephyr/libzephyr.a(usb.c.obj)', 'a', 'b') + lacking('app/libapp.a(main.c.obj)', 'c', 'd'),
  );
  assert.deepEqual(
    diagnostics.map(({ message }) => message.at(-2)),
    ['a', 'c', 'd'],
  );
});

test('a Windows path keeps its drive letter, and an unreadable symbol names its alias', async (t) => {
  const error =
    "C:/ws/zephyr/include/zephyr/device.h:96:41: error: '__device_dts_ord_DT_N_ALIAS_led0_P_gpios_IDX_0_PH_ORD' undeclared\r\n";
  const alone = await replay(t, error);
  assert.deepEqual(alone.places, ['C:/ws/zephyr/include/zephyr/device.h:96']);
  assert.match(alone.first.hint, /no alias led0/);
  const withUse = await replay(
    t,
    `${error}C:\\my ws\\app\\src\\main.c:12:3: note: in expansion of macro 'GPIO_DT_SPEC_GET'\r\n`,
  );
  assert.deepEqual(withUse.places, ['C:\\my ws\\app\\src\\main.c:12']);
});

test('a devicetree error that 4.x wraps is read whole, without the generic error after it', async (t) => {
  const log =
    "devicetree error: /home/dev/ws/apps/hello/app.overlay:7 (column 2): parse\nerror: undefined node\nlabel 'spi9'\n" +
    'CMake Error at /z/dts.cmake:305 (execute_process):\n  execute_process failed command indexes:\n\n    1: "Child return code: 1"\n';
  const { first, places } = await replay(t, log);
  assert.deepEqual([first.message, places], ["parse error: undefined node label 'spi9'", ['app.overlay:7']]);
});

test('a missing Python package is named as pip knows it, and the traceback after it is dropped', async (t) => {
  const traceback = (last) =>
    `Traceback (most recent call last):\n  File "/z/gen.py", line 3, in <module>\n    import x\n${last}\n`;
  const { diagnostics } = await replay(
    t,
    traceback("ModuleNotFoundError: No module named 'elftools'") + traceback("AttributeError: 'NoneType'"),
  );
  assert.deepEqual(
    diagnostics.map(({ kind }) => kind),
    ['python_package'],
  );
  assert.match(diagnostics[0].hint, /pip install pyelftools$/);
});

test('a bootloader that the workspace lacks is put on the line that asks for it', async (t) => {
  const log =
    "CMake Error at /usr/share/ExternalProject.cmake:3115 (message):\n  No download info given for 'mcuboot' and its source directory:\n";
  const { first, places } = await replay(t, log, {
    sources: { 'sysbuild.conf': '\nSB_CONFIG_BOOTLOADER_MCUBOOT=y\n' },
  });
  assert.deepEqual([first.message, places], ['The workspace has no mcuboot module.', ['sysbuild.conf:2']]);
});

test('a thousand errors still make a short answer', async (t) => {
  const errors = Array.from(
    { length: 1000 },
    (_, index) => `/home/dev/ws/apps/hello/src/main.c:${index + 1}:1: error: 'name${index}' undeclared\n`,
  );
  const { first, places, ...result } = await replay(t, errors.join(''));
  assert.equal(places[0], 'src/main.c:1');
  assert.ok(result.diagnostics_omitted > 100 && JSON.stringify(result).length < 4096);
});
