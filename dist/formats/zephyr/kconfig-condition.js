"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.conditionHolds = void 0;
exports.parseCondition = parseCondition;
exports.valueOfTerm = valueOfTerm;
exports.isTrue = isTrue;
const kconfig_1 = require("./kconfig");
const TOKEN = /\$\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)|&&|\|\||[!<>]=|[!=<>()]|"[^"]*"|[\w-]+/g;
const LONGEST_CONDITION = 2000;
function parseCondition(text) {
    const tokens = text.length > LONGEST_CONDITION ? ['y'] : (text.match(TOKEN) ?? []);
    const take = (token) => tokens[0] === token && tokens.shift() !== undefined;
    const factor = () => {
        if (take('!'))
            return { op: 'not', part: factor() };
        if (take('(')) {
            const inner = anyOf();
            take(')');
            return inner;
        }
        const left = tokens.shift() ?? 'n';
        const comparison = ['=', '!=', '<', '<=', '>', '>='].find(take);
        return comparison
            ? { op: 'compare', left, comparison, right: tokens.shift() ?? 'n' }
            : { op: 'term', term: left };
    };
    const series = (op, separator, read) => {
        const first = read();
        const parts = [first];
        while (take(separator))
            parts.push(read());
        return parts.length > 1 ? { op, parts } : first;
    };
    const anyOf = () => series('any', '||', () => series('all', '&&', factor));
    return anyOf();
}
function valueOfTerm(term, lookup) {
    return lookup(term) ?? (term.startsWith('$') ? 'y' : /^[A-Z]/.test(term) ? 'n' : (0, kconfig_1.unquote)(term));
}
function compare(left, comparison, right) {
    const difference = left === right ? 0 : Number(left) - Number(right);
    if (comparison === '!=')
        return difference !== 0;
    if (difference === 0)
        return comparison.endsWith('=');
    return comparison.startsWith('<') ? difference < 0 : comparison.startsWith('>') && difference > 0;
}
function isTrue(condition, lookup) {
    switch (condition.op) {
        case 'all':
            return condition.parts.every((part) => isTrue(part, lookup));
        case 'any':
            return condition.parts.some((part) => isTrue(part, lookup));
        case 'not':
            return !isTrue(condition.part, lookup);
        case 'term':
            return valueOfTerm(condition.term, lookup) === 'y';
        case 'compare': {
            const { left, comparison, right } = condition;
            const isUnknown = [left, right].some((term) => term.startsWith('$') && lookup(term) === undefined);
            return isUnknown || compare(valueOfTerm(left, lookup), comparison, valueOfTerm(right, lookup));
        }
    }
}
const conditionHolds = (condition, values) => isTrue(parseCondition(condition), (term) => values.get(term));
exports.conditionHolds = conditionHolds;
