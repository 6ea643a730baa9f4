"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.asSpelt = asSpelt;
exports.misspelt = misspelt;
exports.byWords = byWords;
const nearest_1 = require("../../formats/text/nearest");
const search_1 = require("../../formats/text/search");
const MOST_OF_A_KIND = 4;
function asSpelt(query, kinds, reference) {
    const found = kinds.flatMap((kind) => [...new Set(kind.spellings(query, () => reference.of(kind.subject).names))].map((name) => ({
        kind,
        name,
    })));
    const isGuessed = ({ name }) => !name.includes(query) && !query.includes(name);
    return [...found.filter((each) => !isGuessed(each)), ...found.filter(isGuessed)];
}
function misspelt(query, kinds, reference) {
    return kinds
        .flatMap((kind) => {
        const { tables } = reference.of(kind.subject);
        const wanted = kind.spellings(query, () => []).at(-1) ?? query;
        return tables.flatMap(({ names }) => (0, nearest_1.misspellingsOf)(wanted, names)).map((near) => ({ kind, ...near }));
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
