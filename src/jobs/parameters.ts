import { flag, number, optional, string } from '../tool/parameter';

const WEEK_S = 7 * 24 * 3600;

export const jobId = string('A job\'s id, or "last".');
export const background = flag('Return the id at once.');
export const waitForEnd = optional(number('Seconds to wait for the end.', { min: 0, max: WEEK_S }), 0);

/** What every tool that starts a job takes. */
export const jobTiming = {
  wait_s: optional(
    number('Return the id if still running after this many seconds.', { min: 0, max: WEEK_S }),
  ),
  timeout_s: optional(number('Stop the job after this many seconds.', { min: 0.001, max: WEEK_S }), 3600),
};

/** Keeps "last" right when calls are sent without waiting. A call that waits leaves the lane first. */
export const jobLane = (): string => 'jobs';
