import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { startServer } from './client';
import { ZEPHYR_WORKSPACE } from './needs';
import { FIXTURES, tempFolder } from './sandbox';

/** A project with copies of our fixture apps, and a server that builds them in ZEPHYR_WORKSPACE. */
export function realProject(t, { env = {} } = {}) {
  const dir = tempFolder(t);
  cpSync(join(FIXTURES, 'apps'), join(dir, 'apps'), { recursive: true });
  return { dir, server: startServer(t, dir, { env: { ZEPHYR_WORKSPACE, ...env } }) };
}

/** The nRF52840 DK's name, which depends on the Zephyr version. */
export async function nrf52840dk(server) {
  const { boards } = await server.call('list_boards', { include_all: true, filter: 'nrf52840dk' });
  return boards.find(({ name }) => /^nrf52840dk[_/]nrf52840$/.test(name)).name;
}
