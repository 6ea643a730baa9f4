"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.httpSettings = httpSettings;
const host_name_1 = require("../formats/access/host-name");
const limits_1 = require("../mcp/http/limits");
const listen_address_1 = require("../system/listen-address");
const options_1 = require("./options");
const MAX_RATE = 1_000_000;
function wholeNumber(options, name, max) {
    const text = options[name];
    if (text === undefined)
        return undefined;
    if (/^\d+$/.test(text) && Number(text) <= max)
        return Number(text);
    throw new options_1.UsageError(`--${name} needs a whole number from 0 to ${max}, not "${text}".`);
}
function listOf(options, name) {
    const items = options[name]?.split(',').map((item) => item.trim());
    if (items?.includes(''))
        throw new options_1.UsageError(`--${name} has an empty item. Fill it in, or leave it out.`);
    return items;
}
function webUrl(name, text) {
    if (/^https?:\/\/[^\s?#@"*]+$/.test(text) && URL.canParse(text))
        return new URL(text);
    throw new options_1.UsageError(`--${name} needs a URL such as https://lab.example, with no query or user name.`);
}
function scopePrefix({ 'oauth-scope-prefix': prefix = '' }) {
    if (/[^!-~]|["\\]/.test(prefix))
        throw new options_1.UsageError('--oauth-scope-prefix must be ASCII, with no space, quote or backslash.');
    return /\w$/.test(prefix) ? `${prefix}/` : prefix;
}
function oauthSettings(options) {
    const issuer = options['oauth-issuer'];
    if (issuer === undefined) {
        const stray = Object.keys(options).find((name) => name.startsWith('oauth-'));
        if (stray)
            throw new options_1.UsageError(`--${stray} needs --oauth-issuer.`);
        return undefined;
    }
    if (!(0, host_name_1.isConfidential)(webUrl('oauth-issuer', issuer)))
        throw new options_1.UsageError('--oauth-issuer needs an https URL, unless it is on this machine.');
    return {
        issuer,
        audience: options['oauth-audience'],
        operators: listOf(options, 'oauth-operators') ?? [],
        scopePrefix: scopePrefix(options),
    };
}
function tlsFiles({ 'tls-cert': certFile, 'tls-key': keyFile }) {
    if (certFile && keyFile)
        return { certFile, keyFile };
    if (certFile || keyFile)
        throw new options_1.UsageError('--tls-cert and --tls-key go together. Give both.');
    return undefined;
}
function checkSafety(settings, options) {
    const { host, publicUrl, exposedAs, tls, tokenFile, oauth, allowedOrigins } = settings;
    if (exposedAs && !tokenFile && !oauth) {
        throw new options_1.UsageError(`Serving at ${exposedAs} needs authentication, since a caller can run builds on this machine. Add --token-file or --oauth-issuer.`);
    }
    if (oauth && !publicUrl && /^[0.:]+$/.test(host))
        throw new options_1.UsageError(`--oauth-issuer on ${host} needs --public-url: tokens are issued for that URL.`);
    if (allowedOrigins.length > 0 && !tokenFile && !oauth)
        throw new options_1.UsageError('--allow-origin needs authentication, or those pages could run programs on this machine. Add --token-file.');
    if (!tls && !(0, host_name_1.isLoopback)(host) && options['no-tls'] === undefined)
        throw new options_1.UsageError(`At ${host}, tokens would cross the network unencrypted. Add --tls-cert and --tls-key, or --no-tls if a VPN protects them.`);
}
function httpSettings(project, options) {
    const [empty] = Object.entries(options_1.HTTP_OPTIONS).find(([name, [value]]) => value && options[name] === '') ??
        [];
    if (empty)
        throw new options_1.UsageError(`--${empty} is empty. Give it a value, or leave it out.`);
    const oauth = oauthSettings(options);
    const publicUrl = options['public-url'] === undefined ? undefined : webUrl('public-url', options['public-url']);
    const config = (0, listen_address_1.readAddress)(project);
    const defaultRate = options['token-file'] || oauth ? limits_1.HTTP_LIMITS.requestsPerSecond : 0;
    const host = (options.host ?? config.host).replace(/^\[(.*)\]$/, '$1') || '127.0.0.1';
    const settings = {
        host,
        port: wholeNumber(options, 'port', listen_address_1.MAX_PORT) ?? config.port,
        tls: tlsFiles(options),
        tokenFile: options['token-file'],
        oauth,
        publicUrl,
        exposedAs: [host, publicUrl?.hostname].find((name) => name && !(0, host_name_1.isLoopback)(name)),
        allowedOrigins: (listOf(options, 'allow-origin') ?? []).map((url) => webUrl('allow-origin', url).origin),
        rateLimit: wholeNumber(options, 'rate-limit', MAX_RATE) ?? defaultRate,
    };
    checkSafety(settings, options);
    return settings;
}
