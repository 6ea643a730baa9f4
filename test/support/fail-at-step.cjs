// Preloaded into the product: at its Nth change to the disk it is killed, or the disk becomes full.
const fs = require('node:fs');

const { FAULT, FAULT_STEP } = process.env;
let steps = 0;

for (const name of FAULT === 'kill' ? ['writeFileSync', 'renameSync', 'rmSync'] : ['writeFileSync']) {
  const original = fs[name];
  fs[name] = (...args) => {
    if (++steps < Number(FAULT_STEP)) return original(...args);
    if (FAULT === 'kill') process.kill(process.pid, 'SIGKILL');
    throw Object.assign(new Error('ENOSPC: no space left on device, write'), { code: 'ENOSPC' });
  };
}
