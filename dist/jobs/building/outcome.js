"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.deliver = deliver;
function deliver(job, { fields, image, failure }) {
    job.report({ ...fields });
    if (failure)
        throw failure;
    if (image)
        job.offerImage(image);
    return image;
}
