"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.DEFAULT_BAUD = exports.BUILD_SETTINGS = void 0;
exports.noRebuildOption = noRebuildOption;
exports.BUILD_SETTINGS = [
    'APPLICATION_SOURCE_DIR',
    'ZEPHYR_BASE',
    'SOC_SVD_FILE',
    'CMAKE_ADDR2LINE',
    'CMAKE_GDB',
    'CMAKE_GDB_NO_PY',
];
function noRebuildOption(facts) {
    const [major, minor] = facts?.zephyrVersion ?? [4, 3];
    return major * 100 + minor < 403 ? '--skip-rebuild' : '--no-rebuild';
}
exports.DEFAULT_BAUD = 115200;
