// What C source says about its lines that the compiler's tables do not. `texts` are a file's lines, without comments.

/** A function's entry and exit have such lines, which say nothing of what it does. */
const ONLY_BRACES = /^\s*[{}][\s{}]*$/;
/** The line up to a sign of a `?:` that began above it. The test is filed there, and runs for either arm. */
const ARM_SIGN = /^(\s*\?|[^?]*(?<!:):)$/;
const BLANK_OR_DIRECTIVE = /^\s*($|#)/;
const STATEMENT_END = /[;{}]\s*$/;
const BEFORE_STATEMENT = /([;{}):]|\belse)\s*$/;
/** A call, an assignment or a value returned. A declaration, a jump or a macro may well have no code. */
const ACTION =
  /^\s+(return\s+[^;]|(?!(if|for|while|switch|static_assert)\b)[a-z]\w*\(|[\w*][\w.>[\]-]*\s*([-+*/|&^]?=(?!=)|\+\+|--))/;

/** Whether the code at a column shows that its line has run. */
export const speaksForLine = (text: string, column: number): boolean =>
  !ONLY_BRACES.test(text) && !ARM_SIGN.test(text.slice(0, column));

/**
 * A line with code, and those below it whose code the compiler has given to it: the rest of a macro's
 * arguments, or a `return` that needs no jump of its own.
 */
export function statementAt(line: number, lines: Map<number, boolean>, texts: string[]): number[] {
  const statement = [line];
  for (let next = line + 1; next <= texts.length && !lines.has(next); next++) {
    const [last = '', text = ''] = [texts[(statement.at(-1) ?? line) - 1], texts[next - 1]];
    const isGap = BLANK_OR_DIRECTIVE.test(text);
    if ((isGap || /^\s*}/.test(text)) && STATEMENT_END.test(last)) break;
    if (!isGap) statement.push(next);
  }
  return statement;
}

/** The lines of each statement that does something, and yet has no code: it is switched off, or nothing leads to it. */
export function absentStatements(lines: Map<number, boolean>, texts: string[]): number[][] {
  const absent: number[][] = [];
  let open: number[] | undefined;
  let before = '';
  for (const [index, text] of texts.entries()) {
    const isInMacro = texts[index - 1]?.trimEnd().endsWith('\\');
    if (isInMacro || BLANK_OR_DIRECTIVE.test(text)) continue;
    if (BEFORE_STATEMENT.test(before) && ACTION.test(text)) open ??= [];
    open?.push(index + 1);
    before = text;
    if (!STATEMENT_END.test(text)) continue;
    // An enumerator or a default argument looks like an assignment too.
    if (open && /^[^}]*;\s*$/.test(text) && !open.some((line) => lines.has(line))) absent.push(open);
    open = undefined;
  }
  return absent;
}
