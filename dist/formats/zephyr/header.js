"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.parseHeader = void 0;
const COMMENT = String.raw `\/\*[\s\S]*?(?:\*\/|$(?![\s\S]))|\/\/.*`;
const TEXT = String.raw `"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`;
const DIRECTIVE = String.raw `^[ \t]*#(?:[^\n\\/]+|\\\r?\n|\/\*[\s\S]*?\*\/|[\\/])*`;
const TOKEN = new RegExp(`${COMMENT}|${DIRECTIVE}|${TEXT}|[{};]`, 'gm');
const NOT_CODE = new RegExp(`${COMMENT}|${DIRECTIVE}|\\\\\\r?\\n`, 'gm');
const ENUMERATOR = new RegExp(`${COMMENT}|${DIRECTIVE}|(\\w+)(\\s*=(?:[^,(/#]|\\((?:[^()]|\\([^()]*\\))*\\))*|\\()?`, 'gm');
const ABOUT_OTHERS = /[@\\](?:[{}]|(?:file|name|defgroup|addtogroup|cond|endcond)\b)|SPDX-|Copyright /;
const ARGUMENTS = String.raw `\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)`;
const ATTRIBUTE = new RegExp(String.raw `\b(?:__attribute__|__aligned|__printf_like|[A-Z_][A-Z\d_]+)\s*${ARGUMENTS}`, 'g');
const LEADING_MACROS = new RegExp(String.raw `^(?:[A-Z][A-Z\d_]+\s*${ARGUMENTS} ?)+`);
const LONGEST_STATEMENT = 20_000;
const oneLine = (code) => code.replace(NOT_CODE, ' ').replace(/\s+/g, ' ').trim();
const isDoc = (token) => /^\/\*[*!][^<*/]/.test(token);
const trailingDoc = (text) => /\/\*[*!]<[\s\S]*?\*\//.exec(text)?.[0];
const typeOpenedBy = (head) => /\b(struct|union|enum)(?:\s+__\w+)*(?:\s+(\w+))?\s*(?::.*)?$/.exec(head.replace(ATTRIBUTE, ' '));
function declaredName(statement) {
    const code = statement.replace(ATTRIBUTE, ' ');
    if (/^(template|namespace|using|class)\b/.test(code))
        return undefined;
    const pointer = /^[^(]*\(\s*\*\s*(\w+)\s*\)/.exec(code)?.[1];
    const called = /^[^(=]*?[\w*][\s*]+(\w+)\s*\(/.exec(code)?.[1];
    const last = /^(?:typedef|extern)\b.*?(\w+)\s*(?:\[.*\]\s*)?(?:__(?:packed|deprecated)\s*)*$/.exec(code)?.[1];
    const inCapitals = /\b(?:void|int|bool) ([A-Z]\w+)\(/.exec(statement)?.[1];
    return pointer ?? called ?? last ?? inCapitals;
}
class HeaderReader {
    text;
    found = new Map();
    branches = [];
    depth = 0;
    isHidden = false;
    comment;
    statement;
    constructor(text) {
        this.text = text;
        let end = 0;
        for (const { 0: token, index } of text.matchAll(TOKEN)) {
            const code = this.statement ? -1 : text.slice(end, index).search(/\S/);
            if (code >= 0)
                this.statement = { start: end + code, comment: this.takeComment() };
            end = index + token.length;
            if (token === '{')
                this.onOpen(index);
            else if (token === '}')
                this.onClose(index);
            else if (token === ';')
                this.onEnd(index);
            else if (token.startsWith('/'))
                this.onComment(token);
            else if (!/^["']/.test(token))
                this.onDirective(token, index);
        }
    }
    takeComment() {
        const { comment } = this;
        this.comment = undefined;
        return comment;
    }
    add(name, signature, offset, comment) {
        const earlier = this.found.get(name);
        if (earlier)
            earlier.conditions = [];
        if (earlier && (earlier.comment || !comment))
            return;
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
    onComment(token) {
        const mark = token.match(/[@\\](end)?cond\b/g)?.at(-1);
        if (mark)
            this.isHidden = !mark.includes('end');
        if (!isDoc(token))
            return;
        this.comment = ABOUT_OTHERS.test(token) ? undefined : token;
        if (this.depth === 0 && this.statement && this.codeFrom(this.statement.start, token) === '')
            this.statement = undefined;
    }
    codeFrom(start, upTo) {
        return oneLine(this.text.slice(start, this.text.indexOf(upTo, start))).replace(LEADING_MACROS, '');
    }
    onDirective(token, offset) {
        const [, keyword, rest = ''] = /^\s*#\s*(\w+)\s*([\s\S]*)/.exec(token) ?? [];
        if (keyword === 'define') {
            const [head = '', name = '', parameters] = /^(\w*)(\([^)]*\))?/.exec(rest) ?? [];
            const marked = rest.includes('__DEPRECATED_MACRO') ? ' __DEPRECATED_MACRO' : '';
            const signature = `#define ${oneLine(parameters ? head + marked : rest)}`;
            const comment = this.takeComment();
            this.add(name, signature, offset, trailingDoc(rest) ?? comment);
        }
        else if (keyword?.startsWith('if')) {
            const condition = `${keyword === 'ifndef' ? '!' : ''}${oneLine(rest)}`;
            this.branches.push({ condition, depth: this.depth });
        }
        else if (keyword === 'else' || keyword === 'elif') {
            const { condition = '', depth = this.depth } = this.branches.pop() ?? {};
            const own = keyword === 'elif' ? ` && (${oneLine(rest)})` : '';
            this.branches.push({ condition: `!(${condition})${own}`, depth });
            this.depth = depth;
        }
        else if (keyword === 'endif')
            this.branches.pop();
        else
            this.comment = undefined;
    }
    onOpen(index) {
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
    onClose(index) {
        if (this.depth === 0 || --this.depth > 0 || !this.statement)
            return;
        this.statement.close = index;
        const { start, open } = this.statement;
        if (!typeOpenedBy(oneLine(this.text.slice(start, open))))
            this.onEnd(index + 1);
    }
    onEnd(index) {
        if (this.depth > 0 || !this.statement)
            return;
        const { start, comment, open = index, close } = this.statement;
        this.statement = undefined;
        this.comment = undefined;
        if (open - start > LONGEST_STATEMENT)
            return;
        const head = oneLine(this.text.slice(start, open)).replace(LEADING_MACROS, '');
        const [, sort, tag] = typeOpenedBy(head) ?? [];
        if (close === undefined || !sort) {
            const name = declaredName(head);
            if (name)
                this.add(name, head.replace(/^(static|inline|ALWAYS_INLINE|__syscall|extern| )+\b/, ''), start, comment);
            return;
        }
        const whole = oneLine(this.text.slice(start, index));
        const alias = head.startsWith('typedef') && declaredName(`typedef ${oneLine(this.text.slice(close + 1, index))}`);
        for (const name of [tag, alias])
            if (name)
                this.add(name, whole, start, comment);
        for (const declaration of [tag, alias].flatMap((name) => (name && this.found.get(name)) || []))
            declaration.isDeprecated = /\b__deprecated\b/.test(whole.replace(/\{.*\}/, ''));
        if (sort === 'enum')
            this.addEnumerators(open + 1, close, `enum ${tag ?? (alias || '')}`.trim());
        else
            this.addInnerTypes(open + 1, close);
    }
    addInnerTypes(start, end) {
        const code = this.text.slice(start, end).replace(NOT_CODE, (part) => ' '.repeat(part.length));
        for (const { 0: head, 1: sort, 2: tag, index } of code.matchAll(/\b(struct|union|enum)\s+(?:__packed\s+)?(\w*)\s*\{/g)) {
            const close = code.indexOf('}', index) + 1;
            const type = `${sort} ${tag}`.trim();
            if (tag)
                this.add(tag, type, start + index, undefined);
            if (sort === 'enum')
                this.addEnumerators(start + index + head.length, start + close - 1, type);
        }
    }
    addEnumerators(start, end, type) {
        let comment;
        let last;
        let skipTo = 0;
        const body = this.text.slice(start, end);
        for (const { 0: token, 1: name, 2: value = '', index } of body.matchAll(ENUMERATOR)) {
            if (index < skipTo)
                continue;
            if (isDoc(token))
                comment = ABOUT_OTHERS.test(token) ? undefined : token;
            else if (last && trailingDoc(token))
                last.comment ??= token;
            if (name?.startsWith('__deprecated') && last)
                last.isDeprecated = true;
            else if (value === '(')
                skipTo = body.indexOf(')', index);
            else if (name && !/^\d/.test(name)) {
                this.add(name, `${type} { ${oneLine(name + value)} }`, start + index, comment);
                [last, comment] = [this.found.get(name), undefined];
            }
        }
    }
}
const parseHeader = (text) => [...new HeaderReader(text).found.values()].filter(({ name }) => name !== '' && !name.startsWith('z_impl_'));
exports.parseHeader = parseHeader;
