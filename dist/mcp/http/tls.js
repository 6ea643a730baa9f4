"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.Certificate = void 0;
const node_crypto_1 = require("node:crypto");
const node_tls_1 = require("node:tls");
const failure_1 = require("../../system/failure");
const files_1 = require("../../system/files");
const log_1 = require("../log");
const file_watch_1 = require("./file-watch");
function readPem(path, option) {
    const bytes = (0, files_1.readBytes)(path);
    if (bytes)
        return bytes;
    throw new failure_1.Failure('TLS_INVALID', `${path} does not exist. Check ${option}.`);
}
function load(certFile, keyFile) {
    const pem = { cert: readPem(certFile, '--tls-cert'), key: readPem(keyFile, '--tls-key') };
    try {
        (0, node_tls_1.createSecureContext)(pem);
        const leaf = new node_crypto_1.X509Certificate(pem.cert);
        if (leaf.checkPrivateKey((0, node_crypto_1.createPrivateKey)(pem.key)))
            return { pem, leaf };
        throw new Error('key values mismatch');
    }
    catch (error) {
        throw new failure_1.Failure('TLS_INVALID', `${certFile} and ${keyFile} must be a PEM certificate and its key, with no passphrase (${(0, failure_1.errorMessage)(error)}).`);
    }
}
class Certificate {
    certFile;
    keyFile;
    credentials;
    hasChanged;
    constructor(certFile, keyFile) {
        this.certFile = certFile;
        this.keyFile = keyFile;
        this.hasChanged = (0, file_watch_1.watchFiles)(certFile, keyFile);
        this.credentials = load(certFile, keyFile);
    }
    get pem() {
        return this.credentials.pem;
    }
    names(host) {
        return this.credentials.leaf.checkHost(host) !== undefined;
    }
    renew(listener) {
        if (!this.hasChanged())
            return;
        try {
            this.credentials = load(this.certFile, this.keyFile);
            listener.setSecureContext(this.pem);
        }
        catch (error) {
            (0, log_1.log)(`${(0, failure_1.errorMessage)(error)} The former certificate stays in use.`);
        }
    }
}
exports.Certificate = Certificate;
