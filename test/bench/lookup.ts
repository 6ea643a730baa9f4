import { spawnSync } from 'node:child_process';
import { MAIN } from '../support/sandbox';
import { ENV, interleaved, launch, ms, row, timeCall, timed } from './measure';

const QUERIES = [
  ['a symbol', 'CONFIG_LOG_BUFFER_SIZE'],
  ['a function', 'k_sem_take'],
  ['a binding', 'bosch,bme280'],
  ['a misspelt name', 'gpio_pin_confgure'],
  ['plain words', 'long press'],
];

export async function lookup(dir) {
  if (!ENV.ZEPHYR_WORKSPACE) return 'ZEPHYR_WORKSPACE is not set';
  const grep = (query) => () =>
    timed(() => spawnSync('grep', ['-r', query, ENV.ZEPHYR_WORKSPACE], { stdio: 'ignore' }));
  // So that neither side waits for the disk.
  await grep('long press')();
  const server = launch([MAIN], dir);
  try {
    const first = await timeCall(server, 'lookup', { query: 'long press' });
    const rows = [row('lookup, making its index', ms(first), '', ['at most', 5], first / 1000, ' s')];
    for (const [what, query] of QUERIES) {
      const [own, peer] = await interleaved(7, () => timeCall(server, 'lookup', { query }), grep(query));
      const result = row(`lookup of ${what}`, ms(own), `grep -r: ${ms(peer)}`, ['at least', 10], peer / own);
      rows.push({ ...result, target: `${result.target}, and 100 ms`, holds: result.holds && own < 100 });
    }
    return rows;
  } finally {
    await server.stop();
  }
}
