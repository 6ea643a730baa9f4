"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.zephyrProjects = zephyrProjects;
exports.howToAdd = howToAdd;
const node_path_1 = require("node:path");
const layout_1 = require("../../jobs/diagnosis/layout");
const files_1 = require("../../system/files");
const paths_1 = require("../../system/paths");
const yaml_file_1 = require("../../system/yaml-file");
function projectsIn(manifest, groupsOff) {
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
            url: project.get('url').optional?.text() ?? (base && `${base}/${project.get('repo-path').text(name)}`),
            revision: project.get('revision').optional?.text(),
            isOptional: groups.length > 0 && groups.every((group) => groupsOff.includes(`-${group}`)),
        };
    });
}
function zephyrProjects(zephyrBase) {
    const main = (0, node_path_1.join)(zephyrBase, 'west.yml');
    const groupsOff = (0, yaml_file_1.readYamlIfSound)(main, (file) => file.get('manifest').get('group-filter').texts()) ?? [];
    const more = (0, files_1.listFolder)((0, node_path_1.join)(zephyrBase, 'submanifests')).filter(({ name }) => /\.ya?ml$/.test(name));
    return [main, ...more.map(({ name }) => (0, node_path_1.join)(zephyrBase, 'submanifests', name))].flatMap((path) => (0, yaml_file_1.readYamlIfSound)(path, (file) => projectsIn(file.get('manifest'), groupsOff)) ?? []);
}
function editToInclude(manifest, { name, path, url, revision }) {
    const edit = ({ file, line }, advice) => ({
        at: { file, line },
        advice: advice((0, layout_1.showPlace)({ file, line })),
    });
    const projects = manifest.get('projects');
    if (projects.items().some((project) => project.get('name').text() === name))
        return undefined;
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
    if (imports.length > 0)
        return undefined;
    const fields = Object.entries({ name, url, revision, path }).filter(([, value]) => value);
    const entry = `{ ${fields.map((field) => field.join(': ')).join(', ')} }`;
    return edit(projects, (where) => `Add "- ${entry}" to projects at ${where}`);
}
function howToAdd(project, workspace) {
    const { manifestFile, zephyrBase = '', projectFilter } = workspace;
    const { name, isOptional } = project;
    const isZephyrs = !manifestFile || (0, paths_1.isInside)(zephyrBase, manifestFile);
    const edit = isZephyrs
        ? undefined
        : (0, yaml_file_1.readYamlIfSound)(manifestFile, (file) => editToInclude(file.get('manifest'), project));
    const filter = [projectFilter, `+${name}`].filter(Boolean).join(',');
    const activate = isOptional || projectFilter ? `west config manifest.project-filter -- '${filter}', then ` : '';
    const commands = `${activate}west update${isZephyrs ? ` ${name}` : ''}`;
    return edit
        ? { at: edit.at, advice: `${edit.advice}, and run ${commands}.` }
        : { advice: `Run ${commands}.` };
}
