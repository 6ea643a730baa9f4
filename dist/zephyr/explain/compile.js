"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.explainCompile = explainCompile;
const advice_1 = require("./advice");
const devicetree_macro_1 = require("./devicetree-macro");
const failed_check_1 = require("./failed-check");
const headers_1 = require("./headers");
const kconfig_changes_1 = require("./kconfig-changes");
const missing_header_1 = require("./missing-header");
const renames_1 = require("./renames");
const LOG_MODULE_HINT = 'Add LOG_MODULE_REGISTER(name); to this file, or LOG_MODULE_DECLARE(name); if another one registers it.';
const ABROAD_HINT = 'This file is not yours to edit. An option that it needs may be off, or its module may not fit this Zephyr: run west update.';
const PLUMBING = /(^|[\\/])include[\\/]zephyr[\\/](toolchain\b|sys[\\/]util_(internal|loops|listify|macro))/;
const CURED_BY_EDIT = [
    'undeclared',
    'unknown_type',
    'wrong_arguments',
    'not_a_timeout',
    'missing_semicolon',
    'syntax',
];
function adviseOption({ subject = '', places }, image) {
    const option = /^CONFIG_(\w+)$/.exec(subject)?.[1];
    const changes = option && new kconfig_changes_1.ChangeFinder(image.kconfig()).toMeetDependenciesOf(option);
    return changes && changes.length > 0 ? (0, advice_1.adviseChanges)(changes, places, image) : undefined;
}
function explainUndeclared(finding, image) {
    const { subject, message, places } = finding;
    if (/^__log_(level|current_\w+)$/.test(subject))
        return { hint: LOG_MODULE_HINT };
    if (!image.ownPlace(places))
        return {};
    const forOption = adviseOption(finding, image);
    if (forOption)
        return forOption;
    const hint = (0, headers_1.adviseRenamedSymbol)(subject, image);
    return hint ? { hint, message: message.replace(/; did you mean .*/, '') } : {};
}
function explainProblem(finding, image) {
    switch (finding.problem) {
        case 'devicetree_macro':
            return finding.severity === 'error' ? (0, devicetree_macro_1.explainDevicetreeMacro)(finding, image) : {};
        case 'missing_header':
            return (0, missing_header_1.explainMissingHeader)(finding.subject, finding.places, image);
        case 'undeclared':
        case 'unknown_type':
            return explainUndeclared(finding, image);
        case 'wrong_arguments':
            return { hint: (0, renames_1.adviseChangedCall)(finding.subject, image.zephyrBase) ?? finding.hint };
        case 'not_a_timeout':
            return { hint: 'If it takes a timeout, write K_MSEC(100), K_NO_WAIT or K_FOREVER.' };
        case 'failed_check':
            return (0, failed_check_1.explainFailedCheck)(finding, image);
        default:
            return {};
    }
}
async function explainCompile(found, image) {
    const places = found.places.filter(({ file }) => !PLUMBING.test(file));
    const finding = places.length > 0 ? { ...found, places } : found;
    const isDevicetree = finding.kind === 'compile' && places.some(({ file }) => /\.(overlay|dtsi?|keymap)$/.test(file));
    const isAbroad = places.length > 0 && !image.ownPlace(places);
    if (isAbroad && CURED_BY_EDIT.includes(finding.problem) && !isDevicetree)
        return finding.kind === 'compile'
            ? { places, hint: ABROAD_HINT, ...adviseOption(finding, image) }
            : { places, hint: undefined };
    return {
        places: finding.places,
        ...(isDevicetree && { kind: 'devicetree' }),
        ...(await explainProblem(finding, image)),
    };
}
