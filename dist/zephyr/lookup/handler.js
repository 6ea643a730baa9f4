"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.openReference = openReference;
exports.lookup = lookup;
const value_1 = require("../../formats/json/value");
const text_1 = require("../../formats/text/text");
const failure_1 = require("../../system/failure");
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
    return /^(SB_)?CONFIG_\S+$/.test(query) ? [symbol_1.symbol] : Object.values(KINDS);
}
function matchOf({ kind, name }, asking) {
    const heading = kind.heading(name, asking.reference.of(kind.subject).sourcesOf(name), asking);
    return heading ? { kind: kind.subject.kind, name, ...heading, summary: (0, text_1.clip)(heading.summary, 140) } : [];
}
function changeOf(query, kinds, reference) {
    const bare = query.replace(/\(\)$|=.*/, '');
    const { quote, names = [] } = (0, renames_1.noteOfChange)(bare, reference.zephyrBase) ?? (0, renames_1.noteOfChange)(`CONFIG_${bare}`, reference.zephyrBase) ?? {};
    const named = names.flatMap((name) => (0, find_1.exactly)(name, kinds, reference).filter((found) => name.startsWith(found.name)));
    return { quote, named: named.slice(0, 3) };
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
    const kinds = kindsFor({ ...args, query });
    const exact = (0, find_1.exactly)(query, kinds, reference).filter((found) => [matchOf(found, asking)].flat().length > 0);
    const [first] = exact;
    const isName = !/\s/.test(query);
    const isUnknownName = isName && !first;
    const change = isUnknownName ? changeOf(query, kinds, reference) : { named: [] };
    const isSettled = first && !/^[a-z\d]+$/.test(query);
    const candidates = [
        ...exact,
        ...change.named,
        ...(isUnknownName ? (0, find_1.misspelt)(query, kinds, reference) : []),
        ...(isSettled ? [] : (0, find_1.byWords)(query, kinds, reference, MOST_MATCHES)),
    ];
    const matches = candidates
        .filter((found, at) => candidates.findIndex(({ kind, name }) => kind === found.kind && name === found.name) === at)
        .slice(0, MOST_MATCHES)
        .flatMap((found) => matchOf(found, asking));
    const remarks = [
        isUnknownName &&
            `No ${args.kind ?? (kinds.length === 1 ? 'symbol' : 'symbol, compatible, C name, sample, board or shield')} here is named "${query}".`,
        change.quote,
        !first &&
            (matches.length > 0
                ? 'Look a match up by its name for the details.'
                : 'Nothing is like it. Try other words.'),
        remark,
    ];
    const message = remarks.filter(Boolean).join(' ') || undefined;
    const result = { zephyr: (0, workspace_1.versionOf)(reference.zephyrBase), exact: first !== undefined, matches, message };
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
