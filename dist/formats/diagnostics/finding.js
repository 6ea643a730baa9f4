"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.continued = exports.ANY_SCENARIO = void 0;
exports.place = place;
exports.addPlace = addPlace;
exports.ANY_SCENARIO = '*';
function place(file, line, column) {
    return { file, line: line ? Number(line) : undefined, column: column ? Number(column) : undefined };
}
const MAX_PLACES = 40;
const MAX_MESSAGE_LENGTH = 4000;
function addPlace(places, next) {
    places[Math.min(places.length, MAX_PLACES)] = next;
}
const continued = (text, line) => text.length < MAX_MESSAGE_LENGTH ? [text, line.trim()].join(/[a-z]-$/.test(text) ? '' : ' ').trim() : text;
exports.continued = continued;
