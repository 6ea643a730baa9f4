"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.exactly = exactly;
exports.misspelt = misspelt;
exports.byWords = byWords;
const nearest_1 = require("../../formats/text/nearest");
const search_1 = require("../../formats/text/search");
const MOST_OF_A_KIND = 4;
function exactly(query, kinds, reference) {
    const found = kinds.flatMap((kind) => {
        const index = reference.of(kind.subject);
        const names = new Set(kind.spellings(query, () => index.names));
        return [...names]
            .filter((name) => index.has(name) && kind.isOffered?.(name) !== false)
            .map((name) => ({ kind, name }));
    });
    const isGuessed = ({ name }) => !name.includes(query) && !query.includes(name);
    return [...found.filter((each) => !isGuessed(each)), ...found.filter(isGuessed)];
}
function misspelt(query, kinds, reference) {
    return kinds
        .flatMap((kind) => {
        const { tables } = reference.of(kind.subject);
        const wanted = kind.spellings(query, () => []).findLast((name) => !name.startsWith('CONFIG_CONFIG_')) ?? query;
        return tables
            .flatMap(({ names }) => (0, nearest_1.misspellingsOf)(wanted, names))
            .filter(({ name }) => kind.isOffered?.(name) !== false)
            .map((near) => ({ kind, ...near }));
    })
        .sort((a, b) => a.edits - b.edits)
        .slice(0, 3);
}
function byWords(query, kinds, reference, count) {
    const tables = kinds.flatMap((kind) => reference.of(kind.subject).tables.map((table) => ({ kind, table })));
    const found = [];
    const ranked = (0, search_1.rank)(query, tables.map(({ table }) => table.texts));
    for (const { list, row, score } of ranked) {
        const { kind, table } = tables[list] ?? {};
        const name = table?.names[row];
        if (found.length === count || score < (ranked[0]?.score ?? 0) * 0.4)
            break;
        const alike = found.filter((other) => other.kind === kind);
        if (!kind || !name || alike.some((other) => other.name === name))
            continue;
        if (kinds.length === 1 || alike.length < MOST_OF_A_KIND)
            found.push({ kind, name });
    }
    return found;
}
