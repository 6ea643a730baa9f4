// Turns what menuconfig changed into a Kconfig fragment, before configuring loses it.
import { basename, join } from 'node:path';
import { clip, plural } from '../../formats/text/text';
import { dotConfigOf } from '../../jobs/built/generated';
import type { Diagnostic } from '../../jobs/diagnosis/report';
import { digest } from '../../system/digest';
import { readOrEmpty, writeAtomically } from '../../system/files';
import type { Project } from '../../system/project';
import { editsIn } from '../folders/dot-config';
import { definitionsIn, kconfigFiles } from '../inspect/kconfig-tree';
import type { BuildRequest } from './request';

const LINES_NAMED = 12;

/** Leaves out what a fragment must not assign, and the options that only came into view and are off anyway. */
function linesOfFragment({ app, workspace }: BuildRequest, imageDir: string): string[] {
  const definitions = definitionsIn(kconfigFiles(imageDir, app.path, workspace.zephyrBase));
  const implied = new Set(definitions.flatMap(({ implies }) => implies.map(({ value }) => value)));
  const source = readOrEmpty(dotConfigOf(imageDir)).split('\n');
  // What was there to be changed comes before what followed from it.
  const edits = editsIn(imageDir).sort(
    (a, b) => Number(a.before === undefined) - Number(b.before === undefined),
  );
  return edits.flatMap(({ name, value, before, line }) => {
    const own = definitions.filter((definition) => definition.name === name);
    const isSettable = own.length === 0 || own.some(({ prompt }) => prompt !== undefined);
    const mayBeOn =
      before !== undefined || implied.has(name) || own.some(({ defaults }) => defaults.length > 0);
    if (!isSettable || (value === 'n' && !mayBeOn)) return [];
    return (source[line - 1] ?? '').trim().replace(/^# (\w+) is not set.*/, '$1=n');
  });
}

/** Saves the edits to the `.config` of each of `imageDirs` outside the build folder, and gives a warning for each. */
export function rescueEdits(project: Project, request: BuildRequest, imageDirs: string[]): Diagnostic[] {
  return imageDirs.flatMap((imageDir): Diagnostic | [] => {
    const lines = linesOfFragment(request, imageDir);
    if (lines.length === 0) return [];
    const [name, text] = [basename(imageDir), `${lines.join('\n')}\n`];
    const file = join(project.stateDir, 'menuconfig', `${name}-${digest(text).slice(0, 8)}.conf`);
    writeAtomically(file, text);
    const image = imageDir === request.dir || name === basename(request.app.path) ? undefined : name;
    const home = text.startsWith('SB_') ? 'sysbuild.conf' : image ? `sysbuild/${image}.conf` : 'prj.conf';
    const named = lines.slice(0, LINES_NAMED).map((line) => clip(line, 80));
    const more = lines.length > LINES_NAMED ? `, and ${plural(lines.length - LINES_NAMED, 'more line')}` : '';
    return {
      severity: 'warning',
      kind: 'kconfig_warning',
      message: `.config had been edited, as by menuconfig, and this build is without those edits: ${named.join(', ')}${more}.`,
      file,
      hint: `This file has all of them. To keep them, add its lines to ${home}.`,
      image,
    };
  });
}
