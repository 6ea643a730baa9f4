"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.buildSize = buildSize;
const format_error_1 = require("../formats/format-error");
const json_1 = require("../formats/json");
const text_1 = require("../formats/text");
const failure_1 = require("../system/failure");
const limits_1 = require("../system/limits");
const artifacts_1 = require("./artifacts");
const built_1 = require("./built");
const sizes_1 = require("./sizes");
const LARGEST_CHANGES = 8;
const keyOf = ({ region, name }) => `${region} ${name}`;
function compare({ current, previous }, top) {
    const before = new Map(previous?.symbols.map((symbol) => [keyOf(symbol), symbol.size]));
    const now = new Set(current.symbols.map(keyOf));
    const gone = (previous?.symbols ?? [])
        .filter((symbol) => !now.has(keyOf(symbol)))
        .map((symbol) => ({ ...symbol, size: 0 }));
    const all = [...current.symbols, ...gone].map((symbol) => ({
        ...symbol,
        name: (0, text_1.clip)(symbol.name, 120),
        change: previous ? symbol.size - (before.get(keyOf(symbol)) ?? 0) : null,
    }));
    const memory = current.memory.map((use) => ({
        ...use,
        change: previous
            ? use.used - (previous.memory.find(({ region }) => region === use.region)?.used ?? 0)
            : null,
    }));
    const largest = all.slice(0, Math.min(top, current.symbols.length));
    const symbols = (0, json_1.takeWithin)(largest, 12 * limits_1.KiB);
    const changed = all
        .filter(({ change }) => change)
        .sort((a, b) => Math.abs(b.change ?? 0) - Math.abs(a.change ?? 0));
    const message = symbols.length < largest.length
        ? `Only ${symbols.length} symbols fit; the .map file has the rest.`
        : undefined;
    return { memory, symbols, largest_changes: changed.slice(0, LARGEST_CHANGES), message };
}
function buildSize(args, asker) {
    const { dir, stamp } = (0, built_1.findBuilt)(asker, args);
    const { main, map } = (0, artifacts_1.findArtifacts)(dir);
    if (!main || stamp?.succeeded === false) {
        throw new failure_1.Failure('IMAGE_NOT_FOUND', `The last build in ${dir} failed or has not ended, so there is no current image. Build again.`);
    }
    try {
        return { artifact_path: main, ...compare((0, sizes_1.readSizes)(asker.project, dir, main, map), args.top) };
    }
    catch (error) {
        if (!(error instanceof format_error_1.FormatError))
            throw error;
        throw new failure_1.Failure('IMAGE_INVALID', `${main}: ${error.message}. Build again with pristine.`);
    }
}
