// What a board needs of the modules in Zephyr's manifest, and of the SDK. Zephyr states neither, so both go by the SoC's folder.
import { basename, join } from 'node:path';
import { listFolder, readOrEmpty } from '../../system/files';
import { glob } from '../../system/glob';
import type { Board } from '../boards/files';
import { assignmentsIn } from '../inspect/kconfig-tree';
import { type BoardTarget, defconfigsOf } from '../reference/board-devicetree';

/** The HALs that are not named `hal_` and the vendor's folder. */
const HALS: Record<string, string> = {
  st: 'hal_stm32',
  gd: 'hal_gigadevice',
  bflb: 'hal_bouffalolab',
  raspberrypi: 'hal_rpi_pico',
};

const ARCH_MODULES: Record<string, string[]> = { arm: ['cmsis', 'cmsis_6'], xtensa: ['hal_xtensa'] };

/** By architecture. Each Xtensa chip has a compiler of its own. */
const TOOLCHAINS: Record<string, string> = {
  arc: 'arc-zephyr-elf',
  arm: 'arm-zephyr-eabi',
  arm64: 'aarch64-zephyr-elf',
  mips: 'mips-zephyr-elf',
  riscv: 'riscv64-zephyr-elf',
  rx: 'rx-zephyr-elf',
  sparc: 'sparc-zephyr-elf',
  'espressif/xtensa': 'xtensa-espressif_SOC_zephyr-elf',
  x86: 'x86_64-zephyr-elf',
};

export interface BoardNeeds {
  /** Some may be unknown to the manifest. */
  modules: string[];
  /** Undefined for a board that is built with the host's compiler, or whose toolchain is not known. */
  toolchain?: string;
}

function vendorOf(soc: string, zephyrBase: string): string | undefined {
  const names = (file: string): string[] => readOrEmpty(file).match(/(?<=name: *)\S+/g) ?? [];
  return listFolder(join(zephyrBase, 'soc'))
    .map(({ name }) => join(zephyrBase, 'soc', name))
    .filter((vendor) => glob(vendor, '**/soc.yml').some((file) => names(file).includes(soc)))
    .map((vendor) => basename(vendor))[0];
}

export function needsOf(target: BoardTarget & Pick<Board, 'arch'>, zephyrBase: string): BoardNeeds {
  const [, soc = ''] = target.name.split('/');
  const arch = target.arch ?? '';
  const vendor = vendorOf(soc, zephyrBase) ?? '';
  const usesRtt = assignmentsIn(defconfigsOf(target)).some(
    ({ name, value }) => name === 'USE_SEGGER_RTT' && value === 'y',
  );
  const modules = [
    // A few targets state no architecture, and most of those are Arm's.
    ...(ARCH_MODULES[target.arch ?? 'arm'] ?? []),
    HALS[vendor] ?? `hal_${vendor}`,
    ...(usesRtt ? ['segger'] : []),
    // A board's `ns` variant runs beside Trusted Firmware.
    ...(target.name.endsWith('/ns') ? ['trusted-firmware-m', 'mbedtls', 'mcuboot'] : []),
  ];
  return { modules, toolchain: TOOLCHAINS[`${vendor}/${arch}`]?.replace('SOC', soc) ?? TOOLCHAINS[arch] };
}
