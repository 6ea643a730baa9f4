/** A file, and as much of a position in it as is known. */
export interface SourceLocation {
  file: string;
  line?: number;
  column?: number;
}

export type Severity = 'error' | 'warning';

/** What the user is told of a problem. The message and the hint are never read by code. */
export interface Wording {
  message: string;
  hint?: string;
  /** Innermost first: the line itself, then macro uses, callers and includes. */
  places: SourceLocation[];
}

export type CompileCause = { kind: 'compile' | 'compile_warning' } & (
  | { problem?: 'syntax' | 'missing_semicolon' | 'not_a_timeout' }
  | { problem: 'missing_header' | 'undeclared' | 'unknown_type' | 'wrong_arguments'; subject: string }
  /** The subject is a name that the `DT_` macros pasted together, or `__device_dts_ord_N`. */
  | { problem: 'devicetree_macro'; subject: string }
  | { problem: 'failed_check'; nodePaths: string[] }
);

export interface LargestSymbol {
  name: string;
  size: number;
}

export type LinkCause =
  | { kind: 'link' | 'link_warning' }
  | { kind: 'link_multiple'; subject: string }
  /** `object` is `FILE.o` or `ARCHIVE(FILE.o)`, and `caller` the innermost function in it, inlined or not. */
  | { kind: 'link_undefined'; subject: string; object?: string; caller?: string }
  /** `largest` is known once the linker map has been read. */
  | { kind: 'region_overflow'; subject: string; largest?: LargestSymbol };

/** The subject is a symbol, without `CONFIG_`. */
export type KconfigCause = { kind: 'kconfig' | 'kconfig_warning' } & (
  | { problem?: 'unquoted_text' | 'spaces' | 'not_a_bool' }
  | { problem: 'malformed_line'; text: string }
  | { problem: 'undefined_symbol' | 'no_prompt' | 'no_type' | 'deprecated'; subject: string }
  | { problem: 'experimental' | 'choice_lost'; subject: string }
  | { problem: 'not_applied'; subject: string; wanted: string; got: string }
  | { problem: 'selected_without_dependencies'; subject: string; selectors: string[] }
  | { problem: 'dependency_loop'; symbols: string[] }
);

export type DevicetreeCause = {
  kind: 'devicetree' | 'devicetree_warning';
  /** The nodes, and the words in quotes, that the tool names. */
  nodePaths: string[];
  quoted: string[];
} & (
  | { problem?: 'syntax' | 'missing_semicolon' | 'not_a_number' | 'malformed_value' | 'too_few_cells' }
  | { problem: 'undefined_label' | 'missing_property'; subject: string }
  | { problem: 'undeclared_property'; subject: string; binding: string }
  /** The subject is what the cells specify, such as `gpio`. */
  | { problem: 'not_a_controller'; subject: string }
);

export type CMakeCause = { kind: 'cmake' | 'cmake_warning' } & (
  | { problem?: 'passes_on' | 'no_app_target' }
  | { problem: 'missing_source' | 'missing_file' | 'missing_image_source' | 'unknown_name'; subject: string }
);

export type BoardCause = { kind: 'board' } & (
  | { problem?: 'qualifiers' | 'revision' }
  | { problem: 'name'; subject: string }
  /** Twister does not say which part of a board's target it does not know. */
  | { problem: 'target'; subject: string }
);

export const ANY_SCENARIO = '*';

/** The way to a value in a testcase.yaml. */
export interface ScenarioKeys {
  keys: string[];
  /** A word of that value. */
  holding?: string;
}

export interface InitializedDevice {
  path: string;
  /** Zephyr 3.4 does not name it. */
  initFunction?: string;
}

/** Zephyr's checks of the linked image. */
export type ImageCheckCause =
  | { kind: 'interrupt'; problem: 'taken'; irq: number }
  | { kind: 'interrupt'; problem: 'out_of_range'; irq: number; highest: number }
  | { kind: 'init_order'; device: InitializedDevice; dependency: InitializedDevice };

export type Cause =
  | CompileCause
  | LinkCause
  | KconfigCause
  | DevicetreeCause
  | CMakeCause
  | BoardCause
  | ImageCheckCause
  | { kind: 'toolchain'; lacks: 'compiler' | 'build_tool' }
  | { kind: 'python_package' | 'missing_file' | 'shield'; subject: string }
  | {
      kind: 'python' | 'make' | 'scenario' | 'snippet' | 'workspace' | 'arguments' | 'build_dir' | 'unknown';
    };

/** One problem as a build log states it, before anything is looked up on disk. */
export type Finding = Wording &
  Cause & {
    severity: Severity;
    /** The name that the tool complains of: a symbol, a header, a memory region, a key. */
    subject?: string;
    /** The build step that printed it, such as one object file. */
    step?: string;
    /** The sysbuild image that printed it. */
    image?: string;
    /** What twister complains of. */
    scenario?: ScenarioKeys;
  };

/** The findings that have one of the causes in `C`. */
export type FindingOf<C> = Finding & C;

/** Takes each line of a log, and says whether it was its own. It may go on filling its latest finding. */
export type LineReader = (line: string) => boolean;
export type ReaderFactory = (emit: (finding: Finding) => void) => LineReader;

export function place(file: string, line?: string, column?: string): SourceLocation {
  return { file, line: line ? Number(line) : undefined, column: column ? Number(column) : undefined };
}

const MAX_PLACES = 40;
const MAX_MESSAGE_LENGTH = 4000;

/** Keeps the outermost place when a chain is too long, as that is likely the user's. */
export function addPlace(places: SourceLocation[], next: SourceLocation): void {
  places[Math.min(places.length, MAX_PLACES)] = next;
}

/** Continues a message that the tool wrapped. */
export const continued = (text: string, line: string): string =>
  text.length < MAX_MESSAGE_LENGTH ? [text, line.trim()].join(/[a-z]-$/.test(text) ? '' : ' ').trim() : text;
