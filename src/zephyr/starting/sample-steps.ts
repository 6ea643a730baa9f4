import { join } from 'node:path';
import { readYamlIfSound, type Setting } from '../../system/yaml-file';

/** Such a test builds something other than the sample as it stands. */
const VARIES = [
  'extra_args',
  'extra_configs',
  'extra_conf_files',
  'extra_overlay_confs',
  'extra_dtc_overlay_files',
];

/** Twister's patterns are Python's, and a few of those are none in JavaScript. */
function compiles(pattern: string): boolean {
  try {
    new RegExp(pattern);
    return true;
  } catch {
    return false;
  }
}

function patternsOf(harness: Setting): string[] {
  const patterns = harness.get('regex').texts();
  const isOrdered = harness.get('type').text('') === 'multi_line' && harness.get('ordered').flag(true);
  return patterns.slice(0, isOrdered ? undefined : 1).filter(compiles);
}

/** Plain text may be a prompt, which `match` would never see, since its line does not end. */
function stepFor(pattern: string): string {
  const isPlain = /^(?:[^\\.*+?^$()[\]{}|]|\\\W)+$/.test(pattern);
  const text = isPlain ? pattern.replace(/\\(\W)/g, '$1') : pattern;
  return `${isPlain ? 'expect' : 'match'}: '${text.trimEnd().replaceAll("'", "''").replaceAll('\n', '\\n')}'`;
}

/** A step for each line that the sample's own test waits for. None if it has no such test. */
export function sampleSteps(sampleDir: string): string[] {
  const patterns = readYamlIfSound(join(sampleDir, 'sample.yaml'), (file) => {
    const plain = file
      .get('tests')
      .entries()
      .map(([, test]) => test)
      .filter((test) => VARIES.every((key) => !test.get(key).optional));
    return [...plain, file.get('common')]
      .map((test) => patternsOf(test.get('harness_config')))
      .find((found) => found.length > 0);
  });
  return (patterns ?? []).map(stepFor);
}
