"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.selectorChain = selectorChain;
exports.adviseSelected = adviseSelected;
exports.silentOverrides = silentOverrides;
const layout_1 = require("../../jobs/diagnosis/layout");
const image_build_1 = require("./image-build");
function selectorChain(name, image, seen = []) {
    const selectors = image
        .kconfig()
        .activeSelectorsOf(name)
        .filter((each) => !each.isWeak && !seen.includes(each.name));
    const chains = selectors.map((selector) => image.ownAssignment([selector.name])?.value === 'y' || seen.length > 5
        ? [selector]
        : [selector, ...selectorChain(selector.name, image, [...seen, name])]);
    return chains.find((chain) => image.ownAssignment([chain.at(-1)?.name ?? ''])) ?? chains[0] ?? [];
}
function adviseSelected(name, image) {
    const chain = selectorChain(name, image);
    const [first] = chain;
    if (!first)
        return undefined;
    const own = image.ownAssignment([chain.at(-1)?.name ?? '']);
    const cause = own ? `, because of ${image.option(own.name)}=y at ${(0, layout_1.showPlace)(own)}` : '';
    return `${image.option(first.name)} selects it (${(0, layout_1.showPlace)(first)})${cause}. Turn that off, or remove this line.`;
}
function silentOverrides(findings, image) {
    const assignments = image.assignments();
    return assignments.flatMap((own) => {
        const { name, value } = own;
        const last = assignments.findLast((other) => other.name === name);
        const final = image.values().get(name);
        const isTold = findings.some(({ subject }) => subject === name);
        if (!last || final === undefined || final === value || isTold || !image.isOwn(own))
            return [];
        const warning = {
            severity: 'warning',
            kind: 'kconfig_warning',
            subject: name,
            places: [(0, image_build_1.fileAndLine)(own)],
        };
        const message = `${image.option(name)}=${value} has no effect: it is ${final || 'empty'}.`;
        if (last.file.endsWith('.config.sysbuild'))
            return {
                ...warning,
                message,
                hint: `Sysbuild sets it (${(0, layout_1.showPlace)(last)}). Use its SB_CONFIG_ option in sysbuild.conf.`,
            };
        const winner = last === own && value === 'y' && image.kconfig().winnerOfChoice(name);
        return winner && image.ownAssignment([winner])?.file === own.file
            ? { ...warning, message, problem: 'choice_lost' }
            : [];
    });
}
