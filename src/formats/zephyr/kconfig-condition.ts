import { unquote } from './kconfig';

export type Condition =
  | { op: 'all' | 'any'; parts: Condition[] }
  | { op: 'not'; part: Condition }
  | { op: 'compare'; left: string; comparison: string; right: string }
  /** A symbol, a constant, or a call such as `$(dt_compat_enabled,…)`. */
  | { op: 'term'; term: string };

/** Gives the value of a symbol or a call. Undefined for a symbol that has none, and for a call that it cannot make. */
export type Lookup = (term: string) => string | undefined;

const TOKEN = /\$\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)|&&|\|\||[!<>]=|[!=<>()]|"[^"]*"|[\w-]+/g;
const LONGEST_CONDITION = 2000;

export function parseCondition(text: string): Condition {
  const tokens: string[] = text.length > LONGEST_CONDITION ? ['y'] : (text.match(TOKEN) ?? []);
  const take = (token: string): boolean => tokens[0] === token && tokens.shift() !== undefined;
  const factor = (): Condition => {
    if (take('!')) return { op: 'not', part: factor() };
    if (take('(')) {
      const inner = anyOf();
      take(')');
      return inner;
    }
    const left = tokens.shift() ?? 'n';
    const comparison = ['=', '!=', '<', '<=', '>', '>='].find(take);
    return comparison
      ? { op: 'compare', left, comparison, right: tokens.shift() ?? 'n' }
      : { op: 'term', term: left };
  };
  const series = (op: 'all' | 'any', separator: string, read: () => Condition): Condition => {
    const first = read();
    const parts = [first];
    while (take(separator)) parts.push(read());
    return parts.length > 1 ? { op, parts } : first;
  };
  const anyOf = (): Condition => series('any', '||', () => series('all', '&&', factor));
  return anyOf();
}

/** A call that cannot be made is taken as true, and a symbol without a value is off. */
export function valueOfTerm(term: string, lookup: Lookup): string {
  return lookup(term) ?? (term.startsWith('$') ? 'y' : /^[A-Z]/.test(term) ? 'n' : unquote(term));
}

function compare(left: string, comparison: string, right: string): boolean {
  const difference = left === right ? 0 : Number(left) - Number(right);
  if (comparison === '!=') return difference !== 0;
  if (difference === 0) return comparison.endsWith('=');
  return comparison.startsWith('<') ? difference < 0 : comparison.startsWith('>') && difference > 0;
}

export function isTrue(condition: Condition, lookup: Lookup): boolean {
  switch (condition.op) {
    case 'all':
      return condition.parts.every((part) => isTrue(part, lookup));
    case 'any':
      return condition.parts.some((part) => isTrue(part, lookup));
    case 'not':
      return !isTrue(condition.part, lookup);
    case 'term':
      return valueOfTerm(condition.term, lookup) === 'y';
    case 'compare': {
      const { left, comparison, right } = condition;
      const isUnknown = [left, right].some((term) => term.startsWith('$') && lookup(term) === undefined);
      return isUnknown || compare(valueOfTerm(left, lookup), comparison, valueOfTerm(right, lookup));
    }
  }
}

/** Evaluates a condition on the values of a `.config`. */
export const conditionHolds = (condition: string, values: Map<string, string>): boolean =>
  isTrue(parseCondition(condition), (term) => values.get(term));
