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
const STATION_LAYERS = [
  ['access'],
  ['keeper'],
  ['control'],
  ['inspection'],
  ['debugger'],
  ['drivers', 'diagnosis', 'console'],
  ['gdb'],
  ['images'],
  ['target'],
  ['parts'],
];
const PURE_BUILT_INS = ['node:string_decoder', 'node:crypto', 'node:zlib'];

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

/** Each import from one folder of a capability to another, as those folders' paths and the importing file. */
const innerImports = sources.flatMap(({ name, imports }) => {
  const folderOf = (file) => /^(\w+\/[\w-]+)\//.exec(file.replaceAll('\\', '/'))?.[1];
  const from = folderOf(name);
  return imports
    .map((path) => ({ name, from, to: path.startsWith('.') && folderOf(join(dirname(name), path)) }))
    .filter(({ to }) => from && to && from !== to && partOf(from) === partOf(to));
});

test('imports point down inside stations/ too', () => {
  const layerIn = (folder) => STATION_LAYERS.findIndex((layer) => layer.includes(folder.split('/')[1]));
  const upward = innerImports.filter(
    ({ from, to }) => partOf(from) === 'stations' && !(layerIn(from) >= 0 && layerIn(to) > layerIn(from)),
  );
  assert.deepEqual(upward, []);
});

test('no folders of a capability import each other in a circle', () => {
  // What leads to a folder that imports nothing, or from one that nothing imports, is in no circle.
  let left = innerImports;
  for (let count = Infinity; left.length < count; ) {
    count = left.length;
    const [importers, imported] = [new Set(left.map(({ from }) => from)), new Set(left.map(({ to }) => to))];
    left = left.filter(({ from, to }) => imported.has(from) && importers.has(to));
  }
  assert.deepEqual(left, []);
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
