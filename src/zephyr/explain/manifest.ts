// Reads west manifests: the projects that Zephyr knows, and where the user's manifest leaves one out.
import { join } from 'node:path';
import type { SourceLocation } from '../../formats/diagnostics/finding';
import { showPlace } from '../../jobs/diagnosis/layout';
import { listFolder } from '../../system/files';
import { isInside } from '../../system/paths';
import { readYamlIfSound, type Setting } from '../../system/yaml-file';
import type { Workspace } from '../workspace';

export interface WestProject {
  name: string;
  path: string;
  url?: string;
  revision?: string;
  /** Whether Zephyr's manifest turns all its groups off. */
  isOptional?: boolean;
}

function projectsIn(manifest: Setting, groupsOff: string[]): WestProject[] {
  const remotes = manifest.get('remotes').items();
  return manifest
    .get('projects')
    .items()
    .map((project) => {
      const name = project.get('name').text();
      const remote = project.get('remote').text(manifest.get('defaults').get('remote').text(''));
      const base = remotes
        .find((known) => known.get('name').text() === remote)
        ?.get('url-base')
        .text();
      const groups = project.get('groups').texts();
      return {
        name,
        path: project.get('path').text(name),
        url:
          project.get('url').optional?.text() ?? (base && `${base}/${project.get('repo-path').text(name)}`),
        revision: project.get('revision').optional?.text(),
        isOptional: groups.length > 0 && groups.every((group) => groupsOff.includes(`-${group}`)),
      };
    });
}

/** The projects of Zephyr's own manifest. */
export function zephyrProjects(zephyrBase: string): WestProject[] {
  const main = join(zephyrBase, 'west.yml');
  const groupsOff = readYamlIfSound(main, (file) => file.get('manifest').get('group-filter').texts()) ?? [];
  const more = listFolder(join(zephyrBase, 'submanifests')).filter(({ name }) => /\.ya?ml$/.test(name));
  return [main, ...more.map(({ name }) => join(zephyrBase, 'submanifests', name))].flatMap(
    (path) => readYamlIfSound(path, (file) => projectsIn(file.get('manifest'), groupsOff)) ?? [],
  );
}

interface Edit {
  at: SourceLocation;
  advice: string;
}

/** Undefined where the manifest has the project already, by name or through an import. */
function editToInclude(manifest: Setting, { name, path, url, revision }: WestProject): Edit | undefined {
  const edit = ({ file, line }: Setting, advice: (where: string) => string): Edit => ({
    at: { file, line },
    advice: advice(showPlace({ file, line })),
  });
  const projects = manifest.get('projects');
  if (projects.items().some((project) => project.get('name').text() === name)) return undefined;
  const imports = projects
    .items()
    .map((project) => project.get('import'))
    .flatMap((entry) => (entry.kind === 'list' ? entry.items() : [entry]))
    .filter((entry) => entry.kind === 'map' || !/^(false|)$/.test(entry.text('')));
  for (const filters of imports.filter((entry) => entry.kind === 'map')) {
    for (const [key, list] of filters
      .entries()
      .filter(([key]) => /^(name|path)-(allow|block)list$/.test(key))) {
      const word = key.startsWith('name') ? name : path;
      const isListed = (list.kind === 'list' ? list.texts() : [list.text('')]).includes(word);
      if (key.endsWith('allowlist') && !isListed)
        return edit(list, (where) => `Add ${word} to ${key} at ${where}`);
      if (key.endsWith('blocklist') && isListed)
        return edit(list, (where) => `Remove ${word} from ${key} at ${where}`);
    }
  }
  if (imports.length > 0) return undefined;
  const fields = Object.entries({ name, url, revision, path }).filter(([, value]) => value);
  const entry = `{ ${fields.map((field) => field.join(': ')).join(', ')} }`;
  return edit(projects, (where) => `Add "- ${entry}" to projects at ${where}`);
}

/** How to bring a project into the workspace, and the line of the manifest to edit if there is one. */
export function howToAdd(
  project: WestProject,
  workspace: Workspace,
): { advice: string; at?: SourceLocation } {
  const { manifestFile, zephyrBase = '', projectFilter } = workspace;
  const { name, isOptional } = project;
  const isZephyrs = !manifestFile || isInside(zephyrBase, manifestFile);
  const edit = isZephyrs
    ? undefined
    : readYamlIfSound(manifestFile, (file) => editToInclude(file.get('manifest'), project));
  const filter = [projectFilter, `+${name}`].filter(Boolean).join(',');
  const activate =
    isOptional || projectFilter ? `west config manifest.project-filter -- '${filter}', then ` : '';
  // west refuses to update by name a project that comes through an import.
  const commands = `${activate}west update${isZephyrs ? ` ${name}` : ''}`;
  return edit
    ? { at: edit.at, advice: `${edit.advice}, and run ${commands}.` }
    : { advice: `Run ${commands}.` };
}
