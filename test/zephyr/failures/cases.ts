// Apps that fail on purpose. fixtures/failures/README.md names the public report that each one recreates.
import { join } from 'node:path';
import { writeFiles } from '../../support/sandbox';
import {
  addModule,
  addToOverlay,
  editLine,
  includeHeader,
  partitionsAsHinted,
  passOption,
  rename,
  setOptions,
  takeFirstWay,
  useBoard,
  writeInApp,
} from './follow';

const NRF = 'nrf52840dk/nrf52840';
const F4 = 'nucleo_f411re';
const KiB = 1024;

const lists = (before = '', after = '') => ({
  'CMakeLists.txt': `cmake_minimum_required(VERSION 3.20.0)\n${before}find_package(Zephyr REQUIRED HINTS $ENV{ZEPHYR_BASE})\nproject(app)\n${after}target_sources(app PRIVATE src/main.c)\n`,
});
/** `top` starts on line 2. With one line of it, `body` starts on line 6. */
const main = (body, top = '') => ({
  'src/main.c': `#include <zephyr/kernel.h>\n${top}\n\nint main(void)\n{\n\t${body}\n\treturn 0;\n}\n`,
});
/** The options start on line 2. */
const conf = (...options) => ({
  'prj.conf': `${['MINIMAL_LIBC=y', ...options].map((each) => `CONFIG_${each}\n`).join('')}`,
});
const overlay = (text) => ({ 'app.overlay': text });
const kconfig = (text) => ({ Kconfig: `${text}\n\nsource "Kconfig.zephyr"\n` });
const onI2c = (label, name, compatible, address) =>
  overlay(
    `&i2c0 {\n\t${label}: ${name}@${address} {\n\t\tcompatible = "${compatible}";\n\t\treg = <0x${address}>;\n\t};\n};\n`,
  );
const useDevice = (label) =>
  main(`printk("%p", DEVICE_DT_GET(DT_NODELABEL(${label})));`, '#include <zephyr/device.h>');

export const PLAIN_APP = { ...lists(), ...conf(), ...main('') };
const MCUBOOT = {
  'sysbuild.conf': 'SB_CONFIG_BOOTLOADER_MCUBOOT=y\n',
  'sysbuild/mcuboot.conf': 'CONFIG_MINIMAL_LIBC=y\n',
};
const BME280 = onI2c('air', 'bme280', 'bosch,bme280', '76');
const PLANK = {
  'boards/acme/plank/board.yml':
    'board:\n  name: plank\n  full_name: Plank\n  vendor: acme\n  socs:\n    - name: ti_lm3s6965\n',
  'boards/acme/plank/Kconfig.plank': 'config BOARD_PLANK\n\tselect SOC_TI_LM3S6965\n',
  'boards/acme/plank/plank_defconfig': '',
  'boards/acme/plank/plank.dts':
    '/dts-v1/;\n#include <ti/lm3s6965.dtsi>\n/ {\n\tchosen {\n\t\tzephyr,sram = &sram0;\n\t\tzephyr,flash = &flash0;\n\t};\n};\n',
};
const MANIFEST = '../../manifest/west.yml:2';

function addSlots(diagnostic, app) {
  const layout = {
    boot_partition: [0, 128 * KiB],
    slot0_partition: [128 * KiB, 128 * KiB],
    slot1_partition: [256 * KiB, 128 * KiB],
  };
  const choosing = (label) =>
    `${partitionsAsHinted(diagnostic, layout)}\n/ { chosen { zephyr,code-partition = &${label}; }; };\n`;
  writeFiles(app, {
    'sysbuild/mcuboot.overlay': choosing('boot_partition'),
    'app.overlay': choosing('slot0_partition'),
  });
}

/**
 * `is` has the first diagnostic's kind, place and text. `without` are the modules that the manifest leaves out.
 * `stage: 'cmake'` marks an error that a configuration is enough to get past. `on3` marks a case that Zephyr 3.4 has too.
 */
