"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.heap = exports.stacks = void 0;
exports.addWarning = addWarning;
exports.mentionFullStacks = mentionFullStacks;
const text_1 = require("../../formats/text/text");
const api_1 = require("../../stations/api");
const failure_1 = require("../../system/failure");
const memory_budget_1 = require("../../zephyr/builds/memory-budget");
const NEARLY_FULL = 0.9;
const MAX_STACKS = 32;
const MAX_LINES = 8;
const MAX_NAMED = 3;
const MAX_OFFERED = 12;
const RESTARTED = 'The firmware restarted by itself, so its use of memory before that is not known.';
const shareOf = ({ size, peak }) => (size && peak ? peak / size : 0);
const describe = (kind, use) => `The ${kind} of ${use.name} reached ${use.peak}${use.size ? ` of ${use.size} B (${Math.floor(100 * shareOf(use))}%)` : ' B'}`;
const ofStack = ({ name, size, used }) => ({ name, size, peak: used });
function ofHeap({ name, size, peak, failed, live: [most] }) {
    const fault = failed > 0 ? `${(0, text_1.plural)(failed, 'allocation')} failed` : undefined;
    const hint = most?.file
        ? ` ${most.file}:${most.line} holds ${most.bytes} B in ${(0, text_1.plural)(most.blocks, 'block')}.`
        : '';
    return { name, size, peak, fault, hint };
}
function fullest(readings, useOf) {
    const fuller = (a, b) => {
        const [one, other] = [useOf(a), useOf(b)];
        return (Number(!one.fault) - Number(!other.fault) ||
            shareOf(other) - shareOf(one) ||
            (other.peak ?? Number.MAX_VALUE) - (one.peak ?? Number.MAX_VALUE));
    };
    const all = readings.flat().sort(fuller);
    return readings.length > 1
        ? all.filter((each, at) => all.findIndex((other) => useOf(other).name === useOf(each).name) === at)
        : all;
}
function excessOver(limit, use) {
    const { region, text, isPercentage } = limit;
    if (use.fault)
        return `${describe(region, use)}, and ${use.fault}.${use.hint ?? ''}`;
    if (use.peak === null || (isPercentage && use.size === null))
        return `${text} cannot be checked for ${use.name}, whose ${use.peak === null ? 'peak' : 'size'} is not known. Name another, as in k_malloc:${region}=80%${use.peak === null ? '' : ', or give bytes'}.`;
    return use.peak > (0, memory_budget_1.allowedBy)(limit, use.size)
        ? `${describe(region, use)}, over ${text}.${use.hint ?? ''}`
        : undefined;
}
function judgeUse(limits, uses, isWhole) {
    const objections = limits.flatMap((limit) => {
        const { text, region, image: name } = limit;
        if (!uses)
            return `${text} cannot be checked, since no ${region} could be read.`;
        const meant = uses.filter((use) => name === undefined || use.name === name);
        const names = uses.slice(0, MAX_OFFERED).map((use) => use.name);
        if (name !== undefined && meant.length === 0)
            return `${text} cannot be checked: there is no such ${region}, only ${names.join(', ') || 'none'}.`;
        return meant.flatMap((use) => excessOver(limit, use) ?? []);
    });
    if (limits.length > 0 && !isWhole)
        objections.push(`${RESTARTED} So the budget cannot be checked.`);
    return [...new Set(objections)].slice(0, MAX_NAMED).join(' ') || undefined;
}
function addWarning(job, sentences) {
    const known = typeof job.reported.warning === 'string' ? job.reported.warning : '';
    const added = sentences.filter((sentence) => !known.includes(sentence));
    if (added.length > 0)
        job.report({ warning: [known, ...added].join(' ').trim() });
}
const stackWarnings = (stacks) => fullest([stacks], ofStack)
    .map(ofStack)
    .filter((use) => shareOf(use) > NEARLY_FULL)
    .slice(0, MAX_NAMED)
    .map((use) => `${describe('stack', use)}.`);
const heapWarnings = (heaps) => heaps
    .map(ofHeap)
    .filter(({ fault }) => fault)
    .slice(0, MAX_NAMED)
    .map((use) => `${describe('heap', use)}, and ${use.fault}.${use.hint}`);
function measureOf({ field, region, useOf, warnings, shown, }) {
    const report = (job, all) => {
        addWarning(job, warnings(all ?? []));
        return { [field]: all ? shown(all) : null };
    };
    return {
        field,
        async read({ job, run, measuring }) {
            const { boots, isWhole } = await run.memoryUse();
            const readings = boots.map((boot) => boot[field]);
            const all = readings.every((each) => each !== undefined) ? fullest(readings, useOf) : undefined;
            const limits = measuring.limits.filter((limit) => limit.region === region);
            if (!isWhole)
                addWarning(job, [RESTARTED]);
            return { fields: report(job, all), objection: judgeUse(limits, all?.map(useOf), isWhole) };
        },
        async sum(job, results) {
            const readings = results.map((result) => result[field]);
            return report(job, fullest(readings, useOf));
        },
    };
}
const lacksDebugger = (station) => (0, api_1.abilitiesOf)(station).needs.includes('debugger') ? undefined : 'it has no debugger. Add gdb: to its config';
exports.stacks = {
    options: ['BRINGUP_STACKS'],
    obstacle: (station) => (0, api_1.runsPrograms)(station)
        ? "its threads run on the host's stacks. Use QEMU or a board"
        : lacksDebugger(station),
    ...measureOf({
        field: 'stacks',
        region: 'stack',
        useOf: ofStack,
        warnings: stackWarnings,
        shown: (all) => all.slice(0, MAX_STACKS),
    }),
};
exports.heap = {
    options: ['BRINGUP_HEAP'],
    obstacle: lacksDebugger,
    ...measureOf({
        field: 'heaps',
        region: 'heap',
        useOf: ofHeap,
        warnings: heapWarnings,
        shown: (all) => all.map(({ live, ...each }) => ({
            ...each,
            live: live.slice(0, MAX_LINES),
            ...(live.length > MAX_LINES && { lines_omitted: live.length - MAX_LINES }),
        })),
    }),
};
async function mentionFullStacks({ job, run, measuring, }) {
    if (measuring.measures.length > 0 || (0, api_1.runsPrograms)(run.station) || lacksDebugger(run.station))
        return;
    try {
        addWarning(job, stackWarnings(await run.glanceAtStacks()));
    }
    catch (error) {
        if (!(error instanceof failure_1.Failure))
            throw error;
    }
}
