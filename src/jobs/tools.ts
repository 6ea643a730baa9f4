import { integer, optional, string } from '../tool/parameter';
import { type Tool, tool } from '../tool/tool';
import { jobId, jobLane, waitForEnd } from './parameters';

export const jobTools: Tool[] = [
  tool({
    name: 'build_status',
    title: 'Job status',
    description:
      'Gives the progress or the result of any job: a build, tests or a firmware run. Without an id, lists recent jobs.',
    access: 'read',
    parameters: {
      build_id: optional(jobId),
      wait_s: waitForEnd,
      offset: optional(integer('Jobs to skip in the list.', { min: 0 }), 0),
    },
    lane: jobLane,
    run: async (args, context) => (await import('./status')).buildStatus(args, context),
  }),
  tool({
    name: 'build_cancel',
    title: 'Cancel a job',
    description: 'Stops a running job and every process it started.',
    access: 'change',
    parameters: { build_id: jobId },
    lane: jobLane,
    run: async (args, context) => (await import('./status')).buildCancel(args, context),
  }),
  tool({
    name: 'build_log',
    title: 'Job log',
    description:
      "Reads a job's full output, a page at a time. Use it only when the diagnostics are not enough.",
    access: 'read',
    parameters: {
      build_id: jobId,
      offset: optional(integer('Byte to start at, such as next_offset; negative counts from the end.'), 0),
      contains: optional(string('Only lines with this text, in any case.')),
    },
    lane: jobLane,
    run: async (args, context) => (await import('./log-page')).buildLog(args, context),
  }),
];
