import { FormatError } from '../format-error';

export interface NamedToken {
  name: string;
  role: 'read' | 'operate';
  token: string;
}

/** The caller of a server that has no token file or issuer: its own user. */
export const ANONYMOUS = 'anonymous';

/** No message quotes the line: with its fields out of order, any of them may be the secret. */
function parseLine(fields: string[], earlier: NamedToken[]): NamedToken | string {
  const [name = '', role, token = ''] = fields;
  if (fields.length !== 3) return 'a line must be NAME ROLE TOKEN';
  // Without a colon, no name can pass for an OAuth subject.
  if (!/^[\w.@-]{1,64}$/.test(name)) return 'a name is up to 64 letters, digits and the signs _ . @ -';
  if (name === ANONYMOUS) return `the name ${ANONYMOUS} is reserved`;
  if (role !== 'read' && role !== 'operate') return 'the role must be read or operate';
  if (!/^[!-~]+$/.test(token)) return 'a token must be ASCII';
  if (earlier.some((other) => other.token === token)) return 'an earlier line has the same token';
  if (earlier.some((other) => other.name === name && other.role !== role))
    return 'an earlier line gives this name another role';
  return { name, role, token };
}

/** Lines of `NAME ROLE TOKEN`, with `#` comments. A bad line grants nothing, and spoils no other. */
export function parseTokenList(text: string): { tokens: NamedToken[]; mistakes: FormatError[] } {
  const tokens: NamedToken[] = [];
  const mistakes: FormatError[] = [];
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    const fields = line.replace(/(^|\s)#.*/s, '').match(/\S+/g);
    if (!fields) continue;
    const parsed = parseLine(fields, tokens);
    if (typeof parsed === 'string') mistakes.push(new FormatError(parsed, index + 1));
    else tokens.push(parsed);
  }
  return { tokens, mistakes };
}
