"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.explainMissingHeader = explainMissingHeader;
const node_path_1 = require("node:path");
const nearest_1 = require("../../formats/text/nearest");
const kconfig_1 = require("../../formats/zephyr/kconfig");
const layout_1 = require("../../jobs/diagnosis/layout");
const files_1 = require("../../system/files");
const app_files_1 = require("../folders/app-files");
const advice_1 = require("./advice");
const kconfig_changes_1 = require("./kconfig-changes");
const manifest_1 = require("./manifest");
const modules_1 = require("./modules");
const renames_1 = require("./renames");
const COMMON_NAMES = /^(sys\/\w+|std\w+|math|complex|fenv|locale|setjmp|signal|threads|malloc|alloca|[uw]char|wctype|app\w*|board|common|config|debug|log|main|platform|types|utils?|version)\.h$/;
const USERS_OF_MODULES = ['samples/modules', 'include', 'soc', 'drivers', 'subsys'];
const isHeader = (header) => (file) => file.endsWith(node_path_1.sep + (0, node_path_1.join)(header));
const includes = (header) => (file) => {
    const text = /\.(c|h|cpp)$/.test(file) ? (0, files_1.readOrEmpty)(file) : '';
    return text.includes(`#include <${header}>`) || text.includes(`#include "${header}"`);
};
const glueOf = (module, image) => (0, node_path_1.join)(image.zephyrBase, 'modules', module);
function adviseOwnInclude(header, image) {
    const { app, appFiles } = image.build;
    const conf = image.userFile('conf');
    const include = (0, node_path_1.join)(image.zephyrBase, 'include');
    const exists = (name) => (0, files_1.isFile)((0, node_path_1.join)(include, name));
    if (/^[a-z_]+$/.test(header))
        return `For the C++ standard library, set CONFIG_CPP=y and CONFIG_REQUIRES_FULL_LIBCPP=y in ${conf}.`;
    const own = header.endsWith('.h') && appFiles.find(isHeader(header));
    if (own) {
        const folder = (0, node_path_1.relative)(app.path, own.slice(0, -header.length)).replaceAll(node_path_1.sep, '/');
        return `Add target_include_directories(app PRIVATE ${folder || '.'}) to CMakeLists.txt.`;
    }
    if (exists(`zephyr/${header}`))
        return `Zephyr's headers start with zephyr/. Write <zephyr/${header}>.`;
    if (exists(`zephyr/posix/${header}`))
        return `That is a POSIX header. Set CONFIG_POSIX_API=y in ${conf}.`;
    const neighbours = header.startsWith('zephyr/') ? (0, files_1.listFolder)((0, node_path_1.join)(include, (0, node_path_1.dirname)(header))) : [];
    const names = neighbours.map(({ name }) => name);
    const close = (0, nearest_1.nearest)((0, node_path_1.basename)(header), names).find((name) => Math.abs(name.length - (0, node_path_1.basename)(header).length) < 2);
    return ((0, renames_1.adviseRename)(header.replace(/^(?!zephyr\/)/, 'zephyr/'), exists, image.zephyrBase) ??
        (close && `Did you mean ${node_path_1.posix.join((0, node_path_1.dirname)(header), close)}?`));
}
function optionOfHeader(header, image) {
    for (const [name, folder] of image.modules()) {
        const kconfig = (0, node_path_1.join)(glueOf(name, image), 'Kconfig');
        if (name.startsWith('hal_') || !(0, files_1.isFile)(kconfig) || !(0, app_files_1.filesUnder)(folder).some(isHeader(header)))
            continue;
        return (0, kconfig_1.parseDefinitions)((0, files_1.readOrEmpty)(kconfig)).find(({ prompt, type }) => prompt && type === 'bool')?.name;
    }
    return undefined;
}
function suitsBuild({ name }, image) {
    const condition = /^if\s*\((.*)\)/m.exec((0, files_1.readOrEmpty)((0, node_path_1.join)(glueOf(name, image), 'CMakeLists.txt')))?.[1] ?? '';
    return [...condition.matchAll(/CONFIG_(\w+)/g)].some(([, option = '']) => image.values().get(option) === 'y');
}
function projectOfUsers(header, projects, { zephyrBase }) {
    const users = USERS_OF_MODULES.flatMap((part) => (0, app_files_1.filesUnder)((0, node_path_1.join)(zephyrBase, part)).filter(includes(header)));
    const named = users.map((file) => (0, modules_1.projectNamedIn)((0, node_path_1.relative)(zephyrBase, file), projects));
    return named.find((project) => named.filter((other) => other === project).length > named.length / 3 && project);
}
function outdatedProject(header, image) {
    const project = (0, modules_1.projectNamedIn)(header, (0, manifest_1.zephyrProjects)(image.zephyrBase));
    if (!project || (0, modules_1.missingProjects)(image).some(({ name }) => name === project.name))
        return undefined;
    return (0, app_files_1.filesUnder)((0, node_path_1.join)(image.build.workspace.dir, project.path)).some(isHeader(header))
        ? undefined
        : project;
}
function projectOfHeader(header, includer, image) {
    const missing = (0, modules_1.missingProjects)(image);
    const isOwn = image.isOwn(includer);
    const path = includer && !isOwn ? (0, node_path_1.relative)(image.zephyrBase, (0, layout_1.absolute)(includer.file, image.folders)) : '';
    if (header.startsWith('zephyr/'))
        return (0, modules_1.projectNamedIn)(path, missing.filter(({ name }) => name.startsWith('hal_')));
    const having = (folderOf, test) => {
        const found = missing.filter((project) => (0, app_files_1.filesUnder)(folderOf(project)).some(test));
        if (found.length < 2)
            return found[0];
        return found.find((project) => suitsBuild(project, image)) ?? (0, modules_1.projectNamedIn)(header, found);
    };
    const glue = ({ name }) => glueOf(name, image);
    const telling = isOwn && !header.includes('/') ? missing.filter(({ name }) => !/^hal_.{2,3}$/.test(name)) : missing;
    const holder = having(glue, isHeader(header)) ??
        having((project) => (0, node_path_1.join)(image.build.workspace.dir, project.path), isHeader(header));
    if (holder || (!isOwn && outdatedProject(header, image)))
        return holder;
    return ((0, modules_1.projectNamedIn)(header, telling) ??
        (0, modules_1.projectNamedIn)(path, missing) ??
        having(glue, includes(header)) ??
        projectOfUsers(header, missing, image));
}
function explainMissingHeader(header, places, image) {
    const [includer] = places;
    const hint = image.isOwn(includer) ? adviseOwnInclude(header, image) : undefined;
    if (hint)
        return { hint };
    if (COMMON_NAMES.test(header))
        return {};
    const option = optionOfHeader(header, image);
    const changes = option && new kconfig_changes_1.ChangeFinder(image.kconfig()).toEnable(option);
    if (changes && changes.length > 0)
        return (0, advice_1.adviseChanges)(changes, places, image);
    const project = projectOfHeader(header, includer, image);
    const outdated = project || image.isOwn(includer) ? undefined : outdatedProject(header, image);
    if (outdated)
        return {
            hint: `The module ${outdated.name} lacks this file, so it may not be at the revision that this Zephyr needs. Run west update.`,
        };
    if (!project)
        return {};
    const blamed = image.isOwn(includer) ? places : places.slice(0, 1);
    const message = `The workspace has no ${project.name} module, so ${header} is missing.`;
    return { ...(0, modules_1.explainMissingModule)(project, blamed, image), message };
}
