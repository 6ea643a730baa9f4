"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.moduleVariables = void 0;
exports.walkKconfig = walkKconfig;
const node_path_1 = require("node:path");
const kconfig_1 = require("../../formats/zephyr/kconfig");
const reading_1 = require("./reading");
const MAX_DEPTH = 30;
const moduleVariables = (modules) => [...modules].map(([name, folder]) => [`ZEPHYR_${(0, kconfig_1.asSymbol)(name)}_MODULE_DIR`, folder]);
exports.moduleVariables = moduleVariables;
function withModuleCondition(blocks, file) {
    const module = /[\\/]modules[\\/]([^\\/]+)[\\/]Kconfig$/.exec(file)?.[1];
    return blocks.map((block) => module && block.dependencies[0] === '0' ? { dependencies: [`ZEPHYR_${(0, kconfig_1.asSymbol)(module)}_MODULE`] } : block);
}
function walkKconfig(roots, { zephyrBase, variables, reading = new reading_1.NotingReader(), standIns }) {
    const definitions = [];
    const filesOf = (pattern, folder) => {
        if (pattern.startsWith('$'))
            return [];
        const path = (0, node_path_1.isAbsolute)(pattern) ? pattern : (0, node_path_1.resolve)(folder, pattern);
        return reading.glob(path.replace(/\$\(.*?\)/g, '*'));
    };
    const read = (file, blocks, above) => {
        if (above.includes(file) || above.length > MAX_DEPTH)
            return;
        (0, kconfig_1.readKconfig)(reading.text(file), {
            file,
            variables,
            blocks: withModuleCondition(blocks, file),
            onDefinition: (definition) => definitions.push(Object.assign(definition, { file })),
            onSource: (pattern, isRelative, inner) => {
                for (const next of standIns?.(pattern) ?? filesOf(pattern, isRelative ? (0, node_path_1.dirname)(file) : zephyrBase))
                    read(next, inner, [...above, file]);
            },
        });
    };
    for (const root of roots)
        read(root, [], []);
    return definitions;
}
