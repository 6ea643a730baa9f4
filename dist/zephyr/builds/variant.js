"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.asVariant = void 0;
const asVariant = (request, name, cmake = []) => ({
    ...request,
    dir: `${request.dir}.${name}`,
    isVariant: true,
    args: { ...request.args, cmake: [...request.args.cmake, ...cmake] },
});
exports.asVariant = asVariant;
