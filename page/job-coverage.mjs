// Which of the user's lines did not run, the changed ones first.
import { badge, h, part } from './dom.mjs';

export function coveragePart({ coverage }, shorten) {
  if (!coverage) return undefined;
  const { lines, covered, missed, changed_missed, changed_absent = [], ranges_omitted } = coverage;
  const row = (label, file, text) =>
    h('li.frame', label, h('strong.mono', shorten(file)), h('span.mono', text));
  const rows = (label, files) =>
    Object.entries(files ?? {}).map(([file, ranges]) => row(label(), file, ranges.join(', ')));
  const changed = () => badge('warn', 'changed, did not run');
  return part('Coverage', [
    h('p', `${covered} of ${lines} lines ran.`),
    h(
      'ol',
      rows(changed, changed_missed),
      changed_absent.map((file) => row(changed(), file, 'not in the image')),
      rows(() => badge('plain', 'did not run'), missed),
    ),
    ranges_omitted > 0 && h('p.quiet', `${ranges_omitted} more ranges are in the lcov file.`),
  ]);
}
