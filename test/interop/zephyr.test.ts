import assert from 'node:assert/strict';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { needsZephyr } from '../support/needs';
import { nrf52840dk } from '../support/real-zephyr';
import { afterTest, eventually, FIXTURES, ROOT, tempFolder } from '../support/sandbox';
import { CLIENTS } from './support/official';

const { command, args } = JSON.parse(readFileSync(join(ROOT, '.mcp.json'), 'utf8')).mcpServers.bringup;

for (const name of ['v1', 'v2 stateless']) {
  test(
    `real Zephyr: the ${name} client builds for three boards, and cancels a build`,
    needsZephyr,
    async (t) => {
      const dir = tempFolder(t);
      cpSync(join(FIXTURES, 'apps'), join(dir, 'apps'), { recursive: true });
      const official = CLIENTS[name];
      const client = official.create();
      await client.connect(
        new official.stdio({ command, args, cwd: ROOT, env: { ...process.env, CLAUDE_PROJECT_DIR: dir } }),
      );
      afterTest(t, () => client.close());
      const call = async (tool, given, options = {}) =>
        (await official.call(client, { name: tool, arguments: given }, { timeout: 600_000, ...options }))
          .structuredContent;

      for (const board of ['native_sim', 'qemu_cortex_m3', await nrf52840dk({ call })]) {
        const progress = [];
        const built = await call(
          'build',
          { app: 'hello', board },
          { onprogress: (update) => progress.push(update) },
        );
        assert.ok(existsSync(built.artifact_path) && progress.some(({ total }) => total > 50), built.error);
        assert.equal(
          (await call('build', { app: 'hello', board, pristine: true, background: true })).status,
          'running',
        );
        assert.equal(
          (await call('build_status', { build_id: 'last', wait_s: 500 })).artifact_path,
          built.artifact_path,
        );
      }

      const leaving = new AbortController();
      const request = { app: 'hello', board: 'qemu_cortex_m3', pristine: true };
      await assert.rejects(
        call('build', request, {
          signal: leaving.signal,
          onprogress: ({ total }) => total && leaving.abort(),
        }),
      );
      await eventually(async () => (await call('build_status', { build_id: 'last' })).code === 'CANCELLED');
      await call('build', { ...request, background: true });
      assert.equal((await call('build_cancel', { build_id: 'last' })).code, 'CANCELLED');
      assert.equal((await call('build', { app: 'hello', board: 'qemu_cortex_m3' })).status, 'complete');
    },
  );
}
