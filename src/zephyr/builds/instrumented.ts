// A build that can be measured. It gets the module in instruments/, and options that turn parts of that on.
import { join } from 'node:path';
import type { BuildRequest } from './request';
import { asVariant } from './variant';

const MODULE_DIR = join(__dirname, '../../../instruments').replaceAll('\\', '/');
const EXTRA_MODULES = /^-D(?:EXTRA_ZEPHYR|ZEPHYR_EXTRA)_MODULES(?::\w+)?=(.+)/;

/** The Kconfig options of each instrument, by a word that joins the folder's name. */
export type Instruments = Record<string, string[]>;

/** CMake's arguments, to follow the caller's `earlier` ones. */
export function instrumentArguments(instruments: Instruments, earlier: string[]): string[] {
  const theirs = earlier.flatMap((word) => EXTRA_MODULES.exec(word)?.[1] ?? []).slice(-1);
  return [
    `-DEXTRA_ZEPHYR_MODULES=${[...theirs, MODULE_DIR].join(';')}`,
    ...Object.values(instruments)
      .flat()
      .sort()
      .map((option) => `-DCONFIG_${option}${option.includes('=') ? '' : '=y'}`),
  ];
}

export function asInstrumented(request: BuildRequest, instruments: Instruments): BuildRequest {
  const names = Object.keys(instruments).sort();
  if (names.length === 0) return request;
  const cmake = instrumentArguments(instruments, request.args.cmake);
  return { ...asVariant(request, names.join('.'), cmake), instrumented: names };
}
