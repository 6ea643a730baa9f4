"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.wrongMethod = exports.tryLater = exports.Refusal = void 0;
const json_rpc_1 = require("../json-rpc");
class Refusal extends json_rpc_1.RpcError {
    status;
    headers;
    constructor(status, message, headers = {}) {
        super(json_rpc_1.INVALID_REQUEST, message);
        this.status = status;
        this.headers = headers;
    }
}
exports.Refusal = Refusal;
const tryLater = (status, message) => new Refusal(status, message, { 'retry-after': '1' });
exports.tryLater = tryLater;
const wrongMethod = (...allowed) => new Refusal(405, `This path takes ${allowed.join(' and ')} only.`, { allow: allowed.join(', ') });
exports.wrongMethod = wrongMethod;
