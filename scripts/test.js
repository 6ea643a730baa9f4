// Runs the test files under the given paths. Node 20 expands no globs, so they are listed here.
const { spawnSync } = require('node:child_process');
const { readdirSync, statSync } = require('node:fs');
const { join } = require('node:path');

// test/interop has packages of its own, so it runs only when named.
const SKIPPED_FOLDERS = new Set(['node_modules', 'interop']);

// The other tests' stand-ins are POSIX scripts.
const EVERYTHING = process.platform === 'win32' ? 'test/windows' : 'test';

function testFiles(path) {
  if (!statSync(path).isDirectory()) return path.endsWith('.test.ts') ? [path] : [];
  return readdirSync(path)
    .filter((name) => !SKIPPED_FOLDERS.has(name))
    .flatMap((name) => testFiles(join(path, name)));
}

const flags = process.argv.slice(2).filter((word) => word.startsWith('--'));
const paths = process.argv.slice(2).filter((word) => !word.startsWith('--'));
const files = (paths.length > 0 ? paths : [EVERYTHING]).flatMap(testFiles);
if (files.length === 0) {
  console.error(`No test file under ${paths.join(', ')}.`);
  process.exit(1);
}

const runner = ['--import', 'tsx', '--test', '--test-reporter=spec', '--test-concurrency=2'];
process.exit(spawnSync(process.execPath, [...runner, ...flags, ...files], { stdio: 'inherit' }).status ?? 1);
