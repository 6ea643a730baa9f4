import { nearest } from '../text/nearest';
import {
  addPlace,
  type Cause,
  continued,
  type Finding,
  place,
  type ReaderFactory,
  type Severity,
  type SourceLocation,
  type Wording,
} from './finding';

const HEADER =
  /^ *CMake (Error|Warning|Deprecation Warning)(?: \(dev\))?(?: at (.+?):(\d+)(?: \(\w+\))?| in (.+?))?:(?: (.*))?$/;
const FRAME = /^ {2}(.+?):(\d+) \(\w+\)$/;
const TOOLCHAIN =
  /Zephyr-sdk|toolchain[\\/][^\\/]+[\\/]generic\.cmake|ZEPHYR_TOOLCHAIN_VARIANT|_TOOLCHAIN_PATH|CROSS_COMPILE|[Cc]ompiler \S+ not found|CMAKE_\w+_COMPILER|Toolchain not found|unable to find the toolchain|toolchain is unable to build|is not able to compile a simple/;
/** Errors in which CMake only reports that another program failed. That program has printed the cause. */
const PASSES_ON =
  /failed with return code|^failed to preprocess devicetree|failed command indexes|^Invalid (BOARD|SHIELD); see above|^No SOURCES given|^command failed|^Error during configuration|CMake configure failed for|_COMPILER not set, after/;
const QUALIFIERS = /^Board qualifiers|^Invalid revision \/ qualifiers|^Error finding board/;
const REVISION = /^(Invalid board revision|Board revision|No board revision|Invalid revision format)/;

interface Block {
  severity: Severity;
  text: string;
  places: SourceLocation[];
}

type Reading = Cause & Partial<Wording>;

function readBoardError(text: string): Reading {
  const [problem = '', listed = ''] = text.split(/ ?Valid board targets for \S+ are: ?/);
  const [, qualifiers = '', board = ''] = /`\/?([^`]*)` for board +`([^`]*)`/.exec(problem) ?? [];
  const targets = listed.split(' ').filter(Boolean);
  const close = nearest(`${board}/${qualifiers}`, targets, 6);
  return {
    kind: 'board',
    problem: REVISION.test(text) ? 'revision' : 'qualifiers',
    message: problem.replace(/ +/g, ' ').replace(/ Please specify.*/, ''),
    places: [],
    hint:
      targets.length > 0
        ? `Use one of: ${(close.length > 0 ? close : targets.slice(0, 6)).join(', ')}.`
        : 'Write NAME@REVISION/QUALIFIERS; list_boards with include_all has the targets.',
  };
}

function readMissing(text: string): Reading | undefined {
  const source = /^Cannot find source file: (.+?)(?: Tried extensions.*)?$/.exec(text)?.[1];
  if (source) {
    const hint = 'Create the file, or correct its name in the list of sources.';
    const message = `Cannot find source file: ${source}`;
    return { kind: 'cmake', problem: 'missing_source', subject: source, message, hint };
  }
  const image = /^No download info given for '(.+?)'/.exec(text)?.[1];
  if (image) return { kind: 'cmake', problem: 'missing_image_source', subject: image };
  const unknown = /^(?:include could not find [\w ]+: |Unknown CMake command ")([\w-]+)/.exec(text)?.[1];
  if (unknown) return { kind: 'cmake', problem: 'unknown_name', subject: unknown };
  const [, name, folder] = /^No (\S+) file(?:\(s\))? was found in the (.+?) folder/.exec(text) ?? [];
  const file = name
    ? `${folder}/${name}`
    : /(?:^File not found:|can't find file) (.+?)(?: \(Note:.*)?$/.exec(text)?.[1];
  return file ? { kind: 'cmake', problem: 'missing_file', subject: file } : undefined;
}

function readError(text: string): Reading {
  if (PASSES_ON.test(text)) return { kind: 'cmake', problem: 'passes_on' };
  if (text.includes('target "app"')) return { kind: 'cmake', problem: 'no_app_target' };
  if (QUALIFIERS.test(text) || REVISION.test(text)) return readBoardError(text);
  const [, snippets, known] =
    /snippets not found: (.*) Please choose from among the following snippets: (.*)/.exec(text) ?? [];
  if (snippets)
    return {
      kind: 'snippet',
      message: `No snippet named ${snippets}.`,
      places: [],
      hint: `Choose from: ${known}.`,
    };
  if (/unable to find a build program/.test(text))
    return {
      kind: 'toolchain',
      lacks: 'build_tool',
      places: [],
      hint: 'Install ninja (or make), and put it on PATH.',
    };
  if (!TOOLCHAIN.test(text)) return readMissing(text) ?? { kind: 'cmake' };
  return {
    kind: 'toolchain',
    lacks: 'compiler',
    message: text.replace(/ with any of the following names.*/, ''),
    places: [],
    hint: 'Install the compiler, or point the build to it.',
  };
}

function toFinding({ severity, text, places }: Block): Finding {
  if (severity === 'error') return { severity, message: text, places, ...readError(text) };
  const hint = /Ignoring extra path from command line/.test(text)
    ? 'A CMake option starts with -D.'
    : undefined;
  return { severity, kind: 'cmake_warning', message: text, places, hint };
}

/** CMake's errors and warnings: a header, indented text, then perhaps a call stack. */
export const cmakeReader: ReaderFactory = (emit) => {
  let open: Block | undefined;
  let inStack = false;
  let emptyLines = 0;
  return (line) => {
    emptyLines = line === '' ? emptyLines + 1 : 0;
    if (open && (line === '' ? emptyLines < 2 : /^( |Call Stack)/.test(line))) {
      inStack ||= line.startsWith('Call Stack');
      // Every warning of Zephyr's own passes through the app's find_package, which is not to blame.
      const isBystander = open.severity === 'warning' && line.endsWith('(find_package)');
      const frame = inStack && !isBystander ? FRAME.exec(line) : null;
      if (frame) addPlace(open.places, place(frame[1] ?? '', frame[2]));
      else if (!inStack) open.text = continued(open.text, line);
      return true;
    }
    if (open) emit(toFinding(open));
    open = undefined;
    const [header, level, file, lineNumber, wholeFile, text = ''] = HEADER.exec(line) ?? [];
    if (!header) return false;
    const places = (file ?? wholeFile) ? [place(file ?? wholeFile ?? '', lineNumber)] : [];
    open = { severity: level === 'Error' ? 'error' : 'warning', text, places };
    inStack = false;
    return true;
  };
};
