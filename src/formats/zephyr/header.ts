// Finds what a C header declares, without a preprocessor: every branch of an #if is read.

export interface Declaration {
  name: string;
  /** As written, on one line. A macro with parameters is given without its body. */
  signature: string;
  /** Where the declaration starts in the text. */
  offset: number;
  /** Its Doxygen comment, with the marks. */
  comment?: string;
  /** The conditions around it that name a Kconfig symbol. None if the header declares it in several branches. */
  conditions: string[];
  isDeprecated: boolean;
  isInternal: boolean;
}

const COMMENT = String.raw`\/\*[\s\S]*?(?:\*\/|$(?![\s\S]))|\/\/.*`;
const TEXT = String.raw`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`;
const DIRECTIVE = String.raw`^[ \t]*#(?:[^\n\\/]+|\\\r?\n|\/\*[\s\S]*?\*\/|[\\/])*`;
const TOKEN = new RegExp(`${COMMENT}|${DIRECTIVE}|${TEXT}|[{};]`, 'gm');
const NOT_CODE = new RegExp(`${COMMENT}|${DIRECTIVE}|\\\\\\r?\\n`, 'gm');
const ENUMERATOR = new RegExp(
  `${COMMENT}|${DIRECTIVE}|(\\w+)(\\s*=(?:[^,(/#]|\\((?:[^()]|\\([^()]*\\))*\\))*|\\()?`,
  'gm',
);
/** A comment with one of these is about a group or a file, and not about what follows it. */
const ABOUT_OTHERS = /[@\\](?:[{}]|(?:file|name|defgroup|addtogroup|cond|endcond)\b)|SPDX-|Copyright /;
const ARGUMENTS = String.raw`\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)`;
const ATTRIBUTE = new RegExp(
  String.raw`\b(?:__attribute__|__aligned|__printf_like|[A-Z_][A-Z\d_]+)\s*${ARGUMENTS}`,
  'g',
);
const LEADING_MACROS = new RegExp(String.raw`^(?:[A-Z][A-Z\d_]+\s*${ARGUMENTS} ?)+`);
const LONGEST_STATEMENT = 20_000;

const oneLine = (code: string): string => code.replace(NOT_CODE, ' ').replace(/\s+/g, ' ').trim();
const isDoc = (token: string): boolean => /^\/\*[*!][^<*/]/.test(token);
const trailingDoc = (text: string): string | undefined => /\/\*[*!]<[\s\S]*?\*\//.exec(text)?.[0];

/** The keyword and the tag, if `head` opens a type. */
const typeOpenedBy = (head: string): RegExpExecArray | null =>
  /\b(struct|union|enum)(?:\s+__\w+)*(?:\s+(\w+))?\s*(?::.*)?$/.exec(head.replace(ATTRIBUTE, ' '));

