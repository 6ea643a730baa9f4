import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { TOOLSETS } from '../src/catalog';
import { send, startHttp } from './mcp/support/http';
import { rpc } from './mcp/support/messages';
import { fakeWorkspace } from './support/fake-zephyr';
import { needs } from './support/needs';
import { cleanEnv, ROOT, tempFolder } from './support/sandbox';

const run = (cwd, program, args, options = {}) =>
  execFileSync(program, args, { cwd, env: cleanEnv(), encoding: 'utf8', stdio: 'pipe', ...options });

const SHIPPED = ['CHANGELOG.md', 'dist', 'docs', 'examples', 'instruments', 'page', 'simulation', 'skills'];

/** What a clone has that matters to running it. No node_modules. */
function freshCopy(t) {
  const dir = tempFolder(t);
  const names = ['package.json', '.mcp.json', 'README.md', 'scripts', 'fixtures/demo', ...SHIPPED];
  for (const name of names) cpSync(join(ROOT, name), join(dir, name), { recursive: true });
  return dir;
}

async function installAndBuild(t, source) {
  const prefix = tempFolder(t, { 'package.json': {} });
  run(prefix, 'npm', ['install', '--offline', '--allow-git=all', '--cache', join(prefix, 'cache'), source]);
  assert.deepEqual(
    readdirSync(join(prefix, 'node_modules')).filter((name) => !name.startsWith('.')),
    ['bringup-mcp'],
  );
  const filesIn = (root) =>
    ['examples', 'instruments', 'simulation'].flatMap((name) =>
      readdirSync(join(root, name), { recursive: true }).sort(),
    );
  assert.deepEqual(filesIn(join(prefix, 'node_modules/bringup-mcp')), filesIn(ROOT));
  const printed = run(fakeWorkspace(t).dir, join(prefix, 'node_modules/.bin/bringup'), [
    'build',
    'hello',
    '--board',
    'native_sim',
    '--json',
  ]);
  assert.equal(JSON.parse(printed).status, 'complete');
  const { url, ask } = await startHttp(t, {
    main: join(prefix, 'node_modules/bringup-mcp/dist/main.js'),
    env: {},
  });
  for (const path of ['/', '/page/main.mjs']) assert.equal((await send(url + path)).status, 200);
  assert.equal((await ask(rpc(1, 'skills/list'))).answer.result.skills[0].frontmatter.name, 'firmware');
}

test('.mcp.json starts the server in a fresh clone', (t) => {
  const dir = freshCopy(t);
  const { command, args } = JSON.parse(readFileSync(join(dir, '.mcp.json'), 'utf8')).mcpServers.bringup;
  const answer = run(dir, command, args, {
    input: '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"add","arguments":{"a":1,"b":2}}}',
  });
  assert.equal(JSON.parse(answer).result.structuredContent.sum, 3);
});

test('installed from npm pack, it runs a build and serves its page', needs('npm'), (t) => {
  const dir = freshCopy(t);
  return installAndBuild(t, join(dir, run(dir, 'npm', ['pack', '--silent']).trim()));
});

test('installed from a git URL, it runs a build and serves its page', needs('npm', 'git'), (t) => {
  const dir = freshCopy(t);
  const author = [
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@example.invalid',
    '-c',
    'commit.gpgsign=false',
  ];
  for (const args of [['init'], ['add', '.'], [...author, 'commit', '-m', 'Copy']]) run(dir, 'git', args);
  return installAndBuild(t, `git+${pathToFileURL(dir)}`);
});

const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));
/** As a client fills in the variables of an entry. */
const fillIn = (text, values) => text.replace(/\$\{(.*?)\}/g, (_, name) => values[name]);
const SERVER_INFO = '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"server_info"}}';

test("the plugin's server works on the user's project, and its hook applies the queue", (t) => {
  const dir = tempFolder(t, { '.git/HEAD': '' });
  const env = cleanEnv({ CLAUDE_PLUGIN_ROOT: ROOT, CLAUDE_PROJECT_DIR: dir });
  const plugin = readJson(ROOT, '.claude-plugin/plugin.json');
  assert.deepEqual(readJson(ROOT, '.claude-plugin/marketplace.json').plugins, [
    { name: plugin.name, source: './' },
  ]);
  // The plugin's entry must hide the one of the same name in .mcp.json, which works only in the clone.
  assert.deepEqual(Object.keys(plugin.mcpServers), Object.keys(readJson(ROOT, '.mcp.json').mcpServers));
  const { command, args } = plugin.mcpServers.bringup;
  const serve = (...words) =>
    run(dir, command, [...args.map((arg) => fillIn(arg, env)), ...words], { env, input: SERVER_INFO });
  assert.equal(JSON.parse(serve()).result.structuredContent.project, dir);

  const [hook] = readJson(ROOT, 'hooks/hooks.json').hooks.Stop[0].hooks;
  const endTurn = () => run(dir, fillIn(hook.command, env), [], { env, shell: true });
  endTurn();
  assert.deepEqual(readdirSync(dir), ['.git'], 'a project without Blueprint stays as it is');
  serve('blueprint_start', 'pipeline', 'Fan');
  assert.match(endTurn(), /Applied 1 update/);
});

test('the skill names no tool that does not exist', () => {
  const tools = Object.values(TOOLSETS).flat();
  const known = tools.flatMap(({ name, parameters }) => [name, ...Object.keys(parameters)]);
  const skill = readFileSync(join(ROOT, 'skills/firmware/SKILL.md'), 'utf8');
  const named = skill.match(/(?<=`)(build|run|station|list)_(?!failed)\w+/g);
  assert.deepEqual(
    named.filter((name) => !known.includes(name)),
    [],
  );
});

test('the bundle unpacks, and its server starts in the chosen folder', needs('unzip'), (t) => {
  const [clone, unpacked, project] = [freshCopy(t), tempFolder(t), tempFolder(t)];
  run(clone, process.execPath, ['scripts/bundle.js']);
  run(unpacked, 'unzip', ['-q', join(clone, 'bringup.mcpb')]);
  assert.deepEqual(readdirSync(join(unpacked, 'page')), readdirSync(join(ROOT, 'page')));
  const { server, user_config } = readJson(unpacked, 'manifest.json');
  assert.equal(user_config.project.type, 'directory');
  const values = {
    __dirname: unpacked,
    'user_config.project': project,
    'user_config.workspace': user_config.workspace.default,
  };
  const args = server.mcp_config.args.map((arg) => fillIn(arg, values));
  const info = JSON.parse(run('/', server.mcp_config.command, args, { input: SERVER_INFO })).result
    .structuredContent;
  assert.deepEqual([info.project, info.workspace], [project, null]);
});

test(
  'the demo goes from a failed build to an open gate and a crash',
  needs('cc', 'arm-none-eabi-gcc', 'qemu-system-arm'),
  (t) => {
    const printed = run(freshCopy(t), process.execPath, ['scripts/demo.js']);
    assert.match(
      printed,
      /thermostat\/main\.c:6:\d+: error[\s\S]+GATE_CLOSED[\s\S]+verdict: passed[\s\S]+phase: verification[\s\S]+fan_rpm +fan\/main\.c:18/,
    );
  },
);

test('the demo says what to install for a step that it must skip', (t) => {
  const printed = run(freshCopy(t), process.execPath, ['scripts/demo.js'], { env: cleanEnv({ PATH: '' }) });
  assert.match(printed, /Skipped\. Install cc[\s\S]+apt install gcc-arm-none-eabi qemu-system-arm/);
});
