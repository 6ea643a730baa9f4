import { isSimulated } from '../../../stations/api';
import type { Measure } from '../measure';

export const coverage: Measure = {
  field: 'coverage',
  options: ['BRINGUP_COVERAGE'],
  obstacle: (station) =>
    isSimulated(station) ? undefined : 'hardware does not tell which lines ran. Pass simulate, or use QEMU',
  addsUp: true,
  async read({ job, run, sourceDir }) {
    const [{ coverageOfRun }, { reportOf }] = await Promise.all([import('./collect'), import('./report')]);
    const lines = coverageOfRun(run);
    return { fields: { coverage: lines ? await reportOf(job, lines, sourceDir) : null } };
  },
};
