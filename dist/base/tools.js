"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.baseTools = void 0;
const failure_1 = require("../system/failure");
const identity_1 = require("../system/identity");
const project_1 = require("../system/project");
const parameter_1 = require("../tool/parameter");
const tool_1 = require("../tool/tool");
exports.baseTools = [
    (0, tool_1.tool)({
        name: 'server_info',
        title: 'Server info',
        description: "Shows this server's version and which project, workspace, config and state folders it uses.",
        access: 'read',
        parameters: {},
        run: (_args, { project, caller }) => ({
            ...(0, identity_1.serverIdentity)(project),
            transports: ['stdio', 'http', 'sse'],
            status: 'running',
            project: project.dir,
            workspace: (0, project_1.defaultWorkspace)(project) ?? null,
            config: (0, project_1.findConfigFile)(project) ?? null,
            state_dir: project.stateDir,
            caller: { name: caller.name, role: caller.role },
        }),
    }),
    (0, tool_1.tool)({
        name: 'echo',
        title: 'Echo',
        description: 'Returns the message. Use it to check the connection.',
        access: 'read',
        parameters: { message: (0, parameter_1.freeText)('Any text.') },
        run: ({ message }) => ({ message: `Echo: ${message}` }),
    }),
    (0, tool_1.tool)({
        name: 'add',
        title: 'Add',
        description: 'Adds two numbers. Use it to check that typed arguments arrive.',
        access: 'read',
        parameters: { a: (0, parameter_1.number)('First number.'), b: (0, parameter_1.number)('Second number.') },
        run: ({ a, b }) => {
            if (Number.isFinite(a + b))
                return { sum: a + b };
            throw new failure_1.Failure('INVALID_ARGUMENTS', 'The sum of "a" and "b" is too large for JSON. Use smaller numbers.');
        },
    }),
];
