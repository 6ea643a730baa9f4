import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { TOOLSETS } from '../../src/catalog';
import { cleanEnv, ROOT, tempFolder } from '../support/sandbox';
import { binOf, MCP_JSON, prepare, ROUTES } from './support/routes';

for (const route of ROUTES) {
  test(`the Inspector's strict mode finds no fault over ${route.name}`, route.options, async (t) => {
    const { url, headers, env } = await prepare(t, route);
    const target = url
      ? ['--server-url', url, ...Object.entries(headers).flatMap((header) => ['--header', header.join(': ')])]
      : ['--config', MCP_JSON, '--server', 'bringup'];
    // Keeps the Inspector out of the developer's home folder and keychain.
    const apart = { HOME: tempFolder(t), MCP_INSPECTOR_SECRET_STORE: 'memory' };
    const options = { cwd: ROOT, env: cleanEnv({ ...env, ...apart }) };

    for (const era of ['legacy', 'modern']) {
      const inspect = async (...args) => {
        const common = ['--cli', ...target, '--protocol-era', era, '--format', 'json', '--method'];
        const { stdout } = await promisify(execFile)(
          process.execPath,
          [binOf('mcp-inspector'), ...common, ...args],
          options,
        );
        return JSON.parse(stdout);
      };
      const [listed, called] = await Promise.all([
        inspect('tools/list', '--strict'),
        inspect('tools/call', '--tool-name', 'add', '--tool-arg', 'a=2', 'b=40'),
      ]);
      // Warnings would stand beside the result; errors fail the run.
      assert.deepEqual(Object.keys(listed), ['result']);
      const names = listed.result.tools.map(({ name }) => name);
      for (const { name } of Object.values(TOOLSETS).flat()) assert.ok(names.includes(name), name);
      assert.equal(called.result.structuredContent.sum, 42);
    }
  });
}
