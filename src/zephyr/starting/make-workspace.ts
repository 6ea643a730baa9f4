// The steps of `bringup setup`. Each looks at what is there first, so a second run goes on where the first stopped.
import { rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Failure } from '../../system/failure';
import { isFile, isFolder, makeFolder, readOrEmpty, removeIfEmpty } from '../../system/files';
import { foldersUpward } from '../../system/paths';
import { findProgram, pythonsIn, withFoldersFirst } from '../../system/programs';
import { venvPrograms } from '../../system/project';
import { versionOf } from '../../system/zephyr-version';
import type { ToolContext } from '../../tool/context';
import { allBoards } from '../boards/from-west';
import { zephyrProjects } from '../explain/manifest';
import { findTarget } from '../lookup/board';
import { Reference } from '../reference/reference';
import { moduleRoot } from '../reference/roots';
import { findWest, runsOnHost } from '../west';
import { findWorkspace, type Workspace } from '../workspace';
import { type BoardNeeds, needsOf } from './board-needs';

const ZEPHYR_URL = 'https://github.com/zephyrproject-rtos/zephyr';
const TESTED_VERSION = 'v4.3.0';
/** For west's `manifest.project-filter`: no project but those that follow. */
const NO_PROJECTS = '-.*';

export interface SetupRequest {
  boards: string[];
  revision?: string;
  manifestUrl?: string;
  withSdk: boolean;
}

export interface SetupTerminal {
  /** Shows the command and its output, and gives whether it succeeded. */
  run(program: string, args: string[], options: { cwd: string; env: NodeJS.ProcessEnv }): Promise<boolean>;
  say(text: string): void;
}

export interface SetupStep {
  title: string;
  run(): Promise<void>;
}

/** `context.project` names the workspace to make. */
export class WorkspaceSetup {
  private readonly dir: string;
  private readonly url: string;
  private readonly revision: string | undefined;
  private readonly needs: BoardNeeds[] = [];

  constructor(
    private readonly request: SetupRequest,
    private readonly context: ToolContext,
    private readonly terminal: SetupTerminal,
  ) {
    this.dir = context.project.dir;
    this.url = request.manifestUrl ?? ZEPHYR_URL;
    // Another manifest need not have Zephyr's tags.
    const revision = request.revision ?? (request.manifestUrl ? undefined : TESTED_VERSION);
    this.revision = revision?.replace(/^\d+\.\d+$/, '$&.0').replace(/^\d+\.\d+\.\d+/, 'v$&');
  }

