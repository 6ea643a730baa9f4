// Beside the Blueprint plugin: its stand-in, and the real one if BRINGUP_BLUEPRINT_PLUGIN names a checkout.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { rounds, seeded } from '../support/fuzz';
import { afterTest, writeFiles } from '../support/sandbox';
import { blueprintProject, QUEUE, run } from './project';

const PLUGIN = process.env.BRINGUP_BLUEPRINT_PLUGIN;
const needsPlugin = { skip: !PLUGIN && 'BRINGUP_BLUEPRINT_PLUGIN is not set' };

const standIn = (event) => [join(__dirname, 'plugin-stand-in.cjs'), event];
function realHook(event) {
  const [{ hooks }] = JSON.parse(readFileSync(join(PLUGIN, 'hooks/hooks.json'), 'utf8')).hooks[event];
  return [join(PLUGIN, /\}(.*)"/.exec(hooks[0].command)[1])];
}

/** Preloaded into a hook: it says when it has read a record, and replaces it only once the file `go` exists. */
const HOLD_BACK = `const fs = require('fs'); const { renameSync } = fs;
fs.renameSync = (...args) => { fs.writeSync(2, 'read'); while (!fs.existsSync('go')); renameSync(...args); };`;

async function startBoth(t, hookFor) {
  const project = blueprintProject(t, {}, { 'hold-back.cjs': HOLD_BACK });
  const start = async (kind) => (await project.call('blueprint_start', { kind, title: 'Blink' })).data.id;
  const [cycle_id, run_id] = [await start('pdca'), await start('pipeline')];
  await project.apply();
  const spawnHook = (event, options = []) => {
    const child = spawn(process.execPath, [...options, ...hookFor(event)], { cwd: project.dir });
    afterTest(t, () => child.kill('SIGKILL'));
    child.stdin.on('error', () => {}).end(JSON.stringify({ cwd: project.dir, tool_name: 'Bash' }));
    return child;
  };
  return {
    ...project,
    cycle_id,
    run_id,
    runFile: `pipeline/runs/${run_id}.json`,
    spawnHook,
    hook: async (event) => (await spawnHook(event).stdout.toArray()).join(''),
    move: (args) => project.call('pdca_update', { cycle_id, ...args }),
    act: (action, args = {}) => project.call('pipeline_advance', { run_id, action, ...args }),
  };
}

for (const [name, hookFor, options] of [
  ['a stand-in for the plugin', standIn, {}],
  ['the real plugin', realHook, needsPlugin],
]) {
  describe(`beside ${name}`, options, () => {
    test('new records outlast a session, and its hooks show their phases', async (t) => {
      const { hook, move, act, apply, cycle_id, run_id } = await startBoth(t, hookFor);
      await hook('SessionEnd');
      await move({ phase: 'do' });
      await act('advance');
      await apply();
      const summary = await hook('SessionStart');
      assert.match(summary, new RegExp(`Cycle ${cycle_id}: phase=do [^\\n]*Blink`));
      assert.match(summary, new RegExp(`Run ${run_id}: phase=design`));
    });

    test("the Stop hook's pause holds up no move, and a person's does", async (t) => {
      const project = await startBoth(t, hookFor);
      const { hook, move, act, apply, run_id, runFile } = project;
      await hook('Stop');
      const { status, paused_by_plugin } = await project.run(run_id);
      assert.deepEqual([status, paused_by_plugin], ['paused', true]);
      assert.deepEqual((await act('advance')).data.now, { phase: 'design', status: 'running' });
      assert.deepEqual((await move({ phase: 'do' })).data.now, { phase: 'do', status: 'active' });

      await act('pause');
      await move({ status: 'suspended' });
      await apply();
      await hook('Stop');
      for (const refused of [await act('advance'), await move({ phase: 'check' })])
        assert.equal(refused.code, 'INVALID_TRANSITION');

      await act('resume');
      await apply();
      await hook('Stop');
      // The plugin's skills resume and pause by editing the status, through a tool that its hooks track.
      const setStatus = (status) => project.write({ [runFile]: { ...project.json(runFile), status } });
      setStatus('running');
      await sleep(60);
      await hook('PostToolUse');
      setStatus('paused');
      assert.deepEqual((await act('advance')).allowed, ['resume']);
    });

    test('an update that the Stop hook overwrites is applied again, once', async (t) => {
      const project = await startBoth(t, hookFor);
      const { move, apply, cycle_id } = project;
      const stop = project.spawnHook('Stop', ['--require', './hold-back.cjs']);
      await once(stop.stderr, 'data');
      for (const phase of ['do', 'check']) {
        await move({ phase });
        await apply();
      }
      writeFiles(project.dir, { go: '' });
      await once(stop, 'exit');
      const file = `pdca/cycles/${cycle_id}.json`;
      assert.deepEqual([project.json(file).current_phase, project.json(QUEUE)], ['plan', []]);

      assert.equal((await project.cycle(cycle_id)).phase, 'check');
      assert.equal((await move({ phase: 'act' })).success, true);
      assert.deepEqual([(await apply()).applied, (await apply()).applied], [3, 0]);
      assert.equal(project.json(file).current_phase, 'act');
    });

    test('turn after turn, with both hooks at once, no note is lost or repeated', async (t) => {
      const project = await startBoth(t, hookFor);
      const { below } = seeded();
      const sent = Array.from({ length: rounds(4) }, (_, turn) => `turn ${turn}`);
      for (const notes of sent) {
        await project.act('complete_phase', { notes });
        await Promise.all([project.apply(), sleep(below(60)).then(() => project.hook('Stop'))]);
      }
      await project.apply();
      assert.deepEqual(
        project.json(project.runFile).applied_updates.flatMap(({ notes }) => notes ?? []),
        sent,
      );
    });

    test('a gap analysis that was archived is still measured', async (t) => {
      const { hook, write, call } = await startBoth(t, hookFor);
      const gaps = [{ severity: 'high' }, { severity: 'low', resolved: true }];
      write({
        'gaps/analyses/gap-20260210-143022.json': { gaps: [] },
        'gaps/analyses/index.json': { analyses: [] },
      });
      await hook('SessionEnd');
      write({ 'gaps/analyses/gap-20260210-143022.json': { gaps } });
      await hook('SessionEnd');
      write({ 'gaps/analyses/a.json': { gaps: [] } });
      const { analyses, problems } = (await call('gap_measure')).data;
      assert.deepEqual(
        [problems, analyses.map(({ id, archived, closure_rate }) => [id, archived, closure_rate])],
        [
          [],
          [
            ['a', undefined, 100],
            ['gap-20260210-143022', true, 50],
          ],
        ],
      );
    });
  });
}

test("the real plugin's server shows the phases of our records", needsPlugin, async (t) => {
  const { dir, move, act, apply } = await startBoth(t, realHook);
  await move({ phase: 'do' });
  await act('advance');
  await apply();
  const ask = (name) => {
    const input = `${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: {} } })}\n`;
    const { stdout } = spawnSync(process.execPath, [join(PLUGIN, 'mcp/blueprint-server.cjs')], {
      cwd: dir,
      input,
    });
    return JSON.parse(JSON.parse(stdout).result.content[0].text);
  };
  assert.equal(ask('pdca_status').cycles[0].phase, 'do');
  assert.equal(ask('pipeline_progress').pipelines[0].current_phase, 'design');
});

test('a record that someone puts back to an earlier state stays so', async (t) => {
  const earlier = run('r', { status: 'paused', suspendedAt: '2026-01-01T00:00:00Z' });
  const project = blueprintProject(t, earlier);
  await project.call('pipeline_advance', { run_id: 'r', action: 'advance' });
  assert.equal((await project.apply()).applied, 1);
  project.write(earlier);
  assert.equal((await project.apply()).applied, 0);
  assert.equal((await project.run('r')).current_phase, 'design');
});

test('a record that release 0.1 started gets the fields of the plugin with its next update', async (t) => {
  const created_at = '2026-01-01T00:00:00.000Z';
  const project = blueprintProject(
    t,
    run('r', { created_at, applied_updates: [{ id: 'a', action: 'start' }] }),
  );
  await project.call('pipeline_advance', { run_id: 'r', action: 'advance' });
  await project.apply();
  const record = project.json('pipeline/runs/r.json');
  assert.deepEqual(
    [record.createdAt, record.updatedAt, record.currentPhase, record.current_phase_index],
    [created_at, record.updated_at, 'implementation', 1],
  );
});
