import { nodePathsIn } from './devicetree';
import {
  addPlace,
  type CompileCause,
  type Finding,
  place,
  type ReaderFactory,
  type Severity,
  type SourceLocation,
} from './finding';

const MESSAGE = /^(\S.*?):(\d+):(?:(\d+):)? (fatal error|error|warning|note): (.*)$/i;
const WITHOUT_PLACE =
  /^(?:\S*(?:gcc|g\+\+|cc1|cc1plus|cc|clang(?:\+\+|-\d+)?)(?:\.exe)?|<command[- ]line>): (?:fatal )?error: (.*)$/;
const INCLUDED_FROM = /^(In file included| +) from (.+?):(\d+)(?::\d+)?[,:]$/;
const INLINED_FROM = /^ +inlined from .* at (.+?):(\d+):(\d+)[,:]$/;
const REQUIRED_FROM = /^(\S.*?):(\d+):(\d+): +required from/;
const EXCERPT = /^ *(\d+|\+\+\+)? \|/;
const USE_SITE = /^(in expansion of macro|in instantiation of|in definition of macro|expanded from macro)/;

const FOREIGN_OPTION = /^(unrecognized|unknown|bad value).*-m(32|64|arch|cpu|abi|thumb|tune|float-abi)\b/;

const HINTS: [RegExp, string][] = [
  [
    /(bits\/[\w-]+|gnu\/stubs-32|asm\/errno)\.h.*(No such file|not found)/,
    'The 32-bit host C library is missing. Install gcc-multilib.',
  ],
  [
    /: No such file or directory|' file not found/,
    'Check the name, and that its folder is on the include path.',
  ],
  [
    /implicit declaration of function|call to undeclared function/,
    'Include the header that declares it, or correct its name.',
  ],
  [/\[-Werror[=,]/, 'This is a warning that -Werror turns into an error.'],
];

const NAMED_PROBLEMS = [
  [/'((?:__device_dts_ord_|DT_N_|DT_CHOSEN_)\w+)'/, 'devicetree_macro'],
  [/^(?:'(.+?)' file not found|(.+?): No such file or directory)/, 'missing_header'],
  [/^'(\w+)' (?:undeclared|was not declared)/, 'undeclared'],
  [
    /(?:implicit declaration of function|undeclared (?:function|identifier)|no member named) '(\w+)'/,
    'undeclared',
  ],
  [/^(?:unknown type name '(\w+)'|'(\w+)' does not name a type)/, 'unknown_type'],
  [/^macro ["'](\w+)["'] (?:requires|passed) \d+ arguments/, 'wrong_arguments'],
  [/^too (?:few|many) arguments to function '(?:[^'(]*[ *])?(\w+)[('"]/, 'wrong_arguments'],
] as const;
const PLAIN_PROBLEMS = [
  [/^expected .*';'/, 'missing_semicolon'],
  [/^expected |^missing terminating|^unterminated |^stray |does not name a type/, 'syntax'],
  [/incompatible type for argument \d+ of '(z_impl_)?k_|incompatible type 'k_timeout_t'/, 'not_a_timeout'],
] as const;

/** The facts in a compiler's message. */
export function readCompileCause(severity: Severity, text: string): CompileCause {
  const kind = severity === 'error' ? 'compile' : 'compile_warning';
  for (const [pattern, problem] of NAMED_PROBLEMS) {
    const subject = pattern.exec(text)?.slice(1).find(Boolean);
    if (subject) return { kind, problem, subject };
  }
  if (/^(static.assert(ion)? failed|#error)/.test(text))
    return { kind, problem: 'failed_check', nodePaths: nodePathsIn(text) };
  return { kind, problem: PLAIN_PROBLEMS.find(([pattern]) => pattern.test(text))?.[1] };
}

function toFinding(level: string, message: string, places: SourceLocation[]): Finding {
  const severity = level.toLowerCase() === 'warning' ? 'warning' : 'error';
  if (FOREIGN_OPTION.test(message)) {
    const hint =
      'The compiler in use is for another architecture. Name the right toolchain, and build from clean.';
    return { severity, kind: 'toolchain', lacks: 'compiler', message, places, hint };
  }
  const hint = HINTS.find(([pattern]) => pattern.test(message))?.[1];
  return { severity, message, places, hint, ...readCompileCause(severity, message) };
}

/** A note that tells the cure, or the other half of a conflict. */
function hintFromNote(note: string, { file, line }: SourceLocation): string | undefined {
  const header = /^include '(.+?)' or provide|did you forget to '#include (.+?)'/.exec(note);
  if (header) return `Add #include ${header[1] ?? header[2]}.`;
  if (/^previous (definition|declaration)|location of the previous/.test(note))
    return `The other one is at ${file}:${line}.`;
  return /^expected '.*' but argument is/.test(note) ? `The function ${note}.` : undefined;
}

/** gcc, clang and the GNU assembler. */
export const compilerReader: ReaderFactory = (emit) => {
  let includes: SourceLocation[] = [];
  let callers: SourceLocation[] = [];
  /** Compilers print an include chain once for all the messages that follow in that header. */
  let lastChain = { file: '', includes };
  let open: { finding: Finding; own: SourceLocation[]; outer: SourceLocation[] } | undefined;

  const readNote = (note: string, at: SourceLocation): void => {
    if (!open) return;
    if (USE_SITE.test(note)) {
      addPlace(open.own, at);
      open.finding.places = [...open.own, ...open.outer];
      const macro = /^in expansion of macro ('\w+')/.exec(note)?.[1];
      if (
        macro &&
        macro !== "'BUILD_ASSERT'" &&
        open.finding.kind === 'compile' &&
        open.finding.problem === 'failed_check'
      )
        open.finding.hint = `The check is part of ${macro}; look at its arguments.`;
    } else open.finding.hint = hintFromNote(note, at) ?? open.finding.hint;
  };

  const readMessage = ([, file = '', line, column, level = '', text = '']: string[]): void => {
    const at = place(file, line, column);
    const message = text.replace(/[‘’]/g, "'");
    if (level === 'note') readNote(message, at);
    else {
      if (includes.length > 0 || lastChain.file !== file) lastChain = { file, includes };
      const outer = [...callers, ...lastChain.includes];
      open = { finding: toFinding(level, message, [at, ...outer]), own: [at], outer };
      emit(open.finding);
    }
    includes = [];
    callers = [];
  };

  return (line) => {
    if (EXCERPT.test(line)) return true;
    const included = INCLUDED_FROM.exec(line);
    if (included) {
      const at = place(included[2] ?? '', included[3]);
      // gcc lists the chain from the inside out, clang from the outside in.
      if (line.startsWith(' ')) addPlace(includes, at);
      else includes = [at, ...includes.slice(-40)];
      return true;
    }
    const caller = INLINED_FROM.exec(line) ?? REQUIRED_FROM.exec(line);
    if (caller) addPlace(callers, place(caller[1] ?? '', caller[2], caller[3]));
    const message = MESSAGE.exec(line);
    if (message) readMessage(message);
    const placeless = WITHOUT_PLACE.exec(line)?.[1];
    if (placeless && !placeless.startsWith('linker command failed'))
      emit(toFinding('error', placeless.replace(/[‘’]/g, "'"), []));
    return Boolean(caller ?? message ?? placeless);
  };
};
