"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.judge = judge;
exports.runScript = runScript;
const duration_1 = require("../../formats/text/duration");
const text_1 = require("../../formats/text/text");
const api_1 = require("../../stations/api");
const record_1 = require("../../steps/record");
const failure_1 = require("../../system/failure");
const helper_process_1 = require("../../system/helper-process");
const script_1 = require("./script");
const shorten_1 = require("./shorten");
const simulated_1 = require("./simulated");
const words_1 = require("./words");
const CONSOLE_LENGTH = 1500;
const TIMED_LINES = 500;
async function judge(run, plan, record) {
    const judgement = (0, record_1.verdictOf)(record, plan);
    if (judgement.verdict === null)
        throw (0, helper_process_1.fromMessage)(judgement.failure);
    const isPlain = judgement.verdict === 'passed' || (judgement.verdict === 'failed' && judgement.because !== 'ended');
    if (isPlain || (plan.toleratesFaults && record.crash))
        return { record, judgement };
    const diagnosis = await run
        .diagnose(judgement.verdict === 'timeout' ? record.wait : undefined)
        .catch((error) => {
        if (judgement.verdict !== 'crashed' || !(error instanceof failure_1.Failure) || error.code === 'CANCELLED')
            throw error;
        return undefined;
    });
    const isCrash = diagnosis?.fault && !plan.toleratesFaults;
    return { record, diagnosis, judgement: isCrash ? { verdict: 'crashed' } : judgement };
}
function stepStates(steps, { metAt }, current) {
    return steps.flatMap(({ words }, index) => {
        const at = metAt[index];
        if (!words)
            return [];
        if (at !== undefined)
            return { step: words, state: 'met', at_s: (0, duration_1.toSeconds)(at) };
        return { step: words, state: index === metAt.length ? current : 'pending' };
    });
}
function failedStep(steps, { metAt, miss, seen }, { origin }) {
    const step = steps[metAt.length];
    const index = steps.slice(0, metAt.length).filter(({ words }) => words).length;
    const line = origin?.lines[index];
    const place = line === undefined ? {} : { file: origin?.file, line };
    return step?.words ? { index, step: step.given, seen: miss?.seen ?? seen, ...place } : undefined;
}
async function runScript(job, run, script) {
    const plan = (0, script_1.planFor)(script);
    const { steps } = plan;
    let shown = '';
    const lines = [];
    const onLine = (line, at) => {
        if (lines.push([at, line]) > TIMED_LINES)
            lines.shift();
        shown = (0, text_1.lastLines)(shown + line, CONSOLE_LENGTH);
        job.log(line);
        job.report({ console: shown });
    };
    const onProgress = (progress) => job.report({ steps: stepStates(steps, progress, 'waiting') });
    onProgress({ metAt: [] });
    if (script.stops)
        await run.beginTrace(script.stops, script.timeoutS + script.holdS);
    const record = await run.perform({ ...plan, onLine, onProgress });
    const looks = steps.slice(0, record.metAt.length).filter((step) => step.looks).length;
    job.report({
        steps: stepStates(steps, record, 'failed'),
        matched: looks,
        looked: looks > 0,
        captures: Object.keys(record.captures).length > 0 ? record.captures : undefined,
    });
    if (script.stops)
        job.report({ ...(await run.endTrace()) });
    const judged = await judge(run, plan, record);
    const { verdict } = judged.judgement;
    if (run.simulation)
        (0, simulated_1.reportSimulation)(job, run.simulation, { ...record, lines, hasPassed: verdict === 'passed' });
    if (verdict === 'passed') {
        const isMissed = script.stops && record.stops === 0;
        if (script.stops && isMissed)
            job.report({ note: `${(0, api_1.describeMiss)(script.stops.goal, script.stops.condition)}.` });
        return job.report({ verdict, watched_s: (0, duration_1.toSeconds)(record.watchedMs) });
    }
    const { state: _, note: __, progress: ___, ...facts } = judged.diagnosis ?? {};
    const failed_step = failedStep(steps, record, script);
    const step = steps[record.metAt.length];
    const place = script.steps && failed_step ? `steps[${failed_step.index}], ${step?.words}: ` : '';
    const restart = run.simulation && (0, simulated_1.describeRestart)(run.simulation);
    const message = place + (0, words_1.describeVerdict)(judged, step, restart) + (0, simulated_1.describeWarnings)(run.simulation);
    const details = {
        verdict: judged.diagnosis?.fault?.kind === 'image_refused' ? 'failed' : verdict,
        ...facts,
        failed_step,
        timeline: record.timeline,
    };
    const rest = { ...job.reported, message };
    throw new failure_1.Failure('RUN_FAILED', message, verdict === 'timeout' ? (0, shorten_1.shortened)(details, rest) : details);
}
