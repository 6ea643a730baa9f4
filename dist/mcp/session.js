"use strict";
var __createBinding = (this && this.__createBinding) || (Object.create ? (function(o, m, k, k2) {
    if (k2 === undefined) k2 = k;
    var desc = Object.getOwnPropertyDescriptor(m, k);
    if (!desc || ("get" in desc ? !m.__esModule : desc.writable || desc.configurable)) {
      desc = { enumerable: true, get: function() { return m[k]; } };
    }
    Object.defineProperty(o, k2, desc);
}) : (function(o, m, k, k2) {
    if (k2 === undefined) k2 = k;
    o[k2] = m[k];
}));
var __setModuleDefault = (this && this.__setModuleDefault) || (Object.create ? (function(o, v) {
    Object.defineProperty(o, "default", { enumerable: true, value: v });
}) : function(o, v) {
    o["default"] = v;
});
var __importStar = (this && this.__importStar) || (function () {
    var ownKeys = function(o) {
        ownKeys = Object.getOwnPropertyNames || function (o) {
            var ar = [];
            for (var k in o) if (Object.prototype.hasOwnProperty.call(o, k)) ar[ar.length] = k;
            return ar;
        };
        return ownKeys(o);
    };
    return function (mod) {
        if (mod && mod.__esModule) return mod;
        var result = {};
        if (mod != null) for (var k = ownKeys(mod), i = 0; i < k.length; i++) if (k[i] !== "default") __createBinding(result, mod, k[i]);
        __setModuleDefault(result, mod);
        return result;
    };
})();
Object.defineProperty(exports, "__esModule", { value: true });
exports.Session = void 0;
const value_1 = require("../formats/json/value");
const nearest_1 = require("../formats/text/nearest");
const text_1 = require("../formats/text/text");
const failure_1 = require("../system/failure");
const identity_1 = require("../system/identity");
const invoke_1 = require("../tool/invoke");
const schema_1 = require("../tool/schema");
const tool_1 = require("../tool/tool");
const call_1 = require("./call");
const json_rpc_1 = require("./json-rpc");
const revisions_1 = require("./revisions");
const CACHING = { ttlMs: 300_000, cacheScope: 'private' };
const NO_CACHING = { ...CACHING, ttlMs: 0 };
function offerTo(caller, server) {
    const tools = server.tools.filter((tool) => (0, tool_1.mayCall)(caller, tool));
    const names = new Set(tools.map(({ name }) => name));
    const lines = server.instructions.filter((line) => line.tools.every((name) => names.has(name)));
    return {
        tools,
        capabilities: {
            tools: {},
            resources: names.has('build_log') ? {} : undefined,
            extensions: names.has('run_firmware') ? { 'io.modelcontextprotocol/skills': {} } : undefined,
        },
        instructions: lines.map(({ text }) => text).join('\n') || undefined,
    };
}
function toolNamed({ tools }, name) {
    if (typeof name !== 'string')
        throw new json_rpc_1.RpcError(json_rpc_1.INVALID_PARAMS, '"name" must be the name of a tool.');
    const tool = tools.find((offered) => offered.name === name || offered.aliases?.includes(name));
    if (tool)
        return tool;
    const names = tools.map((offered) => offered.name);
    throw new json_rpc_1.RpcError(json_rpc_1.INVALID_PARAMS, `Unknown tool "${(0, text_1.clip)(name, 80)}". ${(0, nearest_1.suggest)(name, names)}`);
}
const isAboutSkills = ({ method, params }) => method.startsWith('skills/') || (method === 'resources/read' && String(params.uri).startsWith('skill:'));
class Session {
    server;
    caller;
    connection;
    sequential;
    revision = revisions_1.NEWEST_HANDSHAKE_REVISION;
    hasEnded = false;
    calls = new Map();
    constructor(server, caller, connection, sequential = false) {
        this.server = server;
        this.caller = caller;
        this.connection = connection;
        this.sequential = sequential;
    }
    takeTurn;
    get isBusy() {
        return this.calls.size > 0;
    }
    handle(incoming, notify) {
        return incoming.kind === 'batch'
            ? this.handleBatch(incoming.messages, notify)
            : this.handleOne(incoming, notify);
    }
    cancel(id) {
        this.calls.get(id)?.cancel(new failure_1.Failure('CANCELLED', 'The call was cancelled.'));
    }
    cancelAll() {
        this.hasEnded = true;
        for (const id of this.calls.keys())
            this.cancel(id);
    }
    interruptAll(reason) {
        for (const call of this.calls.values())
            call.interrupt(reason);
    }
    async handleBatch(messages, notify) {
        if (this.revision !== revisions_1.BATCH_REVISION) {
            const reason = `Only revision ${revisions_1.BATCH_REVISION} has batches. Send the messages one by one.`;
            return (0, json_rpc_1.errorResponse)(undefined, new json_rpc_1.RpcError(json_rpc_1.INVALID_REQUEST, reason));
        }
        const answers = [];
        for (const message of messages) {
            answers.push(this.handleOne((0, revisions_1.asBatchMember)(message), notify));
            if (this.sequential)
                await answers.at(-1);
            if (this.hasEnded)
                break;
        }
        const responses = (await Promise.all(answers)).filter((answer) => answer !== undefined);
        return responses.length > 0 ? responses : undefined;
    }
    async handleOne(message, notify) {
        if (message.kind === 'invalid')
            return (0, json_rpc_1.errorResponse)(message.id, message.error);
        if (message.kind !== 'request') {
            const id = (0, json_rpc_1.cancelledId)(message);
            if (id !== undefined)
                this.cancel(id);
            return undefined;
        }
        try {
            const stateless = (0, revisions_1.isStateless)(message.params);
            const result = await this.answer(message, stateless, notify);
            return result && { jsonrpc: '2.0', id: message.id, result: stateless ? this.stamp(result) : result };
        }
        catch (error) {
            return (0, json_rpc_1.errorResponse)(message.id, error instanceof json_rpc_1.RpcError ? error : new json_rpc_1.RpcError(json_rpc_1.INTERNAL_ERROR, (0, failure_1.errorMessage)(error)));
        }
    }
    answer(request, stateless, notify) {
        const { method, params } = request;
        if (method === 'tools/call')
            return this.callTool(request, stateless, notify);
        if (method === 'tools/list')
            return { tools: this.listTools(params), ...(stateless && CACHING) };
        if (method === 'initialize' && !stateless)
            return this.initialize(params);
        if (method === 'ping' && !stateless)
            return {};
        const { capabilities, instructions } = offerTo(this.caller, this.server);
        if (capabilities.extensions && isAboutSkills(request))
            return Promise.resolve().then(() => __importStar(require('./skills'))).then(({ answerSkills }) => ({
                ...answerSkills(request),
                ...(stateless && CACHING),
            }));
        if (method.startsWith('resources/') && capabilities.resources)
            return this.serveResources(request, stateless);
        if (method !== 'server/discover')
            throw (0, json_rpc_1.unknownMethod)(method);
        if (!stateless)
            throw new json_rpc_1.RpcError(json_rpc_1.INVALID_PARAMS, `server/discover needs _meta["${revisions_1.META_VERSION}"].`);
        return { supportedVersions: revisions_1.REVISIONS, capabilities, instructions, ...CACHING };
    }
    async serveResources(request, stateless) {
        const { answerResources } = await Promise.resolve().then(() => __importStar(require('./resources')));
        await this.takeTurn?.();
        const reader = { project: this.server.project, caller: this.caller, connection: this.connection };
        return { ...(await answerResources(reader, request, stateless)), ...(stateless && NO_CACHING) };
    }
    stamp(result) {
        return {
            ...result,
            resultType: 'complete',
            _meta: { [revisions_1.META_SERVER_INFO]: (0, identity_1.serverIdentity)(this.server.project) },
        };
    }
    initialize({ protocolVersion }) {
        this.revision =
            revisions_1.HANDSHAKE_REVISIONS.find((known) => known === protocolVersion) ?? revisions_1.NEWEST_HANDSHAKE_REVISION;
        const { capabilities, instructions } = offerTo(this.caller, this.server);
        return {
            protocolVersion: this.revision,
            capabilities,
            serverInfo: (0, identity_1.serverIdentity)(this.server.project),
            instructions,
        };
    }
    listTools({ cursor }) {
        if (cursor)
            throw new json_rpc_1.RpcError(json_rpc_1.INVALID_PARAMS, 'Unknown cursor. The list has one page; leave it out.');
        return offerTo(this.caller, this.server).tools.map(schema_1.describeTool);
    }
    async callTool({ id, params }, stateless, notify) {
        const tool = toolNamed(this.server, params.name);
        const given = params.arguments ?? {};
        if (!(0, value_1.isObject)(given))
            throw new json_rpc_1.RpcError(json_rpc_1.INVALID_PARAMS, '"arguments" must be an object.');
        if (this.calls.has(id))
            throw new json_rpc_1.RpcError(json_rpc_1.INVALID_REQUEST, 'A request with this id is still running. Use a new id.');
        const { progressToken } = (0, revisions_1.metaOf)(params);
        const call = new call_1.ToolCall(this.server, this.caller, this.connection, (0, json_rpc_1.isRequestId)(progressToken) ? progressToken : undefined, notify);
        this.calls.set(id, call);
        if (this.takeTurn)
            await this.takeTurn();
        const { result, json } = await (0, invoke_1.invoke)(tool, given, call);
        const attachments = typeof result.build_id === 'string' ? await this.attachmentsOf(call, result, stateless) : [];
        call.end();
        this.calls.delete(id);
        if (call.cancelled)
            return undefined;
        return {
            content: [{ type: 'text', text: json }, ...attachments],
            structuredContent: result,
            isError: !result.success,
        };
    }
    async attachmentsOf(call, { build_id, screenshots }, stateless) {
        const knowsLinks = stateless || this.revision >= revisions_1.LINK_REVISION;
        const mayLink = knowsLinks && offerTo(call.caller, this.server).capabilities.resources;
        if (!mayLink && !screenshots)
            return [];
        const { linksTo, pictureOf } = await Promise.resolve().then(() => __importStar(require('./resources')));
        const id = String(build_id);
        return [...pictureOf(call, id, screenshots), ...(mayLink ? await linksTo(call, id) : [])];
    }
}
exports.Session = Session;
