import { type Finding, place, type ReaderFactory } from './finding';

const MAKE = /^(?:g|mingw32-)?make(?:\.exe)?(?:\[\d+\])?: \*\*\* (.*)$/;
const IN_MAKEFILE = /^(\S.*?):(\d+): \*\*\* (.*?)\.? +Stop\.$/;
const NO_PROGRAM =
  /^[\w/.-]+(?:\[\d+\])?(?:: (?:line )?\d+)?: ([^\s:]+): (?:(?:command )?not found|No such file or directory)$/i;
const RECIPE_LACKS_PROGRAM = /^\[(?:(.+?):(\d+): )?.*\] Error 127$/;

function missingProgram(program: string, file: string | undefined, line: string | undefined): Finding {
  return {
    severity: 'error',
    kind: 'toolchain',
    lacks: 'build_tool',
    message: `${program} was not found`,
    places: file ? [place(file, line)] : [],
    subject: program,
    hint: 'Install it, or put its folder on the PATH of this server.',
  };
}

/** make's own messages. A failed recipe is not reported, since its program has printed the cause. */
export const makeReader: ReaderFactory = (emit) => {
  /** The last program that was not found. It is reported only if a recipe then fails: a `$(shell …)` may go on without it. */
  let missing: string | undefined;
  return (line) => {
    missing = NO_PROGRAM.exec(line)?.[1] ?? missing;
    const [, file, row, text] = line.endsWith('Stop.') ? (IN_MAKEFILE.exec(line) ?? []) : [];
    if (file && text) {
      const hint = text.startsWith('missing separator') ? 'A recipe line must start with a tab.' : undefined;
      emit({ severity: 'error', kind: 'make', message: text, places: [place(file, row)], hint });
      return true;
    }
    const own = MAKE.exec(line)?.[1];
    if (own === undefined) return false;
    const recipe = RECIPE_LACKS_PROGRAM.exec(own);
    if (recipe && missing) emit(missingProgram(missing, recipe[1], recipe[2]));
    else if (own.endsWith('Stop.'))
      emit({ severity: 'error', kind: 'make', message: own.replace(/\.? +Stop\.$/, ''), places: [] });
    return true;
  };
};
