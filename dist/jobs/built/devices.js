"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.nodeOfDevice = nodeOfDevice;
const node_path_1 = require("node:path");
const devicetree_1 = require("../../formats/zephyr/devicetree");
const generated_1 = require("./generated");
const layout_1 = require("./layout");
function nodeOfDevice(buildDir, ordinal) {
    const [imageDir] = (0, layout_1.imageFolders)(buildDir);
    const path = (0, devicetree_1.pathOfOrdinal)((0, generated_1.devicetreeHeader)(imageDir), String(ordinal));
    if (!path)
        return undefined;
    const place = (0, generated_1.readDevicetree)((0, node_path_1.join)(imageDir, 'zephyr/zephyr.dts.pre'))
        .find((node) => node.path === path)
        ?.places.at(-1);
    return { path, file: place?.file, line: place?.line };
}
