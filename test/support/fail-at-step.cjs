// Preloaded into the product: at its Nth change to the disk it is killed, or the disk fails from then on.
// FAULT is `kill` or an error code. With FAULT_IN, only the program of that name is hit.
const fs = require('node:fs');

const { FAULT, FAULT_STEP, FAULT_IN = '' } = process.env;
const CHANGES = {
  kill: ['writeFileSync', 'renameSync', 'rmSync'],
  ENOSPC: ['writeFileSync'],
  EROFS: ['writeFileSync', 'renameSync', 'mkdirSync'],
};
let steps = 0;

for (const name of (process.argv[1] ?? '').endsWith(FAULT_IN) ? CHANGES[FAULT] : []) {
  const original = fs[name];
  fs[name] = (...args) => {
    if (++steps < Number(FAULT_STEP)) return original(...args);
    if (FAULT === 'kill') process.kill(process.pid, 'SIGKILL');
    throw Object.assign(new Error(`${FAULT}: the disk refuses, ${name}`), { code: FAULT });
  };
}
