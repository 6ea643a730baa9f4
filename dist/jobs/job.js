"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.FAILURE_CODES = void 0;
exports.FAILURE_CODES = {
    build: 'BUILD_FAILED',
    tests: 'TESTS_FAILED',
    module: 'BUILD_TOOL_ERROR',
    run: 'RUN_FAILED',
};
