// lcov's tracefile, which genhtml, editors and coverage services read. A count is 1 or 0.
import { type Coverage, inOrder, noteLine } from './lines';

export function toLcov(coverage: Coverage): string {
  const records = [...coverage].flatMap(([file, lines]) => [
    `SF:${file}`,
    ...inOrder(lines).map(([line, hasRun]) => `DA:${line},${Number(hasRun)}`),
    `LF:${lines.size}`,
    `LH:${[...lines.values()].filter(Boolean).length}`,
    'end_of_record',
  ]);
  return ['TN:', ...records, ''].join('\n');
}

export function parseLcov(text: string): Coverage {
  const coverage: Coverage = new Map();
  let file = '';
  for (const [, path, line, count] of text.matchAll(/^(?:SF:(.*)|DA:(\d+),(\d+).*)$/gm)) {
    if (path !== undefined) file = path;
    else noteLine(coverage, file, Number(line), Number(count) > 0);
  }
  return coverage;
}
