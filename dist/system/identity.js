"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.BUILD_HASH = exports.PRODUCT = void 0;
exports.serverIdentity = serverIdentity;
const project_1 = require("./project");
exports.PRODUCT = { name: 'bringup', version: require('../../package.json').version };
exports.BUILD_HASH = '0eed93bd784e4b0c';
const identities = new WeakMap();
function configuredIdentity(project) {
    if (!(0, project_1.findConfigFile)(project))
        return exports.PRODUCT;
    const { configSection } = require('./config');
    try {
        const server = configSection(project, 'server');
        return {
            name: server.get('name').text(exports.PRODUCT.name),
            version: server.get('version').text(exports.PRODUCT.version),
        };
    }
    catch {
        return exports.PRODUCT;
    }
}
function serverIdentity(project) {
    const identity = identities.get(project) ?? configuredIdentity(project);
    identities.set(project, identity);
    return identity;
}
