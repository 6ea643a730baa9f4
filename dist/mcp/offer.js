"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.offerTo = offerTo;
exports.findTool = findTool;
const nearest_1 = require("../formats/text/nearest");
const text_1 = require("../formats/text/text");
const tool_1 = require("../tool/tool");
const json_rpc_1 = require("./json-rpc");
function offerTo(caller, server) {
    const tools = server.tools.filter((tool) => (0, tool_1.mayCall)(caller, tool));
    const names = new Set(tools.map(({ name }) => name));
    const lines = server.instructions.filter((line) => line.tools.every((name) => names.has(name)));
    return {
        tools,
        capabilities: { tools: {}, resources: names.has('build_log') ? {} : undefined },
        instructions: lines.map(({ text }) => text).join('\n') || undefined,
    };
}
function findTool({ tools }, name) {
    if (typeof name !== 'string')
        throw new json_rpc_1.RpcError(json_rpc_1.INVALID_PARAMS, '"name" must be the name of a tool.');
    const tool = tools.find((offered) => offered.name === name || offered.aliases?.includes(name));
    if (tool)
        return tool;
    const names = tools.map((offered) => offered.name);
    throw new json_rpc_1.RpcError(json_rpc_1.INVALID_PARAMS, `Unknown tool "${(0, text_1.clip)(name, 80)}". ${(0, nearest_1.suggest)(name, names)}`);
}
