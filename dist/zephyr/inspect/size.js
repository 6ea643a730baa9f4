"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.buildSize = buildSize;
const format_error_1 = require("../../formats/format-error");
const elf_1 = require("../../formats/images/elf");
const text_1 = require("../../formats/text/text");
const cmake_cache_1 = require("../../system/cmake-cache");
const demangle_1 = require("../../system/demangle");
const failure_1 = require("../../system/failure");
const files_1 = require("../../system/files");
const budget_1 = require("../../tool/budget");
const user_path_1 = require("../../tool/user-path");
const built_1 = require("./built");
const size_by_file_1 = require("./size-by-file");
const size_history_1 = require("./size-history");
const LARGEST_CHANGES = 8;
function byIdentity(symbols = []) {
    const namesakes = new Map();
    return new Map(symbols.map((symbol) => {
        const name = `${symbol.region} ${symbol.name}`;
        namesakes.set(name, (namesakes.get(name) ?? 0) + 1);
        return [`${name} ${namesakes.get(name)}`, symbol];
    }));
}
function compare(current, earlier) {
    const [before, now] = [byIdentity(earlier), byIdentity(current)];
    return [...new Map([...now, ...before])].map(([key, { name, region }]) => {
        const size = now.get(key)?.size ?? 0;
        return { name, region, size, change: earlier ? size - (before.get(key)?.size ?? 0) : null };
    });
}
function pickLargest(all, top) {
    const largest = all.filter(({ size }) => size > 0).slice(0, top);
    const shown = (0, budget_1.fitInAnswer)(largest, 0.8);
    const changed = all
        .filter(({ change }) => change)
        .sort((a, b) => Math.abs(b.change ?? 0) - Math.abs(a.change ?? 0));
    const message = shown.length < largest.length ? `Only ${shown.length} fit; the .map file has the rest.` : undefined;
    return { shown, largest_changes: changed.slice(0, LARGEST_CHANGES), message };
}
function unlessDamaged(file, advice, read) {
    try {
        return read();
    }
    catch (error) {
        if (!(error instanceof format_error_1.FormatError))
            throw error;
        throw new failure_1.Failure('IMAGE_INVALID', `${file}: ${error.message}. ${advice}`);
    }
}
function measureBaseline(file, main, image) {
    const advice = 'Name the zephyr.elf of an earlier build for this board as baseline.';
    if (!(0, files_1.isFile)(file))
        throw new failure_1.Failure('IMAGE_NOT_FOUND', `${file} is no file. ${advice}`);
    return unlessDamaged(file, advice, () => {
        const [elf, own] = [(0, elf_1.parseElf)((0, size_history_1.readElfBytes)(file)), (0, elf_1.parseElf)((0, size_history_1.readElfBytes)(main))];
        if (elf.machine !== own.machine)
            throw new format_error_1.FormatError(`it is for ${elf.machine}, not ${own.machine}`);
        return (0, size_history_1.measure)(elf, (0, size_history_1.regionsOf)(image));
    });
}
async function buildSize(args, context) {
    const { dir, stamp } = (0, built_1.findBuilt)(context, args);
    const { image, names } = (0, built_1.findImage)(dir, args.image);
    const { main } = image;
    if (!main || stamp?.succeeded === false) {
        throw new failure_1.Failure('IMAGE_NOT_FOUND', `The last build in ${dir} failed or has not ended, so there is no current image. Build again.`);
    }
    const sizes = unlessDamaged(main, 'Build again with pristine.', () => new size_history_1.ImageSizes(context.project, dir, image));
    const baseline = args.baseline && (0, user_path_1.resolveUserPath)(context, args.baseline);
    const earlier = baseline ? measureBaseline(baseline, main, image) : sizes.previous;
    const memory = sizes.current.memory.map((use) => ({
        ...use,
        change: earlier
            ? use.used - (earlier.memory.find(({ region }) => region === use.region)?.used ?? 0)
            : null,
    }));
    const totals = { artifact_path: main, image: image.name, images: image.name ? names : undefined, memory };
    if (args.by === 'symbol') {
        const all = compare(sizes.current.symbols, earlier?.symbols);
        const inSource = (0, demangle_1.demangle)(all.map(({ name }) => name), () => (0, cmake_cache_1.readCMakeCache)(image.dir).get('CMAKE_ADDR2LINE'));
        const { shown, ...rest } = pickLargest(all.map((symbol) => ({ ...symbol, name: (0, text_1.clip)(inSource.get(symbol.name) ?? symbol.name, 120) })), args.top);
        return { ...totals, symbols: shown, ...rest };
    }
    const earlierElf = [baseline || (earlier && sizes.copyOf(earlier))].find((file) => file && (0, files_1.isFile)(file));
    const [now, then] = await Promise.all([
        (0, size_by_file_1.sizesByFile)(main, image, context.signal),
        earlierElf ? (0, size_by_file_1.sizesByFile)(earlierElf, image, context.signal) : undefined,
    ]);
    const all = compare(now, then && (0, size_by_file_1.withPresentPaths)(then, now));
    const { shown, ...rest } = pickLargest(all.map(({ name, ...entry }) => ({ file: name, ...entry })), args.top);
    return { ...totals, files: shown, ...rest };
}
