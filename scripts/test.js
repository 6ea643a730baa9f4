// Runs one suite: `test.js [real|stress] [PATH…] [--FLAG…]`. A file that is named runs whatever its suite.
// Node 20 expands no globs, so the files are listed here.
const { spawnSync } = require('node:child_process');
const { readdirSync, statSync } = require('node:fs');
const { availableParallelism } = require('node:os');
const { join } = require('node:path');

// test/interop has packages of its own, so it runs only when named.
const SKIPPED_FOLDERS = new Set(['node_modules', 'interop']);

// The other tests' stand-ins are POSIX scripts.
const EVERYTHING = process.platform === 'win32' ? 'test/windows' : 'test';

const suiteOf = (file) => /\.(real|stress)\.test\.ts$/.exec(file)?.[1] ?? 'quick';

function testFiles(folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return SKIPPED_FOLDERS.has(entry.name) ? [] : testFiles(path);
    return path.endsWith('.test.ts') && suiteOf(path) === suite ? [path] : [];
  });
}

const words = process.argv.slice(2);
const suite = ['real', 'stress'].includes(words[0]) ? words.shift() : 'quick';
const flags = words.filter((word) => word.startsWith('--'));
const paths = words.filter((word) => !word.startsWith('--'));
const files = (paths.length > 0 ? paths : [EVERYTHING]).flatMap((path) =>
  statSync(path).isDirectory() ? testFiles(path) : [path],
);
if (files.length === 0) {
  console.error(`The ${suite} suite has no file under ${paths.join(', ') || EVERYTHING}.`);
  process.exit(1);
}

// One more than there are cores, since a test often waits for a program.
const concurrency = `--test-concurrency=${availableParallelism() + 1}`;
const runner = [
  '--require',
  join(__dirname, '../test/support/load.cjs'),
  '--test',
  '--test-reporter=spec',
  concurrency,
];
process.exit(spawnSync(process.execPath, [...runner, ...flags, ...files], { stdio: 'inherit' }).status ?? 1);
