"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.explainInitOrder = explainInitOrder;
const node_path_1 = require("node:path");
const devicetree_1 = require("../../formats/zephyr/devicetree");
const generated_1 = require("../../jobs/built/generated");
const search_1 = require("../../jobs/diagnosis/search");
const files_1 = require("../../system/files");
const build_rules_1 = require("./build-rules");
const devicetree_2 = require("./devicetree");
const image_build_1 = require("./image-build");
const LAST_PRIORITY = 99;
const ENTRY = /^ \.z_init_(PRE_KERNEL_[12]|[A-Z_]+?)(?:_P_)?(\d+)_(?:SUB_)?(\d+)_\s+0x\w+ +0x\w+ (.+?)\r?$/gm;
function turnOf({ path }, image) {
    const header = (0, generated_1.devicetreeHeader)(image.dir);
    const entries = [...(0, files_1.readOrEmpty)((0, node_path_1.join)(image.dir, 'zephyr/zephyr.map')).matchAll(ENTRY)];
    const [, level, priority, , object = ''] = entries.find(([, , , ordinal = '']) => (0, devicetree_1.pathOfOrdinal)(header, ordinal) === path) ?? [];
    if (!level)
        return undefined;
    const source = (0, build_rules_1.compiledFile)(object, image)?.source;
    const code = source ? (0, search_1.readCode)(source) : '';
    const written = new RegExp(`\\b${level},[\\s\\\\]*(\\w+)`).exec(code);
    const options = [written?.[1] ?? '', ...(code.match(/\bCONFIG_\w+_PRIO(?:RITY)?\b/g) ?? [])].map((name) => name.replace(/^CONFIG_/, ''));
    return {
        level,
        priority: Number(priority),
        option: /^\d/.test(options[0] ?? '')
            ? undefined
            : options.find((name) => image.values().get(name) === priority),
        place: source && written ? (0, search_1.placeOfOffset)(source, code, written.index) : undefined,
    };
}
function advise(device, dependency, image) {
    const later = Math.min(dependency.priority + 1, LAST_PRIORITY);
    const set = (option, priority) => {
        const own = image.ownAssignment([option]);
        return {
            hint: `Set CONFIG_${option}=${priority} in ${image.userFile('conf')}.`,
            place: own && (0, image_build_1.fileAndLine)(own),
        };
    };
    if (device.level === dependency.level) {
        const earlier = dependency.option ? set(dependency.option, Math.max(device.priority - 1, 0)) : undefined;
        const own = device.option ? set(device.option, later) : undefined;
        const chosen = [own, earlier].find((way) => way?.place) ?? own ?? (image.isOwn(device.place) ? undefined : earlier);
        if (chosen)
            return chosen;
    }
    return {
        hint: `Define the device at ${dependency.level}, with priority ${later} or more.`,
        place: device.place,
    };
}
function explainInitOrder(finding, image) {
    const [device, dependency] = [finding.device, finding.dependency].map((each) => turnOf(each, image));
    const inOverlay = (0, devicetree_2.ownPlaceOfNode)(finding.device.path, [], image);
    if (!device || !dependency)
        return {
            hint: "Raise the CONFIG_…_INIT_PRIORITY of the device's driver.",
            places: inOverlay ? [inOverlay] : [],
        };
    const describe = ({ path, initFunction }, { level, priority, option }) => `${path} (${[initFunction, `${level} ${priority}${option ? ` from CONFIG_${option}` : ''}`].filter(Boolean).join(', ')})`;
    const { hint, place } = advise(device, dependency, image);
    return {
        message: `${describe(finding.device, device)} is initialized before its dependency ${describe(finding.dependency, dependency)}`,
        hint,
        places: [place, inOverlay].filter((each) => each !== undefined),
    };
}
