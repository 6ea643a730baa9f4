"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.sameValue = void 0;
exports.originFinder = originFinder;
const value_1 = require("../../formats/json/value");
const kconfig_condition_1 = require("../../formats/zephyr/kconfig-condition");
const generated_1 = require("../../jobs/built/generated");
const files_1 = require("../../system/files");
const dot_config_1 = require("../folders/dot-config");
const sameValue = (a, b) => a === b || (/^(0x[\da-f]+|\d+)$/i.test(a) && Number(a) === Number(b));
exports.sameValue = sameValue;
const isActive = ({ dependencies }, values) => dependencies.every((condition) => (0, kconfig_condition_1.conditionHolds)(condition, values));
function originInKconfig(name, value, definitions, values) {
    const active = definitions.filter((definition) => isActive(definition, values));
    for (const { name: selector, selects, implies, file } of value === 'y' ? active : []) {
        const select = [...selects, ...implies].find((clause) => clause.value === name && (0, kconfig_condition_1.conditionHolds)(clause.condition, values));
        if (select && values.get(selector) === 'y')
            return { set_by: 'select', selected_by: `CONFIG_${selector}`, file, line: select.line };
    }
    const rank = ({ file }) => file.includes('defconfig') ? Number(!/[\\/]boards[\\/]/.test(file)) : 2;
    for (const { defaults, file } of active
        .filter((definition) => definition.name === name)
        .sort((a, b) => rank(a) - rank(b))) {
        const first = defaults.find(({ condition }) => (0, kconfig_condition_1.conditionHolds)(condition, values));
        if (first && (first.value.includes('$(') || (0, exports.sameValue)(values.get(first.value) ?? first.value, value))) {
            return { set_by: 'default', file, line: first.line };
        }
    }
    const isHome = (definition) => definition.name === name && definition.type !== undefined;
    const home = active.find(isHome) ?? definitions.find(isHome);
    return { set_by: 'default', file: home?.file, line: home?.line };
}
function readTrace(imageDir) {
    const rows = (0, value_1.tryParseJson)((0, files_1.readOrEmpty)(`${(0, generated_1.dotConfigOf)(imageDir)}-trace.json`));
    const traced = Array.isArray(rows) ? rows.filter(Array.isArray) : [];
    return new Map(traced.map((row) => [String(row[0]).replace(/^(SB_)?CONFIG_/, ''), row]));
}
function originInTrace(name, [, , , , kind, where], definitions, values) {
    const [first, line] = where ?? [];
    if (typeof first !== 'string')
        return undefined;
    if (kind === 'default')
        return { set_by: 'default', file: first, line: Number(line) };
    if (kind !== 'select' && kind !== 'imply')
        return undefined;
    const selector = /\w+/.exec(first)?.[0];
    const [place] = definitions
        .filter((definition) => definition.name === selector && isActive(definition, values))
        .flatMap(({ selects, implies, file }) => (kind === 'select' ? selects : implies)
        .filter((clause) => clause.value === name && (0, kconfig_condition_1.conditionHolds)(clause.condition, values))
        .map((clause) => ({ file, line: clause.line })));
    return { set_by: 'select', selected_by: `CONFIG_${selector}`, ...place };
}
function originFinder(imageDir, definitions, values) {
    const [trace, edits] = [readTrace(imageDir), (0, dot_config_1.editsIn)(imageDir)];
    return (name, value) => {
        const guessed = originInKconfig(name, value, definitions, values);
        const edit = edits.find((each) => each.name === name);
        const isSettable = definitions.some((definition) => definition.name === name && definition.prompt);
        if (edit && isSettable && guessed.set_by !== 'select')
            return { set_by: 'menuconfig', file: (0, generated_1.dotConfigOf)(imageDir), line: edit.line };
        const traced = edit ? undefined : trace.get(name);
        return (traced && originInTrace(name, traced, definitions, values)) ?? guessed;
    };
}
