import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { fakeWorkspace } from '../support/fake-zephyr';
import { openTools } from '../support/in-process';
import { needs } from '../support/needs';
import { tempFolder, writeFiles } from '../support/sandbox';

const HELLO = { app: 'hello', board: 'b' };

const KCONFIG = `config SHELL
\tbool "Shell"
\tselect POLL if !TINY
\thelp
\t  default y, says this text.
config POLL
\tbool
config LOG
\tbool "Log"
if LOG
config LOG_SIZE
\tint "Size"
endif
config STACK
\tint "Stack"
\tdefault 512 if LOG
\tdefault 1024
choice
\tprompt "Pace"
config FAST
\tbool "Fast"
config STEADY
\tbool "Steady"
endchoice
`;

async function configured(t) {
  const { dir, script } = fakeWorkspace(t, {
    'zephyr/Kconfig': KCONFIG,
    'zephyr/b_defconfig': 'CONFIG_SHELL=n\n',
    'apps/hello/prj.conf': '# options\r\nCONFIG_SHELL=y\r\nCONFIG_LOG_SIZE=64\r\n',
  });
  const [conf, overlay] = ['prj.conf', 'app.overlay'].map((name) => join(dir, 'apps/hello', name));
  script({
    log: `Loaded configuration '${dir}/zephyr/b_defconfig'\nMerged configuration '${conf}'\n`,
    files: {
      'zephyr/.config':
        'CONFIG_SHELL=y\nCONFIG_POLL=y\n# CONFIG_LOG is not set\nCONFIG_STACK=1024\n# CONFIG_FAST is not set\nCONFIG_STEADY=y\n',
      'zephyr/zephyr.dts': `/dts-v1/;\n/ { aliases { my-uart = &uart1; };
        soc { uart1: link: uart@1 { /* node */ compatible = "acme,uart", "ns16550"; reg = < 0x1\n 0x4 >; status = "disabled"; flow; }; }; };`,
      'zephyr/zephyr.dts.pre': `# 1 "/z/b.dts"\n/ { soc { uart1: uart@1 { status = "okay"; }; }; };\n# 7 "${overlay}"\n&uart1 {\n status = "disabled";\n};\n`,
    },
  });
  const { call } = openTools(t, dir);
  assert.equal((await call('build_config', HELLO)).code, 'BUILD_NOT_FOUND');
  await call('build', HELLO);
  return {
    conf,
    overlay,
    kconfig: join(dir, 'zephyr/Kconfig'),
    ask: (args) => call('build_config', { ...HELLO, ...args }),
  };
}

test('a symbol has its final value and the line that gave it', async (t) => {
  const { conf, kconfig, ask } = await configured(t);
  for (const [symbol, expected] of Object.entries({
    SHELL: { value: 'y', set_by: 'assignment', file: conf, line: 2 },
    POLL: { value: 'y', set_by: 'select', selected_by: 'CONFIG_SHELL', file: kconfig, line: 3 },
    STACK: { value: '1024', set_by: 'default', file: kconfig, line: 17 },
    LOG: { value: 'n', set_by: 'default', file: kconfig, line: 8 },
    LOG_SIZE: {
      value: null,
      set_by: 'default',
      file: kconfig,
      line: 11,
      unmet_dependencies: ['LOG'],
      not_applied: { value: '64', file: conf, line: 3 },
    },
  })) {
    const found = (await ask({ symbol })).symbols.map(({ prompt, help, ...origin }) => origin);
    assert.deepEqual(found, [{ name: `CONFIG_${symbol}`, ...expected }]);
  }
  assert.equal((await ask({ symbol: 'SHELL' })).symbols[0].help, 'default y, says this text.');
  assert.equal((await ask({ symbol: 'FAST' })).symbols[0].lost_to, 'CONFIG_STEADY');
  const names = async (args) => (await ask(args)).symbols.map(({ name }) => name);
  assert.deepEqual(await names({ symbol: 'config_log*' }), ['CONFIG_LOG', 'CONFIG_LOG_SIZE']);
  assert.deepEqual(await names({}), ['CONFIG_SHELL', 'CONFIG_LOG_SIZE']);
  assert.match((await ask({ symbol: 'SHLEL' })).error, /Did you mean SHELL\?/);
});

test('a node is found by label, alias, path or compatible', async (t) => {
  const { overlay, ask } = await configured(t);
  const properties = {
    compatible: '"acme,uart", "ns16550"',
    reg: '< 0x1 0x4 >',
    status: 'disabled',
    flow: true,
  };
  for (const node of ['link', 'my-uart', 'my_uart', '/soc/uart@1', 'ns16550']) {
    assert.deepEqual((await ask({ node })).nodes, [
      {
        path: '/soc/uart@1',
        labels: ['uart1', 'link'],
        status: 'disabled',
        file: overlay,
        line: 8,
        properties,
      },
    ]);
  }
  assert.match((await ask({ node: 'uart2' })).error, /Did you mean uart1\?/);
});

