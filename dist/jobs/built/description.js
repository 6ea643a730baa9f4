"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.DEFAULT_BAUD = exports.BUILD_SETTINGS = void 0;
exports.BUILD_SETTINGS = [
    'APPLICATION_SOURCE_DIR',
    'ZEPHYR_BASE',
    'SOC_SVD_FILE',
    'CMAKE_ADDR2LINE',
    'CMAKE_GDB',
    'CMAKE_GDB_NO_PY',
];
exports.DEFAULT_BAUD = 115200;
