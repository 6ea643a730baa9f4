"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.shield = exports.board = exports.headingOfDescribed = void 0;
exports.findTarget = findTarget;
const node_path_1 = require("node:path");
const nearest_1 = require("../../formats/text/nearest");
const text_1 = require("../../formats/text/text");
const devicetree_1 = require("../../formats/zephyr/devicetree");
const search_1 = require("../../jobs/diagnosis/search");
const files_1 = require("../../system/files");
const glob_1 = require("../../system/glob");
const validate_1 = require("../../tool/validate");
const files_2 = require("../boards/files");
const from_west_1 = require("../boards/from-west");
const board_devicetree_1 = require("../reference/board-devicetree");
const boards_1 = require("../reference/boards");
const BUS = /^(i2c|i3c|spi|qspi|ospi|us?art|serial|can|adc|dac|pwm|i2s|usbd?|gpio)\w*(@|$)/;
const headingOfDescribed = (_name, [first]) => first && { summary: first.summary, file: first.file, line: first.line };
exports.headingOfDescribed = headingOfDescribed;
async function targetsOf(board, { context, workspacePath }) {
    const all = await (0, from_west_1.allBoards)(context, workspacePath);
    return all.map(({ name }) => name).filter((name) => (0, files_2.splitTarget)(name).name === board);
}
function meantBy(wanted, targets) {
    const { qualifiers } = (0, files_2.splitTarget)(wanted);
    const hasOneSoc = new Set(targets.map((target) => target.split('/')[1])).size === 1;
    const revised = (target) => target.replace(/^[^/]*/, wanted.replace(/\/.*/, ''));
    return targets
        .filter((target) => {
        const own = (0, files_2.splitTarget)(target).qualifiers;
        return own === qualifiers || (hasOneSoc && own.replace(/^\/[^/]*(\/)?/, '$1$1') === qualifiers);
    })
        .map(revised);
}
async function targetSpeltAs(wanted, asking) {
    const { names } = asking.reference.of(boards_1.BOARDS);
    if (names.includes(wanted) || !names.some((name) => wanted.startsWith(`${name}_`)))
        return undefined;
    const all = await (0, from_west_1.allBoards)(asking.context, asking.workspacePath);
    return (0, files_2.respeltTarget)(wanted, all.map(({ name }) => name));
}
async function findTarget(wanted, asking) {
    const { name } = (0, files_2.splitTarget)(wanted);
    const boards = asking.reference.of(boards_1.BOARDS);
    const dir = boards.sourcesOf(name)[0]?.dir;
    const targets = dir ? await targetsOf(name, asking) : boards.names;
    const [target] = dir ? meantBy(wanted, targets) : [];
    if (dir && target)
        return { name: target, dir };
    const respelt = dir ? undefined : await targetSpeltAs(wanted, asking);
    const advice = respelt ? `Use ${respelt}.` : (0, nearest_1.suggest)(wanted, targets);
    throw (0, validate_1.invalidArgument)('board', `is no board target of this workspace. ${advice}`);
}
function busesIn(nodes) {
    const isEnabled = (node) => /^ok(ay)?$/.test((0, devicetree_1.statusOf)(node));
    const isBus = ({ path, labels, properties }) => labels.length > 0 && properties.has('compatible') && BUS.test((0, devicetree_1.nameInPath)(path));
    return nodes
        .filter((node) => isBus(node) && isEnabled(node))
        .map((bus) => {
        const devices = (0, devicetree_1.childNodes)(nodes, bus).flatMap((node) => (isEnabled(node) && (0, devicetree_1.stringsOf)(node, 'compatible')[0]) || []);
        return `${bus.labels.map((label) => `&${label}`).join(' = ')}${devices.length > 0 ? `: ${devices.join(' ')}` : ''}`;
    });
}
function partitionsIn(nodes) {
    return nodes
        .filter((node) => (0, devicetree_1.stringsOf)(node, 'compatible').some((name) => /^fixed-(sub)?partitions$/.test(name)))
        .flatMap((table) => (0, devicetree_1.childNodes)(nodes, table))
        .map((node) => `${(0, devicetree_1.phandleOf)(node)} ${node.properties.get('reg')?.value ?? ''}`);
}
function hardwareOf(nodes) {
    const chosen = (0, devicetree_1.namesIn)(nodes, '/chosen').filter(([, value]) => (0, devicetree_1.referredNode)(nodes, value));
    return {
        aliases: Object.fromEntries((0, devicetree_1.namesIn)(nodes, '/aliases')),
        chosen: Object.fromEntries(chosen),
        buses: (0, text_1.firstOf)(busesIn(nodes), 30),
        partitions: (0, text_1.firstOf)(partitionsIn(nodes), 16),
    };
}
exports.board = {
    subject: boards_1.BOARDS,
    noun: 'board',
    spellings: (query) => [(0, files_2.splitTarget)(query).name],
    async correct(query, asking) {
        const { name, qualifiers } = (0, files_2.splitTarget)(query);
        const [described] = asking.reference.of(boards_1.BOARDS).sourcesOf(name);
        if (!described) {
            const target = await targetSpeltAs(query, asking);
            return target
                ? { name: (0, files_2.splitTarget)(target).name, remark: `As a board, it is spelt ${target}.` }
                : undefined;
        }
        const revision = /^[^/]*@([^/]*)/.exec(query)?.[1];
        const revisions = revision === undefined ? undefined : (0, files_2.revisionsOf)(name, described.file);
        if (revisions && !revisions.includes(revision ?? ''))
            return {
                name,
                remark: `${name} lists no revision ${revision}. It lists ${revisions.join(', ') || 'none'}.`,
            };
        if (qualifiers === '')
            return undefined;
        const targets = await targetsOf(name, asking);
        if (meantBy(query, targets).length > 0)
            return undefined;
        return { name, remark: `${query} is no board target of this workspace. ${(0, nearest_1.suggest)(query, targets)}` };
    },
    heading: exports.headingOfDescribed,
    async details(name, [first], asking, query) {
        const targets = await targetsOf(name, asking);
        const [meant] = meantBy(query, targets);
        const target = meant ?? targets.find((each) => name.includes(each.split('/')[1] ?? name)) ?? targets[0];
        if (!first || !target)
            return { note: 'west does not list this board.' };
        const nodes = await (0, board_devicetree_1.devicetreeOf)({ name: target, dir: first.dir }, asking.reference, asking.context.signal);
        const remarks = [
            !meant && `${query} is no whole target, so this shows ${target}.`,
            typeof nodes === 'string' && nodes,
        ];
        return {
            target,
            targets: (0, text_1.firstOf)(targets, 12),
            ...(typeof nodes !== 'string' && hardwareOf(nodes)),
            note: remarks.filter(Boolean).join(' '),
        };
    },
};
exports.shield = {
    subject: boards_1.SHIELDS,
    noun: 'shield',
    spellings: (query) => [query],
    heading: exports.headingOfDescribed,
    details(name, [first]) {
        const overlay = (0, search_1.withoutComments)((0, files_1.readOrEmpty)(first?.file ?? ''));
        const unique = (pattern) => [...new Set(overlay.match(pattern))];
        const own = unique(/\w+(?=:\s)/g);
        return {
            devices: unique(/(?<=compatible\s*=\s*")[^"]*/g),
            needs_labels: unique(/(?<=&)[a-z_]\w*/gi).filter((label) => !own.includes(label)),
            page: (0, glob_1.glob)((0, node_path_1.join)(first?.dir ?? '', 'doc'), '*.rst')[0],
            note: `Pass shields: ["${name}"] to build or run_firmware.`,
        };
    },
};
