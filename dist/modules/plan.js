"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.recipeOf = void 0;
exports.targetsOf = targetsOf;
exports.planBuild = planBuild;
const nearest_1 = require("../formats/text/nearest");
const text_1 = require("../formats/text/text");
const digest_1 = require("../system/digest");
const all_1 = require("./systems/all");
const system_1 = require("./systems/system");
const BUILD_FILES = 'Makefile, CMakeLists.txt, package.json, Cargo.toml, pyproject.toml or Dockerfile';
const isSafeTarget = (name) => /^\w[\w.+:@/-]{0,199}$/.test(name) && !name.includes('..');
function detect(dir) {
    return Object.entries(all_1.SYSTEMS).flatMap(([name, system]) => {
        const targets = system.targets(dir);
        return targets ? [[name, targets]] : [];
    });
}
const namesIn = (detected) => [...new Set(detected.flatMap(([, { names }]) => names))].filter(isSafeTarget);
function targetsOf({ path, declaredTargets }) {
    if (declaredTargets.size > 0)
        return [...declaredTargets.keys()];
    const detected = detect(path);
    return detected.length > 0 ? namesIn(detected) : undefined;
}
const recipeOf = ({ system, declared }) => (0, digest_1.digest)(JSON.stringify([system, declared?.command, declared?.artifacts]));
exports.recipeOf = recipeOf;
function planBuild(module, target, clean) {
    const { name, path: dir, declaredTargets } = module;
    const unknownTarget = (known) => {
        const advice = known.length > 0
            ? (0, nearest_1.suggest)(target, known)
            : 'Add a "build" script, or declare its targets in the config.';
        return (0, system_1.invalidBuild)(`${name} has no target "${(0, text_1.clip)(target, 60)}". ${advice}`);
    };
    if (declaredTargets.size > 0) {
        const declared = declaredTargets.get(target);
        if (!declared)
            throw unknownTarget([...declaredTargets.keys()]);
        const cleaning = declared.clean ?? declaredTargets.get('default')?.clean;
        if (clean && !cleaning)
            throw (0, system_1.invalidBuild)(`clean_build needs a command. Add modules.${name}.targets.${target}.clean to the config.`);
        return { name, dir, target, clean, system: 'declared', declared: { ...declared, clean: cleaning } };
    }
    const detected = detect(dir);
    if (detected.length === 0)
        throw (0, system_1.invalidBuild)(`${dir} has no ${BUILD_FILES}. Add one, or declare its targets in the config.`);
    const [system] = detected.find(([, { names }]) => names.includes(target)) ??
        detected.find(([, { isOpen }]) => isOpen) ??
        [];
    if (!system || !isSafeTarget(target))
        throw unknownTarget(namesIn(detected));
    return { name, dir, target, clean, system };
}
