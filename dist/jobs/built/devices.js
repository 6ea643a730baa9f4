"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.nodeOfDevice = nodeOfDevice;
const node_path_1 = require("node:path");
const devicetree_1 = require("../../formats/zephyr/devicetree");
const files_1 = require("../../system/files");
const layout_1 = require("./layout");
const HEADERS = ['zephyr/devicetree_generated.h', 'devicetree_generated.h'];
function nodeOfDevice(buildDir, ordinal) {
    const folder = (0, node_path_1.join)((0, layout_1.imageFolders)(buildDir)[0], 'zephyr');
    const header = HEADERS.map((name) => (0, files_1.readOrEmpty)((0, node_path_1.join)(folder, 'include/generated', name))).join('');
    const path = (0, devicetree_1.pathOfOrdinal)(header, String(ordinal));
    if (!path)
        return undefined;
    const source = (0, node_path_1.join)(folder, 'zephyr.dts.pre');
    const place = (0, devicetree_1.parseDevicetree)((0, files_1.readOrEmpty)(source), source)
        .find((node) => node.path === path)
        ?.places.at(-1);
    return { path, file: place?.file, line: place?.line };
}
