// Stands in for west. An app's fake.json says how its build behaves:
//   log, exit    what to print, and the exit code
//   files        further files to write into the build folder
//   hold         print progress, start a grandchild, and wait until this file exists
//   sysbuild     lay the folder out as sysbuild does
//   boards       for a board, what differs from the above
//   flood        print this many MiB, from many different steps
const { spawn } = require('node:child_process');
const fs = require('node:fs');
const { basename, dirname, join } = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');

const args = process.argv.slice(2);
const option = (name) => args[args.indexOf(name) + 1];
const readJson = (file) => (fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, 'utf8')) : {});
const note = (event) => fs.appendFileSync('west-calls.jsonl', `${JSON.stringify(event)}\n`);

function write(file, content) {
  fs.mkdirSync(dirname(file), { recursive: true });
  fs.writeFileSync(file, content);
}

async function hold(file) {
  const grandchild = spawn(process.execPath, ['-e', 'setTimeout(() => {}, 120000)'], { stdio: 'ignore' });
  note({ holding: [process.pid, grandchild.pid] });
  console.log('[1/3] Building C object first.c.obj');
  for (let waited = 0; !fs.existsSync(file) && waited < 120_000; waited += 10) await sleep(10);
  grandchild.kill();
}

async function build() {
  const app = args.includes('--') ? args[args.indexOf('--') - 1] : args.at(-1);
  const dir = option('-d');
  const { boards, ...common } = readJson(join(app, 'fake.json'));
  const script = { ...common, ...boards?.[option('-b')] };
  const image = script.sysbuild ? join(dir, basename(app)) : dir;
  if (fs.existsSync(join(dir, 'CMakeCache.txt')))
    fs.copyFileSync(join(dir, 'CMakeCache.txt'), join(dir, 'cache-found'));
  write(join(dir, 'CMakeCache.txt'), `CACHED_BOARD:STRING=${option('-b')}\n`);
  for (const [name, content] of Object.entries(script.files ?? {})) write(join(dir, name), content);
  if (script.hold) await hold(script.hold);
  for (let mebibyte = 0; mebibyte < (script.flood ?? 0); mebibyte++) {
    const lines = `block ${mebibyte} `.padEnd(127, '.').concat('\n').repeat(128);
    const steps = Array.from(
      { length: 64 },
      (_, n) => `[1/3] Building C object ${mebibyte}-${n}.c.obj\n${lines}`,
    );
    await new Promise((done) => process.stdout.write(steps.join(''), done));
  }
  process.stdout.write(script.log ?? '[2/3] Building C object main.c.obj\n[3/3] Linking zephyr/zephyr.elf\n');
  if (script.exit) return script.exit;

  write(join(image, 'zephyr/zephyr.elf'), fs.readFileSync(join(app, 'src/main.c')));
  if (script.sysbuild) {
    write(join(dir, 'mcuboot/zephyr/zephyr.elf'), 'bootloader');
    const domains = ['mcuboot', basename(app)].map(
      (name) => `  - name: ${name}\n    build_dir: ${join(dir, name)}\n`,
    );
    write(
      join(dir, 'domains.yaml'),
      `default: ${basename(app)}\nbuild_dir: ${dir}\ndomains:\n${domains.join('')}`,
    );
  }
  return 0;
}

/** Like the real one, it crashes on a field that its version lacks. */
function boards() {
  for (const board of readJson('boards.json').boards ?? []) {
    console.log(option('-f').replace(/\{(\w+)\}/g, (_all, field) => board[field] ?? crash(field)));
  }
  return 0;
}

/** Every project's folder, which projects.json gives from the top of the workspace. */
function list() {
  const { projects = ['zephyr'], exit = 0 } = readJson('projects.json');
  for (const project of projects) console.log(join(process.cwd(), project));
  return exit;
}

function crash(field) {
  console.error(`Traceback (most recent call last):\nKeyError: '${field}'`);
  process.exit(1);
}

function twister() {
  const { report, files = {}, log = '', exit = 0 } = readJson(join(option('-T'), 'fake.json'));
  if (report) write(join(option('-O'), 'twister.json'), JSON.stringify(report));
  for (const [name, content] of Object.entries(files)) write(join(option('-O'), name), content);
  process.stdout.write(log);
  return exit;
}

async function main() {
  const { PATH, ZEPHYR_BASE, CCACHE_BASEDIR, CCACHE_READONLY_DIRECT } = process.env;
  note({ args, env: { PATH, ZEPHYR_BASE, CCACHE_BASEDIR, CCACHE_READONLY_DIRECT } });
  if (args[0] === '--version') console.log('West version: v1.5.0');
  else process.exitCode = await { build, boards, list, twister }[args[0]]();
  note({ ended: args[0] });
}

main();
