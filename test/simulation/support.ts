import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { deriveBoard } from '../../src/formats/simulation/derive';
import { FIXTURES } from '../support/sandbox';

/** What simulation/resolve/describe.py wrote for one of our apps, on Zephyr 4.3.0. */
export const recorded = (name) =>
  JSON.parse(readFileSync(join(FIXTURES, 'devicetrees', `${name}.json`), 'utf8'));

export const NRF = 'all_parts-nrf52840dk';
export const STM32 = 'logger-nucleo_l476rg';

export const boardOf = (name) => deriveBoard(recorded(name)).board;
export const numberOf = (board, name) => board.parts.findIndex(({ names }) => names.includes(name)) + 1;
