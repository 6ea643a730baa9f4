import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { test } from 'node:test';
import { MAIN, ROOT } from './support/sandbox';

/** As docs/architecture.md has them. Folders in one layer do not import each other. */
const LAYERS = [
  ['main'],
  ['catalog'],
  ['cli'],
  ['mcp'],
  ['workflows'],
  ['base', 'zephyr', 'modules', 'stations', 'blueprint'],
  ['jobs'],
  ['tool'],
  ['system'],
  ['formats'],
];
const PURE_BUILT_INS = ['node:string_decoder', 'node:crypto'];

const SRC = join(ROOT, 'src');
const sources = readdirSync(SRC, { recursive: true })
  .filter((name) => name.endsWith('.ts'))
  .map((name) => {
    const text = readFileSync(join(SRC, name), 'utf8');
    return {
      name,
      text,
      imports: [
        ...text.matchAll(/(?:^(?:import|export|\}) .*from |import\(|require(?:\.resolve)?\()'([^']+)'/gm),
      ].map(([, path]) => path),
    };
  });
const partOf = (name) => name.split(/[\\/.]/)[0];
const layerOf = (part) => LAYERS.findIndex((layer) => layer.includes(part));

test('imports point down the layers', () => {
  for (const { name, imports } of sources) {
    assert.ok(layerOf(partOf(name)) >= 0, `${name} is in no layer`);
    for (const path of imports.filter(
      (target) => target.startsWith('.') && !target.endsWith('package.json'),
    )) {
      const target = partOf(relative(SRC, join(SRC, dirname(name), path)));
      assert.ok(
        target === partOf(name) || layerOf(target) > layerOf(partOf(name)),
        `${name} imports ${path}`,
      );
    }
  }
});

test('there is no runtime dependency, and formats/ does no I/O', () => {
  const { dependencies, devDependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  assert.deepEqual(
    [dependencies, Object.keys(devDependencies)],
    [undefined, ['@types/node', 'tsx', 'typescript']],
  );
  for (const { name, imports } of sources) {
    for (const path of imports.filter((target) => !target.startsWith('.'))) {
      assert.ok(
        partOf(name) === 'formats' ? PURE_BUILT_INS.includes(path) : path.startsWith('node:'),
        `${name} imports ${path}`,
      );
    }
  }
});

test('signals and /proc stay in system/', () => {
  const outside = sources.filter(
    ({ name, text }) => partOf(name) !== 'system' && /process\.kill\(|'\/proc|`\/proc/.test(text),
  );
  assert.deepEqual(
    outside.map(({ name }) => name),
    [],
  );
});

test('folders are made by makeFolder, since a recursive mkdir hides why it failed', () => {
  assert.deepEqual(
    sources.filter(({ text }) => text.includes('mkdirSync(')).map(({ name }) => name),
    [join('system', 'files.ts')],
  );
});

test('a start loads declarations, and no handler', () => {
  const report = "process.on('exit', () => console.error(Object.keys(require.cache).join('\\n')))";
  const script = `${report}; process.argv = ['node', 'main']; require(${JSON.stringify(MAIN)})`;
  const loaded = execFileSync(process.execPath, ['-e', `console.error = console.log; ${script}`], {
    input: '',
    encoding: 'utf8',
  })
    .trim()
    .split('\n');
  const inCapabilities = loaded.filter((file) =>
    /dist[\\/](zephyr|modules|stations|blueprint|workflows|jobs)[\\/]/.test(file),
  );
  assert.deepEqual(
    inCapabilities.filter((file) => !/(tools|parameters)\.js$/.test(file)),
    [],
  );
  assert.ok(inCapabilities.length > 0);
});
