"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.searchText = void 0;
exports.score = score;
const KEYWORD_CHARACTERS = 500;
const MAX_TERMS = 8;
const TYPICAL_ROWS = 50_000;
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
function termsOf(query) {
    const all = [...new Set(wordsOf(query).trim().split(' '))].filter(Boolean);
    const telling = all.filter((word) => !FILLER.has(word));
    return (telling.length > 0 ? telling : all)
        .slice(0, MAX_TERMS)
        .map((word) => ({ word, start: ` ${stemOf(word)}` }));
}
function hitsOf(terms, lists) {
    const pairs = terms.slice(1).map(({ word, start }, at) => {
        const before = terms[at]?.word ?? '';
        return { word: before + word, start: ` ${before}${start.slice(1)}` };
    });
    const anyTerm = new RegExp(terms.map(({ start }) => start).join('|'));
    const hits = [];
    lists.forEach((texts, list) => {
        texts.forEach((text, row) => {
            if (text === '' || !anyTerm.test(text))
                return;
            const joined = pairs.map((pair) => fitOf(text, pair));
            const fits = terms.map((term, at) => Math.max(fitOf(text, term), joined[at] ?? 0, joined[at - 1] ?? 0));
            hits.push({ list, row, text, fits });
        });
    });
    return hits;
}
function score(query, lists) {
    const terms = termsOf(query);
    const hits = terms.length > 0 ? hitsOf(terms, lists) : [];
    const rarities = terms.map((_term, at) => {
        const count = hits.reduce((sum, { fits }) => sum + Math.ceil(fits[at] ?? 0), 0);
        return Math.log(2 + TYPICAL_ROWS / Math.max(count, 20));
    });
    const sumOf = (fits) => fits.reduce((sum, fit, at) => sum + fit * (rarities[at] ?? 0), 0);
    const whole = sumOf(terms.map(() => 1));
    const phrase = terms.map(({ word }) => ` ${word}`).join('');
    return hits.flatMap(({ list, row, fits, text }) => {
        const covered = sumOf(fits.map(Math.ceil)) / whole;
        if (covered < 0.45)
            return [];
        const name = text.slice(1, text.indexOf('|') - 1).split(' ');
        const strangers = name.filter((part) => !terms.some(({ word, start }) => ` ${part}`.startsWith(start) || word.startsWith(part)));
        const bonus = terms.length > 1 && text.includes(phrase) ? 0.1 : 0;
        return { list, row, score: (sumOf(fits) / whole + bonus) * covered * 0.92 ** strangers.length };
    });
}
