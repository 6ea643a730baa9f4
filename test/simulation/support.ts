import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { deriveBoard } from '../../src/formats/simulation/derive';
import { hasModule } from '../support/real-zephyr';
import { FIXTURES } from '../support/sandbox';

/** What simulation/resolve/describe.py wrote for one of our apps, on Zephyr 4.3.0. */
export const recorded = (name) =>
  JSON.parse(readFileSync(join(FIXTURES, 'devicetrees', `${name}.json`), 'utf8'));

/** The STM32 boards' devicetrees need that module, and the guide shows Zephyr 4.2 or later. */
export const canSimulate = hasModule('modules/hal/stm32', 'doc/releases/migration-guide-4.2.rst');

export const NRF = 'all_parts-nrf52840dk';
export const STM32 = 'logger-nucleo_l476rg';

export const boardOf = (name) => deriveBoard(recorded(name)).board;
export const numberOf = (board, name) => board.parts.findIndex(({ names }) => names.includes(name)) + 1;