export const CASES = {
  'cmsis6-not-in-manifest': {
    board: F4,
    without: ['cmsis_6'],
    is: ['compile', MANIFEST, /no cmsis_6 module.*cmsis_core\.h.*path: modules\/hal\/cmsis_6/],
    follow: addModule,
  },
  'spi-and-i2c-share-block': {
    board: NRF,
    files: {
      ...conf('SPI=y', 'I2C=y'),
      ...overlay(
        '&uart0 { current-speed = <9600>; };\n&spi0 {\n\tcompatible = "nordic,nrf-spim";\n\tstatus = "okay";\n};\n',
      ),
    },
    is: ['compile', 'app.overlay:2', /&spi0 shares its hardware with &i2c0/],
    follow: addToOverlay,
    on3: true,
  },
  'driver-refuses-property': {
    board: NRF,
    files: {
      ...conf('I2C=y'),
      ...overlay(
        '&uart0 { current-speed = <9600>; };\n&i2c0 {\n\tcompatible = "nordic,nrf-twim";\n\tclock-frequency = <123456>;\n};\n',
      ),
    },
    is: ['compile', 'app.overlay:4', /clock-frequency of &i2c0/],
    follow: editLine('123456', '100000'),
    on3: true,
  },
  'option-fails-check': {
    files: conf('SHELL_THREAD_PRIORITY_OVERRIDE=y', 'SHELL_THREAD_PRIORITY=99', 'SHELL=y'),
    is: ['compile', 'prj.conf:3', /CONFIG_SHELL_THREAD_PRIORITY=99.*CONFIG_NUM_PREEMPT_PRIORITIES=15/],
    follow: editLine('99', '9'),
    on3: true,
  },
  'options-meet-error': {
    files: conf('NUM_COOP_PRIORITIES=0', 'NUM_PREEMPT_PRIORITIES=0'),
    is: ['compile', 'prj.conf:2', /Zero available.*CONFIG_NUM_COOP_PRIORITIES=0/],
    follow: writeInApp(conf()),
    on3: true,
  },
  'nrfx-pdm-no-prompt': {
    board: NRF,
    files: conf('NRFX_PDM=y'),
    is: ['kconfig', 'prj.conf:2', /on this board: CONFIG_NRFX_PDM0=y/],
    follow: takeFirstWay,
    stage: 'cmake',
  },
  'option-removed': {
    files: conf('BT_HCI_VS_EVT=y'),
    is: ['kconfig', 'prj.conf:2', /migration-guide-3\.7\.rst:\d+ says: "The BT_HCI_VS_EVT .* removed/],
    follow: editLine(/.*/, ''),
    stage: 'cmake',
  },
  'cmsis6-as-kconfig-error': {
    board: NRF,
    without: ['cmsis_6'],
    is: ['kconfig', MANIFEST, /no cmsis_6 module/],
    follow: addModule,
    stage: 'cmake',
  },
  'hal-not-in-manifest': {
    board: F4,
    without: ['hal_stm32'],
    is: ['devicetree', MANIFEST, /no hal_stm32 module/],
    follow: addModule,
    stage: 'cmake',
  },
  'nordic-not-in-manifest': {
    board: NRF,
    without: ['hal_nordic'],
    is: ['kconfig', MANIFEST, /no hal_nordic module/],
    follow: addModule,
    stage: 'cmake',
    on3: true,
  },
  'mcuboot-without-mbedtls': {
    board: NRF,
    sysbuild: true,
    without: ['mbedtls'],
    files: MCUBOOT,
    is: ['kconfig', MANIFEST, /^In the mcuboot image: The workspace has no mbedtls module/],
    follow: addModule,
    stage: 'cmake',
  },
  'mcuboot-not-in-manifest': {
    board: NRF,
    sysbuild: true,
    without: ['mcuboot'],
    files: MCUBOOT,
    is: ['cmake', 'sysbuild.conf:1', /no mcuboot module/],
    follow: addModule,
    stage: 'cmake',
  },
  'lvgl-not-fetched': {
    files: { ...conf('LVGL=y'), ...main('', '#include <lvgl.h>') },
    is: ['compile', 'src/main.c:2', /no lvgl module/],
    follow: addModule,
    on3: true,
  },
  'zcbor-not-in-manifest': {
    without: ['zcbor'],
    files: { ...conf('ZCBOR=y'), ...main('', '#include <zcbor_encode.h>') },
    is: ['compile', 'src/main.c:2', /no zcbor module/],
    follow: addModule,
  },
  'module-option-off': {
    files: main('', '#include <zcbor_encode.h>'),
    is: ['compile', 'src/main.c:2', /CONFIG_ZCBOR=y/],
    follow: setOptions(),
  },
  'module-named-in-cmake': {
    files: lists('', 'include(nanopb)\n'),
    is: ['cmake', 'CMakeLists.txt:4', /no nanopb module/],
    follow: addModule,
  },
  'module-symbol-assigned': {
    files: conf('ZEPHYR_LVGL_MODULE=y'),
    is: ['kconfig', 'prj.conf:2', /Remove the line\. It needs the module lvgl/],
    follow: editLine(/.*/, ''),
    stage: 'cmake',
  },
  'driver-needs-module': {
    board: NRF,
    files: { ...conf('SENSOR=y'), ...onI2c('imu', 'lsm6dso', 'st,lsm6dso', '6a'), ...useDevice('imu') },
    is: ['device_ordinal_link', 'src/main.c:6', /no driver for "st,lsm6dso".*module hal_st\./],
    follow: addModule,
  },

  'random-without-rng': {
    board: F4,
    files: main('printk("token %u\\n", sys_rand32_get());', '#include <zephyr/random/random.h>'),
    is: ['link_undefined', 'src/main.c:6', /CONFIG_TEST_RANDOM_GENERATOR=y/],
    follow: setOptions(),
  },
  'kernel-without-threads': {
    files: {
      ...conf('MULTITHREADING=n'),
      ...main(
        '/* k_sem_take waits for the pump. */\n\twait_for_pump();',
        'K_SEM_DEFINE(ready, 0, 1);\nstatic inline void wait_for_pump(void)\n{\n\tk_sem_take(&ready, K_FOREVER);\n}',
      ),
    },
    is: ['link_undefined', 'src/main.c:5', /CONFIG_MULTITHREADING=y/],
    follow: setOptions(),
    on3: true,
  },
  'wrapper-not-inlined': {
    files: {
      ...conf('NO_OPTIMIZATIONS=y'),
      ...main('size_t n;\n\tk_thread_stack_space_get(k_current_get(), &n);'),
    },
    is: ['link_undefined', 'src/main.c:7', /CONFIG_INIT_STACKS=y/],
    follow: setOptions(),
  },

  'irq-taken-by-driver': {
    board: NRF,
    files: {
      ...conf('GPIO=y'),
      ...main(
        'IRQ_CONNECT(MY_IRQ, 2, on_edge, NULL, 0);\n\tirq_enable(MY_IRQ);',
        '#include <zephyr/irq.h>\n\n#define MY_IRQ 6\n\nstatic void on_edge(const void *arg)\n{\n\tprintk("edge\\n");\n}',
      ),
    },
    is: ['interrupt', 'src/main.c:13', /on_edge \(main\.c\) and .*gpiote.*\(gpio_nrfx\.c\).*CONFIG_GPIO=n/],
    follow: setOptions('driver with'),
    on3: true,
  },
  'irq-of-two-nodes': {
    files: { ...conf('UART_INTERRUPT_DRIVEN=y'), ...overlay('&uart1 {\n\tinterrupts = <5 3>;\n};\n') },
    is: ['interrupt', 'app.overlay:1', /IRQ 5 \(&uart0, &uart1\)/],
    follow: setOptions('handlers with'),
  },
  'irq-out-of-range': {
    files: main('IRQ_CONNECT(155, 2, on_edge, NULL, 0);', 'static void on_edge(const void *arg) {}'),
    is: ['interrupt', 'src/main.c:6', /IRQ 155 of on_edge.*up to 42/],
    follow: writeInApp(kconfig('config NUM_IRQS\n\tdefault 156')),
    on3: true,
  },
  'sensor-before-its-bus': {
    board: NRF,
    files: { ...conf('SENSOR=y', 'SENSOR_INIT_PRIORITY=40', 'CHECK_INIT_PRIORITIES=y'), ...BME280 },
    is: [
      'init_order',
      'prj.conf:3',
      /POST_KERNEL 50 from CONFIG_I2C_INIT_PRIORITY.*CONFIG_SENSOR_INIT_PRIORITY=51/,
    ],
    follow: setOptions(),
    on3: true,
  },
  'own-driver-too-early': {
    board: NRF,
    files: {
      ...conf('I2C=y'),
      ...BME280,
      ...main(
        '',
        '#include <zephyr/device.h>\n\nstatic int air_init(const struct device *dev)\n{\n\treturn 0;\n}\n\nDEVICE_DT_DEFINE(DT_NODELABEL(air), air_init, NULL, NULL, NULL, POST_KERNEL, 10, NULL);',
      ),
    },
    is: ['init_order', 'src/main.c:9', /air_init, POST_KERNEL 10.*priority 51 or more/],
    follow: editLine('10', '51'),
  },

  'bt-adv-option-removed': {
    board: NRF,
    files: {
      ...conf('BT=y', 'BT_PERIPHERAL=y'),
      ...main(
        'struct bt_le_adv_param adv = {\n\t\t.options = BT_LE_ADV_OPT_CONNECTABLE,\n\t};\n\tbt_le_adv_start(&adv, NULL, 0, NULL, 0);',
        '#include <zephyr/bluetooth/bluetooth.h>',
      ),
    },
    is: ['compile', 'src/main.c:7', /function\) Use BT_LE_ADV_OPT_CONN\. .*migration-guide-4\.0\.rst:\d+/],
    follow: rename('BT_LE_ADV_OPT_CONNECTABLE'),
  },
  'header-renamed': {
    files: main('', '#include <zephyr/random/rand32.h>'),
    is: ['compile', 'src/main.c:2', /Use zephyr\/random\/random\.h\. .*\.rst:\d+/],
    follow: rename('zephyr/random/rand32.h'),
  },
  'function-removed': {
    files: {
      ...conf('NET_BUF=y'),
      ...main('net_buf_get(&queue, K_FOREVER);', '#include <zephyr/net_buf.h>\nK_FIFO_DEFINE(queue);'),
    },
    is: ['link_undefined', 'src/main.c:7', /Use k_fifo_get\./],
    follow: rename('net_buf_get'),
  },
  'macro-gained-argument': {
    files: {
      ...conf('INPUT=y'),
      ...main(
        '',
        '#include <zephyr/input/input.h>\nstatic void on_key(struct input_event *event) {}\nINPUT_CALLBACK_DEFINE(NULL, on_key);',
      ),
    },
    is: ['compile', 'src/main.c:4', /migration-guide-4\.0\.rst:\d+ says.*user_data/],
    follow: editLine('on_key', 'on_key, NULL'),
  },
  'option-renamed': {
    files: conf('CPLUSPLUS=y'),
    is: ['kconfig', 'prj.conf:2', /Use CONFIG_CPP\./],
    follow: rename('CONFIG_CPLUSPLUS'),
    stage: 'cmake',
  },
  'compatible-renamed': {
    board: NRF,
    files: { ...conf('SENSOR=y'), ...onI2c('t', 't', 'ti,tmp116', '48'), ...useDevice('t') },
    is: ['device_ordinal_link', 'src/main.c:6', /Use ti,tmp11x\./],
    follow: writeInApp(onI2c('t', 't', 'ti,tmp11x', '48')),
  },
  'board-of-old-model': {
    board: 'nrf52840dk_nrf52840',
    is: ['board', undefined, /found\. Use nrf52840dk\/nrf52840,/],
    follow: useBoard,
    stage: 'cmake',
  },
  'board-removed': {
    board: 'native_posix',
    is: ['board', undefined, /Use native_sim\. .*\.rst:\d+/],
    follow: useBoard,
    stage: 'cmake',
  },
  'board-bad-qualifier': {
    board: 'nrf5340dk/nrf5340',
    is: ['board', undefined, /Use one of: nrf5340dk\/nrf5340\/cpuapp/],
    follow: useBoard,
    stage: 'cmake',
  },
  'board-bad-revision': {
    board: 'nrf9160dk@0.1.0/nrf9160',
    is: ['board', undefined, /Use one of: nrf9160dk@0\.7\.0\/nrf9160/],
    follow: useBoard,
    stage: 'cmake',
  },
  'board-no-revisions': {
    board: 'qemu_cortex_m3@2',
    is: ['board', undefined, /Use qemu_cortex_m3\./],
    follow: useBoard,
    stage: 'cmake',
  },

  'board-in-app': {
    board: 'plank',
    files: PLANK,
    is: ['board', undefined, /-DBOARD_ROOT=/],
    follow: passOption,
    stage: 'cmake',
  },
  'board-in-app-sysbuild': {
    board: 'plank',
    sysbuild: true,
    files: { ...PLANK, ...lists(`list(APPEND BOARD_ROOT \${CMAKE_CURRENT_SOURCE_DIR})\n`) },
    is: ['board', undefined, /-DBOARD_ROOT=/],
    follow: passOption,
    stage: 'cmake',
  },

  'no-prompt': {
    board: NRF,
    files: conf('BT=y', 'BT_CONN=y'),
    is: ['kconfig', 'prj.conf:3', /on this board: CONFIG_BT_PERIPHERAL=y; CONFIG_BT_CENTRAL=y\./],
    follow: takeFirstWay,
    stage: 'cmake',
    on3: true,
  },
  'log-level-as-number': {
    files: conf('LOG=y', 'UART_LOG_LEVEL=4'),
    is: ['kconfig', 'prj.conf:3', /on this board: CONFIG_UART_LOG_LEVEL_DBG=y/],
    follow: takeFirstWay,
    stage: 'cmake',
    on3: true,
  },
  'selected-without-dependency': {
    files: { ...conf('PUMP=y'), ...kconfig('config PUMP\n\tbool "Pump"\n\tselect NET_SOCKETS') },
    is: ['kconfig', 'prj.conf:2', /Set CONFIG_NETWORKING=y/],
    follow: setOptions(),
    stage: 'cmake',
  },
  'dependency-loop': {
    files: kconfig('config PUMP\n\tbool "Pump"\n\tdepends on SERIAL\n\tselect SERIAL'),
    is: ['kconfig', 'Kconfig:1', /PUMP depends on SERIAL depends on PUMP/],
    follow: writeInApp(kconfig('config PUMP\n\tbool "Pump"\n\tselect SERIAL')),
    stage: 'cmake',
    on3: true,
  },
  'option-without-type': {
    files: kconfig('config PUMP_RATE\n\tdefault 4'),
    is: ['kconfig', 'Kconfig:1', /Give it a type/],
    follow: editLine(/$/, '\n\tint'),
    stage: 'cmake',
  },

  'mcuboot-no-slots': {
    board: F4,
    sysbuild: true,
    files: {
      ...MCUBOOT,
      'sysbuild.conf': `${MCUBOOT['sysbuild.conf']}SB_CONFIG_BOOT_SIGNATURE_TYPE_ECDSA_P256=y\n`,
    },
    is: [
      'devicetree',
      'sysbuild.conf:1',
      /^In the mcuboot image.*boot_partition, slot0_partition, slot1_partition/,
    ],
    follow: addSlots,
    stage: 'cmake',
  },
  'mcuboot-too-large': {
    board: NRF,
    sysbuild: true,
    files: { ...MCUBOOT, 'sysbuild/mcuboot.conf': 'CONFIG_MINIMAL_LIBC=y\nCONFIG_NO_OPTIMIZATIONS=y\n' },
    is: [
      'region_overflow',
      'sysbuild.conf:1',
      /^In the mcuboot image: region 'FLASH'.*sysbuild\/mcuboot\.conf/,
    ],
    follow: writeInApp(MCUBOOT),
  },
  'mcuboot-key-missing': {
    board: NRF,
    sysbuild: true,
    files: {
      ...MCUBOOT,
      'sysbuild.conf': `${MCUBOOT['sysbuild.conf']}SB_CONFIG_BOOT_SIGNATURE_KEY_FILE="own-key.pem"\n`,
    },
    is: ['cmake', 'sysbuild.conf:2', /own-key\.pem does not exist.*absolute path/],
    follow: (diagnostic, app) =>
      editLine('own-key.pem', join(app, '../../bootloader/mcuboot/root-rsa-2048.pem'))(diagnostic),
    stage: 'cmake',
  },
  'mcuboot-option-misspelt': {
    board: NRF,
    sysbuild: true,
    files: { ...MCUBOOT, 'sysbuild/mcuboot.conf': 'CONFIG_MINIMAL_LIBC=y\nCONFIG_BOOT_MAX_IMG_SECTOR=256\n' },
    is: [
      'kconfig',
      'sysbuild/mcuboot.conf:2',
      /^In the mcuboot image.*Did you mean CONFIG_BOOT_MAX_IMG_SECTORS/,
    ],
    follow: rename('CONFIG_BOOT_MAX_IMG_SECTOR'),
    stage: 'cmake',
  },
  'second-image-fails': {
    sysbuild: true,
    files: {
      'sysbuild.cmake': `ExternalZephyrProject_Add(\n  APPLICATION blinker\n  SOURCE_DIR \${ZEPHYR_BASE}/samples/basic/blinky\n)\n`,
      'sysbuild/blinker.conf': 'CONFIG_MINIMAL_LIBC=y\n',
    },
    is: [
      'device_ordinal',
      'sysbuild.cmake:2',
      /^In the blinker image.*no alias led0.*sysbuild\/blinker\.overlay/,
    ],
    follow: writeInApp({
      // Otherwise it would lie on top of the app.
      'sysbuild/blinker.conf': 'CONFIG_MINIMAL_LIBC=y\nCONFIG_FLASH_LOAD_OFFSET=0x20000\n',
      'sysbuild/blinker.overlay':
        '/ { aliases { led0 = &lamp; }; leds { compatible = "gpio-leds"; lamp: lamp { gpios = <&gpio0 1 0>; }; }; };\n',
    }),
  },

  'keymap-unknown-macro': {
    files: {
      ...overlay('#include "pad.keymap"\n'),
      'pad.keymap':
        '#include <zephyr/dt-bindings/input/input-event-codes.h>\n\n#define KEY(code) ((0x07 << 16) | (code))\n\n/ {\n\tzephyr,user {\n' +
        '\t\ttop-row = <KEY(INPUT_KEY_Q) KEY(INPUT_KEY_W) KEY(INPUT_KEY_E) KEY(INPUT_KEY_R)>;\n' +
        '\t\tthumb-row = <KEY(INPUT_KEY_TAB) KEY(INPUT_KEY_ESC) KEY(INPUT_KEY_SPCE) KEY(INPUT_KEY_ENTER)>;\n\t};\n};\n',
    },
    is: ['devicetree', 'pad.keymap:8:58', /INPUT_KEY_SPCE .*Did you mean INPUT_KEY_SPACE\?/],
    follow: rename('INPUT_KEY_SPCE'),
    stage: 'cmake',
    on3: true,
  },
  'macro-without-include': {
    files: overlay('/ {\n\tzephyr,user {\n\t\tkey   =   <INPUT_KEY_ENTER>;\n\t};\n};\n'),
    is: ['devicetree', 'app.overlay:3:14', /input-event-codes\.h/],
    follow: includeHeader,
    stage: 'cmake',
  },
  'overlay-unclosed-brace': {
    files: overlay('&uart0 {\n\tcurrent-speed = <9600>;\n'),
    is: ['devicetree', 'app.overlay:1:8', /never closed/],
    follow: writeInApp(overlay('&uart0 {\n\tcurrent-speed = <9600>;\n};\n')),
    stage: 'cmake',
    on3: true,
  },
  'overlay-ends-without-semicolon': {
    files: overlay('&uart1 {\n\tstatus = "okay";\n}\n'),
    is: ['devicetree', 'app.overlay:3:2', /missing ';'/],
    follow: editLine(/$/, ';'),
    stage: 'cmake',
  },
  'overlay-with-version-tag': {
    files: overlay('/dts-v1/;\n&uart1 {\n\tstatus = "okay";\n};\n'),
    is: ['devicetree', 'app.overlay:1:1', /Remove \/dts-v1\/;/],
    follow: editLine('/dts-v1/;', ''),
    stage: 'cmake',
  },
  'node-named-twice': {
    files: overlay('/ {\n\tpump {\n\t};\n\tpump {\n\t};\n};\n'),
    is: ['devicetree', 'app.overlay:4', /duplicate node name/],
    follow: editLine('pump', 'valve'),
    stage: 'cmake',
  },
  'cell-too-many': {
    board: NRF,
    files: overlay('&led0 {\n\tgpios = <&gpio0 13 0 1>;\n};\n'),
    is: ['devicetree', 'app.overlay:2', /gives &gpio0 3 cells, and it takes 2/],
    follow: editLine('0 1>', '(0 | 1)>'),
    stage: 'cmake',
    on3: true,
  },
  'bus-without-pins': {
    board: NRF,
    files: overlay(
      '&spi2 {\n\tstatus = "okay";\n\t/delete-property/ pinctrl-0;\n\t/delete-property/ pinctrl-1;\n\t/delete-property/ pinctrl-names;\n};\n',
    ),
    is: ['devicetree', 'app.overlay:1', /Add pinctrl-0 = <&PINS>; and pinctrl-names/],
    follow: writeInApp(
      overlay(
        '&spi2 {\n\tstatus = "okay";\n\t/delete-property/ pinctrl-1;\n\tpinctrl-0 = <&spi2_default>;\n\tpinctrl-names = "default";\n};\n',
      ),
    ),
    stage: 'cmake',
  },
  'pins-without-sleep-state': {
    board: NRF,
    files: {
      ...conf('PM_DEVICE=y'),
      ...overlay('&uart0 {\n\t/delete-property/ pinctrl-1;\n\tpinctrl-names = "default";\n};\n'),
    },
    is: ['compile', 'app.overlay:1', /without sleep state/],
    follow: writeInApp(
      overlay('&uart0 {\n\tpinctrl-1 = <&uart0_sleep>;\n\tpinctrl-names = "default", "sleep";\n};\n'),
    ),
  },
  'no-storage-partition': {
    board: F4,
    files: conf('FLASH=y', 'FLASH_MAP=y', 'NVS=y', 'SETTINGS=y'),
    is: ['devicetree', 'prj.conf:5', /no storage_partition\. Add to app\.overlay/],
    follow: (diagnostic, app) =>
      void writeFiles(
        app,
        overlay(partitionsAsHinted(diagnostic, { storage_partition: [256 * KiB, 256 * KiB] })),
      ),
  },
  'gpios-without-binding': {
    board: NRF,
    files: {
      ...overlay('/ {\n\tprobe {\n\t\tclk-gpios = <&gpio0 15 GPIO_ACTIVE_LOW>;\n\t};\n};\n'),
      ...main(
        'printk("%d", clk.pin);',
        '#include <zephyr/drivers/gpio.h>\nconst struct gpio_dt_spec clk = GPIO_DT_SPEC_GET(DT_PATH(probe), clk_gpios);',
      ),
    },
    is: ['device_ordinal', 'src/main.c:3', /No binding declares clk_gpios.*use \/zephyr,user/],
    follow: (diagnostic, app) => {
      editLine('probe', 'zephyr_user')(diagnostic);
      editLine('probe', 'zephyr,user')({ file: join(app, 'app.overlay'), line: 2 });
    },
  },

  'no-prj-conf': {
    files: { 'prj.conf': undefined },
    is: ['cmake', 'CMakeLists.txt:2', /prj\.conf does not exist\. Create it/],
    follow: writeInApp({ 'prj.conf': '' }),
    stage: 'cmake',
  },
};

export const filesOf = ({ files }) =>
  Object.fromEntries(Object.entries({ ...PLAIN_APP, ...files }).filter(([, text]) => text !== undefined));
