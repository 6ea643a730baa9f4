"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.openReference = openReference;
exports.lookup = lookup;
const value_1 = require("../../formats/json/value");
const text_1 = require("../../formats/text/text");
const failure_1 = require("../../system/failure");
const zephyr_version_1 = require("../../system/zephyr-version");
const user_path_1 = require("../../tool/user-path");
const validate_1 = require("../../tool/validate");
const apps_1 = require("../apps");
const renames_1 = require("../explain/renames");
const board_devicetree_1 = require("../reference/board-devicetree");
const reference_1 = require("../reference/reference");
const roots_1 = require("../reference/roots");
const workspace_1 = require("../workspace");
const api_1 = require("./api");
const binding_1 = require("./binding");
const board_1 = require("./board");
const find_1 = require("./find");
const fit_1 = require("./fit");
const sample_1 = require("./sample");
const symbol_1 = require("./symbol");
const KINDS = { api: api_1.api, kconfig: symbol_1.symbol, binding: binding_1.binding, board: board_1.board, shield: board_1.shield, sample: sample_1.sample };
const ANSWER_BYTES = 3900;
const MOST_MATCHES = 10;
const LONGEST_QUERY = 200;
async function openReference(context, workspacePath) {
    const workspace = (0, workspace_1.findWorkspace)(context, workspacePath);
    if (!workspace.zephyrBase)
        throw new failure_1.Failure('WORKSPACE_NOT_FOUND', `${workspace.dir} holds no Zephyr. Run \`west update\` there.`);
    const modules = await (0, roots_1.modulesOf)(workspace, context.project, context.signal);
    const apps = (0, apps_1.findApps)(context, workspace).map(({ path }) => (0, roots_1.appRoot)(path));
    const others = [...(modules ?? []).filter(({ dir }) => (0, user_path_1.mayReach)(context, dir)), ...apps];
    return {
        reference: new reference_1.Reference(workspace.zephyrBase, others, context.project),
        remark: modules ? undefined : `\`west list\` fails in ${workspace.dir}, so no module was searched.`,
    };
}
function kindsFor({ query, kind }) {
    if (kind)
        return [KINDS[kind]];
    if (/^"?\w+,\S+$/.test(query))
        return [binding_1.binding];
    return /^(SB_)?CONFIG_\S+$/.test(query) ? [symbol_1.symbol] : Object.values(KINDS);
}
function matchesOf(candidates, asking) {
    const isFirst = (found, at) => candidates.findIndex(({ kind, name }) => kind === found.kind && name === found.name) === at;
    return candidates.filter(isFirst).flatMap(({ kind, name }) => {
        const heading = kind.heading(name, asking.reference.of(kind.subject).sourcesOf(name), asking);
        return heading ? { kind: kind.subject.kind, name, ...heading, summary: (0, text_1.clip)(heading.summary, 140) } : [];
    });
}
function ofUnknownName(query, kinds, asking) {
    const { reference } = asking;
    const bare = query.replace(/\(\)$|=.*/, '');
    const note = (0, renames_1.noteOfChange)(bare, reference.zephyrBase) ?? (0, renames_1.noteOfChange)(`CONFIG_${bare}`, reference.zephyrBase);
    const inNote = (note?.names ?? [])
        .flatMap((name) => (0, find_1.asSpelt)(name, kinds, reference).filter((found) => name.startsWith(found.name)))
        .filter((found) => matchesOf([found], asking).length > 0);
    const nouns = kinds
        .map(({ noun }) => noun)
        .join(', ')
        .replace(/, (?!.*,)/, ' or ');
    const near = (0, find_1.misspelt)(query, kinds, reference);
    return {
        meant: [...inNote.slice(0, 3), ...near],
        isSlip: near.some(({ edits }) => edits <= 1),
        remark: `No ${nouns} here is named "${query}". ${note?.quote ?? ''}`.trim(),
    };
}
async function correctionOf(query, kinds, asking) {
    for (const kind of kinds) {
        const found = await kind.correct?.(query, asking);
        if (found)
            return { meant: [{ kind, name: found.name }], isSlip: true, remark: found.remark };
    }
    return undefined;
}
async function search(query, kinds, asking, remark) {
    const { reference } = asking;
    const correction = await correctionOf(query, kinds, asking);
    const exact = (0, find_1.asSpelt)(query, kinds, reference).filter((found) => found.kind !== correction?.meant[0]?.kind && matchesOf([found], asking).length > 0);
    const [first] = exact;
    const unknown = first || /\s/.test(query) ? undefined : (correction ?? ofUnknownName(query, kinds, asking));
    const isSettled = (first || unknown?.isSlip) && !/^[a-z\d]+$/.test(query);
    const alike = isSettled ? [] : (0, find_1.byWords)(query, kinds, reference, MOST_MATCHES);
    const matches = matchesOf([...exact, ...(unknown?.meant ?? []), ...alike], asking).slice(0, MOST_MATCHES);
    const advice = matches.length > 0
        ? 'Look a match up by its name for the details.'
        : 'Nothing is like it. Try other words.';
    const message = [unknown?.remark, !first && advice, remark].filter(Boolean).join(' ') || undefined;
    const result = { zephyr: (0, zephyr_version_1.versionOf)(reference.zephyrBase), exact: first !== undefined, matches, message };
    if (first && matches[0]) {
        const { kind, name } = first;
        const details = await kind.details(name, reference.of(kind.subject).sourcesOf(name), asking, query);
        const room = ANSWER_BYTES - (0, value_1.jsonBytes)({ ...result, matches: matches.slice(0, Math.min(exact.length, 3)) });
        Object.assign(matches[0], (0, fit_1.fitted)(details, room));
    }
    while (matches.length > 1 && (0, value_1.jsonBytes)(result) > ANSWER_BYTES)
        matches.pop();
    return result;
}
async function lookup(args, context) {
    const query = args.query.trim();
    if (!/[a-z\d]/i.test(query) || query.length > LONGEST_QUERY)
        throw (0, validate_1.invalidArgument)('query', `must be a name or a few English words, of at most ${LONGEST_QUERY} characters.`);
    const { reference, remark } = await openReference(context, args.workspace_path);
    const asking = { reference, context, workspacePath: args.workspace_path };
    if (args.board !== undefined) {
        const target = await (0, board_1.findTarget)(args.board, asking);
        asking.board = { ...target, nodes: () => (0, board_devicetree_1.devicetreeOf)(target, reference, context.signal) };
    }
    return search(query, kindsFor({ ...args, query }), asking, remark);
}
