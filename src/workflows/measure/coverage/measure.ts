import { isSimulated } from '../../../stations/api';
import type { Measure } from '../measure';

export const coverage: Measure = {
  field: 'coverage',
  options: ['BRINGUP_COVERAGE'],
  obstacle: (station) =>
    isSimulated(station) ? undefined : 'hardware does not tell which lines ran. Pass simulate, or use QEMU',
  addsUp: true,
  async read({ job, run, sourceDir, part }) {
    const [{ coverageOfRun }, { reportOf }] = await Promise.all([import('./collect'), import('./report')]);
    const lines = coverageOfRun(run);
    const lcov = job.file(part === undefined ? 'coverage.info' : `coverage-${part}.info`);
    return { fields: { coverage: lines ? await reportOf(lines, lcov, sourceDir) : null } };
  },
  async sum(job, results, folder) {
    const { reportOf, sumOfReports } = await import('./report');
    const lines = sumOfReports(results.flatMap(({ coverage }) => coverage ?? []));
    return { coverage: await reportOf(lines, job.file('coverage.info'), folder) };
  },
};