test(
  'sizes change against the previous different image, also across a pristine build',
  needs('gcc'),
  async (t) => {
    const { dir } = fakeWorkspace(t);
    const { call } = openTools(t, dir);
    const sizeAfter = async (globals, request = {}) => {
      const source = join(
        writeFiles(tempFolder(t), { 'main.c': `${globals}\nint main(void) { return 0; }` }),
        'main.c',
      );
      // The stand-in west copies this file to zephyr.elf.
      execFileSync('gcc', [source, '-o', join(dir, 'apps/hello/src/main.c')]);
      await call('build', { ...HELLO, ...request });
      return call('build_size', { ...HELLO, top: 1 });
    };
    assert.deepEqual((await sizeAfter('char buffer[4096], gone[512];')).symbols, [
      { name: 'buffer', region: 'bss', size: 4096, change: null },
    ]);
    for (const pristine of [false, true]) {
      const { symbols, memory, largest_changes } = await sizeAfter('char buffer[8192];', { pristine });
      assert.deepEqual([symbols[0].change, memory[2].change], [4096, 4096 - 512]);
      assert.deepEqual(largest_changes[1], { name: 'gone', region: 'bss', size: 0, change: -512 });
    }
    assert.equal((await sizeAfter('char _ZN4RingILi8EE5slotsE[9000];')).symbols[0].name, 'Ring<8>::slots');
  },
);

test(
  'sizes by file are measured from the previous image, or from a baseline built elsewhere',
  needs('gcc', 'nm'),
  async (t) => {
    const { dir } = fakeWorkspace(t);
    const { call } = openTools(t, dir);
    const compile = (tableBytes, output) => {
      const table = `char one[${tableBytes}], two[1000];`;
      const cwd = tempFolder(t, { 'src/main.c': 'int main(void) { return 0; }', 'src/table.c': table });
      execFileSync('gcc', ['-g', 'src/main.c', 'src/table.c', '-o', join(dir, output)], { cwd });
      return join(cwd, 'src/table.c');
    };
    compile(2000, 'release.elf');
    let file = '';
    for (const tableBytes of [3000, 4000]) {
      file = compile(tableBytes, 'apps/hello/src/main.c');
      await call('build', HELLO);
    }
    const size = (args) => call('build_size', { ...HELLO, top: 1, ...args });
    assert.deepEqual((await size({ by: 'file' })).files, [{ file, region: 'bss', size: 5000, change: 1000 }]);
    const fromRelease = await size({ by: 'file', baseline: 'release.elf' });
    assert.deepEqual(fromRelease.largest_changes, [{ file, region: 'bss', size: 5000, change: 2000 }]);
    assert.equal((await size({ baseline: 'release.elf' })).symbols[0].change, 2000);
    assert.equal((await size({ baseline: 'absent.elf' })).code, 'IMAGE_NOT_FOUND');
    assert.equal((await size({ baseline: 'apps/hello/prj.conf' })).code, 'IMAGE_INVALID');
    assert.match((await size({ image: 'mcuboot' })).error, /without sysbuild/);
  },
);

test('under sysbuild, each image answers for its own settings', async (t) => {
  const { dir, script } = fakeWorkspace(t, {
    'apps/hello/sysbuild.conf': 'SB_CONFIG_BOOTLOADER=y\n',
    'apps/hello/sysbuild/mcuboot.conf': 'CONFIG_NO_DOWNGRADE=y\nCONFIG_GUARD=y\n',
  });
  const app = join(dir, 'apps/hello');
  const merged = (fragment, image) =>
    `Loaded configuration '${join(app, fragment)}'\nConfiguration saved to '${join(app, 'build/b', image, 'zephyr/.config')}'\n`;
  script({
    sysbuild: true,
    log:
      merged('sysbuild.conf', '') + merged('sysbuild/mcuboot.conf', 'mcuboot') + merged('prj.conf', 'hello'),
    files: {
      'zephyr/.config': 'SB_CONFIG_BOOTLOADER=y\n',
      'mcuboot/zephyr/.config': 'CONFIG_NO_DOWNGRADE=y\nCONFIG_GUARD=y\n',
      'hello/zephyr/.config': '# CONFIG_GUARD is not set\n',
    },
  });
  const { call } = openTools(t, dir);
  await call('build', HELLO);
  await call('build', HELLO);
  const ask = async (args) => {
    const { image, symbols, message } = await call('build_config', { ...HELLO, ...args });
    const [{ name, value, line, not_applied }] = symbols;
    assert.equal(not_applied, undefined);
    return [image, name, value, line ?? message];
  };
  assert.deepEqual(await ask({ symbol: 'NO_DOWNGRADE' }), ['mcuboot', 'CONFIG_NO_DOWNGRADE', 'y', 1]);
  assert.deepEqual(await ask({ symbol: 'GUARD', image: 'mcuboot' }), ['mcuboot', 'CONFIG_GUARD', 'y', 2]);
  assert.deepEqual(await ask({ symbol: 'GUARD' }), [
    'hello',
    'CONFIG_GUARD',
    'n',
    'It is y in mcuboot; pass image to see why.',
  ]);
  for (const args of [{ symbol: 'SB_CONFIG_BOOTLOADER' }, { image: 'sysbuild' }])
    assert.deepEqual(await ask(args), ['sysbuild', 'SB_CONFIG_BOOTLOADER', 'y', 1]);
  assert.match(
    (await call('build_config', { ...HELLO, image: 'boot' })).error,
    /It has hello, mcuboot, sysbuild/,
  );
});
