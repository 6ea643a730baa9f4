import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { cleanEnv, ROOT } from '../support/sandbox';
import { prepare, ROUTES } from './support/routes';

const DRIVER = join(__dirname, 'support/drive-client.ts');
const ERAS = { v1: 'legacy', v2: 'legacy', 'v2 negotiating': 'modern', 'v2 stateless': 'modern' };

for (const route of ROUTES) {
  test(
    `the official clients list, call, get progress and cancel over ${route.name}`,
    route.options,
    async (t) => {
      const { env, ...target } = await prepare(t, route);
      const args = ['--import', 'tsx', DRIVER, JSON.stringify({ transport: route.transport, ...target })];
      const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: ROOT, env: cleanEnv(env) });
      for (const [name, era] of Object.entries(ERAS)) {
        assert.deepEqual(JSON.parse(stdout)[name], {
          server: 'bringup',
          era,
          firstTool: 'server_info',
          sum: 42,
          echo: 'Echo: 世界\u2028',
          badArguments: true,
          unknownTool: -32602,
          errors: [],
        });
      }
    },
  );
}
