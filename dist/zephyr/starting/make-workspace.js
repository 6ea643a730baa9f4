"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.WorkspaceSetup = void 0;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const failure_1 = require("../../system/failure");
const files_1 = require("../../system/files");
const paths_1 = require("../../system/paths");
const programs_1 = require("../../system/programs");
const project_1 = require("../../system/project");
const zephyr_version_1 = require("../../system/zephyr-version");
const from_west_1 = require("../boards/from-west");
const manifest_1 = require("../explain/manifest");
const board_1 = require("../lookup/board");
const reference_1 = require("../reference/reference");
const roots_1 = require("../reference/roots");
const west_1 = require("../west");
const workspace_1 = require("../workspace");
const board_needs_1 = require("./board-needs");
const ZEPHYR_URL = 'https://github.com/zephyrproject-rtos/zephyr';
const TESTED_VERSION = 'v4.3.0';
const NO_PROJECTS = '-.*';
class WorkspaceSetup {
    request;
    context;
    terminal;
    dir;
    url;
    revision;
    needs = [];
    constructor(request, context, terminal) {
        this.request = request;
        this.context = context;
        this.terminal = terminal;
        this.dir = context.project.dir;
        this.url = request.manifestUrl ?? ZEPHYR_URL;
        const revision = request.revision ?? (request.manifestUrl ? undefined : TESTED_VERSION);
        this.revision = revision?.replace(/^\d+\.\d+$/, '$&.0').replace(/^\d+\.\d+\.\d+/, 'v$&');
    }
    plan() {
        const outer = (0, paths_1.foldersUpward)((0, node_path_1.dirname)(this.dir)).find((folder) => (0, files_1.isFolder)((0, node_path_1.join)(folder, '.west')));
        if (outer)
            this.fail(`${this.dir} is inside the workspace ${outer}. Use that one, or name a folder outside it.`);
        const file = (0, paths_1.foldersUpward)(this.dir).find(files_1.isFile);
        if (file)
            this.fail(`${file} is a file. Name a folder.`);
        if (!(0, programs_1.findProgram)('git'))
            this.fail('git was not found. Install it.');
        this.checkVersion();
        const ownsPython = this.context.project.west === undefined;
        if (!ownsPython)
            (0, west_1.findWest)(this.context.project, undefined);
        const variant = process.env.ZEPHYR_TOOLCHAIN_VARIANT || 'zephyr';
        const boards = this.request.boards.join(', ');
        const steps = [
            [ownsPython, `Install west in ${(0, node_path_1.join)(this.dir, '.venv')}`, () => this.installWest()],
            [true, `Fetch ${this.url}${this.revision ? ` at ${this.revision}` : ''}`, () => this.init()],
            [true, `Fetch the modules for ${boards}`, () => this.fetchModules(ownsPython)],
            [ownsPython, "Install Zephyr's Python packages", () => this.installPackages()],
            [
                this.request.withSdk && variant.startsWith('zephyr'),
                `Install the SDK's compilers for ${boards}`,
                () => this.installSdk(),
            ],
        ];
        return steps.flatMap(([isWanted, title, run]) => (isWanted ? { title, run } : []));
    }
    get isInitialized() {
        return (0, files_1.isFile)((0, node_path_1.join)(this.dir, '.west/config'));
    }
    get workspace() {
        return (0, workspace_1.findWorkspace)(this.context);
    }
    get zephyrBase() {
        return this.workspace.zephyrBase ?? this.fail(`The manifest of ${this.dir} brought no zephyr/ folder.`);
    }
    fail(message) {
        throw new failure_1.Failure('SETUP_FAILED', message);
    }
    checkVersion() {
        if (this.url === ZEPHYR_URL && /^v([0-2]\.|3\.[0-6]\.)/.test(this.revision ?? ''))
            this.fail(`setup knows the boards of Zephyr 3.7 and later. For ${this.revision}, use west init and west update.`);
        if (!this.isInitialized)
            return;
        const { zephyrBase, manifestDir } = this.workspace;
        const wanted = this.request.revision && /^v(\d+\.\d+\.\d+)/.exec(this.revision ?? '')?.[1];
        if (zephyrBase && zephyrBase === manifestDir && wanted && wanted !== (0, zephyr_version_1.versionOf)(zephyrBase))
            this.fail(`${this.dir} has Zephyr ${(0, zephyr_version_1.versionOf)(zephyrBase)} already. Name another folder for ${wanted}.`);
    }
    tryRun(program, args) {
        const { ZEPHYR_BASE: _, ...env } = (0, programs_1.withFoldersFirst)(process.env, [(0, node_path_1.dirname)(program)]);
        return this.terminal.run(program, args, { cwd: this.dir, env });
    }
    async run(program, args, advice = 'Mend the cause.') {
        if (!(await this.tryRun(program, args)))
            this.fail(`That step failed; its output is above. ${advice} The same command then goes on from there.`);
    }
    get west() {
        return (0, west_1.findWest)(this.context.project, this.workspace);
    }
    async pip(...args) {
        const python = (0, node_path_1.join)((0, project_1.venvPrograms)(this.dir), 'python');
        await this.run(python, ['-m', 'pip', 'install', '--quiet', ...args]);
    }
    hasCommand(name) {
        return (0, files_1.readOrEmpty)((0, node_path_1.join)(this.zephyrBase, 'scripts/west-commands.yml')).includes(`name: ${name}`);
    }
    async installWest() {
        (0, files_1.makeFolder)(this.dir);
        const programs = [(0, project_1.venvPrograms)(this.dir)];
        if ((0, programs_1.findProgram)('west', programs))
            return this.terminal.say('It is there.');
        const python = (0, programs_1.pythonsIn)([])[0] ?? this.fail('Python 3 was not found. Install it.');
        await this.run(python, ['-m', 'venv', '.venv'], 'On Debian and Ubuntu, install python3-venv.');
        await this.pip('west');
    }
    async init() {
        (0, files_1.makeFolder)(this.dir);
        if (this.isInitialized)
            return this.terminal.say(`${this.dir} is a workspace already, and keeps its manifest.`);
        (0, node_fs_1.rmSync)((0, node_path_1.join)(this.dir, '.west/manifest-tmp'), { recursive: true, force: true });
        (0, files_1.removeIfEmpty)((0, node_path_1.join)(this.dir, '.west'));
        const revision = this.revision ? [`--manifest-rev=${this.revision}`] : [];
        await this.run(this.west, [
            'init',
            `--manifest-url=${this.url}`,
            ...revision,
            '--clone-opt=--depth=1',
            '.',
        ]);
    }
    async update(names) {
        if (!(await this.tryRun(this.west, ['update', '--narrow', '--fetch-opt=--depth=1', ...names])))
            await this.run(this.west, ['update', ...names]);
    }
    async findNeeds(wanted) {
        const { context, zephyrBase } = this;
        const reference = new reference_1.Reference(zephyrBase, [], context.project);
        const target = await (0, board_1.findTarget)(wanted, { reference, context, workspacePath: undefined });
        const listed = (await (0, from_west_1.allBoards)(context, undefined)).find(({ name }) => name === target.name.replace(/@[^/]*/, ''));
        return (0, board_needs_1.needsOf)({ ...target, arch: listed?.arch ?? null }, zephyrBase);
    }
    async fetchModules(ownsPython) {
        const isZephyrs = this.workspace.manifestDir === this.workspace.zephyrBase;
        if (!isZephyrs) {
            this.terminal.say("This manifest is not Zephyr's own, so all that it lists is fetched.");
            await this.update([]);
        }
        if (ownsPython)
            await this.pip('-r', (0, node_path_1.join)(this.zephyrBase, 'scripts/requirements-base.txt'));
        if (isZephyrs && !(0, files_1.isFile)((0, node_path_1.join)(this.zephyrBase, 'arch/archs.yml')))
            this.fail(`setup knows the boards of Zephyr 3.7 and later. For this one, run west update in ${this.dir}.`);
        const projects = (0, manifest_1.zephyrProjects)(this.zephyrBase);
        const present = projects.filter(({ path }) => (0, roots_1.moduleRoot)((0, node_path_1.join)(this.dir, path)));
        const filter = this.workspace.projectFilter ?? (present.length > 0 ? undefined : NO_PROJECTS);
        for (const board of this.request.boards)
            this.needs.push(await this.findNeeds(board));
        if (!isZephyrs)
            return;
        const needed = projects.filter(({ name }) => this.needs.some(({ modules }) => modules.includes(name)));
        if (filter !== undefined) {
            const entries = new Set([...filter.split(','), ...needed.map(({ name }) => `+${name}`)]);
            await this.run(this.west, ['config', 'manifest.project-filter', '--', [...entries].join(',')]);
        }
        const lacking = needed.filter((project) => !present.includes(project)).map(({ name }) => name);
        if (lacking.length > 0)
            await this.update(lacking);
        else
            this.terminal.say('None is missing.');
    }
    async installPackages() {
        if (this.hasCommand('packages'))
            await this.run(this.west, ['packages', 'pip', '--install', '--', '--quiet']);
        else
            await this.pip('-r', (0, node_path_1.join)(this.zephyrBase, 'scripts/requirements.txt'));
    }
    async installSdk() {
        const toolchains = [...new Set(this.needs.flatMap(({ toolchain }) => toolchain ?? []))];
        const unknown = this.request.boards.filter((board, at) => !this.needs[at]?.toolchain && !(0, west_1.runsOnHost)(board));
        if (unknown.length > 0)
            this.terminal.say(`The compiler for ${unknown.join(', ')} is not known. Choose it with: west sdk install --interactive`);
        if (toolchains.length === 0)
            return this.terminal.say('There is none to install.');
        if (!this.hasCommand('sdk'))
            return this.terminal.say(`This Zephyr cannot install its SDK. Install it by hand, with ${toolchains.join(', ')}.`);
        const advice = `If GitHub's rate limit is the cause, run west sdk install --toolchains ${toolchains.join(' ')} --personal-access-token TOKEN. --no-sdk leaves this step out.`;
        await this.run(this.west, ['sdk', 'install', '--toolchains', ...toolchains], advice);
    }
}
exports.WorkspaceSetup = WorkspaceSetup;
