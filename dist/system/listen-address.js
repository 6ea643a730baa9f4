"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.MAX_PORT = void 0;
exports.readAddress = readAddress;
const config_1 = require("./config");
exports.MAX_PORT = 65535;
function readAddress(project) {
    const server = (0, config_1.configSection)(project, 'server').withKeys('name', 'version', 'host', 'port');
    return {
        host: server.get('host').text(''),
        port: server.get('port').number({ fallback: 8000, min: 0, max: exports.MAX_PORT, integer: true }),
    };
}
