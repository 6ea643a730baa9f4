import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { startServer } from '../support/client';
import { fakeWorkspace } from '../support/fake-zephyr';

export const HELLO = { app: 'hello', board: 'native_sim' };

/** A workspace whose builds wait until they are released. */
export function setUp(t, files = {}, options = {}) {
  const workspace = fakeWorkspace(t, files);
  workspace.hold();
  const newServer = () => startServer(t, workspace.dir, options);
  const record = (id) =>
    JSON.parse(readFileSync(join(workspace.dir, '.bringup/jobs', id, 'job.json'), 'utf8'));
  return { ...workspace, newServer, record, server: newServer() };
}

export const finish = (server, build_id) => server.call('build_status', { build_id, wait_s: 60 });
