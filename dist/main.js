#!/usr/bin/env node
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
(function start(toDist, order, modules) {
  const { join, posix, sep } = require('node:path');
  const dist = join(__dirname, toDist);
  const load = (name) => {
    // Many calls of `join` would make V8 optimise it, which costs an idle server 4 MB.
    const filename = `${dist}${sep}${name.replaceAll('/', sep)}.js`;
    const known = require.cache[filename];
    if (known && known !== module) return known.exports;
    const exports = {};
    if (!known) require.cache[filename] = { id: filename, filename, exports, loaded: true };
    modules[name](exports, (path) => {
      if (Object.hasOwn(modules, path)) return load(path);
      return require(path.startsWith('.') ? join(dist, posix.join(name, '..', path)) : path);
    });
    return exports;
  };
  for (const name of order) load(name);
})("", ["main"], {
"main": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
const catalog_1 = require("catalog");
const options_1 = require("cli/options");
const setup_1 = require("cli/setup");
const stdio_1 = require("mcp/stdio");
const failure_1 = require("system/failure");
const identity_1 = require("system/identity");
async function main(argv) {
    const { options, words } = (0, options_1.parseOptions)(argv);
    const [command = 'stdio', ...rest] = words;
    const server = (0, setup_1.setUpServer)(catalog_1.TOOLSETS, catalog_1.INSTRUCTIONS, options);
    if (options.version !== undefined) {
        console.log(identity_1.PRODUCT.version);
        return 0;
    }
    if (options.help !== undefined || command === 'help') {
        const { showHelp } = await Promise.resolve().then(() => __importStar(require('./cli/help')));
        return showHelp(catalog_1.TOOLSETS, command === 'help' ? rest[0] : words[0]);
    }
    switch (command) {
        case 'stdio':
            (0, options_1.expectNoWords)(rest);
            if (process.stdin.isTTY)
                console.error('bringup: serving MCP on stdin. For the commands, see bringup --help.');
            await (0, stdio_1.serveStdio)(server, { sequential: options.sequential !== undefined });
            return 0;
        case 'http':
        case 'sse': {
            (0, options_1.expectNoWords)(rest);
            const { httpSettings } = await Promise.resolve().then(() => __importStar(require('./cli/http-settings')));
            const { serveHttp } = await Promise.resolve().then(() => __importStar(require('./mcp/http/serve')));
            await serveHttp(server, httpSettings(server.project, options));
            return 0;
        }
        case 'apply-updates': {
            (0, options_1.expectNoWords)(rest.filter((word) => word !== '--json'));
            const { applyUpdates } = await Promise.resolve().then(() => __importStar(require('./blueprint/apply-command')));
            return applyUpdates(server.project, await Promise.resolve().then(() => __importStar(require('./workflows/gates'))), rest.includes('--json'));
        }
        case 'gdb':
            return (await Promise.resolve().then(() => __importStar(require('./cli/gdb-command')))).openGdb(server.project, rest);
        case 'init':
            return (await Promise.resolve().then(() => __importStar(require('./cli/init')))).init(server.project, options, rest);
        case 'setup': {
            const tools = [(await Promise.resolve().then(() => __importStar(require('./cli/setup-command')))).setup];
            return (await Promise.resolve().then(() => __importStar(require('./cli/tool-command')))).runToolCommand({ ...server, tools }, command, rest);
        }
        default:
            return (await Promise.resolve().then(() => __importStar(require('./cli/tool-command')))).runToolCommand(server, command, rest);
    }
}
function reportFailure(error) {
    const isUsage = error instanceof options_1.UsageError;
    console.error(isUsage ? `bringup: ${error.message}\nSee bringup --help.` : `bringup: ${(0, failure_1.toFailure)(error).message}`);
    return isUsage ? 2 : 1;
}
main(process.argv.slice(2))
    .catch(reportFailure)
    .then((code) => {
    process.stdout.once('error', () => process.exit(code));
    process.stdout.write('', () => process.exit(code));
    process.once('SIGTERM', () => process.exit(code));
});
}),
"catalog": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.INSTRUCTIONS = exports.TOOLSETS = void 0;
const tools_1 = require("base/tools");
const tools_2 = require("blueprint/tools");
const tools_3 = require("jobs/tools");
const tools_4 = require("modules/tools");
const debug_tools_1 = require("stations/debug-tools");
const tools_5 = require("stations/tools");
const tools_6 = require("workflows/tools");
const tools_7 = require("zephyr/tools");
exports.TOOLSETS = {
    base: [...tools_1.baseTools, tools_6.doctor],
    zephyr: [...tools_7.zephyrTools, tools_6.runTests, ...tools_3.jobTools],
    modules: [...(0, tools_4.moduleTools)(() => Promise.resolve().then(() => __importStar(require('./workflows/modules')))), ...tools_3.jobTools],
    stations: [tools_6.runFirmware, ...tools_5.stationTools, ...tools_3.jobTools],
    debug: [...debug_tools_1.debuggerTools, ...debug_tools_1.inspectionTools],
    blueprint: (0, tools_2.blueprintTools)(() => Promise.resolve().then(() => __importStar(require('./workflows/gates')))),
};
exports.INSTRUCTIONS = [
    {
        tools: ['lookup'],
        text: 'Zephyr versions differ, so never guess a Kconfig symbol, binding or function: ask lookup, then edit.',
    },
    {
        tools: ['run_firmware'],
        text: 'To see whether a change works, call run_firmware with steps that act on it and check the outcome. It builds, runs and gives one verdict. Start with simulate: true, which needs no hardware, and measure: ["coverage"].',
    },
    {
        tools: ['build_status'],
        text: 'A failed job names the line to edit: see error, then diagnostics[0], failed_step, fault.frames or causes. Fix that and call again.',
    },
    {
        tools: ['run_firmware', 'run_tests'],
        text: 'After a pass, read what did not run: coverage.changed_missed, changed_absent and simulated.left_out. Save the steps as APP/scenarios/NAME.yaml, which run_tests repeats. Then run on the real board, and say which of the two you saw pass.',
    },
    { tools: ['build', 'clean'], text: 'build only compiles, and notices edits, so skip pristine and clean.' },
    { tools: ['create_app'], text: 'create_app starts an app, or copies a sample.' },
    { tools: ['build_config', 'build_size'], text: 'build_config and build_size show what an image became.' },
    {
        tools: ['start_module_build'],
        text: 'start_module_build compiles what is no Zephyr app, with make, CMake, cargo and others.',
    },
    {
        tools: ['build_status'],
        text: 'If a job is still running, call build_status with its build_id and wait_s; do not start it again.',
    },
    {
        tools: ['station_acquire', 'station_flash', 'station_release'],
        text: 'To debug by hand: station_acquire, station_flash, the other station tools, then station_release. Stations are shared.',
    },
    {
        tools: ['run_firmware', 'station_eval', 'station_run_to'],
        text: 'A wrong value needs no printk: pass break_at or watch to run_firmware, or use station_run_to and station_eval.',
    },
    {
        tools: ['pipeline_advance', 'pdca_update'],
        text: 'Record progress with pipeline_advance or pdca_update, passing job ids as evidence.',
    },
    { tools: ['doctor'], text: 'If the setup seems broken, call doctor.' },
];
}),
"base/tools": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.baseTools = void 0;
const failure_1 = require("system/failure");
const identity_1 = require("system/identity");
const project_1 = require("system/project");
const parameter_1 = require("tool/parameter");
const tool_1 = require("tool/tool");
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
}),
"system/failure": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.errorMessage = exports.Failure = void 0;
exports.errorCode = errorCode;
exports.outputOf = outputOf;
exports.toFailure = toFailure;
class Failure extends Error {
    code;
    details;
    constructor(code, message, details = {}) {
        super(message);
        this.code = code;
        this.details = details;
    }
}
exports.Failure = Failure;
const STORAGE_ADVICE = {
    ENOSPC: 'The disk is full. Free some space',
    EDQUOT: 'The disk quota is used up. Free some space',
    EFBIG: 'The file size limit is reached. Raise it',
    EROFS: 'The file system is read-only. Make it writable or use another --project',
    EACCES: 'Permission denied. Fix the permissions',
    EPERM: 'Permission denied. Fix the permissions',
    ENOTDIR: 'A file stands where a folder is needed. Move it away',
    EEXIST: 'A file stands where a folder is needed. Move it away',
    EISDIR: 'A folder stands where a file is needed. Move it away',
    ELOOP: 'Symbolic links form a loop. Fix them',
    ENAMETOOLONG: 'The path is too long. Shorten it',
    EMFILE: 'Too many files are open. Raise the limit',
    EIO: 'The disk reports an error. Check it',
};
function errorCode(error) {
    return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}
