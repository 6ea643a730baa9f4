"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.coverageOfRun = coverageOfRun;
const node_path_1 = require("node:path");
const lines_1 = require("../../../formats/coverage/lines");
const line_table_1 = require("../../../formats/images/line-table");
const search_1 = require("../../../jobs/diagnosis/search");
const api_1 = require("../../../stations/api");
const files_1 = require("../../../system/files");
function coverageOfRun(run) {
    const { image, trace } = run.traced() ?? {};
    if (!image?.elf || !trace)
        return undefined;
    const listed = (0, files_1.readOrEmpty)((0, node_path_1.join)((0, node_path_1.dirname)(image.path), 'own-sources.txt')).split(/\r?\n/);
    const sources = new Set(listed.filter(Boolean).map(node_path_1.normalize));
    const tables = (0, line_table_1.lineTablesOf)(image.elf)
        .map((table) => ({ ...table, files: table.files.map(node_path_1.normalize) }))
        .filter(({ files }) => files.some((file) => sources.has(file)));
    const origin = { appDir: image.facts?.settings.APPLICATION_SOURCE_DIR, imagePath: image.path };
    const isOwn = (file) => sources.has(file) || ((0, node_path_1.isAbsolute)(file) && (0, api_1.isOwnCode)(file, origin));
    const ownFiles = [...new Set(tables.flatMap(({ files }) => files))].filter(isOwn);
    const texts = new Map(ownFiles.map((file) => [file, (0, search_1.readCode)(file).split('\n')]));
    const all = (0, lines_1.coverageOf)(image.elf, tables, trace, (file) => texts.get(file) ?? []);
    const own = [...all].filter(([file]) => texts.has(file));
    return own.length > 0 ? new Map(own) : undefined;
}
