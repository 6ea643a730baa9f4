// Compiles src/ into dist/, dropping the output of sources that no longer exist.
const { spawnSync } = require('node:child_process');
const { chmodSync, existsSync, readdirSync, rmSync } = require('node:fs');
const { join } = require('node:path');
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
// A handshake needs none of these.
pack(dist, 'main', {
  deferred: ['tool/invoke', 'mcp/call', 'system/files', 'formats/text/nearest', 'formats/text/text'],
});
pack(dist, 'jobs/supervisor', { preloaded: ['zephyr/builds/job', 'workflows/run-job'] });
pack(dist, 'stations/keeper/main');
chmodSync(join(dist, 'main.js'), 0o755);
