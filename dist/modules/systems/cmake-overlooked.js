"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.markChecked = void 0;
exports.hasOverlookedChange = hasOverlookedChange;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const source_kinds_1 = require("../../formats/build-tools/source-kinds");
const hiding_headers_1 = require("../../jobs/building/hiding-headers");
const walk_1 = require("../../jobs/building/walk");
const glob_1 = require("../../system/glob");
const image_1 = require("../image");
const mark = (buildDir) => (0, node_path_1.join)(buildDir, '.bringup-checked');
const hasObjects = (buildDir) => (0, glob_1.glob)(buildDir, '**/*.dir/**/*.o*').length > 0;
function hasOverlookedChange(buildDir, sources, known) {
    const sinceMs = (0, walk_1.statFile)(mark(buildDir))?.mtimeMs ?? (hasObjects(buildDir) ? 0 : Infinity);
    const recent = sources.filter((file) => (0, walk_1.changeTimeOf)(file) >= sinceMs);
    const isData = (file) => !(0, source_kinds_1.isCompiledSource)(file) && !(0, hiding_headers_1.isHeader)(file) && !(0, image_1.isNeverBuilt)(file);
    const watched = new Set(known);
    return recent.some((file) => isData(file) && !watched.has(file)) || (0, hiding_headers_1.hidesHeader)(recent, () => known);
}
const markChecked = (buildDir) => (0, node_fs_1.writeFileSync)(mark(buildDir), '\n');
exports.markChecked = markChecked;
