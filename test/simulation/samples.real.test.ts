// Zephyr's own samples, unchanged, on six simulated boards.
import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { valueOfYaml } from '../../src/system/yaml-file';
import { ZEPHYR_WORKSPACE } from '../support/needs';
import { realProject } from '../support/real-zephyr';
import { FIXTURES } from '../support/sandbox';
import { canSimulate } from './support';

const SAMPLES = valueOfYaml(readFileSync(join(FIXTURES, 'simulated-samples.yaml'), 'utf8'));

for (const [sample, { verdict = 'passed', ...args }] of Object.entries(SAMPLES)) {
  test(`${sample} gives ${verdict} on ${args.board}`, canSimulate, async (t) => {
    const { dir, server } = realProject(t);
    const app = join(dir, 'apps/sample');
    cpSync(join(ZEPHYR_WORKSPACE, 'zephyr/samples', sample), app, { recursive: true });
    const result = await server.call('run_firmware', { ...args, app, simulate: true, reject: ['<err>'] });
    assert.equal(result.verdict, verdict, result.error);
  });
}