  /** Refuses what cannot work, before anything is made. */
  plan(): SetupStep[] {
    const outer = foldersUpward(dirname(this.dir)).find((folder) => isFolder(join(folder, '.west')));
    if (outer)
      this.fail(`${this.dir} is inside the workspace ${outer}. Use that one, or name a folder outside it.`);
    const file = foldersUpward(this.dir).find(isFile);
    if (file) this.fail(`${file} is a file. Name a folder.`);
    if (!findProgram('git')) this.fail('git was not found. Install it.');
    this.checkVersion();
    const ownsPython = this.context.project.west === undefined;
    if (!ownsPython) findWest(this.context.project, undefined);
    const variant = process.env.ZEPHYR_TOOLCHAIN_VARIANT || 'zephyr';
    const boards = this.request.boards.join(', ');
    const steps: [isWanted: boolean, title: string, run: SetupStep['run']][] = [
      [ownsPython, `Install west in ${join(this.dir, '.venv')}`, () => this.installWest()],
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

  private get isInitialized(): boolean {
    return isFile(join(this.dir, '.west/config'));
  }

  private get workspace(): Workspace {
    return findWorkspace(this.context);
  }

  private get zephyrBase(): string {
    return this.workspace.zephyrBase ?? this.fail(`The manifest of ${this.dir} brought no zephyr/ folder.`);
  }

  private fail(message: string): never {
    throw new Failure('SETUP_FAILED', message);
  }

  private checkVersion(): void {
    // Another manifest's tags need not be Zephyr's versions.
    if (this.url === ZEPHYR_URL && /^v([0-2]\.|3\.[0-6]\.)/.test(this.revision ?? ''))
      this.fail(
        `setup knows the boards of Zephyr 3.7 and later. For ${this.revision}, use west init and west update.`,
      );
    if (!this.isInitialized) return;
    const { zephyrBase, manifestDir } = this.workspace;
    const wanted = this.request.revision && /^v(\d+\.\d+\.\d+)/.exec(this.revision ?? '')?.[1];
    if (zephyrBase && zephyrBase === manifestDir && wanted && wanted !== versionOf(zephyrBase))
      this.fail(
        `${this.dir} has Zephyr ${versionOf(zephyrBase)} already. Name another folder for ${wanted}.`,
      );
  }

  private tryRun(program: string, args: string[]): Promise<boolean> {
    // With ZEPHYR_BASE, west would work on the workspace that it names.
    const { ZEPHYR_BASE: _, ...env } = withFoldersFirst(process.env, [dirname(program)]);
    return this.terminal.run(program, args, { cwd: this.dir, env });
  }

  private async run(program: string, args: string[], advice = 'Mend the cause.'): Promise<void> {
    if (!(await this.tryRun(program, args)))
      this.fail(`That step failed; its output is above. ${advice} The same command then goes on from there.`);
  }

  private get west(): string {
    return findWest(this.context.project, this.workspace);
  }

  private async pip(...args: string[]): Promise<void> {
    const python = join(venvPrograms(this.dir), 'python');
    await this.run(python, ['-m', 'pip', 'install', '--quiet', ...args]);
  }

  private hasCommand(name: string): boolean {
    return readOrEmpty(join(this.zephyrBase, 'scripts/west-commands.yml')).includes(`name: ${name}`);
  }

  private async installWest(): Promise<void> {
    makeFolder(this.dir);
    const programs = [venvPrograms(this.dir)];
    if (findProgram('west', programs)) return this.terminal.say('It is there.');
    const python = pythonsIn([])[0] ?? this.fail('Python 3 was not found. Install it.');
    await this.run(python, ['-m', 'venv', '.venv'], 'On Debian and Ubuntu, install python3-venv.');
    await this.pip('west');
  }

  private async init(): Promise<void> {
    makeFolder(this.dir);
    if (this.isInitialized)
      return this.terminal.say(`${this.dir} is a workspace already, and keeps its manifest.`);
    // west takes what a failed start leaves for a workspace, and refuses to start again.
    rmSync(join(this.dir, '.west/manifest-tmp'), { recursive: true, force: true });
    removeIfEmpty(join(this.dir, '.west'));
    const revision = this.revision ? [`--manifest-rev=${this.revision}`] : [];
    await this.run(this.west, [
      'init',
      `--manifest-url=${this.url}`,
      ...revision,
      '--clone-opt=--depth=1',
      '.',
    ]);
  }

  /** Not every server gives out a single commit, so the second try fetches the history. */
  private async update(names: string[]): Promise<void> {
    if (!(await this.tryRun(this.west, ['update', '--narrow', '--fetch-opt=--depth=1', ...names])))
      await this.run(this.west, ['update', ...names]);
  }

  private async findNeeds(wanted: string): Promise<BoardNeeds> {
    const { context, zephyrBase } = this;
    const reference = new Reference(zephyrBase, [], context.project);
    const target = await findTarget(wanted, { reference, context, workspacePath: undefined });
    const listed = (await allBoards(context, undefined)).find(
      ({ name }) => name === target.name.replace(/@[^/]*/, ''),
    );
    return needsOf({ ...target, arch: listed?.arch ?? null }, zephyrBase);
  }

  private async fetchModules(ownsPython: boolean): Promise<void> {
    const isZephyrs = this.workspace.manifestDir === this.workspace.zephyrBase;
    if (!isZephyrs) {
      this.terminal.say("This manifest is not Zephyr's own, so all that it lists is fetched.");
      await this.update([]);
    }
    // west needs these to list the boards.
    if (ownsPython) await this.pip('-r', join(this.zephyrBase, 'scripts/requirements-base.txt'));
    if (isZephyrs && !isFile(join(this.zephyrBase, 'arch/archs.yml')))
      this.fail(
        `setup knows the boards of Zephyr 3.7 and later. For this one, run west update in ${this.dir}.`,
      );
    const projects = zephyrProjects(this.zephyrBase);
    const present = projects.filter(({ path }) => moduleRoot(join(this.dir, path)));
    // A workspace that has modules and no filter was made by hand, and keeps them all.
    const filter = this.workspace.projectFilter ?? (present.length > 0 ? undefined : NO_PROJECTS);
    for (const board of this.request.boards) this.needs.push(await this.findNeeds(board));
    if (!isZephyrs) return;
    const needed = projects.filter(({ name }) => this.needs.some(({ modules }) => modules.includes(name)));
    if (filter !== undefined) {
      const entries = new Set([...filter.split(','), ...needed.map(({ name }) => `+${name}`)]);
      await this.run(this.west, ['config', 'manifest.project-filter', '--', [...entries].join(',')]);
    }
    // An update would move a module that is there away from what its user has checked out.
    const lacking = needed.filter((project) => !present.includes(project)).map(({ name }) => name);
    if (lacking.length > 0) await this.update(lacking);
    else this.terminal.say('None is missing.');
  }

  private async installPackages(): Promise<void> {
    if (this.hasCommand('packages'))
      await this.run(this.west, ['packages', 'pip', '--install', '--', '--quiet']);
    else await this.pip('-r', join(this.zephyrBase, 'scripts/requirements.txt'));
  }

  private async installSdk(): Promise<void> {
    const toolchains = [...new Set(this.needs.flatMap(({ toolchain }) => toolchain ?? []))];
    const unknown = this.request.boards.filter(
      (board, at) => !this.needs[at]?.toolchain && !runsOnHost(board),
    );
    if (unknown.length > 0)
      this.terminal.say(
        `The compiler for ${unknown.join(', ')} is not known. Choose it with: west sdk install --interactive`,
      );
    if (toolchains.length === 0) return this.terminal.say('There is none to install.');
    if (!this.hasCommand('sdk'))
      return this.terminal.say(
        `This Zephyr cannot install its SDK. Install it by hand, with ${toolchains.join(', ')}.`,
      );
    const advice = `If GitHub's rate limit is the cause, run west sdk install --toolchains ${toolchains.join(' ')} --personal-access-token TOKEN. --no-sdk leaves this step out.`;
    await this.run(this.west, ['sdk', 'install', '--toolchains', ...toolchains], advice);
  }
}
