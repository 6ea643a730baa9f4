"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.asSpelt = asSpelt;
exports.misspelt = misspelt;
exports.byWords = byWords;
const nearest_1 = require("../../formats/text/nearest");
const search_1 = require("../../formats/text/search");
const samples_1 = require("../reference/samples");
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
    const uses = (0, samples_1.usesInSamples)(reference);
    const ranked = (0, search_1.score)(query, tables.map(({ table }) => table.texts))
        .flatMap((scored) => {
        const { kind, table } = tables[scored.list] ?? {};
        const name = table?.names[scored.row] ?? '';
        const fame = Math.min(Math.log2(1 + (Object.hasOwn(uses, name) ? (uses[name] ?? 0) : 0)), 4);
        return kind ? { kind, name, worth: scored.score * (1 + fame / 8) } : [];
    })
        .sort((a, b) => b.worth - a.worth);
    const found = [];
    for (const { kind, name, worth } of ranked) {
        if (found.length === count || worth < (ranked[0]?.worth ?? 0) * 0.3)
            break;
        const alike = found.filter((other) => other.kind === kind);
        const hasRoom = kinds.length === 1 || alike.length < MOST_OF_A_KIND;
        if (hasRoom && !alike.some((other) => other.name === name))
            found.push({ kind, name });
    }
    return found;
}
