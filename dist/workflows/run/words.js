"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.describeLocation = void 0;
exports.reasonOfCrash = reasonOfCrash;
exports.describeVerdict = describeVerdict;
const fault_cause_1 = require("../../formats/console/fault-cause");
const text_1 = require("../../formats/text/text");
const api_1 = require("../../stations/api");
const LOOPING_BOOTS = 3;
const TOLD_CAUSES = 2;
const describeLocation = (diagnosis) => (0, api_1.describePlace)(diagnosis?.location, diagnosis?.location?.own_frame);
exports.describeLocation = describeLocation;
function reasonOfCrash({ record, diagnosis }) {
    const cause = record.crash?.cause;
    return diagnosis?.fault?.reason ?? (cause ? (0, fault_cause_1.describeCause)(cause) : 'The core was seen in a fault handler');
}
function describeCrash(judged) {
    const { record, diagnosis } = judged;
    const fault = diagnosis?.fault;
    const loop = record.boots >= LOOPING_BOOTS ? ' It keeps restarting.' : '';
    if (fault?.kind === 'image_refused')
        return `${fault.reason}.${loop} See console.`;
    if (!fault)
        return `The firmware crashed: ${reasonOfCrash(judged)}.${loop} See console.`;
    const isHidden = !fault.own_frame && fault.frames.some(({ file }) => file);
    const advice = isHidden
        ? 'No frame is in your code; a tail call may hide it, unless the build is unoptimised.'
        : 'See fault.';
    return `The firmware crashed${(0, exports.describeLocation)(diagnosis)}: ${fault.reason}.${loop} ${diagnosis.note ?? advice}`;
}
function describeTimeout({ problem }, { record, diagnosis }, step) {
    if (record.boots >= LOOPING_BOOTS)
        return `${problem} The firmware keeps restarting (${record.boots} boots); CONFIG_LOG=y shows a crash. See console.`;
    const { note, location, thread, threads, causes = [], progress } = diagnosis ?? {};
    const limit = Object.hasOwn(step?.given ?? {}, 'within') ? 'within' : 'expect_timeout_s';
    const longer = progress ? ` The firmware is making progress, so a longer ${limit} may help.` : '';
    const told = causes.slice(0, TOLD_CAUSES).map(({ sentence }) => ` ${sentence}`);
    if (told.length > 0)
        return problem + told.join('') + longer;
    const who = thread ? `Thread ${thread}` : 'The core';
    const where = note ? ` ${note}` : location ? ` ${who} is${(0, exports.describeLocation)(diagnosis)}.` : '';
    return `${problem}${where}${longer} See ${threads?.length ? 'threads and ' : ''}console.`;
}
function describeVerdict(judged, step, restart) {
    const { judgement } = judged;
    if (judgement.verdict === 'passed')
        return 'Every step was met.';
    if (judgement.verdict === 'crashed')
        return describeCrash(judged);
    if (judgement.because === 'rejected')
        return `The console shows the rejected text "${(0, text_1.clip)(judgement.text, 80)}". See console.`;
    if (judgement.because !== 'missed')
        return `The firmware ${judgement.because} ${step?.when ?? 'after the last step'}. ${(judgement.because === 'restarted' && restart) || 'See console.'}`;
    const { miss } = judgement;
    if (restart && judged.record.boots >= LOOPING_BOOTS)
        return `${miss.problem} ${restart}`;
    if (miss.verdict === 'timeout')
        return describeTimeout(miss, judged, step);
    return miss.seen ? `${miss.problem} Seen: ${JSON.stringify(miss.seen)}.` : miss.problem;
}
