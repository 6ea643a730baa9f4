"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.filesOfLinkOptions = filesOfLinkOptions;
const SEARCH_PATH = /(?<=^|[\s,=])-L\s*(?:"([^"]+)"|([^\s,"]+))/g;
const LIBRARY = /(?<=^|[\s,=])-l(:?)([\w.+-]+)/g;
const SCRIPT = /(?<=^|[\s,="])(?:-T[\s,]*|--(?:version-)?script[=,])(?:"([^"]+)"|([^\s,"]+))/g;
const MAX_NAMES = 64;
const valuesOf = (text, option) => [...new Set([...text.matchAll(option)].map(([, quoted, plain = '']) => quoted ?? plain))].slice(0, MAX_NAMES);
function filesOfLinkOptions(text) {
    const scripts = valuesOf(text, SCRIPT);
    const libraries = [...text.matchAll(LIBRARY)]
        .slice(0, MAX_NAMES)
        .flatMap(([, isExact, name = '']) => (isExact ? name : [`lib${name}.a`, `lib${name}.so`]));
    const searched = [...scripts, ...libraries];
    return [
        ...scripts,
        ...valuesOf(text, SEARCH_PATH).flatMap((folder) => searched.map((name) => `${folder}/${name}`)),
    ];
}
