"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.withSharedCcache = withSharedCcache;
exports.withQuickMisses = withQuickMisses;
const node_os_1 = require("node:os");
const node_path_1 = require("node:path");
const files_1 = require("../../system/files");
const MAX_EDITED_FILES = 3;
function userHasDecided(env) {
    if (['CCACHE_BASEDIR', 'CCACHE_HASHDIR', 'CCACHE_NOHASHDIR'].some((name) => name in env))
        return true;
    const folders = [
        env.CCACHE_DIR,
        (0, node_path_1.join)(env.XDG_CONFIG_HOME ?? (0, node_path_1.join)((0, node_os_1.homedir)(), '.config'), 'ccache'),
        (0, node_path_1.join)((0, node_os_1.homedir)(), '.ccache'),
        (0, node_path_1.join)((0, node_os_1.homedir)(), 'Library/Preferences/ccache'),
        '/etc',
    ];
    const files = env.CCACHE_CONFIGPATH
        ? [env.CCACHE_CONFIGPATH]
        : folders.flatMap((dir) => (dir ? (0, node_path_1.join)(dir, 'ccache.conf') : []));
    return files.some((file) => /^\s*(base_dir|hash_dir)\s*=/m.test((0, files_1.readOrEmpty)(file)));
}
function withSharedCcache(env, buildDir, hasStaleHits) {
    return {
        ...env,
        ...(!userHasDecided(env) && { CCACHE_BASEDIR: buildDir, CCACHE_NOHASHDIR: '1' }),
        PYTHONCOERCECLOCALE: '0',
        ...(hasStaleHits && { CCACHE_RECACHE: '1' }),
    };
}
function withQuickMisses(env, changed) {
    const isSmallEdit = changed.length <= MAX_EDITED_FILES && changed.every((file) => /\.c(c|pp|xx)?$/.test(file));
    return changed.length > 0 && isSmallEdit ? { ...env, CCACHE_READONLY_DIRECT: '1' } : env;
}
