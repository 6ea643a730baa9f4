"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.rescueEdits = rescueEdits;
const node_path_1 = require("node:path");
const text_1 = require("../../formats/text/text");
const generated_1 = require("../../jobs/built/generated");
const digest_1 = require("../../system/digest");
const files_1 = require("../../system/files");
const dot_config_1 = require("../folders/dot-config");
const kconfig_tree_1 = require("../inspect/kconfig-tree");
const LINES_NAMED = 12;
function linesOfFragment({ app, workspace }, imageDir) {
    const definitions = (0, kconfig_tree_1.definitionsIn)((0, kconfig_tree_1.kconfigFiles)(imageDir, app.path, workspace.zephyrBase));
    const implied = new Set(definitions.flatMap(({ implies }) => implies.map(({ value }) => value)));
    const source = (0, files_1.readOrEmpty)((0, generated_1.dotConfigOf)(imageDir)).split('\n');
    const edits = (0, dot_config_1.editsIn)(imageDir).sort((a, b) => Number(a.before === undefined) - Number(b.before === undefined));
    return edits.flatMap(({ name, value, before, line }) => {
        const own = definitions.filter((definition) => definition.name === name);
        const isSettable = own.length === 0 || own.some(({ prompt }) => prompt !== undefined);
        const mayBeOn = before !== undefined || implied.has(name) || own.some(({ defaults }) => defaults.length > 0);
        if (!isSettable || (value === 'n' && !mayBeOn))
            return [];
        return (source[line - 1] ?? '').trim().replace(/^# (\w+) is not set.*/, '$1=n');
    });
}
function rescueEdits(project, request, imageDirs) {
    return imageDirs.flatMap((imageDir) => {
        const lines = linesOfFragment(request, imageDir);
        if (lines.length === 0)
            return [];
        const [name, text] = [(0, node_path_1.basename)(imageDir), `${lines.join('\n')}\n`];
        const file = (0, node_path_1.join)(project.stateDir, 'menuconfig', `${name}-${(0, digest_1.digest)(text).slice(0, 8)}.conf`);
        (0, files_1.writeAtomically)(file, text);
        const image = imageDir === request.dir || name === (0, node_path_1.basename)(request.app.path) ? undefined : name;
        const home = text.startsWith('SB_') ? 'sysbuild.conf' : image ? `sysbuild/${image}.conf` : 'prj.conf';
        const named = lines.slice(0, LINES_NAMED).map((line) => (0, text_1.clip)(line, 80));
        const more = lines.length > LINES_NAMED ? `, and ${(0, text_1.plural)(lines.length - LINES_NAMED, 'more line')}` : '';
        return {
            severity: 'warning',
            kind: 'kconfig_warning',
            message: `.config had been edited, as by menuconfig, and this build is without those edits: ${named.join(', ')}${more}.`,
            file,
            hint: `This file has all of them. To keep them, add its lines to ${home}.`,
            image,
        };
    });
}
