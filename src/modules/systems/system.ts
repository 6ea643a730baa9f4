import type { Command } from '../../jobs/command';
import { Failure } from '../../system/failure';
import type { DeclaredTarget } from '../config';
import type { MakeWatch } from '../make-watch';

/** A checked request. Plain data, for the job's supervisor. */
export interface BuildPlan {
  name: string;
  dir: string;
  target: string;
  clean: boolean;
  system: 'declared' | 'make' | 'cmake' | 'npm' | 'cargo' | 'python' | 'docker';
  declared?: DeclaredTarget;
}

export interface Targets {
  names: string[];
  /** The tool may know others, and is left to judge them. */
  isOpen?: boolean;
}

export interface ToolOptions extends Pick<Command, 'env' | 'onData'> {
  cwd?: string;
  onLine?: (line: string) => void;
}

/** What a build system works with while it builds. */
export interface ToolRunner {
  signal: AbortSignal;
  /** A folder outside the module, for the job's own files. */
  scratch: string;
  /** The files of the module that no build has written, by absolute paths. */
  sources: string[];
  makeWatch: MakeWatch;
  /** Runs a command in the module's folder, into the log. Throws if it fails. */
  run(words: string[], options?: ToolOptions): Promise<void>;
  /** Forgets what failed commands have printed, before another attempt. */
  forgetFindings(): void;
  /** The outputs that this build, or an earlier one of its target, was seen to write and that still exist. */
  written(): string[];
}

/** What a build came to, by absolute paths. */
export interface Products {
  /** The artifacts that the tool, or the config, names. */
  made: string[];
  /** Those that were only seen to be written. */
  seen?: string[];
  /** Other files that the tool says it makes. */
  alsoMade?: string[];
  /** The tool's own list of its inputs, where it has one. */
  read?: string[];
  /** The files for which make rebuilds. Behind a command it cannot be asked, but its rules name what is `compiled`. */
  watched?: string[] | 'compiled';
  /** The target leaves out something that the default one builds. */
  isPart?: boolean;
  /** Some target compiles C or C++, which may lie outside the module. */
  hasCode?: boolean;
}

export interface BuildSystem {
  /** Undefined where the folder does not use this system. Runs no program. */
  targets(dir: string): Targets | undefined;
  build(plan: BuildPlan, tools: ToolRunner): Promise<Products>;
}

export const invalidBuild = (message: string): Failure => new Failure('BUILD_CONFIG_INVALID', message);
