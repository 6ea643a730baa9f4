"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.knownCompatibles = void 0;
exports.propertiesOfBinding = propertiesOfBinding;
const node_path_1 = require("node:path");
const files_1 = require("../../system/files");
const files_2 = require("../boards/files");
const app_files_1 = require("../folders/app-files");
const bindingFiles = ({ build, zephyrBase }) => [...build.appFiles, ...(0, app_files_1.filesUnder)((0, node_path_1.join)(zephyrBase, 'dts/bindings'))].filter((file) => file.endsWith('.yaml'));
const knownCompatibles = (image) => bindingFiles(image).flatMap((file) => /^compatible: *["']?([^"'\s]+)/m.exec((0, files_1.readOrEmpty)(file))?.[1] ?? []);
exports.knownCompatibles = knownCompatibles;
function propertiesOfBinding(binding, image) {
    const all = bindingFiles(image);
    const files = new Set([binding]);
    const names = [];
    for (const file of files) {
        (0, files_2.readYamlIfSound)(file, (content) => {
            for (let level = content; level.kind === 'map'; level = level.get('child-binding'))
                names.push(...level
                    .get('properties')
                    .entries()
                    .map(([name]) => name));
        });
        const included = (0, files_1.readOrEmpty)(file).match(/[\w,.-]+\.yaml/g) ?? [];
        for (const other of all.filter((path) => included.includes((0, node_path_1.basename)(path))))
            files.add(other);
    }
    return names;
}
