"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.asToken = void 0;
exports.queryNodes = queryNodes;
const nearest_1 = require("../../formats/text/nearest");
const text_1 = require("../../formats/text/text");
const devicetree_1 = require("../../formats/zephyr/devicetree");
const pin_flags_1 = require("../../formats/zephyr/pin-flags");
const generated_1 = require("../../jobs/built/generated");
const failure_1 = require("../../system/failure");
const budget_1 = require("../../tool/budget");
const asToken = (name) => name.toLowerCase().replace(/[-,.@+]/g, '_');
exports.asToken = asToken;
function matching(nodes, wanted) {
    const isWanted = (name) => (0, exports.asToken)(name) === (0, exports.asToken)(wanted.replace(/^&/, ''));
    const aliased = (0, devicetree_1.aliasesOf)(nodes).flatMap(([name, target]) => (isWanted(name) && (0, devicetree_1.referredNode)(nodes, target)) || []);
    const direct = nodes.filter((node) => [node.path, ...node.labels, ...(0, devicetree_1.stringsOf)(node, 'compatible')].some(isWanted));
    const found = [...new Set([...direct, ...aliased])];
    return found.length > 0 ? found : nodes.filter(({ path }) => isWanted((0, devicetree_1.nameInPath)(path)));
}
function propertyValue(value) {
    return value === '' || (0, text_1.clip)(/^"([^"]*)"$/.exec(value)?.[1] ?? value, 300);
}
function queryNodes(dtsFile, wanted) {
    const nodes = (0, generated_1.readDevicetree)(dtsFile);
    const matches = matching(nodes, wanted);
    if (matches.length === 0) {
        const names = [
            ...nodes.flatMap((node) => [...node.labels, ...(0, devicetree_1.stringsOf)(node, 'compatible')]),
            ...(0, devicetree_1.aliasesOf)(nodes).map(([name]) => name),
        ];
        throw new failure_1.Failure('NODE_NOT_FOUND', `This build has no devicetree node "${wanted}". ${(0, nearest_1.suggest)(wanted, names)}`);
    }
    const sources = (0, generated_1.readDevicetree)(`${dtsFile}.pre`);
    const described = matches.map((node) => {
        const source = sources.find(({ path }) => path === node.path);
        return {
            path: node.path,
            labels: node.labels,
            status: (0, devicetree_1.statusOf)(node),
            ...(source?.properties.get('status')?.place ?? source?.places[0]),
            properties: Object.fromEntries([...node.properties].map(([name, { value }]) => [name, propertyValue((0, pin_flags_1.withNamedFlags)(name, value))])),
        };
    });
    return {
        found: (0, budget_1.fitInAnswer)(described, 0.5),
        total: matches.length,
    };
}
