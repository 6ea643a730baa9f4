"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.screenshot = exports.pulses = exports.check = void 0;
const duration_1 = require("../../formats/text/duration");
const signals_1 = require("../signals");
const step_1 = require("../step");
const PULSES = 3;
const PERIODS_SHOWN = 5;
const readWanted = (setting, name) => setting.kind === 'list'
    ? (0, step_1.readBounds)(setting, (bound) => (0, signals_1.readValue)(bound, name), '[0.2, 0.3]')
    : (0, signals_1.readValue)(setting, name);
function relevantPart(values, wanted) {
    const cut = (name) => (0, signals_1.isRegister)(name) ? values[name]?.toString().slice(0, String(wanted[name]).length) : values[name];
    return Object.fromEntries(Object.keys(wanted).map((name) => [name, cut(name)]));
}
const suits = (value, wanted) => Array.isArray(wanted)
    ? typeof value === 'number' && value >= wanted[0] && value <= wanted[1]
    : value === wanted;
const isAtRest = (wanted) => Array.isArray(wanted) ? suits(0, wanted) : /^(0+|(ff)+|open)$/.test(String(wanted));
async function comingOutputs(run, time, justBeenRead) {
    await run.pause(time);
    const readings = run.inbox.waiting.filter((input) => input.kind === 'outputs');
    const later = readings.find(({ at }) => at > time);
    const confirming = later?.isPolled && !justBeenRead ? [later] : [];
    return [...readings.filter(({ at }) => at <= time), ...confirming].map(({ values }) => values);
}
async function awaitValues(run, wanted, deadline) {
    const { listener } = run;
    const areWanted = (values) => Object.entries(relevantPart(values, wanted)).every(([name, value]) => suits(value, wanted[name]));
    const isReading = (heard) => heard?.kind === 'outputs';
    for (let isNew = false;; isNew = true) {
        if (areWanted(listener.outputs)) {
            const hasReacted = Object.keys(wanted).some((name) => listener.changedOutputs.has(name));
            const horizon = hasReacted ? run.now : Math.min(deadline, run.reactionEnd);
            if ((await comingOutputs(run, horizon, isNew && hasReacted)).every(areWanted))
                return true;
        }
        if (!(await run.until(isReading, deadline)))
            return false;
    }
}
exports.check = {
    key: 'check',
    options: step_1.LIMIT_KEYS,
    read(value, step) {
        const [wanted, limits] = [(0, signals_1.readSignals)(value, readWanted), (0, step_1.readLimits)(step)];
        const words = (0, signals_1.describeSignals)(wanted);
        return {
            words: `check ${words}`,
            when: `before it showed ${words}`,
            looks: !Object.values(wanted).every(isAtRest),
            uses: { outputs: Object.keys(wanted) },
            async perform(run) {
                if (!(await awaitValues(run, wanted, run.deadline(limits)))) {
                    const seen = (0, signals_1.describeSignals)(relevantPart(run.listener.outputs, wanted));
                    throw run.miss({
                        verdict: 'failed',
                        problem: `${words} did not hold ${run.inTime(limits)}.`,
                        seen,
                    });
                }
                run.checkNotEarly(limits, `${words} held`);
            },
        };
    },
};
const isHigh = (value) => typeof value === 'number' && value > 0;
function extended(train, reading, range) {
    const hasRisen = train.level !== undefined && !isHigh(train.level) && isHigh(reading.level);
    const next = { ...train, ...reading, roseAt: hasRisen ? reading.at : train.roseAt };
    if (!hasRisen || train.roseAt === undefined)
        return next;
    const period = (0, duration_1.toMicrosecond)(reading.at - train.roseAt);
    const periods = [...train.periods.slice(1 - PERIODS_SHOWN), period];
    return { ...next, periods, inRow: suits(period, range) ? train.inRow + 1 : 0 };
}
exports.pulses = {
    key: 'pulses',
    options: ['period', 'count', ...step_1.LIMIT_KEYS],
    read(value, step) {
        const [name, limits] = [(0, signals_1.readName)(value), (0, step_1.readLimits)(step)];
        const range = (0, step_1.readBounds)(step.get('period'), step_1.readDuration, '[240ms, 260ms]');
        const count = step.get('count').number({ fallback: PULSES, min: 1, max: 1e6, integer: true });
        const words = `${count} periods of ${range.map(duration_1.toSeconds).join(' to ')} s`;
        return {
            words: `pulses ${name}, ${words}`,
            when: `before ${name} had pulsed`,
            looks: true,
            uses: { outputs: [name] },
            async perform(run) {
                let train = { at: -1, level: run.listener.outputs[name], periods: [], inRow: 0 };
                let [earlier, hasGlitch] = [train, false];
                const isLast = (heard) => {
                    if (heard?.kind !== 'outputs')
                        return false;
                    const level = heard.values[name];
                    if (heard.at > train.at || earlier.level === undefined)
                        earlier = train;
                    hasGlitch ||= level !== train.level && level === earlier.level;
                    train = extended(earlier, { at: heard.at, level }, range);
                    return train.inRow === count;
                };
                while (await run.until(isLast, run.deadline(limits))) {
                    const last = (await comingOutputs(run, run.now, true)).at(-1) ?? run.listener.outputs;
                    if (isHigh(last[name]))
                        return run.checkNotEarly(limits, `${name} had pulsed`);
                }
                const { periods, level } = train;
                const advice = hasGlitch ? ' A level that lasted no time does not count.' : '';
                throw run.miss({
                    verdict: 'failed',
                    problem: `${name} did not have ${words} in a row ${run.inTime(limits)}.${advice}`,
                    seen: periods.length > 0 ? `periods of ${periods.join(', ')} ms` : `no period; it is ${level}`,
                });
            },
        };
    },
};
exports.screenshot = {
    key: 'screenshot',
    read(value) {
        (0, step_1.readTrue)(value);
        return {
            words: 'screenshot',
            when: 'before the screenshot',
            uses: { display: true },
            async perform(run) {
                await run.pause(run.reactionEnd);
                run.record.screenshots.push(await run.link.screenshot());
            },
        };
    },
};
