import assert from 'node:assert/strict';
import { statSync } from 'node:fs';
import { createServer } from 'node:net';
import { test } from 'node:test';
import { listenForProgram } from '../../src/system/local-socket';
import { unless } from '../support/needs';

test(
  'gdb and QEMU get a socket that no other user can open',
  unless(process.platform === 'win32' && 'Windows has a port'),
  async (t) => {
    const server = createServer();
    t.after(() => server.close());
    const { path } = await listenForProgram(server);
    assert.equal(statSync(path).mode & 0o777, 0o600);
  },
);
