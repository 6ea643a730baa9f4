"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.at = exports.factsOf = void 0;
const factsOf = (place) => ({
    file: place?.file ?? undefined,
    line: place?.line ?? undefined,
});
exports.factsOf = factsOf;
const at = (place) => (place?.function ? ` in ${place.function}` : '') + (place?.file ? ` at ${place.file}:${place.line}` : '');
exports.at = at;
