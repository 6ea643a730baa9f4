"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.callsZephyr = void 0;
exports.findApps = findApps;
exports.resolveApp = resolveApp;
const node_path_1 = require("node:path");
const nearest_1 = require("../formats/text/nearest");
const failure_1 = require("../system/failure");
const files_1 = require("../system/files");
const paths_1 = require("../system/paths");
const project_1 = require("../system/project");
const user_path_1 = require("../tool/user-path");
const MAX_DEPTH = 6;
const hasCMakeLists = (dir) => (0, files_1.isFile)((0, node_path_1.join)(dir, 'CMakeLists.txt'));
const callsZephyr = (dir) => /^\s*find_package\s*\(\s*Zephyr\b/im.test((0, files_1.readOrEmpty)((0, node_path_1.join)(dir, 'CMakeLists.txt')));
exports.callsZephyr = callsZephyr;
const nameFrom = (root, path) => (0, node_path_1.relative)(root, path).replaceAll(node_path_1.sep, '/') || (0, node_path_1.basename)(path);
function appsUnder(dir, insideApp = false, depth = 0) {
    if (depth === MAX_DEPTH)
        return [];
    return (0, files_1.listFolder)(dir).flatMap((entry) => {
        const path = (0, node_path_1.join)(dir, entry.name);
        if (entry.isFile() || /^(\.|node_modules$|twister-out)/.test(entry.name) || !(0, files_1.isFolder)(path))
            return [];
        if ((insideApp && entry.name === 'build') || (0, files_1.isFile)((0, node_path_1.join)(path, 'CMakeCache.txt')))
            return [];
        if (entry.isSymbolicLink() && (0, paths_1.leadsBackUp)(path))
            return [];
        const isApp = insideApp ? (0, exports.callsZephyr)(path) : hasCMakeLists(path);
        return [...(isApp ? [path] : []), ...appsUnder(path, insideApp || isApp, depth + 1)];
    });
}
function appHomes({ project }, { dir, manifestDir, zephyrBase }) {
    const around = (0, paths_1.foldersUpward)(project.dir).find((folder) => (0, files_1.isFolder)((0, node_path_1.join)(folder, '.west'))) ?? dir;
    const isOwn = around === dir && (0, project_1.defaultWorkspace)(project) === dir;
    return [
        ...new Set([dir, manifestDir ?? dir, ...(isOwn ? [project.dir, (0, node_path_1.dirname)(project.stateDir)] : [])]),
    ].filter((home) => home !== zephyrBase);
}
function findApps(asker, workspace) {
    const apps = new Map();
    const names = new Set();
    const add = (name, path) => {
        const real = (0, paths_1.realPath)(path);
        if (apps.has(real) || !(0, user_path_1.mayReach)(asker, path))
            return;
        apps.set(real, { name: names.has(name) ? nameFrom(workspace.dir, path) : name, path });
        names.add(name);
    };
    const homes = appHomes(asker, workspace);
    for (const folder of homes.map((home) => (0, node_path_1.join)(home, 'apps'))) {
        for (const path of appsUnder(folder))
            add(nameFrom(folder, path), path);
    }
    for (const home of homes) {
        const isManifest = home === workspace.manifestDir;
        const isPlainRepository = isManifest && !(0, files_1.isFile)((0, node_path_1.join)(home, 'zephyr/module.yml'));
        if (isPlainRepository ? hasCMakeLists(home) : (0, exports.callsZephyr)(home))
            add((0, node_path_1.basename)(home), home);
        const app = (0, node_path_1.join)(home, 'app');
        if (isManifest ? hasCMakeLists(app) : (0, exports.callsZephyr)(app))
            add('app', app);
    }
    return [...apps.values()];
}
function resolveApp(asker, workspace, wanted) {
    const apps = findApps(asker, workspace);
    const named = apps.find(({ name }) => name === wanted);
    if (named)
        return named;
    const paths = [
        ...new Set([asker.project.dir, workspace.dir].map((base) => (0, user_path_1.resolveUserPath)(asker, wanted, base))),
    ];
    const path = paths.find(hasCMakeLists);
    if (path)
        return apps.find((app) => (0, paths_1.realPath)(app.path) === (0, paths_1.realPath)(path)) ?? { name: (0, node_path_1.basename)(path), path };
    const alike = apps.filter((app) => (0, node_path_1.basename)(app.path) === wanted);
    if (alike[0] && alike.length === 1)
        return alike[0];
    const looked = [...appHomes(asker, workspace).map((home) => (0, node_path_1.join)(home, 'apps')), ...paths].join(', ');
    const advice = (0, nearest_1.suggest)(wanted, (alike.length > 1 ? alike : apps).map(({ name }) => name));
    throw new failure_1.Failure('APP_NOT_FOUND', `No app "${wanted}". ${advice} Looked for a CMakeLists.txt in ${looked}. create_app makes a new one.`);
}
