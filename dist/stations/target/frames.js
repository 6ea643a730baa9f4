"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.FrameReader = exports.returningTo = exports.codeAddressOf = void 0;
const node_path_1 = require("node:path");
const segments_1 = require("../../formats/images/segments");
const short_path_1 = require("../../formats/zephyr/short-path");
const addr2line_1 = require("../../system/addr2line");
const files_1 = require("../../system/files");
const paths_1 = require("../../system/paths");
const programs_1 = require("../../system/programs");
const all_1 = require("./arch/all");
const own_code_1 = require("./own-code");
const unwind_1 = require("./unwind");
const codeAddressOf = (frame) => ({
    address: frame.pc,
    within: (0, unwind_1.instructionOf)(frame),
});
exports.codeAddressOf = codeAddressOf;
const returningTo = (address) => ({ address, within: address - 1 });
exports.returningTo = returningTo;
const isClosingBrace = ({ file, line }) => file !== null && line !== null && (0, files_1.readOrEmpty)(file).split('\n')[line - 1]?.trimEnd() === '}';
class FrameReader {
    symbols;
    env;
    lines = new Map();
    constructor(symbols, env) {
        this.symbols = symbols;
        this.env = env;
    }
    async prepare(addresses) {
        await this.lookUp(addresses.map(({ within }) => within));
    }
    async framesAt(addresses) {
        const lines = await this.lookUp(addresses.map(({ within }) => within));
        const [innermost, [source, ...inlinedIn] = []] = [addresses[0], lines[0]];
        if (innermost && source)
            lines[0] = [(await this.statementBefore(innermost, source)) ?? source, ...inlinedIn];
        return addresses.flatMap(({ address, within }, index) => {
            const [name = null] = this.symbols?.functionNames(within) ?? [];
            const found = lines[index] ?? [];
            if (!name || !found[0]?.file)
                return [
                    {
                        address: (0, segments_1.hexWord)(address),
                        function: name,
                        file: null,
                        line: null,
                    },
                ];
            return found.map((line) => ({ address: (0, segments_1.hexWord)(address), ...line, function: line.function ?? name }));
        });
    }
    async completed(printed) {
        const images = [this.symbols?.path, this.symbols?.origin.path].map((path) => path && (0, node_path_1.basename)(path));
        const frames = [];
        for (const { inModule, ...frame } of printed) {
            if (!frame.file && inModule && images.includes((0, node_path_1.basename)(inModule.module))) {
                const found = await this.framesAt([
                    { address: Number(frame.address ?? inModule.offset), within: inModule.offset },
                ]);
                frames.push(...found.map((own) => ({ ...own, function: own.function ?? frame.function })));
            }
            else
                frames.push({ ...frame, file: frame.file && this.sourcePath(frame.file) });
        }
        return frames;
    }
    ownFrame(frames) {
        return frames.find(({ file }) => file && this.isOwn(file)) ?? null;
    }
    isOwn(file) {
        const { symbols } = this;
        return (0, own_code_1.isOwnCode)(file, {
            appDir: symbols?.buildSetting('APPLICATION_SOURCE_DIR'),
            imagePath: symbols?.origin.path ?? '',
        });
    }
    sourcePath(printed) {
        const { symbols } = this;
        if ((0, node_path_1.isAbsolute)(printed) || !symbols)
            return printed;
        const { root, rest } = (0, short_path_1.splitShortPath)(printed);
        const roots = ['APPLICATION_SOURCE_DIR', 'ZEPHYR_BASE'].flatMap((name) => symbols.buildSetting(name) ?? []);
        if (root === 'ZEPHYR_BASE')
            roots.reverse();
        roots.push((0, node_path_1.dirname)(symbols.origin.path));
        const candidates = roots.flatMap(paths_1.foldersUpward).map((folder) => (0, node_path_1.join)(folder, rest));
        return candidates.find(files_1.isFile) ?? printed;
    }
    async lookUp(addresses) {
        const { symbols, env, lines } = this;
        const unknown = [...new Set(addresses)].filter((address) => !lines.has(address));
        if (symbols && unknown.length > 0) {
            const prefixes = [...(0, all_1.architectureOf)(symbols.elf.machine).toolPrefixes, 'llvm-', ''];
            const onPath = prefixes.map((prefix) => (0, programs_1.findProgram)(`${prefix}addr2line`, (0, programs_1.pathFolders)(env)));
            const found = await (0, addr2line_1.addr2line)([symbols.buildSetting('CMAKE_ADDR2LINE'), ...onPath], symbols.path, unknown, env);
            for (const [index, address] of unknown.entries())
                lines.set(address, found[index] ?? []);
        }
        return addresses.map((address) => lines.get(address) ?? []);
    }
    async statementBefore({ address, within }, source) {
        const { symbols } = this;
        const rules = symbols && (0, all_1.architectureOf)(symbols.elf.machine).stacks;
        if (address !== within ||
            !symbols ||
            !rules ||
            rules.isEpilogue(symbols, address) ||
            !isClosingBrace(source))
            return undefined;
        const earlier = Array.from({ length: 16 }, (_, index) => address - 2 * (index + 1)).filter((at) => at > 0);
        return (await this.lookUp(earlier))
            .flat()
            .find((other) => other.function === source.function && other.line && other.line !== source.line);
    }
}
exports.FrameReader = FrameReader;
