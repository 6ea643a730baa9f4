"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.imageOfJob = imageOfJob;
const digest_1 = require("../system/digest");
const failure_1 = require("../system/failure");
const files_1 = require("../system/files");
const limits_1 = require("../system/limits");
const describe_1 = require("./built/describe");
const follow_1 = require("./follow");
const store_1 = require("./store");
function readJobImage(image, id) {
    const bytes = (0, files_1.readBytes)(image.path, limits_1.LIMITS.firmwareBytes);
    if (bytes && (0, digest_1.sha256)(bytes) === image.sha256)
        return bytes;
    const fate = bytes ? 'replaced' : 'removed';
    throw new failure_1.Failure('IMAGE_REPLACED', `${image.path} has been ${fate} since job ${id} built it. Build again and use the new id.`);
}
function withWholeBuild(image, id) {
    if (image.facts || !image.build_dir)
        return image;
    readJobImage(image, id);
    return (0, describe_1.describeBuild)(image.build_dir) ?? image;
}
async function imageOfJob(context, buildId) {
    const { id, kind, status, image } = await (0, store_1.readJob)(context.project, (0, follow_1.resolveJobId)(context, buildId));
    if (status === 'running')
        throw new failure_1.Failure('JOB_RUNNING', `Job ${id} is still running. Wait for it with build_status.`);
    if (status === 'failed' && !(kind === 'run' && image))
        throw new failure_1.Failure('BUILD_FAILED', `Job ${id} failed, so it has no image. Fix it and build again.`);
    if (!image)
        throw new failure_1.Failure('IMAGE_NOT_FOUND', `Job ${id} built no single firmware image. Pass firmware_path.`);
    const whole = withWholeBuild(image, id);
    return { ...whole, bytes: readJobImage(whole, id) };
}
