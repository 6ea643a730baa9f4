"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.didYouMean = void 0;
exports.nearest = nearest;
exports.misspellingsOf = misspellingsOf;
exports.suggest = suggest;
exports.nearestLine = nearestLine;
const LONGEST_COMPARED = 80;
const [LINES_COMPARED, LONGEST_LINE] = [500, 200];
function editDistance(from, to, toPart = false) {
    let twoBack = [];
    let previous = Array.from({ length: to.length + 1 }, (_, index) => (toPart ? 0 : index));
    for (let i = 1; i <= from.length; i++) {
        const row = [i];
        for (let j = 1; j <= to.length; j++) {
            const swapped = from[i - 1] === to[j - 2] && from[i - 2] === to[j - 1];
            row[j] = Math.min((previous[j] ?? Infinity) + 1, (row[j - 1] ?? Infinity) + 1, (previous[j - 1] ?? Infinity) + (from[i - 1] === to[j - 1] ? 0 : 1), swapped ? (twoBack[j - 2] ?? Infinity) + 1 : Infinity);
        }
        [twoBack, previous] = [previous, row];
    }
    return toPart ? Math.min(...previous) : (previous[to.length] ?? 0);
}
const simplify = (name) => name.slice(0, LONGEST_COMPARED).toLowerCase().replace(/[-/ ]/g, '_');
function nearest(name, candidates, count = 3) {
    const wanted = simplify(name);
    const tolerance = Math.max(2, Math.floor(wanted.length / 3));
    const scored = [];
    for (const candidate of new Set(candidates)) {
        const other = simplify(candidate);
        const overlaps = Math.min(wanted.length, other.length) > 2 && (other.includes(wanted) || wanted.includes(other));
        if (!overlaps && Math.abs(wanted.length - other.length) > tolerance)
            continue;
        const distance = editDistance(wanted, other);
        if (overlaps || distance <= tolerance)
            scored.push({ candidate, distance });
    }
    const best = scored.sort((a, b) => a.distance - b.distance)[0]?.distance ?? 0;
    return scored
        .filter(({ distance }) => distance <= best * 1.5)
        .slice(0, count)
        .map(({ candidate }) => candidate);
}
const slotOf = (code) => (code < 48 || (code | 32) > 122 ? 0 : code | 32);
function misspellingsOf(name, names) {
    const wanted = simplify(name);
    const tolerance = wanted.replace(/^config_/, '').length > 7 ? 2 : 1;
    const own = new Int16Array(128);
    for (const char of wanted)
        own[slotOf(char.charCodeAt(0))] = (own[slotOf(char.charCodeAt(0))] ?? 0) + 1;
    const left = new Int16Array(128);
    const hasTheLetters = (other) => {
        left.set(own);
        let surplus = 0;
        for (let at = 0; at < other.length && surplus <= tolerance; at++) {
            const slot = slotOf(other.charCodeAt(at));
            if (left[slot])
                left[slot]--;
            else
                surplus++;
        }
        return surplus <= tolerance;
    };
    return names
        .filter((other) => Math.abs(other.length - name.length) <= tolerance && hasTheLetters(other))
        .map((other) => ({ name: other, edits: editDistance(wanted, simplify(other)) }))
        .filter(({ edits }) => edits <= tolerance);
}
const didYouMean = (names) => names.length > 0 ? `Did you mean ${names.join(', ')}?` : undefined;
exports.didYouMean = didYouMean;
function suggest(name, candidates) {
    const guess = (0, exports.didYouMean)(nearest(name, candidates));
    if (guess)
        return guess;
    if (candidates.length === 0)
        return 'There are none.';
    const more = candidates.length > 12 ? ` and ${candidates.length - 12} more` : '';
    return `Choose from: ${candidates.slice(0, 12).join(', ')}${more}.`;
}
function nearestLine(text, lines, share) {
    const wanted = text.slice(0, LONGEST_COMPARED);
    let [best, least] = [undefined, Math.floor(wanted.length * share)];
    for (const line of [...new Set(lines)].slice(-LINES_COMPARED)) {
        const distance = editDistance(wanted, line.slice(0, LONGEST_LINE), true);
        if (distance <= least)
            [best, least] = [line, distance];
    }
    return best;
}
