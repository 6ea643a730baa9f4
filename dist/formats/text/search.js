"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.searchText = void 0;
exports.rank = rank;
const KEYWORD_CHARACTERS = 500;
const MAX_TERMS = 8;
const FILLER = new Set('a an and are as at be by can config do does for from how i in is it my of on or that the this to use using what when which with'.split(' '));
const WEIGHTS = [1, 0.8, 0.35];
const wordsOf = (text) => ` ${text
    .toLowerCase()
    .replace(/[^a-z\d]+/g, ' ')
    .trim()} `;
const searchText = (name, summary, keywords = '') => [name.replace(/^CONFIG_/, ''), summary.slice(0, 160), keywords.slice(0, KEYWORD_CHARACTERS)]
    .map(wordsOf)
    .join('|');
exports.searchText = searchText;
const stemOf = (word) => word.replace(/(?<=[a-z]{4})(ing|ed|es|e|y|ies)$|(?<=[a-z]{2}[^s])s$/, '');
function fitOf(text, { word, start }) {
    let best = 0;
    for (let at = text.indexOf(start); at >= 0; at = text.indexOf(start, at + 1)) {
        const found = text.slice(at + 1, text.indexOf(' ', at + 1));
        const likeness = found === word || stemOf(found) === start.slice(1) ? 1 : word.length > 3 ? 0.6 : 0;
        const field = at < text.indexOf('|') ? 0 : at < text.lastIndexOf('|') ? 1 : 2;
        best = Math.max(best, likeness * (WEIGHTS[field] ?? 0));
    }
    return best;
}
function rank(query, lists) {
    const all = [...new Set(wordsOf(query).trim().split(' '))].filter(Boolean);
    const telling = all.filter((word) => !FILLER.has(word));
    const words = (telling.length > 0 ? telling : all).slice(0, MAX_TERMS);
    const terms = words.map((word) => ({ word, start: ` ${stemOf(word)}` }));
    const pairs = words
        .slice(1)
        .map((word, index) => ({ word: words[index] + word, start: ` ${words[index]}${stemOf(word)}` }));
    const anyTerm = new RegExp(terms.map(({ start }) => start).join('|'));
    const counts = terms.map(() => 0);
    const hits = [];
    let total = 0;
    lists.forEach((texts, list) => {
        texts.forEach((text, row) => {
            if (text === '' || terms.length === 0)
                return;
            total++;
            if (!anyTerm.test(text))
                return;
            const joined = pairs.map((pair) => fitOf(text, pair));
            const fits = terms.map((term, at) => Math.max(fitOf(text, term), joined[at] ?? 0, joined[at - 1] ?? 0));
            for (const [at, fit] of fits.entries())
                if (fit > 0)
                    counts[at] = (counts[at] ?? 0) + 1;
            hits.push({ list, row, score: 0, fits, text });
        });
    });
    const rarities = counts.map((count) => Math.log(1 + total / Math.max(count, 20)));
    const whole = rarities.reduce((sum, rarity) => sum + rarity, 0);
    const share = (fits) => fits.reduce((sum, fit, at) => sum + fit * (rarities[at] ?? 0), 0) / whole;
    const phrase = ` ${words.join(' ')}`;
    return hits
        .flatMap(({ list, row, fits, text }) => {
        const covered = share(fits.map(Math.ceil));
        if (covered < 0.45)
            return [];
        const name = text.slice(1, text.indexOf('|') - 1).split(' ');
        const others = name.filter((part) => !terms.some(({ word, start }) => ` ${part}`.startsWith(start) || word.startsWith(part)));
        const bonus = words.length > 1 && text.includes(phrase) ? 0.1 : 0;
        return { list, row, score: (share(fits) + bonus) * covered * 0.92 ** others.length };
    })
        .sort((a, b) => b.score - a.score);
}
