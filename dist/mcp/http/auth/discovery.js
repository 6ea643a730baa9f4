"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.fetchKeys = fetchKeys;
const host_name_1 = require("../../../formats/access/host-name");
const jwt_1 = require("../../../formats/access/jwt");
const value_1 = require("../../../formats/json/value");
const text_1 = require("../../../formats/text/text");
const limits_1 = require("../../../system/limits");
const TIMEOUT_MS = 5000;
const DOCUMENT_BYTES = limits_1.MiB;
async function fetchJson(url, signal) {
    const options = { signal, redirect: 'manual', headers: { accept: 'application/json' } };
    const response = await fetch(url, options).catch((error) => Promise.reject(error.cause ?? error));
    let text = '';
    for await (const piece of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
        text += piece;
        if (text.length > DOCUMENT_BYTES)
            throw new Error(`${url} is over ${(0, limits_1.describeBytes)(DOCUMENT_BYTES)}`);
    }
    return response.status === 200 ? (0, value_1.tryParseJson)(text) : undefined;
}
function metadataUrls(issuer) {
    const { origin, pathname } = new URL(issuer);
    const path = pathname.replace(/\/$/, '');
    return new Set([
        `${origin}/.well-known/oauth-authorization-server${path}`,
        `${origin}/.well-known/openid-configuration${path}`,
        `${origin}${path}/.well-known/openid-configuration`,
    ]);
}
async function findKeysUrl(issuer, signal) {
    const candidates = metadataUrls(issuer);
    for (const candidate of candidates) {
        const metadata = await fetchJson(new URL(candidate), signal);
        if (!(0, value_1.isObject)(metadata) || typeof metadata.jwks_uri !== 'string')
            continue;
        if (metadata.issuer !== issuer) {
            const named = (0, text_1.clip)(JSON.stringify(metadata.issuer ?? ''), 200);
            throw new Error(`it calls itself ${named}, and --oauth-issuer must match that exactly`);
        }
        const url = new URL(metadata.jwks_uri);
        if (url.protocol === 'https:' || (issuer.startsWith('http:') && (0, host_name_1.isConfidential)(url)))
            return url;
        throw new Error('its jwks_uri is not https');
    }
    throw new Error(`no metadata with a jwks_uri is at ${[...candidates].join(' or ')}`);
}
async function fetchKeys(issuer) {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const url = await findKeysUrl(issuer, signal);
    const set = await fetchJson(url, signal);
    if (set === undefined)
        throw new Error(`${url} gives no JSON`);
    return (0, jwt_1.parseKeySet)(set);
}
