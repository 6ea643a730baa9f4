// Twister's console and shell harnesses, as steps.
import { clip } from '../formats/text/text';
import { errorMessage } from '../system/failure';
import { execWithLimit } from '../system/pattern';
import type { Setting } from '../system/yaml-file';
import { byLine, matchLine, withSlashes } from './kinds/match';
import { sendLine } from './kinds/send';
import type { Step } from './step';

/** Python spells a few things its own way. Others of its own make this refuse the pattern. */
function readPythonPattern(setting: Setting, isAnchored = false): RegExp {
  const [, flags = '', body = ''] = /^(?:\(\?([is]+)\))?(.*)$/s.exec(setting.text()) ?? [];
  const source = body.replace(/\(\?P<|\(\?P=(\w+)\)|\{,(?=\d+\})|\\./gs, (found, name) => {
    if (name) return `\\k<${name}>`;
    return { '(?P<': '(?<', '{,': '{0,', '\\A': '^', '\\Z': '$' }[found] ?? found;
  });
  try {
    return new RegExp(isAnchored ? `^(?:${source})` : source, flags);
  } catch (error) {
    return setting.refuse(`is a pattern that only Python reads (${clip(errorMessage(error), 100)})`);
  }
}

const matchInAnyOrder = (patterns: RegExp[]): Step => ({
  words: `match ${patterns.length} patterns in any order`,
  when: 'before every pattern had matched a line',
  looks: true,
  async perform(run) {
    let missing = patterns;
    const isLast = (line: string): boolean => {
      missing = missing.filter((pattern) => !execWithLimit(pattern, line.trimEnd()));
      return missing.length === 0;
    };
    if (await run.until(byLine(isLast), run.deadline({}))) return;
    const problem = `No line matched ${missing.map(withSlashes)[0]} ${run.inTime({})}.`;
    throw run.miss({ verdict: 'timeout', problem });
  },
});

export function consoleHarness(config: Setting): Step[] {
  const patterns = config
    .get('regex')
    .items()
    .map((item) => readPythonPattern(item));
  if (patterns.length === 0) config.get('regex').refuse('needs at least one pattern');
  if (config.get('type').choice(['one_line', 'multi_line']) === 'one_line') patterns.length = 1;
  return config.get('ordered').flag(true)
    ? patterns.map((pattern) => matchLine(pattern))
    : [matchInAnyOrder(patterns)];
}

export function shellHarness(commands: Setting): Step[] {
  if (commands.items().length === 0) commands.refuse('has no commands');
  return commands.items().flatMap((entry) => {
    const expected = entry.get('expected').optional;
    const answer = expected?.text() ? [matchLine(readPythonPattern(expected, true))] : [];
    return [sendLine(entry.get('command').text().trimEnd()), ...answer];
  });
}