const errorMessage = (error) => error instanceof Error ? error.message : String(error);
exports.errorMessage = errorMessage;
function outputOf(error) {
    const { details } = toFailure(error);
    return 'output' in details && details.output ? String(details.output) : undefined;
}
function toFailure(error) {
    if (error instanceof Failure)
        return error;
    if (error instanceof Error && error.name === 'AbortError') {
        return error.cause instanceof Failure ? error.cause : new Failure('CANCELLED', 'The call was cancelled.');
    }
    const advice = STORAGE_ADVICE[errorCode(error) ?? ''];
    if (advice)
        return new Failure('STORAGE_ERROR', `${advice}, then try again (${(0, exports.errorMessage)(error)}).`);
    const message = `Unexpected error: ${(0, exports.errorMessage)(error)}. Please report it.`;
    return Object.assign(new Failure('INTERNAL_ERROR', message), { cause: error });
}
}),
"system/identity": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.BUILD_HASH = exports.PRODUCT = void 0;
exports.serverIdentity = serverIdentity;
const project_1 = require("system/project");
exports.PRODUCT = { name: 'bringup', version: require('../../package.json').version };
exports.BUILD_HASH = '0eed93bd784e4b0c';
const identities = new WeakMap();
function configuredIdentity(project) {
    if (!(0, project_1.findConfigFile)(project))
        return exports.PRODUCT;
    const { configSection } = require('./config');
    try {
        const server = configSection(project, 'server');
        return {
            name: server.get('name').text(exports.PRODUCT.name),
            version: server.get('version').text(exports.PRODUCT.version),
        };
    }
    catch {
        return exports.PRODUCT;
    }
}
function serverIdentity(project) {
    const identity = identities.get(project) ?? configuredIdentity(project);
    identities.set(project, identity);
    return identity;
}
}),
"system/project": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.errorLog = exports.venvPrograms = void 0;
exports.locateProject = locateProject;
exports.isPlanted = isPlanted;
exports.findConfigFile = findConfigFile;
exports.defaultWorkspace = defaultWorkspace;
exports.statePathForWriting = statePathForWriting;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const failure_1 = require("system/failure");
let files_1_loaded;
const files_1 = () => files_1_loaded ??= require("./files");
const paths_1 = require("system/paths");
const CONFIG_NAMES = ['bringup.yaml', 'bringup.yml', 'bringup.json'];
const STATE_MARKERS = ['.bringup', '.west', '.git'];
const SHARED = 0o1002;
function locateProject(options, env = process.env) {
    const absolute = (path) => (path ? (0, paths_1.absolutePath)(path) : undefined);
    const dir = (0, paths_1.absolutePath)(options.project || options.workspace || env.CLAUDE_PROJECT_DIR || '.');
    const named = {
        dir,
        workspace: absolute(options.workspace || env.ZEPHYR_WORKSPACE),
        configFile: absolute(options.config),
        west: options.west && /[\\/]/.test(options.west) ? (0, paths_1.absolutePath)(options.west) : options.west,
    };
    const configFile = findConfigFile(named);
    const isRoot = (folder) => STATE_MARKERS.some((name) => isThere((0, node_path_1.join)(folder, name)));
    const home = configFile ? (0, node_path_1.dirname)(configFile) : ((0, paths_1.foldersUpward)(dir).find(isRoot) ?? dir);
    return { ...named, stateDir: (0, node_path_1.join)(home, '.bringup') };
}
function isPlanted(path) {
    const { uid = 0 } = (0, node_fs_1.lstatSync)(path, { throwIfNoEntry: false }) ?? {};
    return uid !== 0 && uid !== process.getuid?.() && ((0, node_fs_1.statSync)((0, node_path_1.dirname)(path)).mode & SHARED) === SHARED;
}
const isThere = (path) => (0, node_fs_1.existsSync)(path) && !isPlanted(path);
function configIn(folder) {
    const exact = CONFIG_NAMES.map((name) => (0, node_path_1.join)(folder, name)).find(isThere);
    try {
        const name = exact
            ? undefined
            : (0, node_fs_1.readdirSync)(folder).find((each) => CONFIG_NAMES.includes(each.toLowerCase()) && isThere((0, node_path_1.join)(folder, each)));
        return name ? (0, node_path_1.join)(folder, name) : exact;
    }
    catch {
        return undefined;
    }
}
function findConfigFile(project) {
    return (project.configFile ??
        (0, paths_1.foldersUpward)(project.dir).reduce((found, folder) => found ?? configIn(folder), undefined));
}
function defaultWorkspace(project) {
    return (project.workspace ??
        (0, paths_1.foldersUpward)(project.dir).find((folder) => (0, (files_1()).isFolder)((0, node_path_1.join)(folder, '.west')) && !isPlanted((0, node_path_1.join)(folder, '.west'))));
}
const venvPrograms = (workspace) => (0, node_path_1.join)(workspace, '.venv', process.platform === 'win32' ? 'Scripts' : 'bin');
exports.venvPrograms = venvPrograms;
function statePathForWriting(project, ...names) {
    const ignoreFile = (0, node_path_1.join)(project.stateDir, '.gitignore');
    if (!(0, (files_1()).isFile)(ignoreFile)) {
        if (!(0, (files_1()).isFolder)((0, node_path_1.dirname)(project.stateDir))) {
            throw new failure_1.Failure('PROJECT_NOT_FOUND', `${(0, node_path_1.dirname)(project.stateDir)} is no folder. Check --project.`);
        }
        (0, (files_1()).writeAtomically)(ignoreFile, '*\n');
    }
    return (0, node_path_1.join)(project.stateDir, ...names);
}
const errorLog = ({ stateDir }) => (0, node_path_1.join)(stateDir, 'errors.log');
exports.errorLog = errorLog;
}),
"system/paths": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.isNetworkPath = exports.leadsBackUp = void 0;
exports.foldersUpward = foldersUpward;
exports.realPath = realPath;
exports.isInside = isInside;
exports.absolutePath = absolutePath;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
let files_1_loaded;
const files_1 = () => files_1_loaded ??= require("./files");
function foldersUpward(start) {
    const parent = (0, node_path_1.dirname)(start);
    return parent === start ? [start] : [start, ...foldersUpward(parent)];
}
const MAX_LINKS = 40;
function realPath(path, linksFollowed = 0) {
    let missing = '';
    for (let existing = (0, node_path_1.resolve)(path);; existing = (0, node_path_1.dirname)(existing)) {
        const real = (0, (files_1()).unlessMissing)(() => node_fs_1.realpathSync.native(existing));
        if (real !== undefined || (0, node_path_1.dirname)(existing) === existing)
            return (0, node_path_1.join)(real ?? existing, missing);
        if (linksFollowed < MAX_LINKS && (0, (files_1()).isLink)(existing)) {
            const target = (0, node_path_1.resolve)(realPath((0, node_path_1.dirname)(existing), linksFollowed + 1), (0, node_fs_1.readlinkSync)(existing));
            return realPath((0, node_path_1.join)(target, missing), linksFollowed + 1);
        }
        missing = (0, node_path_1.join)((0, node_path_1.basename)(existing), missing);
    }
}
function isInside(folder, path) {
    const steps = (0, node_path_1.relative)(folder, path);
    return steps !== '..' && !steps.startsWith(`..${node_path_1.sep}`) && !(0, node_path_1.isAbsolute)(steps);
}
const leadsBackUp = (link) => isInside(realPath(link), realPath((0, node_path_1.dirname)(link)));
exports.leadsBackUp = leadsBackUp;
const isNetworkPath = (path) => process.platform === 'win32' && path.startsWith('\\\\');
exports.isNetworkPath = isNetworkPath;
function absolutePath(...parts) {
    const path = (0, node_path_1.resolve)(...parts);
    if (process.platform !== 'win32' || (0, exports.isNetworkPath)(path))
        return path;
    const real = realPath(path);
    const spelt = real.toLowerCase() === path.toLowerCase() ? real : path;
    return spelt.charAt(0).toUpperCase() + spelt.slice(1);
}
}),
"tool/parameter": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.flag = exports.textOrObject = exports.address = exports.words = exports.records = exports.list = exports.boolean = exports.integer = exports.number = exports.freeText = exports.string = void 0;
exports.choice = choice;
exports.choices = choices;
exports.optional = optional;
function required(type, description, rules = {}) {
    return { type, description, required: true, ...rules };
}
const string = (description) => required('string', description);
exports.string = string;
const freeText = (description) => required('string', description, { freeText: true });
exports.freeText = freeText;
const number = (description, range) => required('number', description, range);
exports.number = number;
const integer = (description, range) => required('integer', description, range);
exports.integer = integer;
const boolean = (description) => required('boolean', description);
exports.boolean = boolean;
const list = (description) => required('list', description);
exports.list = list;
const records = (description) => required('records', description);
exports.records = records;
const words = (description) => required('words', description);
exports.words = words;
const address = (description) => required('address', description);
exports.address = address;
const textOrObject = (description) => required('object', description);
exports.textOrObject = textOrObject;
function choice(description, choices) {
    return required('string', description, { choices });
}
function choices(description, choices) {
    return required('list', description, { choices });
}
function optional(parameter, fallback) {
    return { ...parameter, required: false, fallback };
}
const flag = (description) => optional((0, exports.boolean)(description), false);
exports.flag = flag;
}),
"tool/tool": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.mayCall = exports.isReadOnly = void 0;
exports.tool = tool;
function tool(declaration) {
    return declaration;
}
const isReadOnly = ({ access }) => access === 'read' || access === 'probe';
exports.isReadOnly = isReadOnly;
const mayCall = ({ role }, { access }) => role === 'operate' || access === 'read';
exports.mayCall = mayCall;
}),
"blueprint/tools": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.blueprintTools = exports.CYCLE_STATUSES = exports.CYCLE_PHASES = void 0;
const parameter_1 = require("tool/parameter");
const tool_1 = require("tool/tool");
exports.CYCLE_PHASES = ['plan', 'do', 'check', 'act'];
exports.CYCLE_STATUSES = ['active', 'paused', 'suspended', 'completed', 'failed', 'cancelled'];
const RUN_ACTIONS = ['advance', 'complete_phase', 'fail_phase', 'pause', 'resume'];
const lane = () => 'blueprint';
const only = (0, parameter_1.optional)((0, parameter_1.string)('Only this one, also if archived.'));
const offset = (0, parameter_1.optional)((0, parameter_1.integer)('Records to skip.', { min: 0 }), 0);
const notes = (0, parameter_1.optional)((0, parameter_1.freeText)('A note to record.'));
const evidence = (0, parameter_1.optional)((0, parameter_1.list)('Job ids, or "last". A gated phase needs a passed job on unchanged sources.'), []);
const blueprintTools = (gatekeeper) => [
    (0, tool_1.tool)({
        name: 'pdca_status',
        title: 'PDCA status',
        description: 'Shows the phase, iteration, progress and timeline of plan-do-check-act cycles.',
        access: 'read',
        parameters: { cycle_id: only, offset },
        lane,
        run: async (args, { project }) => (await Promise.resolve().then(() => __importStar(require('./status')))).pdcaStatus(args, project, await gatekeeper()),
    }),
    (0, tool_1.tool)({
        name: 'gap_measure',
        title: 'Gap metrics',
        description: 'Counts the gaps of each gap analysis by severity, and says which open ones to close first.',
        access: 'read',
        parameters: { analysis_id: only, offset },
        lane,
        run: async (args, { project }) => (await Promise.resolve().then(() => __importStar(require('./status')))).gapMeasure(args, project),
    }),
    (0, tool_1.tool)({
        name: 'pipeline_progress',
        title: 'Pipeline progress',
        description: 'Shows the phase, gates passed, completion and ETA of development pipeline runs.',
        access: 'read',
        parameters: { run_id: only, offset },
        lane,
        run: async (args, { project }) => (await Promise.resolve().then(() => __importStar(require('./status')))).pipelineProgress(args, project, await gatekeeper()),
    }),
    (0, tool_1.tool)({
        name: 'pdca_update',
        title: 'Update a cycle',
        description: "Queues a PDCA cycle's next phase, new status or note. From act, plan starts a new iteration.",
        access: 'change',
        parameters: {
            cycle_id: (0, parameter_1.string)("The cycle's id."),
            phase: (0, parameter_1.optional)((0, parameter_1.choice)('The next phase.', exports.CYCLE_PHASES)),
            status: (0, parameter_1.optional)((0, parameter_1.choice)('The new status.', exports.CYCLE_STATUSES)),
            notes,
            evidence,
        },
        lane,
        run: async (args, context) => (await Promise.resolve().then(() => __importStar(require('./enqueue')))).pdcaUpdate(args, context, await gatekeeper()),
    }),
    (0, tool_1.tool)({
        name: 'pipeline_advance',
        title: 'Advance a pipeline',
        description: 'Queues a move of a pipeline run. Give action or next_phase. No phase can be jumped over.',
        access: 'change',
        parameters: {
            run_id: (0, parameter_1.string)("The run's id."),
            action: (0, parameter_1.optional)((0, parameter_1.choice)('complete_phase stays in the phase; fail_phase counts a retry.', RUN_ACTIONS)),
            next_phase: (0, parameter_1.optional)((0, parameter_1.string)('Advance to this, the next phase.')),
            phase_output: (0, parameter_1.optional)((0, parameter_1.textOrObject)('What the current phase produced.')),
            notes,
            evidence,
        },
        lane,
        run: async (args, context) => (await Promise.resolve().then(() => __importStar(require('./enqueue')))).pipelineAdvance(args, context, await gatekeeper()),
    }),
    (0, tool_1.tool)({
        name: 'blueprint_start',
        title: 'Start a workflow',
        description: 'Queues a new PDCA cycle or pipeline run, and returns its id.',
        access: 'change',
        parameters: {
            kind: (0, parameter_1.choice)('What to start.', ['pdca', 'pipeline']),
            title: (0, parameter_1.string)('The task or feature.'),
            preset: (0, parameter_1.optional)((0, parameter_1.choice)('Pipeline phases: 9, 6 (default) or 3.', ['full', 'standard', 'minimal'])),
            app: (0, parameter_1.optional)((0, parameter_1.string)('The app whose jobs open its gates.')),
            module_name: (0, parameter_1.optional)((0, parameter_1.string)('Or a module.')),
        },
        lane,
        run: async (args, context) => (await Promise.resolve().then(() => __importStar(require('./enqueue')))).blueprintStart(args, context, await gatekeeper()),
    }),
];
exports.blueprintTools = blueprintTools;
}),
"jobs/tools": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.jobTools = void 0;
const parameter_1 = require("tool/parameter");
const tool_1 = require("tool/tool");
const parameters_1 = require("jobs/parameters");
exports.jobTools = [
    (0, tool_1.tool)({
        name: 'build_status',
        title: 'Job status',
        description: 'Gives the progress or the result of any job: a build, tests or a firmware run. Without an id, lists recent jobs.',
        access: 'read',
        parameters: {
            build_id: (0, parameter_1.optional)(parameters_1.jobId),
            wait_s: parameters_1.waitForEnd,
            offset: (0, parameter_1.optional)((0, parameter_1.integer)('Jobs to skip in the list.', { min: 0 }), 0),
        },
        lane: parameters_1.jobLane,
        run: async (args, context) => (await Promise.resolve().then(() => __importStar(require('./status')))).buildStatus(args, context),
    }),
    (0, tool_1.tool)({
        name: 'build_cancel',
        title: 'Cancel a job',
        description: 'Stops a running job and every process it started.',
        access: 'change',
        parameters: { build_id: parameters_1.jobId },
        lane: parameters_1.jobLane,
        run: async (args, context) => (await Promise.resolve().then(() => __importStar(require('./status')))).buildCancel(args, context),
    }),
    (0, tool_1.tool)({
        name: 'build_log',
        title: 'Job log',
        description: "Reads a job's full output, a page at a time. Use it only when the diagnostics are not enough.",
        access: 'read',
        parameters: {
            build_id: parameters_1.jobId,
            offset: (0, parameter_1.optional)((0, parameter_1.integer)('Byte to start at, such as next_offset; negative counts from the end.'), 0),
            contains: (0, parameter_1.optional)((0, parameter_1.string)('Only lines with this text, in any case.')),
        },
        lane: parameters_1.jobLane,
        run: async (args, context) => (await Promise.resolve().then(() => __importStar(require('./log-page')))).buildLog(args, context),
    }),
];
}),
"jobs/parameters": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.jobLane = exports.jobTiming = exports.waitForEnd = exports.background = exports.jobId = void 0;
const parameter_1 = require("tool/parameter");
const WEEK_S = 7 * 24 * 3600;
exports.jobId = (0, parameter_1.string)('A job\'s id, or "last".');
exports.background = (0, parameter_1.flag)('Return the id at once.');
exports.waitForEnd = (0, parameter_1.optional)((0, parameter_1.number)('Seconds to wait for the end.', { min: 0, max: WEEK_S }), 0);
exports.jobTiming = {
    wait_s: (0, parameter_1.optional)((0, parameter_1.number)('Return the id if still running after this many seconds.', { min: 0, max: WEEK_S })),
    timeout_s: (0, parameter_1.optional)((0, parameter_1.number)('Stop the job after this many seconds.', { min: 0.001, max: WEEK_S }), 3600),
};
const jobLane = () => 'jobs';
exports.jobLane = jobLane;
}),
"modules/tools": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.moduleTools = void 0;
const parameters_1 = require("jobs/parameters");
const parameter_1 = require("tool/parameter");
const tool_1 = require("tool/tool");
const buildParameters = {
    module_name: (0, parameter_1.string)('A name from list_modules.'),
    build_target: (0, parameter_1.optional)((0, parameter_1.string)("One of the module's targets; for a Zephyr app, a board."), 'default'),
    clean_build: (0, parameter_1.flag)('Clean first.'),
    async_execution: (0, parameter_1.flag)('Return the id at once.'),
    ...parameters_1.jobTiming,
};
const dotted = (name) => [`build_synthesis.${name}`, `build.${name}`];
const moduleTools = (handlers) => [
    (0, tool_1.tool)({
        name: 'list_modules',
        title: 'List modules',
        description: 'Lists what start_module_build can build, with the targets of each.',
        access: 'read',
        parameters: { offset: (0, parameter_1.optional)((0, parameter_1.integer)('Modules to skip.', { min: 0 }), 0) },
        run: async (args, context) => (await handlers()).listModules(args, context),
    }),
    (0, tool_1.tool)({
        name: 'start_module_build',
        title: 'Build a module',
        description: 'Builds a make, CMake, npm, cargo, Python, Docker or configured module. Returns its outputs, or errors with file and line.',
        access: 'change',
        aliases: dotted('start_module_build'),
        parameters: buildParameters,
        lane: parameters_1.jobLane,
        run: async (args, context) => (await handlers()).startModuleBuild(args, context),
    }),
    (0, tool_1.tool)({
        name: 'get_build_status',
        title: 'Module build status',
        description: 'Gives the progress or the result of a module build.',
        access: 'read',
        aliases: dotted('get_build_status'),
        parameters: { build_id: parameters_1.jobId, wait_s: parameters_1.waitForEnd },
        lane: parameters_1.jobLane,
        run: async (args, context) => (await Promise.resolve().then(() => __importStar(require('./status')))).getBuildStatus(args, context),
    }),
];
exports.moduleTools = moduleTools;
}),
"stations/debug-tools": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.inspectionTools = exports.debuggerTools = exports.stopOptions = void 0;
const parameter_1 = require("tool/parameter");
const tool_1 = require("tool/tool");
const tools_1 = require("stations/access/tools");
exports.stopOptions = {
    break_at: (0, parameter_1.optional)((0, parameter_1.string)('Stop at FILE:LINE or a function.')),
    watch: (0, parameter_1.optional)((0, parameter_1.string)('Or when this variable changes.')),
    condition: (0, parameter_1.optional)((0, parameter_1.string)('Only if this holds.')),
    hits: (0, parameter_1.optional)((0, parameter_1.integer)('Stops to record. Default 1.', { min: 1, max: 1000 })),
    expressions: (0, parameter_1.optional)((0, parameter_1.list)('To evaluate at each stop.')),
};
exports.debuggerTools = [
    (0, tools_1.stationTool)({
        name: 'station_eval',
        title: 'Evaluate',
        description: 'Gives C or C++ expressions as typed values. It cannot assign or call. A running target keeps running.',
        access: 'probe',
        parameters: {
            expressions: (0, parameter_1.list)('Such as motor, *dev or buf[4]@8.'),
            thread: (0, parameter_1.optional)((0, parameter_1.string)('For its locals.')),
            frame: (0, parameter_1.optional)((0, parameter_1.integer)('Index in its frames.', { min: 0 })),
        },
        run: async (args, context) => (await Promise.resolve().then(() => __importStar(require('./debug-handlers')))).stationEval(args, context),
    }),
    (0, tools_1.stationTool)({
        name: 'station_run_to',
        title: 'Run to',
        description: 'Runs to a line, a function, a write or the end of a step, and gives frames and locals. It stays halted there, with no breakpoint left.',
        access: 'change',
        parameters: {
            ...exports.stopOptions,
            step: (0, parameter_1.optional)((0, parameter_1.choice)('Or step a line.', ['over', 'into', 'out'])),
            restart: (0, parameter_1.flag)('Reset first.'),
            timeout_s: (0, parameter_1.optional)((0, parameter_1.number)('How long to wait.', { min: 0.001, max: 3600 }), 10),
        },
        run: async (args, context) => (await Promise.resolve().then(() => __importStar(require('./debug-handlers')))).stationRunTo(args, context),
    }),
];
exports.inspectionTools = [
    (0, tools_1.stationTool)({
        name: 'station_threads',
        title: 'List threads',
        description: 'Lists Zephyr or host threads: state, frames, stack use, what each waits on, and any deadlock.',
        access: 'probe',
        parameters: {},
        run: async (args, context) => (await Promise.resolve().then(() => __importStar(require('./debug-handlers')))).listThreads(args, context),
    }),
    (0, tools_1.stationTool)({
        name: 'station_peripheral',
        title: 'Read peripheral',
        description: 'Reads registers and fields by SVD name. One with side effects is read only if named.',
        access: 'probe',
        parameters: {
            name: (0, parameter_1.optional)((0, parameter_1.string)('UARTE0 or UARTE0.ENABLE. Omit to list.')),
            offset: (0, parameter_1.optional)((0, parameter_1.integer)('From next_offset.', { min: 0 }), 0),
        },
        run: async (args, context) => (await Promise.resolve().then(() => __importStar(require('./debug-handlers')))).showPeripheral(args, context),
    }),
    (0, tool_1.tool)({
        name: 'decode_crash',
        title: 'Decode crash',
        description: 'Gives the cause and source lines of a crash in a console log or Zephyr core dump. Needs no station.',
        access: 'read',
        parameters: {
            text: (0, parameter_1.optional)((0, parameter_1.freeText)('The log.')),
            log_path: (0, parameter_1.optional)((0, parameter_1.string)('Or its file.')),
            firmware_path: (0, parameter_1.optional)((0, parameter_1.string)('The ELF that crashed.')),
            build_id: (0, parameter_1.optional)((0, parameter_1.string)('Or its build, or "last".')),
        },
        run: async (args, context) => (await Promise.resolve().then(() => __importStar(require('./debug-handlers')))).decodeCrash(args, context),
    }),
];
}),
"stations/access/tools": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.stationTool = stationTool;
const parameter_1 = require("tool/parameter");
const tool_1 = require("tool/tool");
const STATION = {
    station: (0, parameter_1.string)('Station name.'),
    session_id: (0, parameter_1.optional)((0, parameter_1.string)('Of your lease, if any.')),
};
function stationTool(declaration) {
    return (0, tool_1.tool)({
        ...declaration,
        parameters: { ...STATION, ...declaration.parameters },
        lane: (args) => `station ${args.station}`,
        onForbidden: async (args, context, refusal) => (await Promise.resolve().then(() => __importStar(require('../handlers')))).recordRefusal(declaration.name, args, context, refusal),
    });
}
}),
"stations/tools": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.stationTools = void 0;
const parameter_1 = require("tool/parameter");
const tool_1 = require("tool/tool");
const tools_1 = require("stations/access/tools");
const ADDRESS = (0, parameter_1.address)('Number, 0x… or symbol[+offset] of the flashed image.');
const DAY_S = 86_400;
const handlers = () => Promise.resolve().then(() => __importStar(require('./handlers')));
const leasing = () => Promise.resolve().then(() => __importStar(require('./access/leasing')));
exports.stationTools = [
    (0, tool_1.tool)({
        name: 'list_stations',
        title: 'List stations',
        description: 'Lists the test stations (boards and emulators), what each can do and who holds it.',
        access: 'read',
        parameters: { offset: (0, parameter_1.optional)((0, parameter_1.integer)('Stations to skip.', { min: 0 }), 0) },
        run: async (args, context) => (await Promise.resolve().then(() => __importStar(require('./access/listing')))).listStations(args, context),
    }),
    (0, tools_1.stationTool)({
        name: 'station_acquire',
        title: 'Lease station',
        description: 'Leases a station so that nobody else can use it; your calls renew the lease. A free station also works without one.',
        access: 'change',
        parameters: {
            session_id: (0, parameter_1.string)('Any name for your lease.'),
            timeout: (0, parameter_1.optional)((0, parameter_1.number)('Idle seconds until it lapses. Default 300.', { min: 0.05 })),
            wait_s: (0, parameter_1.optional)((0, parameter_1.number)('Queue this long if it is taken.', { min: 0, max: DAY_S })),
        },
        run: async (args, context) => (await leasing()).acquire(args, context),
    }),
    (0, tools_1.stationTool)({
        name: 'station_release',
        title: 'Release station',
        description: 'Ends your lease. Call it when you are done.',
        access: 'destroy',
        parameters: { force: (0, parameter_1.flag)("End someone else's lease; audited.") },
        run: async (args, context) => (await leasing()).release(args, context),
    }),
    (0, tools_1.stationTool)({
        name: 'station_connect',
        title: 'Connect',
        description: 'Checks that the target answers, and names its core.',
        access: 'probe',
        parameters: {},
        run: async (args, context) => (await handlers()).control('connect', args, context),
    }),
    (0, tools_1.stationTool)({
        name: 'station_recover',
        title: 'Recover',
        description: 'Power-cycles a locked or stuck target, and connects again.',
        access: 'destroy',
        parameters: {},
        run: async (args, context) => (await handlers()).control('recover', args, context),
    }),
    (0, tools_1.stationTool)({
        name: 'station_halt',
        title: 'Halt',
        description: 'Halts the core until station_go.',
        access: 'change',
        parameters: {},
        run: async (args, context) => (await handlers()).control('halt', args, context),
    }),
    (0, tools_1.stationTool)({
        name: 'station_go',
        title: 'Resume',
        description: 'Resumes a halted core.',
        access: 'change',
        parameters: {},
        run: async (args, context) => (await handlers()).control('go', args, context),
    }),
    (0, tools_1.stationTool)({
        name: 'station_reset',
        title: 'Reset',
        description: 'Restarts the firmware.',
        access: 'change',
        parameters: {},
        run: async (args, context) => (await handlers()).control('reset', args, context),
    }),
    (0, tools_1.stationTool)({
        name: 'station_registers',
        title: 'Read registers',
        description: 'Reads the core registers. A running target keeps running.',
        access: 'probe',
        parameters: {},
        run: async (args, context) => (await handlers()).control('registers', args, context),
    }),
    (0, tools_1.stationTool)({
        name: 'station_memory_read',
        title: 'Read memory',
        description: 'Reads memory or a variable, as hex. A running target keeps running.',
        access: 'probe',
        parameters: {
            address: ADDRESS,
            length: (0, parameter_1.optional)((0, parameter_1.integer)("Bytes, to 4096. Default: the symbol's size, or 64.", { min: 1 })),
        },
        run: async (args, context) => (await handlers()).readMemory(args, context),
    }),
    (0, tools_1.stationTool)({
        name: 'station_memory_write',
        title: 'Write memory',
        description: 'Writes to memory or a variable.',
        access: 'destroy',
        parameters: { address: ADDRESS, data: (0, parameter_1.freeText)('Hex bytes in memory order, to 4096.') },
        run: async (args, context) => (await handlers()).writeMemory(args, context),
    }),
    (0, tools_1.stationTool)({
        name: 'station_flash',
        title: 'Flash',
        description: 'Flashes an image and starts it. station_console then shows its output from boot.',
        access: 'destroy',
        parameters: {
            firmware_path: (0, parameter_1.optional)((0, parameter_1.string)('ELF, .hex, .bin or host program.')),
            build_id: (0, parameter_1.optional)((0, parameter_1.string)('Or a finished build, or "last".')),
            verify: (0, parameter_1.optional)((0, parameter_1.boolean)('Read it back.'), true),
            address: (0, parameter_1.optional)((0, parameter_1.address)('Where a .bin goes.')),
        },
        run: async (args, context) => (await handlers()).stationFlash(args, context),
    }),
    (0, tools_1.stationTool)({
        name: 'station_console',
        title: 'Console',
        description: 'Reads the console, optionally sending a line first and waiting for a text.',
        access: 'change',
        parameters: {
            send: (0, parameter_1.optional)((0, parameter_1.freeText)('A line to type.')),
            raw: (0, parameter_1.flag)('Add no newline to send.'),
            expect: (0, parameter_1.optional)((0, parameter_1.freeText)('Wait for this text.')),
            regex: (0, parameter_1.flag)('expect is a regular expression.'),
            timeout_s: (0, parameter_1.optional)((0, parameter_1.number)('How long to wait. Default with expect: 10.', { min: 0, max: 3600 })),
            cursor: (0, parameter_1.optional)((0, parameter_1.integer)('From an earlier result. Default: the send, else the last boot.', { min: 0 })),
        },
        run: async (args, context) => (await Promise.resolve().then(() => __importStar(require('./console-handler')))).exchange(args, context),
    }),
    (0, tools_1.stationTool)({
        name: 'station_diagnose',
        title: 'Diagnose',
        description: 'Says why the firmware crashed, with source lines, or where it is now. Use it when the console is silent.',
        access: 'probe',
        parameters: {},
        run: async (args, context) => (await handlers()).stationDiagnose(args, context),
    }),
    (0, tools_1.stationTool)({
        name: 'station_audit_history',
        title: 'Audit history',
        description: 'Lists who did what on a station, newest first.',
        access: 'read',
        parameters: {
            limit: (0, parameter_1.optional)((0, parameter_1.integer)('Entries.', { min: 1, max: 10_000 }), 20),
            offset: (0, parameter_1.optional)((0, parameter_1.integer)('From next_offset.', { min: 0 })),
        },
        run: async (args, context) => (await Promise.resolve().then(() => __importStar(require('./access/audit-history')))).history(args, context),
    }),
];
}),
"workflows/tools": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.runTests = exports.runFirmware = exports.doctor = void 0;
const parameters_1 = require("jobs/parameters");
const debug_tools_1 = require("stations/debug-tools");
const parameter_1 = require("tool/parameter");
const tool_1 = require("tool/tool");
const tools_1 = require("zephyr/tools");
const MEASURE_NAMES = ['coverage', 'stacks', 'heap'];
const measuring = {
    measure: (0, parameter_1.optional)((0, parameter_1.choices)('The changed lines that did not run; peaks; leaks by line.', MEASURE_NAMES), []),
    budget: (0, parameter_1.optional)((0, parameter_1.list)('Such as stack=80%, heap=4K or FLASH=200K.'), []),
    sanitize: (0, parameter_1.flag)('Find bad memory use, undefined behaviour and races with interrupts.'),
    repeat: (0, parameter_1.optional)((0, parameter_1.integer)('Run this often, and count the verdicts.', { min: 1, max: 1000 })),
    seed: (0, parameter_1.optional)((0, parameter_1.integer)("Of the first run's random numbers.", { min: 0, max: 2 ** 31 - 1001 })),
};
exports.doctor = (0, tool_1.tool)({
    name: 'doctor',
    title: 'Check the setup',
    description: 'Checks Node, the workspace, west, the build tools, QEMU and the config, and gives the fix for each problem. Use it first, or when a tool is missing. Touches no hardware, unless given a station.',
    access: 'read',
    parameters: {
        workspace_path: tools_1.buildOptions.workspace_path,
        station: {
            ...(0, parameter_1.optional)((0, parameter_1.string)('Also try each of its parts; changes nothing.')),
            needs: { tool: 'station_connect', toolset: 'stations' },
        },
        session_id: (0, parameter_1.optional)((0, parameter_1.string)('Of your lease, if any.')),
    },
    run: async (args, context) => (await Promise.resolve().then(() => __importStar(require('./doctor')))).doctor(args, context),
});
exports.runFirmware = (0, tool_1.tool)({
    name: 'run_firmware',
    title: 'Build and run firmware',
    description: 'The whole loop in one call: builds an app or module (or takes an image), waits for a station, flashes, and watches the console. The verdict is passed, failed, crashed, timeout or build_failed, with the file and line of a crash or hang. Prefer it to the station tools.',
    access: 'destroy',
    parameters: {
        app: (0, parameter_1.optional)((0, parameter_1.string)('Zephyr app; needs board or station.')),
        board: (0, parameter_1.optional)((0, parameter_1.string)('Board target; picks the station.')),
        module_name: (0, parameter_1.optional)((0, parameter_1.string)('Or a module.')),
        build_target: (0, parameter_1.optional)((0, parameter_1.string)("The module's target.")),
        firmware_path: (0, parameter_1.optional)((0, parameter_1.string)('Or an image.')),
        address: (0, parameter_1.optional)((0, parameter_1.integer)('Where a .bin goes.', { min: 0 })),
        scenario: (0, parameter_1.optional)((0, parameter_1.string)('Name or path of a YAML file in scenarios/ that holds these arguments.')),
        steps: (0, parameter_1.optional)((0, parameter_1.records)('In order, each one of {expect: TEXT}, {match: REGEX, range: {group: [low, high]}}, {send: LINE}, {send_hex}, {expect_hex}, {wait: "2s"}, {reset: true}, {expect_reset: true}, {eval: C}, {press: "sw0", for}, {set: {"adc.0": 900}}, {check: {led0: true}}, {pulses: "led0", period: [low, high]}, {screenshot: true}. Those that wait take within and not_before; console steps take uart.')),
        expect: (0, parameter_1.optional)((0, parameter_1.list)('Or just texts that must appear, in order.'), []),
        reject: (0, parameter_1.optional)((0, parameter_1.list)('Texts that fail the run.'), []),
        send: (0, parameter_1.optional)((0, parameter_1.list)('Lines to type after the boot.'), []),
        hold_s: (0, parameter_1.optional)((0, parameter_1.number)('Keep watching this long after the last text.', { min: 0, max: 86_400 })),
        expect_timeout_s: (0, parameter_1.optional)((0, parameter_1.number)('Seconds to wait, for each step.', { min: 0.001, max: 86_400 }), 30),
        simulate: tools_1.simulate,
        uptime: (0, parameter_1.optional)((0, parameter_1.string)('The simulated clock at boot, such as 49d17h.')),
        storage: (0, parameter_1.optional)((0, parameter_1.choice)('What a program saved in its last run. Default: erased.', ['erased', 'kept'])),
        ...measuring,
        ...debug_tools_1.stopOptions,
        station: (0, parameter_1.optional)((0, parameter_1.string)('Default: any free one that fits.')),
        session_id: (0, parameter_1.optional)((0, parameter_1.string)('Of a lease that you hold and keep.')),
        ...tools_1.buildOptions,
        background: parameters_1.background,
        ...parameters_1.jobTiming,
    },
    lane: parameters_1.jobLane,
    run: async (args, context, given) => (await Promise.resolve().then(() => __importStar(require('./run-firmware')))).runFirmware(args, context, given),
});
exports.runTests = (0, tool_1.tool)({
    name: 'run_tests',
    title: 'Run tests',
    description: "Runs the scenario files and twister tests under a folder. Gives counts, and each failing case's file, line and message.",
    access: 'destroy',
    parameters: {
        path: (0, parameter_1.string)('Folder, app or module.'),
        board: (0, parameter_1.optional)((0, parameter_1.string)('Twister needs one, such as native_sim.')),
        filter: (0, parameter_1.optional)((0, parameter_1.string)('Part of a scenario name.')),
        extra_args: (0, parameter_1.optional)((0, parameter_1.words)("Twister's options."), []),
        pristine: (0, parameter_1.flag)('Build from scratch.'),
        ...measuring,
        simulate: tools_1.simulate,
        station: {
            ...(0, parameter_1.optional)((0, parameter_1.string)('Flash and run there. Without it, no hardware is used.')),
            needs: { tool: 'station_flash', toolset: 'stations' },
        },
        session_id: (0, parameter_1.optional)((0, parameter_1.string)('Of a lease that you hold.')),
        workspace_path: tools_1.buildOptions.workspace_path,
        background: parameters_1.background,
        ...parameters_1.jobTiming,
    },
    lane: parameters_1.jobLane,
    run: async (args, context, given) => (await Promise.resolve().then(() => __importStar(require('./tests/handler')))).runTests(args, context, given),
});
}),
"zephyr/tools": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.zephyrTools = exports.buildOptions = exports.simulate = void 0;
const parameters_1 = require("jobs/parameters");
const parameter_1 = require("tool/parameter");
const tool_1 = require("tool/tool");
const app = (0, parameter_1.string)('App name or folder.');
const board = (0, parameter_1.string)('Board target, such as nrf52840dk/nrf52840.');
const workspace_path = (0, parameter_1.optional)((0, parameter_1.string)('Another west workspace.'));
const budget = (0, parameter_1.optional)((0, parameter_1.list)('Limits, such as FLASH=200K or RAM=80%.'), []);
exports.simulate = (0, parameter_1.flag)('Use a simulated copy of the board, from its devicetree.');
const image = (0, parameter_1.optional)((0, parameter_1.string)('A sysbuild image, such as mcuboot.'));
const offset = (0, parameter_1.optional)((0, parameter_1.integer)('Entries to skip.', { min: 0 }), 0);
exports.buildOptions = {
    pristine: (0, parameter_1.flag)('Build from scratch. Changed files and options are noticed without it.'),
    extra_args: (0, parameter_1.optional)((0, parameter_1.words)('For west and CMake, such as -DCONFIG_LOG=y.'), []),
    sysbuild: (0, parameter_1.optional)((0, parameter_1.boolean)('Default: as west is configured.')),
    snippets: (0, parameter_1.optional)((0, parameter_1.list)('Snippet names.'), []),
    shields: (0, parameter_1.optional)((0, parameter_1.list)('Shield names.'), []),
    workspace_path,
};
exports.zephyrTools = [
    (0, tool_1.tool)({
        name: 'list_apps',
        title: 'List apps',
        description: 'Lists the Zephyr apps and the boards each was built for. Use it to find an app name.',
        access: 'read',
        parameters: { offset, workspace_path },
        run: async (args, context) => (await Promise.resolve().then(() => __importStar(require('./list-apps')))).listApps(args, context),
    }),
    (0, tool_1.tool)({
        name: 'list_boards',
        title: 'List boards',
        description: "Lists common board targets, or with include_all every one in the workspace. Use it to find a board's exact name.",
        access: 'read',
        parameters: {
            filter: (0, parameter_1.optional)((0, parameter_1.string)('Part of a name, arch or vendor.')),
            include_all: (0, parameter_1.flag)('Ask west for all boards.'),
            offset,
            workspace_path,
        },
        run: async (args, context) => (await Promise.resolve().then(() => __importStar(require('./boards/list')))).listBoards(args, context),
    }),
    (0, tool_1.tool)({
        name: 'lookup',
        title: 'Look up Zephyr',
        description: "Finds a Kconfig symbol, devicetree binding, function, macro, sample, board or shield in this workspace's Zephyr. Use it instead of guessing a name.",
        access: 'read',
        parameters: {
            query: (0, parameter_1.string)('A name, or plain words.'),
            kind: (0, parameter_1.optional)((0, parameter_1.choice)('Only this.', ['kconfig', 'binding', 'api', 'sample', 'board', 'shield'])),
            board: (0, parameter_1.optional)((0, parameter_1.string)('Use its labels and defaults.')),
            workspace_path,
        },
        run: async (args, context) => (await Promise.resolve().then(() => __importStar(require('./lookup/handler')))).lookup(args, context),
    }),
    (0, tool_1.tool)({
        name: 'create_app',
        title: 'Create an app',
        description: 'Writes a small app, or copies a sample, with a scenario for the simulated board. Overwrites nothing.',
        access: 'change',
        parameters: {
            path: (0, parameter_1.string)('Its folder, such as apps/blink.'),
            from: (0, parameter_1.optional)((0, parameter_1.string)('A sample, such as basic/blinky.')),
            board: (0, parameter_1.optional)((0, parameter_1.string)('Default: native_sim.')),
            workspace_path,
        },
        run: async (args, context) => (await Promise.resolve().then(() => __importStar(require('./starting/create-app')))).createApp(args, context),
    }),
    (0, tool_1.tool)({
        name: 'build',
        title: 'Build an app',
        description: 'Builds a Zephyr app with west; use it after each edit. Gives the image and memory use, or diagnostics with the root cause first, at the file and line to edit.',
        access: 'change',
        parameters: { app, board, ...exports.buildOptions, simulate: exports.simulate, budget, background: parameters_1.background, ...parameters_1.jobTiming },
        lane: parameters_1.jobLane,
        run: async (args, context) => (await Promise.resolve().then(() => __importStar(require('./builds/handler')))).build(args, context),
    }),
    (0, tool_1.tool)({
        name: 'build_matrix',
        title: 'Build for several boards',
        description: 'Builds an app for several boards in one job. Gives a row for each.',
        access: 'change',
        parameters: { app, boards: (0, parameter_1.list)('Board targets.'), ...exports.buildOptions, budget, background: parameters_1.background, ...parameters_1.jobTiming },
        lane: parameters_1.jobLane,
        run: async (args, context) => (await Promise.resolve().then(() => __importStar(require('./builds/handler')))).buildMatrix(args, context),
    }),
    (0, tool_1.tool)({
        name: 'clean',
        title: 'Clean an app',
        description: "Removes an app's build folders. Use it to free space; builds notice edits without it.",
        access: 'destroy',
        parameters: { app, board: (0, parameter_1.optional)((0, parameter_1.string)('Only this board.')), workspace_path },
        run: async (args, context) => (await Promise.resolve().then(() => __importStar(require('./builds/clean')))).clean(args, context),
    }),
    (0, tool_1.tool)({
        name: 'build_size',
        title: 'Image size',
        description: 'Shows what takes the flash and RAM of a built image, and the change since the previous image.',
        access: 'read',
        parameters: {
            app,
            board,
            top: (0, parameter_1.optional)((0, parameter_1.integer)('How many.', { min: 0, max: 1000 }), 15),
            by: (0, parameter_1.optional)((0, parameter_1.choice)('What to list.', ['symbol', 'file']), 'symbol'),
            baseline: (0, parameter_1.optional)((0, parameter_1.string)('An ELF to compare with.')),
            image,
            workspace_path,
        },
        run: async (args, context) => (await Promise.resolve().then(() => __importStar(require('./inspect/size')))).buildSize(args, context),
    }),
    (0, tool_1.tool)({
        name: 'build_config',
        title: 'Build configuration',
        description: "Shows a Kconfig symbol's final value and the line that set it, or a devicetree node. Use it when an option or device seems to have no effect. With neither, lists the app's own options.",
        access: 'read',
        parameters: {
            app,
            board,
            symbol: (0, parameter_1.optional)((0, parameter_1.string)('Symbol, or part of its name.')),
            node: (0, parameter_1.optional)((0, parameter_1.string)('Label, alias, path or compatible.')),
            image,
            workspace_path,
        },
        run: async (args, context) => (await Promise.resolve().then(() => __importStar(require('./inspect/config')))).buildConfig(args, context),
    }),
];
}),
"cli/options": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.HTTP_OPTIONS = exports.COMMON_OPTIONS = exports.UsageError = void 0;
exports.parseFlag = parseFlag;
exports.parseOptions = parseOptions;
exports.unknownOption = unknownOption;
exports.expectNoWords = expectNoWords;
let nearest_1_loaded;
const nearest_1 = () => nearest_1_loaded ??= require("../formats/text/nearest");
class UsageError extends Error {
}
exports.UsageError = UsageError;
exports.COMMON_OPTIONS = {
    project: ['DIR', 'Where the searches for bringup.yaml, .west/ and .blueprint/ start.'],
    workspace: ['DIR', 'The Zephyr workspace. Default: ZEPHYR_WORKSPACE, else the nearest .west/.'],
    config: ['FILE', 'The config file, YAML or JSON. None is needed.'],
    west: ['PATH', "Default: west in the workspace's .venv, else on PATH."],
    toolsets: ['A,B', 'Offer only these: base, zephyr, modules, stations, debug, blueprint.'],
    'read-only': ['', 'Offer only the tools that change nothing.'],
    sequential: ['', 'Finish each request before the next. Implied when stdin is a file.'],
    'max-wait': ['S', 'The default and the most for wait_s. A longer job returns its id.'],
    help: ['', 'Show help.'],
    version: ['', 'Show the version.'],
};
exports.HTTP_OPTIONS = {
    host: ['HOST', 'The address to listen on. Default: 127.0.0.1.'],
    port: ['PORT', 'Default: 8000. 0 picks a free one.'],
    'tls-cert': ['FILE', 'Serve HTTPS with this certificate chain (PEM).'],
    'tls-key': ['FILE', "The certificate's private key (PEM)."],
    'no-tls': ['', 'Serve other machines without TLS, since a VPN encrypts.'],
    'token-file': ['FILE', 'Bearer tokens, as lines of NAME ROLE TOKEN.'],
    'oauth-issuer': ['URL', 'Accept access tokens from this authorization server.'],
    'oauth-audience': ['TEXT', "The audience of those tokens. Default: this server's URL."],
    'oauth-operators': ['A,B', 'The subjects, roles or groups that may operate. All others may read.'],
    'oauth-scope-prefix': ['TEXT', 'For issuers that want qualified scopes, such as api://ID/.'],
    'allow-origin': ['URL', 'Let web pages of this origin call the server. Repeat it for each.'],
    'public-url': ['URL', 'Where clients reach this server, behind a tunnel or proxy.'],
    'rate-limit': ['N', 'Requests a second for each caller; 0 for any. Default: 500 with authentication.'],
};
const OPTIONS = { ...exports.COMMON_OPTIONS, ...exports.HTTP_OPTIONS };
const LISTS = ['allow-origin', 'oauth-operators'];
function parseFlag(word) {
    const [, name, value] = /^--([a-z][\w-]*)(?:=(.*))?$/is.exec(word === '-h' ? '--help' : word) ?? [];
    return name === undefined ? undefined : { name: name.replaceAll('-', '_'), value };
}
function parseOptions(argv) {
    const options = {};
    const words = [];
    const left = [...argv];
    for (let word = left.shift(); word !== undefined; word = left.shift()) {
        if (word === '--')
            return { options, words: [...words, word, ...left] };
        const flag = parseFlag(word);
        const name = flag?.name.replaceAll('_', '-');
        if (!flag || !Object.hasOwn(OPTIONS, name))
            words.push(word);
        else if (OPTIONS[name][0] === '') {
            if (flag.value !== undefined)
                throw new UsageError(`--${name} takes no value.`);
            options[name] = '';
        }
        else {
            const value = flag.value ?? (left[0]?.startsWith('--') ? undefined : left.shift());
            if (value === undefined)
                throw new UsageError(`--${name} needs a value: --${name} ${OPTIONS[name][0]}`);
            options[name] = LISTS.includes(name) && name in options ? `${options[name]},${value}` : value;
        }
    }
    return { options, words };
}
function unknownOption(word, ownFlags = []) {
    const known = [...ownFlags, ...Object.keys(OPTIONS)].map((name) => `--${name}`);
    return new UsageError(`Unknown option ${word}. ${(0, (nearest_1()).suggest)(word, known)}`);
}
function expectNoWords([word]) {
    if (word !== undefined)
        throw word.startsWith('-') ? unknownOption(word) : new UsageError(`Unexpected "${word}".`);
}
}),
"cli/setup": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.setUpServer = setUpServer;
let nearest_1_loaded;
const nearest_1 = () => nearest_1_loaded ??= require("../formats/text/nearest");
const project_1 = require("system/project");
const tool_1 = require("tool/tool");
const options_1 = require("cli/options");
function selectTools(toolsets, options) {
    const known = Object.keys(toolsets);
    const chosen = options.toolsets?.split(',').map((name) => name.trim()) ?? known;
    const unknown = chosen.find((name) => !known.includes(name));
    if (unknown !== undefined)
        throw new options_1.UsageError(`Unknown toolset "${unknown}". ${(0, (nearest_1()).suggest)(unknown, known)}`);
    const tools = Object.entries(toolsets).flatMap(([name, members]) => (chosen.includes(name) ? members : []));
    return [...new Set(tools)].filter((tool) => options['read-only'] === undefined || (0, tool_1.isReadOnly)(tool));
}
function maxWait({ 'max-wait': text }) {
    if (text === undefined)
        return undefined;
    if (/^\d+(\.\d+)?$/.test(text))
        return Number(text);
    throw new options_1.UsageError(`--max-wait needs a number of seconds, not "${text}".`);
}
function setUpServer(toolsets, instructions, options) {
    return {
        project: (0, project_1.locateProject)(options),
        tools: selectTools(toolsets, options),
        instructions,
        maxWaitS: maxWait(options),
    };
}
}),
"mcp/stdio": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.serveStdio = serveStdio;
const node_fs_1 = require("node:fs");
const node_readline_1 = require("node:readline");
const limits_1 = require("system/limits");
const context_1 = require("tool/context");
const json_rpc_1 = require("mcp/json-rpc");
const line_guard_1 = require("mcp/line-guard");
const server_1 = require("mcp/server");
const session_1 = require("mcp/session");
const READER_PROBE_MS = 1000;
const BACKLOG_CHARS = limits_1.LIMITS.messageBytes;
function serveStdio(server, { sequential }) {
    const isReplay = (0, node_fs_1.fstatSync)(0).isFile();
    const inOrder = isReplay || sequential;
    const session = new session_1.Session(server, (0, context_1.localCaller)(), new context_1.Connection('stdio'), inOrder);
    return new Promise((resolve) => {
        new StdioLoop(session, inOrder ? 1 : limits_1.LIMITS.requestsInFlight, isReplay, resolve).listen();
    });
}
class StdioLoop {
    session;
    maxInFlight;
    isReplay;
    finish;
    lines = (0, node_readline_1.createInterface)({ input: process.stdin.pipe(new line_guard_1.LineGuard()) });
    backlog = [];
    inFlight = 0;
    unsent = '';
    inputEnded = false;
    stopping = false;
    constructor(session, maxInFlight, isReplay, finish) {
        this.session = session;
        this.maxInFlight = maxInFlight;
        this.isReplay = isReplay;
        this.finish = finish;
    }
    listen() {
        this.lines.on('line', (line) => this.receive(line));
        this.lines.on('close', () => this.endOfInput());
        process.stdin.on('error', () => this.endOfInput());
        process.stdout.on('drain', () => this.advance());
        process.stdout.on('error', () => this.stop());
        for (const signal of server_1.STOP_SIGNALS)
            process.on(signal, () => this.stop());
    }
    receive(line) {
        if (this.stopping || line.trim() === '')
            return;
        const incoming = line.startsWith(line_guard_1.OVERSIZED_MARK)
            ? (0, json_rpc_1.oversized)(line.slice(line_guard_1.OVERSIZED_MARK.length), line)
            : (0, json_rpc_1.decodeMessage)(line);
        const cancelled = this.isReplay ? undefined : (0, json_rpc_1.cancelledId)(incoming);
        if (cancelled === undefined)
            this.backlog.push({ incoming, chars: line.length });
        else {
            this.backlog = this.backlog.filter(({ incoming: waiting }) => waiting.kind !== 'request' || waiting.id !== cancelled);
            this.session.cancel(cancelled);
        }
        this.advance();
    }
    advance() {
        while (this.inFlight < this.maxInFlight && !process.stdout.writableNeedDrain) {
            const next = this.backlog.shift();
            if (!next)
                break;
            void this.serve(next.incoming);
        }
        if (!this.inputEnded) {
            if (this.isFull() || process.stdout.writableNeedDrain)
                this.lines.pause();
            else
                this.lines.resume();
        }
        const isIdle = this.inFlight === 0 && this.backlog.length === 0;
        if (isIdle && (this.inputEnded || this.stopping))
            this.flush(this.finish);
    }
    isFull() {
        if (this.backlog.length === 0)
            return false;
        if (this.inFlight + this.backlog.length >= limits_1.LIMITS.requestsInFlight)
            return true;
        return this.backlog.reduce((sum, { chars }) => sum + chars, 0) > BACKLOG_CHARS;
    }
    async serve(incoming) {
        const places = (0, json_rpc_1.countRequests)(incoming) || 1;
        this.inFlight += places;
        const response = await this.session.handle(incoming, this.send);
        if (response)
            this.send(response);
        this.inFlight -= places;
        this.advance();
    }
    send = (message) => {
        if (this.unsent === '')
            process.nextTick(() => this.flush());
        this.unsent += `${(0, json_rpc_1.encodeMessage)(message)}\n`;
    };
    flush(done) {
        if (this.unsent !== '' || done)
            process.stdout.write(this.unsent, () => done?.());
        this.unsent = '';
    }
    endOfInput() {
        this.inputEnded = true;
        const output = (0, node_fs_1.fstatSync)(1);
        if (output.isFIFO() || output.isSocket()) {
            setInterval(() => process.stdout.write(output.isSocket() ? '' : ' '), READER_PROBE_MS).unref();
        }
        this.advance();
    }
    stop() {
        if (this.stopping)
            return;
        this.stopping = true;
        this.backlog = [];
        this.session.cancelAll();
        setTimeout(this.finish, server_1.SHUTDOWN_GRACE_MS);
        this.advance();
    }
}
}),
"system/limits": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.LIMITS = exports.MiB = exports.KiB = void 0;
exports.describeBytes = describeBytes;
exports.KiB = 1024;
exports.MiB = 1024 * exports.KiB;
exports.LIMITS = {
    messageBytes: 8 * exports.MiB,
    messageDepth: 100,
    requestsInFlight: 256,
    resultBytes: 16 * exports.KiB,
    jobLogBytes: 64 * exports.MiB,
    finishedJobs: 500,
    finishedJobsBytes: 1024 * exports.MiB,
    memoryAccessBytes: 4 * exports.KiB,
    firmwareBytes: 256 * exports.MiB,
    fileBytes: 8 * exports.MiB,
    blueprintQueue: 10_000,
};
function describeBytes(bytes) {
    if (bytes % exports.MiB === 0)
        return `${bytes / exports.MiB} MiB`;
    return bytes % exports.KiB === 0 ? `${bytes / exports.KiB} KiB` : `${bytes} bytes`;
}
}),
"tool/context": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.Connection = void 0;
exports.localCaller = localCaller;
function localCaller() {
    return { name: process.env.USER || process.env.USERNAME || 'local', role: 'operate', remote: false };
}
class Connection {
    transport;
    isShared;
    lastJobId;
    leases = new Map();
    lanes = new Map();
    constructor(transport, isShared = false) {
        this.transport = transport;
        this.isShared = isShared;
    }
}
exports.Connection = Connection;
}),
"mcp/json-rpc": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.unknownMethod = exports.TOO_LARGE = exports.isRequestId = exports.RpcError = exports.UNSUPPORTED_VERSION = exports.HEADER_MISMATCH = exports.RESOURCE_NOT_FOUND = exports.INTERNAL_ERROR = exports.INVALID_PARAMS = exports.METHOD_NOT_FOUND = exports.INVALID_REQUEST = void 0;
exports.invalid = invalid;
exports.oversized = oversized;
exports.decodeMessage = decodeMessage;
exports.countRequests = countRequests;
exports.errorResponse = errorResponse;
exports.encodeMessage = encodeMessage;
exports.cancelledId = cancelledId;
const value_1 = require("formats/json/value");
let text_1_loaded;
const text_1 = () => text_1_loaded ??= require("../formats/text/text");
const limits_1 = require("system/limits");
const PARSE_ERROR = -32700;
exports.INVALID_REQUEST = -32600;
exports.METHOD_NOT_FOUND = -32601;
exports.INVALID_PARAMS = -32602;
exports.INTERNAL_ERROR = -32603;
exports.RESOURCE_NOT_FOUND = -32002;
exports.HEADER_MISMATCH = -32020;
exports.UNSUPPORTED_VERSION = -32022;
class RpcError extends Error {
    code;
    data;
    constructor(code, message, data) {
        super(message);
        this.code = code;
        this.data = data;
    }
}
exports.RpcError = RpcError;
const isRequestId = (id) => typeof id === 'string' || Number.isSafeInteger(id);
exports.isRequestId = isRequestId;
function invalid(code, reason, id) {
    return { kind: 'invalid', id: (0, exports.isRequestId)(id) ? id : undefined, error: new RpcError(code, reason) };
}
function classify(value) {
    if (!(0, value_1.isObject)(value))
        return invalid(exports.INVALID_REQUEST, 'A message must be a JSON object.');
    const { id, method } = value;
    const params = value.params ?? {};
    if (method === undefined && ('result' in value || 'error' in value))
        return { kind: 'response' };
    if (value.jsonrpc !== '2.0')
        return invalid(exports.INVALID_REQUEST, 'A message needs "jsonrpc": "2.0".', id);
    if (typeof method !== 'string')
        return invalid(exports.INVALID_REQUEST, '"method" must be a string.', id);
    if (id === undefined)
        return { kind: 'notification', method, params: (0, value_1.isObject)(params) ? params : {} };
    if (!(0, exports.isRequestId)(id))
        return invalid(exports.INVALID_REQUEST, '"id" must be a string or an integer.');
    if (!(0, value_1.isObject)(params))
        return invalid(exports.INVALID_PARAMS, '"params" must be an object.', id);
    return { kind: 'request', id, method, params };
}
function idAtEdges(start, end) {
    const id = '"id"\\s*:\\s*(-?\\d+|"[^"\\\\]*")';
    const textField = '"\\w+"\\s*:\\s*"[^"\\\\]*"';
    const found = new RegExp(`^\\s*\\{\\s*(?:${textField}\\s*,\\s*)*${id}\\s*,`).exec(start.slice(0, 512)) ??
        new RegExp(`,\\s*${id}\\s*(?:,\\s*${textField}\\s*)*\\}\\s*$`).exec(end.slice(-512));
    return (0, value_1.tryParseJson)(found?.[1] ?? '');
}
exports.TOO_LARGE = `The message is larger than the limit of ${(0, limits_1.describeBytes)(limits_1.LIMITS.messageBytes)}. Send less.`;
function oversized(start, end) {
    return invalid(exports.INVALID_REQUEST, exports.TOO_LARGE, idAtEdges(start, end));
}
function decodeMessage(text) {
    if ((0, value_1.nestsDeeperThan)(text, limits_1.LIMITS.messageDepth)) {
        const reason = `The message is nested deeper than the limit of ${limits_1.LIMITS.messageDepth}.`;
        return invalid(exports.INVALID_REQUEST, reason, idAtEdges(text, text));
    }
    const value = (0, value_1.tryParseJson)(text.startsWith('\uFEFF') ? text.slice(1) : text);
    if (value === undefined)
        return invalid(PARSE_ERROR, 'Not valid JSON. Send each message as one line of UTF-8 JSON.');
    if (!Array.isArray(value))
        return classify(value);
    if (value.length > 0 && value.length <= limits_1.LIMITS.requestsInFlight)
        return { kind: 'batch', messages: value.map(classify) };
    return invalid(exports.INVALID_REQUEST, `A batch must hold 1 to ${limits_1.LIMITS.requestsInFlight} messages.`);
}
function countRequests(incoming, method) {
    const messages = incoming.kind === 'batch' ? incoming.messages : [incoming];
    return messages.filter((message) => message.kind === 'request' && (!method || message.method === method))
        .length;
}
function errorResponse(id, { code, message, data }) {
    return { jsonrpc: '2.0', id, error: { code, message, data } };
}
function encodeMessage(message) {
    return JSON.stringify(message).replace(/[\u2028\u2029]/g, (char) => char === '\u2028' ? '\\u2028' : '\\u2029');
}
function cancelledId(incoming) {
    if (incoming.kind !== 'notification' || incoming.method !== 'notifications/cancelled')
        return undefined;
    return (0, exports.isRequestId)(incoming.params.requestId) ? incoming.params.requestId : undefined;
}
const unknownMethod = (method) => new RpcError(exports.METHOD_NOT_FOUND, `Unknown method "${(0, (text_1()).clip)(method, 80)}". See the server's capabilities.`);
exports.unknownMethod = unknownMethod;
}),
"formats/json/value": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.jsonBytes = exports.objectsOf = void 0;
exports.isObject = isObject;
exports.tryParseJson = tryParseJson;
exports.nestsDeeperThan = nestsDeeperThan;
function isObject(value) {
    return typeof value === 'object' && value !== null && !Array.isArray(value);
}
const objectsOf = (value) => Array.isArray(value) ? value.filter(isObject) : [];
exports.objectsOf = objectsOf;
function tryParseJson(text) {
    try {
        return JSON.parse(text);
    }
    catch {
        return undefined;
    }
}
const jsonBytes = (value) => Buffer.byteLength(JSON.stringify(value) ?? '');
exports.jsonBytes = jsonBytes;
function nestsDeeperThan(json, limit) {
    if (json.length <= 2 * limit)
        return false;
    let depth = 0;
    let inString = false;
    for (let index = 0; index < json.length; index++) {
        const char = json[index];
        if (inString) {
            if (char === '\\')
                index++;
            else if (char === '"')
                inString = false;
        }
        else if (char === '"')
            inString = true;
        else if (char === '}' || char === ']')
            depth--;
        else if ((char === '{' || char === '[') && ++depth > limit)
            return true;
    }
    return false;
}
}),
"mcp/line-guard": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.LineGuard = exports.OVERSIZED_MARK = void 0;
const node_stream_1 = require("node:stream");
const limits_1 = require("system/limits");
const LF = 0x0a;
const EDGE_BYTES = 512;
const NOTHING = Buffer.alloc(0);
exports.OVERSIZED_MARK = '\0oversized\0';
class LineGuard extends node_stream_1.Transform {
    pieces = [];
    length = 0;
    constructor() {
        super({ encoding: 'utf8' });
    }
    _transform(chunk, _encoding, done) {
        const firstEnd = chunk.indexOf(LF);
        if (firstEnd >= 0) {
            const lastEnd = chunk.lastIndexOf(LF);
            this.hold(chunk.subarray(0, firstEnd));
            this.pass(this.takeLine() + chunk.toString('utf8', firstEnd, lastEnd + 1));
            this.hold(chunk.subarray(lastEnd + 1));
        }
        else
            this.hold(chunk);
        done();
    }
    _flush(done) {
        this.pass(`${this.takeLine()}\n`);
        done();
    }
    hold(piece) {
        if (piece.length === 0)
            return;
        this.pieces.push(piece);
        this.length += piece.length;
        if (this.length <= limits_1.LIMITS.messageBytes)
            return;
        const kept = Buffer.concat(this.pieces);
        this.pieces = [Buffer.concat([kept.subarray(0, EDGE_BYTES), kept.subarray(-EDGE_BYTES)])];
    }
    takeLine() {
        const line = (this.length > 0 ? Buffer.concat(this.pieces) : NOTHING).toString();
        const mark = this.length > limits_1.LIMITS.messageBytes ? exports.OVERSIZED_MARK : '';
        this.pieces = [];
        this.length = 0;
        return mark + line;
    }
    pass(lines) {
        this.push(lines.replace(/[\r\u2028\u2029]/g, (char) => char === '\r' ? '\t' : `\\u${char.charCodeAt(0).toString(16)}`));
    }
}
exports.LineGuard = LineGuard;
}),
"mcp/server": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.SHUTDOWN_GRACE_MS = exports.STOP_SIGNALS = void 0;
exports.STOP_SIGNALS = ['SIGTERM', 'SIGINT', 'SIGHUP'];
exports.SHUTDOWN_GRACE_MS = 5000;
}),
"mcp/session": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.Session = void 0;
const value_1 = require("formats/json/value");
let nearest_1_loaded;
const nearest_1 = () => nearest_1_loaded ??= require("../formats/text/nearest");
let text_1_loaded;
const text_1 = () => text_1_loaded ??= require("../formats/text/text");
const failure_1 = require("system/failure");
const identity_1 = require("system/identity");
let invoke_1_loaded;
const invoke_1 = () => invoke_1_loaded ??= require("../tool/invoke");
const schema_1 = require("tool/schema");
const tool_1 = require("tool/tool");
let call_1_loaded;
const call_1 = () => call_1_loaded ??= require("./call");
const json_rpc_1 = require("mcp/json-rpc");
const revisions_1 = require("mcp/revisions");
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
    throw new json_rpc_1.RpcError(json_rpc_1.INVALID_PARAMS, `Unknown tool "${(0, (text_1()).clip)(name, 80)}". ${(0, (nearest_1()).suggest)(name, names)}`);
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
        const call = new (call_1()).ToolCall(this.server, this.caller, this.connection, (0, json_rpc_1.isRequestId)(progressToken) ? progressToken : undefined, notify);
        this.calls.set(id, call);
        if (this.takeTurn)
            await this.takeTurn();
        const { result, json } = await (0, (invoke_1()).invoke)(tool, given, call);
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
}),
"tool/schema": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.schemaType = void 0;
exports.statedFallback = statedFallback;
exports.describeTool = describeTool;
const tool_1 = require("tool/tool");
const SCHEMA_TYPES = {
    string: 'string',
    number: 'number',
    integer: 'integer',
    boolean: 'boolean',
    list: 'array',
    words: 'array',
    records: 'array',
    address: 'string',
    object: 'string',
};
const schemaType = ({ type }) => SCHEMA_TYPES[type];
exports.schemaType = schemaType;
function statedFallback({ fallback }) {
    return fallback === false || Array.isArray(fallback) ? undefined : fallback;
}
function propertySchema(parameter) {
    const type = (0, exports.schemaType)(parameter);
    const itemType = parameter.type === 'records' ? 'object' : 'string';
    return {
        type,
        description: parameter.description,
        items: type === 'array' ? { type: itemType, enum: parameter.choices } : undefined,
        enum: type === 'array' ? undefined : parameter.choices,
        default: statedFallback(parameter),
    };
}
function describeTool(tool) {
    const properties = {};
    const required = [];
    for (const name in tool.parameters) {
        const parameter = tool.parameters[name];
        properties[name] = propertySchema(parameter);
        if (parameter.required)
            required.push(name);
    }
    return {
        name: tool.name,
        title: tool.title,
        description: tool.description,
        inputSchema: {
            type: 'object',
            properties,
            required: required.length > 0 ? required : undefined,
        },
        annotations: {
            readOnlyHint: (0, tool_1.isReadOnly)(tool),
            destructiveHint: (0, tool_1.isReadOnly)(tool) ? undefined : tool.access === 'destroy',
            openWorldHint: false,
        },
    };
}
}),
"mcp/revisions": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.metaOf = exports.META_SERVER_INFO = exports.META_VERSION = exports.REVISIONS = exports.HANDSHAKE_REVISIONS = exports.BATCH_REVISION = exports.LINK_REVISION = exports.NEWEST_HANDSHAKE_REVISION = exports.STATELESS_REVISION = void 0;
exports.unsupportedRevision = unsupportedRevision;
exports.isStateless = isStateless;
exports.asBatchMember = asBatchMember;
const value_1 = require("formats/json/value");
let text_1_loaded;
const text_1 = () => text_1_loaded ??= require("../formats/text/text");
const json_rpc_1 = require("mcp/json-rpc");
exports.STATELESS_REVISION = '2026-07-28';
exports.NEWEST_HANDSHAKE_REVISION = '2025-11-25';
exports.LINK_REVISION = '2025-06-18';
exports.BATCH_REVISION = '2025-03-26';
exports.HANDSHAKE_REVISIONS = [exports.NEWEST_HANDSHAKE_REVISION, exports.LINK_REVISION, exports.BATCH_REVISION, '2024-11-05'];
exports.REVISIONS = [exports.STATELESS_REVISION, ...exports.HANDSHAKE_REVISIONS];
exports.META_VERSION = 'io.modelcontextprotocol/protocolVersion';
const META_CAPABILITIES = 'io.modelcontextprotocol/clientCapabilities';
exports.META_SERVER_INFO = 'io.modelcontextprotocol/serverInfo';
const metaOf = (params) => ((0, value_1.isObject)(params._meta) ? params._meta : {});
exports.metaOf = metaOf;
function unsupportedRevision(requested) {
    const message = `Unsupported protocol version. Use one of ${exports.REVISIONS.join(', ')}.`;
    return new json_rpc_1.RpcError(json_rpc_1.UNSUPPORTED_VERSION, message, {
        supported: exports.REVISIONS,
        requested: (0, (text_1()).clip)(requested, 100),
    });
}
function isStateless(params) {
    const meta = (0, exports.metaOf)(params);
    const version = meta[exports.META_VERSION];
    if (version === undefined)
        return false;
    if (typeof version !== 'string')
        throw new json_rpc_1.RpcError(json_rpc_1.INVALID_PARAMS, `_meta["${exports.META_VERSION}"] must be a string.`);
    if (!exports.REVISIONS.includes(version))
        throw unsupportedRevision(version);
    if (version !== exports.STATELESS_REVISION)
        return false;
    if ((0, value_1.isObject)(meta[META_CAPABILITIES]))
        return true;
    throw new json_rpc_1.RpcError(json_rpc_1.INVALID_PARAMS, `_meta["${META_CAPABILITIES}"] is required; {} will do.`);
}
function asBatchMember(message) {
    if (message.kind !== 'request')
        return message;
    const standsAlone = message.method === 'initialize' || (0, exports.metaOf)(message.params)[exports.META_VERSION] === exports.STATELESS_REVISION;
    return standsAlone
        ? (0, json_rpc_1.invalid)(json_rpc_1.INVALID_REQUEST, 'This request cannot be in a batch. Send it alone.', message.id)
        : message;
}
}),
});
