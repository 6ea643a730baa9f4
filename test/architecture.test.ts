import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { test } from 'node:test';
import { DRIVERS } from '../src/stations/drivers/all';
import { SERVERS } from '../src/stations/gdb/quirks';
import { MAIN, ROOT } from './support/sandbox';

/** As docs/architecture.md has them. Folders in one layer do not import each other. */
const LAYERS = [
  ['main'],
  ['catalog'],
  ['cli'],
  ['mcp'],
  ['workflows'],
  ['base', 'zephyr', 'modules', 'stations', 'blueprint'],
  ['jobs', 'steps'],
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

const namesWhere = (isWrong) => sources.filter(isWrong).map(({ name }) => name);
const isIn = (name, ...folders) => folders.some((folder) => name.startsWith(join(folder, '/')));

test('what a station is made of imports nothing from its keeper or its door', () => {
  const below = ['parts', 'drivers', 'gdb', 'images', 'target', 'diagnosis'].map(
    (name) => `stations/${name}`,
  );
  assert.deepEqual(
    namesWhere(
      ({ name, imports }) => isIn(name, ...below) && imports.some((path) => /\/(keeper|access)\//.test(path)),
    ),
    [],
  );
});

test("only drivers know a driver's name, and nobody compares a server's or an architecture's", () => {
  const compares = (field, names) => new RegExp(`\\b(${field}) [!=]== '(${names.join('|')})'`);
  const drivers = compares(
    'driver|key',
    DRIVERS.map(({ key }) => key),
  );
  const others = [compares('server', Object.keys(SERVERS)), /\barch(\.machine)? [!=]== '/];
  assert.deepEqual(
    namesWhere(({ name, text }) => !isIn(name, 'stations/drivers') && drivers.test(text)),
    [],
  );
  assert.deepEqual(
    namesWhere(({ text }) => others.some((pattern) => pattern.test(text))),
    [],
  );
});

test('a driver or an architecture is reached through its list alone', () => {
  const single = /\/(drivers\/(fpga|gdb-server|qemu|host|usb|labgrid)|arch\/(cortex-m|riscv|xtensa))\b/;
  assert.deepEqual(
    namesWhere(({ imports }) => imports.some((path) => single.test(path))),
    [],
  );
});

test('a failure is told by its code, never by its message', () => {
  const readsBack =
    /\b(error|failure)\)?\.message\.(includes|startsWith|endsWith|match)\(|\.(test|exec)\((error|failure)\.message/;
  assert.deepEqual(
    namesWhere(({ name, text }) => partOf(name) !== 'system' && readsBack.test(text)),
    [],
  );
});

test('there is one budget for answers, and one way to start a helper process', () => {
  assert.deepEqual(
    namesWhere(({ name, text }) => partOf(name) !== 'tool' && text.includes('LIMITS.resultBytes')),
    [],
  );
  assert.deepEqual(
    namesWhere(({ name, text }) => partOf(name) !== 'system' && /spawn\(\s*process\.execPath/.test(text)),
    [],
  );
});

test('no folder is named build, which tools ignore, and no name is a metaphor', () => {
  const metaphors = /\b(Visit|Admission|Claimant|Loan|Rig|Bench|Shelf|Scene|Surroundings)\b/;
  assert.deepEqual(
    namesWhere(({ name, text }) => dirname(name).split(/[\\/]/).includes('build') || metaphors.test(text)),
    [],
  );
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
