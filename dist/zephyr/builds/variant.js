"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.asVariant = asVariant;
function asVariant(request, variant) {
    const { name, board = request.board, cmake = [], configureOnly = false } = variant;
    const { args } = request;
    return {
        ...request,
        board,
        dir: `${request.dir}.${name}`,
        isVariant: true,
        args: {
            ...args,
            west: configureOnly ? [...args.west, '--cmake-only'] : args.west,
            cmake: [...args.cmake, ...cmake],
            partial: args.partial || configureOnly,
        },
    };
}
