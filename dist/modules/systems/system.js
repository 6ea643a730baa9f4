"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.invalidBuild = void 0;
const failure_1 = require("../../system/failure");
const invalidBuild = (message) => new failure_1.Failure('BUILD_CONFIG_INVALID', message);
exports.invalidBuild = invalidBuild;