/** The name that a statement declares, given without its braces. */
function declaredName(statement: string): string | undefined {
  const code = statement.replace(ATTRIBUTE, ' ');
  if (/^(template|namespace|using|class)\b/.test(code)) return undefined;
  const pointer = /^[^(]*\(\s*\*\s*(\w+)\s*\)/.exec(code)?.[1];
  const called = /^[^(=]*?[\w*][\s*]+(\w+)\s*\(/.exec(code)?.[1];
  const last = /^(?:typedef|extern)\b.*?(\w+)\s*(?:\[.*\]\s*)?(?:__(?:packed|deprecated)\s*)*$/.exec(
    code,
  )?.[1];
  const inCapitals = /\b(?:void|int|bool) ([A-Z]\w+)\(/.exec(statement)?.[1];
  return pointer ?? called ?? last ?? inCapitals;
}

class HeaderReader {
  readonly found = new Map<string, Declaration>();
  /** For each open #if: its condition, and the depth of braces at which it began. */
  private readonly branches: { condition: string; depth: number }[] = [];
  private depth = 0;
  private isHidden = false;
  /** The comment that waits for its declaration. */
  private comment: string | undefined;
  /** The statement under way: where it starts, what was said of it, and where its braces open and close. */
  private statement: { start: number; comment?: string; open?: number; close?: number } | undefined;

  constructor(private readonly text: string) {
    let end = 0;
    for (const { 0: token, index } of text.matchAll(TOKEN)) {
      const code = this.statement ? -1 : text.slice(end, index).search(/\S/);
      if (code >= 0) this.statement = { start: end + code, comment: this.takeComment() };
      end = index + token.length;
      if (token === '{') this.onOpen(index);
      else if (token === '}') this.onClose(index);
      else if (token === ';') this.onEnd(index);
      else if (token.startsWith('/')) this.onComment(token);
      else if (!/^["']/.test(token)) this.onDirective(token, index);
    }
  }

  private takeComment(): string | undefined {
    const { comment } = this;
    this.comment = undefined;
    return comment;
  }

  private add(name: string, signature: string, offset: number, comment: string | undefined): void {
    const earlier = this.found.get(name);
    if (earlier) earlier.conditions = [];
    if (earlier && (earlier.comment || !comment)) return;
    const named = comment && /[@\\]def\s+(\w+)/.exec(comment)?.[1];
    const conditions = earlier ? [] : this.branches.map(({ condition }) => condition);
    this.found.set(name, {
      name,
      signature,
      offset,
      comment: named && named !== name ? undefined : comment,
      conditions: conditions.filter((condition) => /\bCONFIG_/.test(condition)),
      isDeprecated: /\b(__deprecated|__DEPRECATED_MACRO)\b/.test(signature),
      isInternal: this.isHidden || /^(z_|_)|_H_+$/i.test(name),
    });
  }

  private onComment(token: string): void {
    const mark = token.match(/[@\\](end)?cond\b/g)?.at(-1);
    if (mark) this.isHidden = !mark.includes('end');
    if (!isDoc(token)) return;
    this.comment = ABOUT_OTHERS.test(token) ? undefined : token;
    // What came before was a macro's call without a semicolon.
    if (this.depth === 0 && this.statement && this.codeFrom(this.statement.start, token) === '')
      this.statement = undefined;
  }

  private codeFrom(start: number, upTo: string): string {
    return oneLine(this.text.slice(start, this.text.indexOf(upTo, start))).replace(LEADING_MACROS, '');
  }

  private onDirective(token: string, offset: number): void {
    const [, keyword, rest = ''] = /^\s*#\s*(\w+)\s*([\s\S]*)/.exec(token) ?? [];
    if (keyword === 'define') {
      const [head = '', name = '', parameters] = /^(\w*)(\([^)]*\))?/.exec(rest) ?? [];
      const marked = rest.includes('__DEPRECATED_MACRO') ? ' __DEPRECATED_MACRO' : '';
      const signature = `#define ${oneLine(parameters ? head + marked : rest)}`;
      const comment = this.takeComment();
      this.add(name, signature, offset, trailingDoc(rest) ?? comment);
    } else if (keyword?.startsWith('if')) {
      const condition = `${keyword === 'ifndef' ? '!' : ''}${oneLine(rest)}`;
      this.branches.push({ condition, depth: this.depth });
    } else if (keyword === 'else' || keyword === 'elif') {
      const { condition = '', depth = this.depth } = this.branches.pop() ?? {};
      const own = keyword === 'elif' ? ` && (${oneLine(rest)})` : '';
      this.branches.push({ condition: `!(${condition})${own}`, depth });
      this.depth = depth;
    } else if (keyword === 'endif') this.branches.pop();
    else this.comment = undefined;
  }

  private onOpen(index: number): void {
    if (this.depth === 0 && this.statement) {
      const head = oneLine(this.text.slice(this.statement.start, index));
      if (/\bextern "C(\+\+)?"$/.test(head)) {
        this.statement = undefined;
        return;
      }
      this.statement.open = index;
    }
    this.depth++;
  }

  private onClose(index: number): void {
    if (this.depth === 0 || --this.depth > 0 || !this.statement) return;
    this.statement.close = index;
    const { start, open } = this.statement;
    // A function's body ends its statement, and a type's does not.
    if (!typeOpenedBy(oneLine(this.text.slice(start, open)))) this.onEnd(index + 1);
  }

  private onEnd(index: number): void {
    if (this.depth > 0 || !this.statement) return;
    const { start, comment, open = index, close } = this.statement;
    this.statement = undefined;
    this.comment = undefined;
    if (open - start > LONGEST_STATEMENT) return;
    const head = oneLine(this.text.slice(start, open)).replace(LEADING_MACROS, '');
    const [, sort, tag] = typeOpenedBy(head) ?? [];
    if (close === undefined || !sort) {
      const name = declaredName(head);
      if (name)
        this.add(
          name,
          head.replace(/^(static|inline|ALWAYS_INLINE|__syscall|extern| )+\b/, ''),
          start,
          comment,
        );
      return;
    }
    const whole = oneLine(this.text.slice(start, index));
    const alias =
      head.startsWith('typedef') && declaredName(`typedef ${oneLine(this.text.slice(close + 1, index))}`);
    for (const name of [tag, alias]) if (name) this.add(name, whole, start, comment);
    // A deprecated member does not make its type so.
    for (const declaration of [tag, alias].flatMap((name) => (name && this.found.get(name)) || []))
      declaration.isDeprecated = /\b__deprecated\b/.test(whole.replace(/\{.*\}/, ''));
    if (sort === 'enum') this.addEnumerators(open + 1, close, `enum ${tag ?? (alias || '')}`.trim());
    else this.addInnerTypes(open + 1, close);
  }

  /** In C, a type or a constant that is declared inside a struct is known outside it. */
  private addInnerTypes(start: number, end: number): void {
    const code = this.text.slice(start, end).replace(NOT_CODE, (part) => ' '.repeat(part.length));
    for (const { 0: head, 1: sort, 2: tag, index } of code.matchAll(
      /\b(struct|union|enum)\s+(?:__packed\s+)?(\w*)\s*\{/g,
    )) {
      const close = code.indexOf('}', index) + 1;
      const type = `${sort} ${tag}`.trim();
      if (tag) this.add(tag, type, start + index, undefined);
      if (sort === 'enum') this.addEnumerators(start + index + head.length, start + close - 1, type);
    }
  }

  private addEnumerators(start: number, end: number, type: string): void {
    let comment: string | undefined;
    let last: Declaration | undefined;
    let skipTo = 0;
    const body = this.text.slice(start, end);
    for (const { 0: token, 1: name, 2: value = '', index } of body.matchAll(ENUMERATOR)) {
      if (index < skipTo) continue;
      if (isDoc(token)) comment = ABOUT_OTHERS.test(token) ? undefined : token;
      else if (last && trailingDoc(token)) last.comment ??= token;
      if (name?.startsWith('__deprecated') && last) last.isDeprecated = true;
      else if (value === '(') skipTo = body.indexOf(')', index);
      else if (name && !/^\d/.test(name)) {
        this.add(name, `${type} { ${oneLine(name + value)} }`, start + index, comment);
        [last, comment] = [this.found.get(name), undefined];
      }
    }
  }
}

/** Each name once, with the declaration that has a comment if there is one. */
export const parseHeader = (text: string): Declaration[] =>
  [...new HeaderReader(text).found.values()].filter(({ name }) => name !== '' && !name.startsWith('z_impl_'));
