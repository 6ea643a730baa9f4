"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.withDevice = withDevice;
const format_error_1 = require("../../formats/format-error");
const svd_1 = require("../../formats/svd/svd");
const failure_1 = require("../../system/failure");
const files_1 = require("../../system/files");
const limits_1 = require("../../system/limits");
const target_record_1 = require("../target-record");
const MAX_SVD_BYTES = 64 * limits_1.MiB;
async function withDevice(station, work) {
    const path = station.svd ?? (0, target_record_1.readTargetRecord)(station).image?.facts?.settings.SOC_SVD_FILE;
    const advice = `Set svd: in the config of station ${station.name} to the SVD file from the chip's maker.`;
    const text = path ? (0, files_1.readText)(path, MAX_SVD_BYTES) : undefined;
    if (text === undefined) {
        const lack = path ? `${path} does not exist` : 'No build that was flashed here names an SVD file';
        throw new failure_1.Failure('SVD_NOT_FOUND', `${lack}. ${advice}`);
    }
    try {
        return await work((0, svd_1.parseSvd)(text));
    }
    catch (error) {
        if (!(error instanceof format_error_1.FormatError))
            throw error;
        const place = error.line ? `${path}:${error.line}` : path;
        throw new failure_1.Failure('SVD_INVALID', `${place} is no valid SVD file in UTF-8: ${error.message}. ${advice}`);
    }
}
