"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.jsonBytes = exports.objectsOf = void 0;
exports.isObject = isObject;
exports.tryParseJson = tryParseJson;
exports.nestsDeeperThan = nestsDeeperThan;
function isObject(value) {
    return typeof value === 'object' && value !== null && !Array.isArray(value);
}
const objectsOf = (value) => Array.isArray(value) ? value.filter(isObject) : [];
exports.objectsOf = objectsOf;
function tryParseJson(text) {
    try {
        return JSON.parse(text);
    }
    catch {
        return undefined;
    }
}
const jsonBytes = (value) => Buffer.byteLength(JSON.stringify(value) ?? '');
exports.jsonBytes = jsonBytes;
function nestsDeeperThan(json, limit) {
    if (json.length <= 2 * limit)
        return false;
    let depth = 0;
    let inString = false;
    for (let index = 0; index < json.length; index++) {
        const char = json[index];
        if (inString) {
            if (char === '\\')
                index++;
            else if (char === '"')
                inString = false;
        }
        else if (char === '"')
            inString = true;
        else if (char === '}' || char === ']')
            depth--;
        else if ((char === '{' || char === '[') && ++depth > limit)
            return true;
    }
    return false;
}
