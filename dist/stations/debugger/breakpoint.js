"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.breakAt = breakAt;
const format_error_1 = require("../../formats/format-error");
const mi_1 = require("../../formats/gdb/mi");
const line_table_1 = require("../../formats/images/line-table");
const text_1 = require("../../formats/text/text");
const files_1 = require("../../system/files");
const limits_1 = require("../../system/limits");
const validate_1 = require("../../tool/validate");
const FUNCTION_BYTES = 64 * limits_1.KiB;
const COMMENT = /\/\*[\s\S]*?\*\/|\/\/.*/g;
const DECLARATION = /^\s*(?!return\b|goto\b|else\b)(?:\w+[\s*]+)+\w+(?:\[\w*\])*(?:,[\s*]*\w+)*;\s*$/;
function lineTableOf({ elf }) {
    try {
        return (0, line_table_1.lineTablesOf)(elf).flatMap((table) => table.sequences());
    }
    catch (error) {
        if (error instanceof format_error_1.FormatError)
            return [];
        throw error;
    }
}
function inDroppedCode(locations, symbols) {
    const low = locations.filter(({ addr }) => Number(addr) < FUNCTION_BYTES);
    if (!symbols || low.length === 0 || symbols.functionNames(0).length > 0)
        return [];
    const table = lineTableOf(symbols);
    return low.filter(({ addr, line }) => {
        const holders = table.filter((rows) => (0, line_table_1.hasLineAt)(rows, { address: Number(addr), line: Number(line) }));
        return holders.length > 0 && holders.every(([first]) => first?.address === 0);
    });
}
function leadsStraightTo(line, { fullname, line: chosen }) {
    const source = (0, files_1.readOrEmpty)((0, mi_1.miText)(fullname)).replace(COMMENT, (text) => text.replace(/[^\n]/g, ''));
    const between = source.split('\n').slice(line - 1, Number(chosen) - 1);
    return between.length > 0 && between.every((text) => !/[;}]/.test(text) || DECLARATION.test(text));
}
async function breakAt(gdb, place, symbols) {
    const [, file, line] = /^(.+):(\d+)$/.exec(place) ?? [];
    const where = file ? `--source ${(0, mi_1.quoteMi)(file)} --line ${line}` : `--function ${(0, mi_1.quoteMi)(place)}`;
    const breakpoint = (0, mi_1.tupleOf)((await gdb.send(`-break-insert ${where}`)).bkpt);
    const all = breakpoint.locations ? (0, mi_1.tuplesOf)(breakpoint.locations) : [breakpoint];
    const dropped = inDroppedCode(all, symbols);
    const linked = all.filter((location) => !dropped.includes(location));
    const isMoved = (location) => line !== undefined && Number(location.line) > Number(line);
    const usable = linked.filter((location) => !isMoved(location) || leadsStraightTo(Number(line), location));
    const [first] = usable;
    if (!first) {
        const [next] = linked;
        const why = next
            ? `It is no statement, or the compiler removed it. The next line with code is ${next.line}, in ${next.func}.`
            : 'The linker dropped its function, which nothing calls.';
        throw (0, validate_1.invalidArgument)('break_at', `names ${(0, text_1.clip)(place, 200)}, which has no code in the image. ${why}`);
    }
    for (const { number } of all.filter((location) => !usable.includes(location)))
        await gdb.send(`-break-disable ${(0, mi_1.miText)(number)}`);
    if (!usable.every(isMoved))
        return undefined;
    return `gdb has no place to stop at line ${line}, and chose line ${first.line} in ${first.func}.`;
}
