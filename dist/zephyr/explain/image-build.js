"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.ImageBuild = exports.fileAndLine = void 0;
const node_path_1 = require("node:path");
const sysbuild_images_1 = require("../../formats/diagnostics/sysbuild-images");
const devicetree_1 = require("../../formats/zephyr/devicetree");
const generated_1 = require("../../jobs/built/generated");
const layout_1 = require("../../jobs/diagnosis/layout");
const cmake_cache_1 = require("../../system/cmake-cache");
const files_1 = require("../../system/files");
const paths_1 = require("../../system/paths");
const kconfig_tree_1 = require("../inspect/kconfig-tree");
const reference_1 = require("../reference/reference");
const roots_1 = require("../reference/roots");
const kconfig_model_1 = require("./kconfig-model");
const kconfig_sources_1 = require("./kconfig-sources");
const fileAndLine = ({ file, line }) => ({ file, line });
exports.fileAndLine = fileAndLine;
const VENDORED = ['modules', 'bootloader', 'nrf', 'nrfxlib'];
function once(make) {
    let made;
    return () => {
        made ??= [make()];
        return made[0];
    };
}
class ImageBuild {
    build;
    otherImage;
    dir;
    sourceDir;
    zephyrBase;
    cache;
    folders;
    constructor(build, image) {
        this.build = build;
        const { workspace, app, dir, appFiles } = build;
        this.otherImage = image === (0, node_path_1.basename)(app.path) ? undefined : image;
        const nested = (0, node_path_1.join)(dir, image ?? (0, node_path_1.basename)(app.path));
        this.dir = image !== sysbuild_images_1.SYSBUILD && (0, files_1.isFile)((0, node_path_1.join)(nested, 'CMakeCache.txt')) ? nested : dir;
        this.cache = (0, cmake_cache_1.readCMakeCache)(this.dir);
        this.sourceDir = (this.otherImage && this.cache.get('CMAKE_HOME_DIRECTORY')) || app.path;
        this.zephyrBase = workspace.zephyrBase ?? (0, node_path_1.join)(workspace.dir, 'zephyr');
        const vendored = [workspace.dir, (0, node_path_1.dirname)(this.zephyrBase)].flatMap((top) => VENDORED.map((name) => (0, node_path_1.join)(top, name)));
        this.folders = {
            sourceDir: app.path,
            sourceFiles: appFiles,
            workDirs: [this.sourceDir, this.dir, dir, this.zephyrBase, (0, node_path_1.join)(this.zephyrBase, 'share/sysbuild')],
            foreignDirs: [dir, this.zephyrBase, ...vendored.filter((folder) => folder !== workspace.manifestDir)],
        };
    }
    get isSysbuild() {
        return this.otherImage === sysbuild_images_1.SYSBUILD;
    }
    userFile(extension) {
        if (this.isSysbuild)
            return 'sysbuild.conf';
        const name = extension === 'conf' ? 'prj.conf' : 'app.overlay';
        const { app, appFiles } = this.build;
        if ((0, paths_1.isInside)(app.path, this.sourceDir)) {
            const used = extension === 'overlay' ? this.devicetreeFiles() : [];
            const file = used.find((each) => (0, paths_1.isInside)(this.sourceDir, each) && each.endsWith('.overlay')) ??
                (0, node_path_1.join)(this.sourceDir, name);
            return (0, node_path_1.relative)(app.path, file).replaceAll(node_path_1.sep, '/');
        }
        const folder = `sysbuild/${this.otherImage}`;
        const hasFolder = appFiles.some((file) => (0, paths_1.isInside)((0, node_path_1.join)(app.path, folder), file));
        return hasFolder ? `${folder}/${name}` : `${folder}.${extension}`;
    }
    option(name) {
        return `${this.isSysbuild ? 'SB_' : ''}CONFIG_${name}`;
    }
    isOwn = (place) => !!place && !place.file.startsWith('<') && (0, layout_1.isUserFile)((0, layout_1.absolute)(place.file, this.folders), this.folders);
    ownPlace(places) {
        return [(0, layout_1.userPlace)(places, this.folders)].find(this.isOwn);
    }
    assignments = once(() => (0, kconfig_tree_1.assignmentsIn)(this.fragments()));
    ownAssignment(names) {
        return this.assignments().findLast((assignment) => names.includes(assignment.name) && this.isOwn(assignment));
    }
    values = once(() => (0, generated_1.finalValues)(this.dir));
    kconfig = once(() => {
        const shields = this.cache.get('SHIELD')?.split(/[; ]/) ?? [];
        return new kconfig_model_1.KconfigModel((0, kconfig_sources_1.readKconfigSources)(this), this.assignments(), this.values(), this.nodes(), shields);
    });
    modules = once(() => (0, generated_1.moduleFolders)(this.dir));
    reference = once(() => {
        const modules = [...this.modules().values()].flatMap((folder) => (0, roots_1.moduleRoot)(folder) ?? []);
        const named = ['BOARD_DIR', 'DTS_ROOT'].flatMap((name) => this.cache.get(name)?.split(';') ?? []);
        const dtsRoots = named
            .filter((dir) => dir && !(0, paths_1.isInside)(this.zephyrBase, dir))
            .map((dir) => ({ dir, dtsRoot: dir }));
        return new reference_1.Reference(this.zephyrBase, [...modules, (0, roots_1.appRoot)(this.sourceDir), ...dtsRoots], this.build.project);
    });
    nodes = once(() => (0, generated_1.readDevicetree)((0, node_path_1.join)(this.dir, 'zephyr/zephyr.dts')));
    preprocessed = once(() => (0, files_1.readOrEmpty)((0, node_path_1.join)(this.dir, 'zephyr/zephyr.dts.pre')));
    devicetreeFiles = once(() => {
        const files = new Set((0, devicetree_1.preprocessedLines)(this.preprocessed()).map(({ file }) => file));
        return [...files].flatMap((file) => file === '' || file.startsWith('<') ? [] : (0, layout_1.absolute)(file, this.folders));
    });
    sourceNodes = once(() => {
        const preprocessed = (0, devicetree_1.parseDevicetree)(this.preprocessed(), '');
        const overlays = this.build.appFiles.filter((file) => /\.(overlay|dtsi?)$/.test(file));
        return preprocessed.length > 0 ? preprocessed : overlays.flatMap(generated_1.readDevicetree);
    });
    fragments() {
        const { fragments, app } = this.build;
        const lists = [[]];
        fragments.forEach((file, index) => {
            if (file.endsWith('_defconfig') && !fragments[index - 1]?.endsWith('_defconfig'))
                lists.push([]);
            lists.at(-1)?.push(file);
        });
        const ownFile = (0, node_path_1.join)(app.path, this.isSysbuild ? 'sysbuild.conf' : this.userFile('conf'));
        if (this.isSysbuild)
            return lists[0]?.includes(ownFile) ? lists[0] : [ownFile];
        const ofImage = lists.findLast((list) => list.some((file) => file === ownFile || (0, paths_1.isInside)(this.dir, file)));
        return ofImage ?? (this.otherImage || fragments.length === 0 ? [ownFile] : (lists.at(-1) ?? []));
    }
}
exports.ImageBuild = ImageBuild;
