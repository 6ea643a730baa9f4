"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.readStepsArgument = void 0;
exports.readSteps = readSteps;
const nearest_1 = require("../formats/text/nearest");
const yaml_file_1 = require("../system/yaml-file");
const all_1 = require("./kinds/all");
const MAX_STEPS = 1000;
const MAX_VALUE_LENGTH = 4096;
function readStep(setting) {
    const keys = all_1.STEP_KINDS.map(({ key }) => key);
    if (setting.kind !== 'map')
        setting.refuse('must be a step, such as { expect: "ready" }');
    const [kind, another] = all_1.STEP_KINDS.filter(({ key }) => setting.get(key).isWritten);
    if (another)
        setting.refuse(`has both ${kind?.key} and ${another.key}. Make a step of each`);
    if (!kind) {
        const options = all_1.STEP_KINDS.flatMap((each) => each.options ?? []);
        const [name, stray] = setting.entries().find(([key]) => !options.includes(key)) ?? ['', setting];
        return stray.refuse(`is no kind of step. ${(0, nearest_1.suggest)(name, keys)}`);
    }
    const value = setting.withKeys(kind.key, ...(kind.options ?? [])).get(kind.key);
    if (value.kind === 'scalar' && value.text().length > MAX_VALUE_LENGTH)
        value.refuse(`is over the limit of ${MAX_VALUE_LENGTH} characters`);
    return { ...kind.read(value, setting), given: setting.value() };
}
function readSteps(setting) {
    const items = setting.items();
    if (items.length === 0)
        setting.refuse('needs at least one step, such as { expect: "ready" }');
    if (items.length > MAX_STEPS)
        setting.refuse(`has over ${MAX_STEPS} steps. Split it`);
    return items.map(readStep);
}
const readStepsArgument = (given) => readSteps((0, yaml_file_1.settingOfArgument)('steps', given));
exports.readStepsArgument = readStepsArgument;
