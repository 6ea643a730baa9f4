// Compiles src/ into dist/, dropping the output of sources that no longer exist.
const { spawnSync } = require('node:child_process');
const { createHash } = require('node:crypto');
const { chmodSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } = require('node:fs');
const { join, sep } = require('node:path');
const pack = require('./pack');

const root = join(__dirname, '..');
const dist = join(root, 'dist');
const tsc = join(root, 'node_modules/typescript/bin/tsc');

if (!existsSync(tsc)) {
  console.error('The development packages are missing. Run: npm ci');
  process.exit(1);
}
const { status } = spawnSync(process.execPath, [tsc, '--project', root], { stdio: 'inherit' });
if (status !== 0) process.exit(1);

for (const file of readdirSync(dist, { recursive: true })) {
  const isOrphan = file.endsWith('.js') && !existsSync(join(root, 'src', file.replace(/js$/, 'ts')));
  if (isOrphan) rmSync(join(dist, file));
}

// The hash is compiled in, and also kept in a file, so a process can tell that its files were replaced.
const hash = createHash('sha256');
const modules = readdirSync(dist, { recursive: true }).filter((file) => file.endsWith('.js'));
for (const file of modules.map((path) => path.replaceAll(sep, '/')).sort())
  hash.update(`${file}\0`).update(readFileSync(join(dist, file)));
const buildHash = hash.digest('hex').slice(0, 16);
const identity = join(dist, 'system/identity.js');
writeFileSync(identity, readFileSync(identity, 'utf8').replace('BUILD_HASH_PLACEHOLDER', buildHash));
writeFileSync(join(dist, 'build-hash'), `${buildHash}\n`);

// A handshake needs none of these.
pack(dist, 'main', {
  deferred: [
    'system/yaml-file',
    'tool/invoke',
    'mcp/call',
    'system/files',
    'formats/text/nearest',
    'formats/text/text',
  ],
});
pack(dist, 'jobs/supervisor', { preloaded: ['zephyr/builds/job', 'workflows/run/job'] });
pack(dist, 'stations/keeper/main');
chmodSync(join(dist, 'main.js'), 0o755);
