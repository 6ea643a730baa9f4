"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.verdictOf = verdictOf;
const UNFINISHED = {
    code: 'INTERNAL_ERROR',
    message: 'The run ended before its last step, for no known reason.',
    details: {},
};
function verdictOf(record, { steps, forgivesExitCode }) {
    const { crash, exit, rejected, hasRestarted, lost, gap, miss } = record;
    const isComplete = record.metAt.length === steps.length;
    const endedBadly = exit && (exit.signal !== null || (exit.code !== 0 && !(isComplete && forgivesExitCode)));
    if (crash || endedBadly)
        return { verdict: 'crashed' };
    if (rejected !== undefined)
        return { verdict: 'failed', because: 'rejected', text: rejected };
    if (hasRestarted)
        return { verdict: 'failed', because: 'restarted' };
    if (exit && !isComplete && !miss)
        return { verdict: 'failed', because: 'ended' };
    const failure = exit ? undefined : (lost ?? gap);
    if (failure)
        return { verdict: null, failure };
    if (miss)
        return { verdict: miss.verdict, because: 'missed', miss };
    return isComplete && !lost ? { verdict: 'passed' } : { verdict: null, failure: lost ?? UNFINISHED };
}
