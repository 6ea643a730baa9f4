"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.mayReach = mayReach;
exports.resolveUserPath = resolveUserPath;
const failure_1 = require("../system/failure");
const paths_1 = require("../system/paths");
const project_1 = require("../system/project");
function mayReach({ project, caller }, path) {
    if (!caller.remote)
        return true;
    const roots = [project.dir, (0, project_1.defaultWorkspace)(project)].filter((root) => root !== undefined);
    if ((0, paths_1.isNetworkPath)(path) && !roots.some((root) => (0, paths_1.isInside)(root, path)))
        return false;
    const real = (0, paths_1.realPath)(path);
    if (project.secrets?.some((secret) => (0, paths_1.isInside)((0, paths_1.realPath)(secret), real)))
        return false;
    return roots.some((root) => (0, paths_1.isInside)((0, paths_1.realPath)(root), real));
}
function resolveUserPath(context, path, base = context.project.dir) {
    const absolute = (0, paths_1.absolutePath)(base, path);
    if (mayReach(context, absolute))
        return absolute;
    throw new failure_1.Failure('PATH_NOT_ALLOWED', `${path} lies outside the project and the workspace, or holds the server's secrets, so a remote caller cannot use it. Use a path inside them.`);
}
