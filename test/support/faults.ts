import { join } from 'node:path';

/** The environment that has fail-at-step.cjs strike at `step`. */
export const faultAt = (fault, step, program = '') => ({
  NODE_OPTIONS: `--require ${JSON.stringify(join(__dirname, 'fail-at-step.cjs'))}`,
  FAULT: fault,
  FAULT_STEP: String(step),
  FAULT_IN: program,
});
