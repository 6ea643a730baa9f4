"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.quoteWord = void 0;
exports.splitWords = splitWords;
exports.joinWords = joinWords;
const format_error_1 = require("../format-error");
function isEscape(next, quote, platform) {
    if (next === '' || quote === "'")
        return false;
    if (platform === 'win32')
        return next === '"';
    return quote === '' || '"\\$`\n'.includes(next);
}
function splitWords(text, platform = process.platform) {
    const words = [];
    let word;
    let quote = '';
    for (let index = 0; index < text.length; index++) {
        const char = text.charAt(index);
        const next = text.charAt(index + 1);
        if (char === '\\' && isEscape(next, quote, platform)) {
            if (next !== '\n')
                word = (word ?? '') + next;
            index++;
        }
        else if (char === quote) {
            quote = '';
        }
        else if (quote === '' && (char === '"' || char === "'")) {
            quote = char;
            word ??= '';
        }
        else if (quote === '' && ' \t\r\n'.includes(char)) {
            if (word !== undefined)
                words.push(word);
            word = undefined;
        }
        else {
            word = (word ?? '') + char;
        }
    }
    if (quote !== '')
        throw new format_error_1.FormatError(`the quote ${quote} is never closed`);
    return word === undefined ? words : [...words, word];
}
const quoteWord = (word) => `'${word.replaceAll("'", "'\\''")}'`;
exports.quoteWord = quoteWord;
function joinWords(words) {
    return words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : (0, exports.quoteWord)(word))).join(' ');
}
