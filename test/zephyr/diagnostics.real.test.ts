import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { test } from 'node:test';
import { filesUnder } from '../../src/zephyr/folders/app-files';
import { needsZephyr } from '../support/needs';
import { nrf52840dk, realProject } from '../support/real-zephyr';
import { FIXTURES, writeFiles } from '../support/sandbox';

const HELLO = join(FIXTURES, 'apps/hello');
const lists = (more) => `${readFileSync(join(HELLO, 'CMakeLists.txt'), 'utf8')}${more}\n`;
/** `top` is line 4 of the file, and `body` starts on line 7. */
const main = (body, top = '') => ({
  'src/main.c': `#include <zephyr/kernel.h>\n#include <zephyr/device.h>\n#include <zephyr/drivers/gpio.h>\n${top}\nint main(void)\n{\n\t${body}\n\treturn 0;\n}\n`,
});
const useDevice = (node) =>
  main(`const struct device *dev = DEVICE_DT_GET(${node});\n\tprintk("start");\n\tprintk("%p", dev);`);

// The name, the files that break the app, then the first diagnostic's kind, place and text.
const CASES = [
  [
    'a missing semicolon',
    main('int level = 3\n\n\tprintk("%d", level);'),
    'compile',
    'src/main.c:7',
    /missing ';'/,
  ],
  ['a missing header', main('', '#include <zephyr/drivers/gpoi.h>'), 'compile', 'src/main.c:4', /gpoi\.h/],
  [
    'a misused Zephyr macro',
    main('', 'K_SEM_DEFINE(lock, 2, 1);'),
    'compile',
    'src/main.c:4',
    /static assertion/,
  ],
  [
    'an error in an own header',
    { ...main('', '#include "pins.h"'), 'src/pins.h': '\nuint9_t pin;\n' },
    'compile',
    'src/pins.h:2',
    /uint9_t/,
  ],
  [
    'logging without a module',
    { ...main('LOG_INF("up");', '#include <zephyr/logging/log.h>'), 'prj.conf': 'CONFIG_LOG=y\n' },
    'compile',
    'src/main.c:7',
    /LOG_MODULE_REGISTER/,
  ],
  [
    'an include of the old style',
    main('', '#include <drivers/gpio.h>'),
    'compile',
    'src/main.c:4',
    /start with zephyr\//,
  ],
  [
    'the C++ library that is off',
    {
      'src/more.cpp': '#include <vector>\n',
      'prj.conf': 'CONFIG_CPP=y\n',
      'CMakeLists.txt': lists('target_sources(app PRIVATE src/more.cpp)'),
    },
    'compile',
    'src/more.cpp:1',
    /FULL_LIBCPP/,
  ],
  [
    'random numbers that are off',
    main('sys_rand32_get();', 'unsigned sys_rand32_get(void);'),
    'link_undefined',
    'src/main.c:7',
    /ENTROPY_GENERATOR/,
  ],
  [
    'a misspelt compatible',
    {
      ...useDevice('DT_NODELABEL(air)'),
      'app.overlay': '/ { air: air { compatible = "bosch,bme28"; }; };\n',
    },
    'device_ordinal_link',
    'src/main.c:7',
    /Did you mean bosch,bme280/,
  ],
  [
    'an undefined function',
    main('valve_open();', 'void valve_open(void);'),
    'link_undefined',
    'src/main.c:7',
    /valve_open/,
  ],
  [
    'a function of a subsystem that is off',
    main('sys_reboot(0);', '#include <zephyr/sys/reboot.h>'),
    'link_undefined',
    'src/main.c:7',
    /CONFIG_REBOOT=y/,
  ],
  [
    'a system call of a subsystem that is off',
    main('k_poll(NULL, 0, K_FOREVER);'),
    'link_undefined',
    'src/main.c:7',
    /CONFIG_POLL=y/,
  ],
  [
    'a heap that is off',
    main('printk("%p", k_malloc(4));'),
    'link_undefined',
    'src/main.c:7',
    /CONFIG_HEAP_MEM_POOL_SIZE/,
  ],
  [
    'RAM overflow',
    main('samples[k_cycle_get_32()] = 1;', 'static volatile char samples[80000];'),
    'region_overflow',
    'src/main.c:4',
    /RAM.*samples 80000 B \(main\.c\)/,
  ],
  [
    'flash overflow',
    main('printk("%d", table[k_cycle_get_32()]);', 'const char table[300000] = { 1 };'),
    'region_overflow',
    'src/main.c:4',
    /FLASH.*table 300000 B/,
  ],
  [
    'a disabled node',
    { ...useDevice('DT_NODELABEL(uart1)'), 'app.overlay': '&uart1 { status = "disabled"; };\n' },
    'device_ordinal',
    'src/main.c:7',
    /uart@4000d000 is disabled.*&uart1 \{ status/,
  ],
  [
    'a missing alias',
    main('', 'const struct gpio_dt_spec led = GPIO_DT_SPEC_GET(DT_ALIAS(led0), gpios);'),
    'device_ordinal',
    'src/main.c:4',
    /no alias led0/,
  ],
  [
    'a misspelt label',
    useDevice('DT_NODELABEL(urat1)'),
    'device_ordinal',
    'src/main.c:7',
    /Did you mean uart1/,
  ],
  [
    'a misspelt property',
    main('printk("%d", DT_PROP(DT_NODELABEL(uart0), current_sped));'),
    'devicetree',
    'src/main.c:7',
    /Did you mean current_speed/,
  ],
  [
    'a symbol defined twice',
    {
      ...main('', 'int level = 1;'),
      'src/other.c': '\nint level = 2;\n',
      'CMakeLists.txt': lists('target_sources(app PRIVATE src/other.c)'),
    },
    'link_multiple',
    'src/other.c:2',
    /other\.c:2 and .*main\.c:4/,
  ],
  [
    'a misspelt Kconfig symbol',
    { 'prj.conf': '# comment\nCONFIG_SERAIL=y\n' },
    'kconfig',
    'prj.conf:2',
    /Did you mean CONFIG_SERIAL\b/,
  ],
  [
    'a symbol without a prompt',
    { 'prj.conf': '\nCONFIG_CPU_HAS_FPU=y\n' },
    'kconfig',
    'prj.conf:2',
    /no prompt/,
  ],
  [
    'a Kconfig value of the wrong type',
    { 'prj.conf': 'CONFIG_MAIN_STACK_SIZE=big\n' },
    'kconfig',
    'prj.conf:1',
    /type int/,
  ],
  ['a malformed Kconfig line', { 'prj.conf': '\n\nCONFIG_LOG = y\n' }, 'kconfig', 'prj.conf:3', /no spaces/],
  [
    'a Kconfig value out of range',
    { 'prj.conf': '\nCONFIG_NUM_PREEMPT_PRIORITIES=999\n' },
    'kconfig',
    'prj.conf:2',
    /range/,
  ],
  [
    "a mistake in the app's Kconfig",
    { Kconfig: 'source "Kconfig.zephyr"\nconfig PUMP\n\tboool "Pump"\n' },
    'kconfig',
    'Kconfig:3',
    /boool/,
  ],
  [
    'a missing semicolon in an overlay',
    { 'app.overlay': '&uart1 {\n\tstatus = "okay"\n};\n' },
    'devicetree',
    'app.overlay:2',
    /missing ';'/,
  ],
  [
    'an unknown label in an overlay',
    { 'app.overlay': '\n&urat1 { status = "okay"; };\n' },
    'devicetree',
    'app.overlay:2',
    /Did you mean &uart1/,
  ],
  [
    'an unknown reference in an overlay',
    { 'app.overlay': '/ {\n\taliases {\n\t\tlink = &urat1;\n\t};\n};\n' },
    'devicetree',
    'app.overlay:3',
    /urat1/,
  ],
  [
    'a missing property',
    { 'app.overlay': '/ {\n\tlamps {\n\t\tcompatible = "gpio-leds";\n\t\tlamp_0 { };\n\t};\n};\n' },
    'devicetree',
    'app.overlay:4',
    /gpios/,
  ],
  [
    'an undeclared property',
    { 'app.overlay': '&uart1 {\n\tstatus = "okay";\n\tcurent-speed = <9600>;\n};\n' },
    'devicetree',
    'app.overlay:3',
    /curent-speed/,
  ],
  [
    'a property of the wrong type',
    { 'app.overlay': '&uart1 {\n\n\tcurrent-speed = "fast";\n};\n' },
    'devicetree',
    'app.overlay:3',
    /current-speed/,
  ],
  [
    'a missing include in an overlay',
    { 'app.overlay': '\n#include "pins.dtsi"\n' },
    'devicetree',
    'app.overlay:2',
    /pins\.dtsi/,
  ],
  [
    'a missing source file',
    { 'CMakeLists.txt': lists('target_sources(app PRIVATE src/filter.c)') },
    'cmake',
    'CMakeLists.txt:5',
    /src\/filter\.c/,
  ],
  [
    'an unknown CMake command',
    { 'CMakeLists.txt': lists('target_sorces(app)') },
    'cmake',
    'CMakeLists.txt:5',
    /target_sorces/,
  ],
  [
    'a CMake syntax error',
    { 'CMakeLists.txt': lists('target_sources(app PRIVATE') },
    'cmake',
    'CMakeLists.txt:5',
    /missing ending/,
  ],
  [
    'a CMakeLists.txt without Zephyr',
    { 'CMakeLists.txt': 'project(hello)\ntarget_sources(app PRIVATE src/main.c)\n' },
    'cmake',
    'CMakeLists.txt:1',
    /Add find_package/,
  ],
  [
    'a build that makes no image',
    { 'CMakeLists.txt': 'project(hello)\n' },
    'cmake',
    'CMakeLists.txt:1',
    /Add find_package/,
  ],
  [
    'a Kconfig without Zephyr',
    { Kconfig: 'config X\n\tbool "X"\n' },
    'kconfig',
    'Kconfig:1',
    /Kconfig\.zephyr/,
  ],
  [
    'an option without its prefix',
    { 'prj.conf': 'LOG=y\n' },
    'kconfig',
    'prj.conf:1',
    /Start the name with CONFIG_/,
  ],
  [
    'a stack larger than RAM',
    { 'prj.conf': '\nCONFIG_MAIN_STACK_SIZE=100000\n' },
    'region_overflow',
    'prj.conf:2',
    /z_main_stack/,
  ],
  [
    'a subsystem that the board has no driver for',
    {
      ...main('usb_enable(NULL);', '#include <zephyr/usb/usb_device.h>'),
      'prj.conf': 'CONFIG_USB_DEVICE_STACK=y\n',
    },
    'link_undefined',
    'prj.conf:1',
    /CONFIG_USB_DEVICE_STACK needs a driver/,
  ],
  [
    'a console that the overlay disables',
    { 'app.overlay': '&uart0 {\n\tstatus = "disabled";\n};\n' },
    'device_ordinal',
    'app.overlay:2',
    /disabled at .*chosen has it/,
  ],
  [
    'a property that no binding declares',
    {
      ...main('printk("%d", DT_PROP(DT_PATH(lamp), level));'),
      'app.overlay': '/ { lamp { level = <1>; }; };\n',
    },
    'devicetree',
    'src/main.c:7',
    /No binding declares level/,
  ],
  [
    'a number without brackets',
    { 'app.overlay': '&uart0 { current-speed = 9600; };\n' },
    'devicetree',
    'app.overlay:1',
    /<9600>/,
  ],
  [
    'a source that is not built',
    { ...main('helper();', 'void helper(void);'), 'src/helper.c': 'void helper(void)\n{\n}\n' },
    'link_undefined',
    'src/main.c:7',
    /helper\.c defines it, but is not built/,
  ],
  [
    'a label in an overlay that is not used',
    {
      ...useDevice('DT_NODELABEL(spare)'),
      'app.overlay': 'spare: &uart1 {};\n',
      'boards/qemu_cortex_m3.overlay': '',
    },
    'device_ordinal',
    'src/main.c:7',
    /app\.overlay, which this build did not use/,
  ],
  ['a bare number for a timeout', main('k_sleep(100);'), 'compile', 'src/main.c:7', /K_MSEC/],
];

const contentsOf = (dir) =>
  Object.fromEntries(filesUnder(dir).map((file) => [relative(dir, file), readFileSync(file, 'utf8')]));

/** Leaves equal files alone, so that a case which changes only a source does not wait for CMake. */
function changeTo(app, wanted) {
  const present = contentsOf(app);
  for (const name of Object.keys(present).filter((each) => !(each in wanted))) rmSync(join(app, name));
  writeFiles(
    app,
    Object.fromEntries(Object.entries(wanted).filter(([name, text]) => present[name] !== text)),
  );
}

test('real Zephyr: each kind of mistake is traced to its line', needsZephyr, async (t) => {
  const { dir, server } = realProject(t);
  const app = join(dir, 'apps/hello');
  const check = async (files, args, kind, where, text) => {
    changeTo(app, { ...contentsOf(HELLO), ...files });
    const result = await server.call('build', { app: 'hello', board: 'qemu_cortex_m3', ...args });
    const shown = JSON.stringify(result.diagnostics);

    const errors = result.diagnostics.filter(({ severity }) => severity === 'error');
    const [first] = result.diagnostics;
    assert.deepEqual([result.code, result.artifact_path, errors.length], ['BUILD_FAILED', null, 1], shown);
    assert.deepEqual(
      [first.kind, first.file && `${first.file}:${first.line}`],
      [kind, where && join(app, where)],
      shown,
    );
    assert.match(`${first.message} ${first.hint}`, text);
    assert.ok(JSON.stringify(result).length < 4000);
  };

  for (const [name, files, ...expected] of CASES) await t.test(name, () => check(files, {}, ...expected));
  await t.test('a driver that is off', async () =>
    check(
      useDevice('DT_NODELABEL(i2c0)'),
      { board: await nrf52840dk(server) },
      'device_ordinal_link',
      'src/main.c:7',
      /i2c@40003000 is enabled.*CONFIG_I2C=y/,
    ),
  );
  await t.test("a board of the app's own", () =>
    check({ 'boards/arm/mine/mine_defconfig': '' }, { board: 'mine' }, 'board', undefined, /BOARD_ROOT/),
  );
  await t.test('a misspelt board', () =>
    check({}, { board: 'qemu_cortex_n3' }, 'board', undefined, /Did you mean qemu_cortex_m3/),
  );
  await t.test('a misspelt snippet', () =>
    check({}, { snippets: ['nope'] }, 'snippet', undefined, /cdc-acm-console/),
  );
  await t.test('a sysbuild option without its prefix', () =>
    check(
      { 'sysbuild.conf': 'CONFIG_BOOTLOADER_MCUBOOT=y\n' },
      { sysbuild: true },
      'kconfig',
      'sysbuild.conf:1',
      /SB_CONFIG_/,
    ),
  );
  await t.test('a misspelt shield', () =>
    check({}, { shields: ['ssd1306_128x65'] }, 'shield', undefined, /ssd1306_128x64/),
  );
  await t.test('a misspelt symbol in extra_args', () =>
    check({}, { extra_args: '-DCONFIG_SERAIL=y' }, 'kconfig', undefined, /In extra_args.*CONFIG_SERIAL/),
  );
  await t.test('a missing toolchain', () =>
    check(
      {},
      { extra_args: '-DZEPHYR_TOOLCHAIN_VARIANT=gnuarmemb -DGNUARMEMB_TOOLCHAIN_PATH=/nowhere' },
      'toolchain',
      undefined,
      /Zephyr SDK/,
    ),
  );
});
