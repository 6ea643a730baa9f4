import { join } from 'node:path';
import { fakeWorkspace } from '../../support/fake-zephyr';
import { openTools } from '../../support/in-process';
import { writeFiles } from '../../support/sandbox';

const KCONFIG = `source "$(KCONFIG_BOARD_DIR)/Kconfig.defconfig"
source "drivers/*/Kconfig"
config MAIN_STACK_SIZE
\tint "Size of the main stack" # as "bytes"
\trange 256 65536
\tdefault 2048 if COVERAGE
\tdefault 1024
\thelp
\t  The stack of main().

\t  config NOT_A_SYMBOL
config RADIO_5GHz
\tbool "Upper band"
if 0
osource "modules/*/Kconfig"
endif
`;

const SENSORS = `menuconfig SENSOR
\tbool "Sensor drivers"
if SENSOR
module = SENSOR
source "Kconfig.template"
config THERMO
\tbool "Thermo temperature sensor"
\tdefault y
\tdepends on DT_HAS_ACME_THERMO_ENABLED
\tselect HAS_BUS if !SIM
config THERMO_TRIGGER
\tbool "Trigger"
\tdefault y
\tdepends on THERMO && DT_HAS_ACME_THERMO_ENABLED
\tdepends on THERMO
endif
config HAS_BUS
\tbool
`;

const KERNEL_H = `#ifndef KERNEL_H_
#define KERNEL_H_
#ifdef __cplusplus
extern "C" {
#endif
/**
 * @brief Take a semaphore.
 *
 * @funcprops \\isr_ok
 * @param sem Address of @a sem.
 * @retval 0 Taken.
 */
__syscall int k_sem_take(struct k_sem *sem,
                         k_timeout_t timeout);
#ifdef CONFIG_POLL
/** @deprecated Use k_sem_take. */
static inline void k_sem_grab(struct k_sem *sem) { if (sem) { } }
#endif
#ifdef __cplusplus
}
#endif
#endif
`;

const BOARD_DTS = `/dts-v1/;
#include <acme/chip.dtsi>
/ {
  aliases { led0 = &green; sw0 = &user; };
  leds { green: led { gpios = <&gpio0 1 0>; }; };
  keys { user: key { gpios = <&gpio0 2 0>; }; };
};
&i2c2 { status = "okay"; thermo@48 { compatible = "acme,thermo"; }; };
/delete-node/ &scratch;
`;

const CHIP_DTSI = `#define KB(n) (n * 1024)
/ { soc {
  gpio0: gpio@1 { compatible = "acme,gpio"; #gpio-cells = <2>; };
  i2c1: i2c@2 { compatible = "acme,i2c"; status = "disabled"; };
  i2c2: i2c@3 { compatible = "acme,i2c"; status = "disabled"; };
  partitions { compatible = "fixed-partitions";
    storage: partition@0 { reg = <0 KB(8)>; };
    scratch: partition@2000 { reg = <0x2000 KB(8)>; };
  };
}; };
`;

const FILES = {
  'projects.json': { projects: ['zephyr', 'modules/fan', 'modules/absent'] },
  'modules/fan/zephyr/module.yml': 'name: fan\nbuild: { settings: { dts_root: . } }\n',
  'modules/fan/zephyr/Kconfig': 'config FAN\n\tbool "Cooling fan"\n',
  'modules/fan/include/fan.h': '/** Spin the fan. */\nvoid fan_spin(int rpm);\n',
  'modules/fan/dts/bindings/fan.yaml': 'description: A fan\ncompatible: "acme,fan"\ninclude: base.yaml\n',
  'zephyr/Kconfig': KCONFIG,
  'zephyr/Kconfig.template':
    'choice\n\tprompt "Level"\n\tdefault $(module)_LOG_OFF\nconfig $(module)_LOG_OFF\n\tbool "Off"\nconfig $(module)_LOG_DBG\n\tbool "Debug"\nendchoice\n',
  'zephyr/drivers/sensor/Kconfig': SENSORS,
  'zephyr/modules/absent/Kconfig': 'config ABSENT_FS\n\tbool "A file system"\n',
  'zephyr/include/zephyr/kernel.h': KERNEL_H,
  'zephyr/dts/bindings/base.yaml':
    'properties:\n  compatible: { type: string-array, required: true }\n  reg: { type: array }\n  status: { type: string }\n',
  'zephyr/dts/bindings/i2c-device.yaml':
    'include: base.yaml\non-bus: i2c\nproperties:\n  reg: { required: true }\n  secret: { type: int }\n',
  'zephyr/dts/bindings/thermo.yaml': `description: Thermo sensor. It is warm.
compatible: "acme,thermo"
include: [{ name: i2c-device.yaml, property-blocklist: [secret] }]
properties:
  rate: { type: int, default: 4, enum: [1, 4], description: Samples a second. }
  alert-gpios: { type: phandle-array, required: true }
`,
  'zephyr/dts/bindings/press.yaml': 'description: Input longpress device\ncompatible: "acme,longpress"\n',
  'zephyr/dts/acme/chip.dtsi': CHIP_DTSI,
  'zephyr/boards/acme/kit/board.yml': 'board: { name: kit, full_name: Acme Kit, socs: [{ name: chip }] }\n',
  'zephyr/boards/acme/kit/kit.dts': BOARD_DTS,
  'zephyr/boards/acme/kit/kit_defconfig': 'CONFIG_SENSOR=y\n',
  'zephyr/boards/acme/kit/Kconfig.defconfig': 'config MAIN_STACK_SIZE\n\tdefault 4096\n',
  'zephyr/boards/shields/warm/Kconfig.shield': '',
  'zephyr/boards/shields/warm/warm.overlay':
    '// &not_this\n&arduino_i2c { t: thermo@48 { compatible = "acme,thermo"; }; };\n/ { aliases { t0 = &t; }; };\n',
  'zephyr/samples/basic/count/sample.yaml':
    'tests:\n  count:\n    harness_config: { type: multi_line, regex: ["it\'s \\\\d+", "done"] }\n',
  'zephyr/samples/basic/count/README.rst':
    '.. zephyr:code-sample:: count\n   :name: Count\n\n   Count to ``ten``.\n\nOverview\n********\n\nIt counts.\n',
  'zephyr/samples/basic/count/CMakeLists.txt': 'find_package(Zephyr)\n',
  'zephyr/samples/basic/count/prj.conf': 'CONFIG_SENSOR=y\n',
  'zephyr/samples/basic/count/src/main.c': 'int main(void) {}\n',
  'zephyr/doc/releases/migration-guide-4.0.rst':
    '* :kconfig:option:`CONFIG_WARMTH` was renamed to :kconfig:option:`CONFIG_THERMO`.\n',
};

/** A small Zephyr of our own, with one of each thing that can be looked up, and a module. */
export function madeUpZephyr(t, files = {}) {
  const workspace = fakeWorkspace(t, { ...FILES, ...files });
  const { dir } = workspace;
  writeFiles(dir, {
    'boards.json': {
      boards: [{ name: 'kit', dir: join(dir, 'zephyr/boards/acme/kit'), qualifiers: 'chip' }],
    },
  });
  const { call } = openTools(t, dir);
  const lookup = (query, more = {}) => call('lookup', { query, ...more });
  return { ...workspace, call, lookup, first: async (...args) => (await lookup(...args)).matches[0] };
}
