"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.COMMANDS = void 0;
exports.findTool = findTool;
const nearest_1 = require("../formats/text/nearest");
const options_1 = require("./options");
exports.COMMANDS = {
    stdio: 'Serve MCP on stdin and stdout. This is the default.',
    http: 'Serve Streamable HTTP at /mcp, legacy SSE at /sse and a status page at /.',
    sse: 'The same as http.',
    setup: 'Make a Zephyr workspace: setup DIR --board BOARD. See bringup setup --help.',
    init: 'Add this server to .mcp.json. --client claude-desktop, vscode, cursor, codex or gemini prints that entry instead.',
    gdb: 'Open your own gdb on a station: gdb STATION [--session-id ID] [-- GDB ARGS].',
    'apply-updates': "Apply the Blueprint queue. Made to run as a client's hook.",
};
function findTool(tools, command) {
    if (command.startsWith('-'))
        throw (0, options_1.unknownOption)(command);
    const name = command.replaceAll('-', '_');
    const tool = tools.find((offered) => offered.name === name || offered.aliases?.includes(name));
    if (tool)
        return tool;
    const known = [...Object.keys(exports.COMMANDS), ...tools.map((offered) => offered.name)];
    throw new options_1.UsageError(`Unknown command "${command}". ${(0, nearest_1.suggest)(command, known)}`);
}
