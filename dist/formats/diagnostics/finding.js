"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.place = place;
exports.addPlace = addPlace;
exports.addText = addText;
function place(file, line, column) {
    return { file, line: line ? Number(line) : undefined, column: column ? Number(column) : undefined };
}
const MAX_PLACES = 40;
const MAX_MESSAGE_LENGTH = 4000;
function addPlace(places, next) {
    places[Math.min(places.length, MAX_PLACES)] = next;
}
function addText(finding, line) {
    if (finding.message.length < MAX_MESSAGE_LENGTH)
        finding.message = `${finding.message} ${line.trim()}`.trim();
}
