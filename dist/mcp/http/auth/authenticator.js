"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.Authenticator = exports.ENDPOINTS = void 0;
const token_fault_1 = require("../../../formats/access/token-fault");
const token_list_1 = require("../../../formats/access/token-list");
const text_1 = require("../../../formats/text/text");
const failure_1 = require("../../../system/failure");
const log_1 = require("../../log");
const refusal_1 = require("../refusal");
const grants_1 = require("./grants");
const issuer_1 = require("./issuer");
const OAUTH_PREFIX = 'oauth:';
const OWN_USER = { name: token_list_1.ANONYMOUS, role: 'operate', remote: true };
exports.ENDPOINTS = ['/mcp', '/sse'];
const pathOf = ({ endpoint, only }) => endpoint + (only ? `?scope=${only}` : '');
function quote(found) {
    if (found === undefined)
        return 'missing';
    const text = [found].flat().map((item) => (typeof item === 'string' ? item : JSON.stringify(item)));
    return `'${(0, text_1.clip)(text.join(', '), 120).replace(/[^ -~]|["\\]/g, '?')}'`;
}
function describeFault(fault) {
    switch (fault.kind) {
        case 'not_a_jwt':
            return 'it is not a signed JWT. Set the issuer to give JWT access tokens for this server';
        case 'algorithm':
            return `its algorithm is ${quote(fault.found)}. Set the issuer to sign with RSA, ECDSA or EdDSA`;
        case 'extension':
            return 'it needs an extension of JWT. Set the issuer to leave out the crit header';
        case 'type':
            return `its type is ${quote(fault.found)}. Send an access token`;
        case 'issuer':
            return `its issuer is ${quote(fault.found)}, not ${quote(fault.expected)}. Log in there, or have the server's owner correct --oauth-issuer`;
        case 'audience':
            return `its audience is ${quote(fault.found)}, not ${quote(fault.expected)}. The server's owner must set that audience at the issuer, or name the issuer's own with --oauth-audience`;
        case 'no_expiry':
            return 'it has no expiry. Set the issuer to give tokens a lifetime';
        case 'expired':
            return 'it has expired. Get a new one';
        case 'early':
            return 'it is not valid yet. Compare the clocks of the issuer and this server';
        case 'signature':
            return "its signature fits none of the issuer's keys. Log in again";
        case 'no_subject':
            return 'it has no usable subject. Set the issuer to include the sub claim';
    }
}
function trustIssuer(settings, site) {
    const ownUrls = [...exports.ENDPOINTS, '', '/'].flatMap((endpoint) => [undefined, ...grants_1.ROLES].map((only) => site.url + pathOf({ endpoint, only })));
    const issuer = new issuer_1.Issuer(settings.issuer, settings.audience === undefined ? ownUrls : [settings.audience]);
    void issuer.refreshKeys();
    return { issuer, grants: new grants_1.Grants(settings) };
}
class Authenticator {
    site;
    tokens;
    owner;
    oauth;
    log = (0, log_1.sparingLog)();
    constructor(site, tokens, oauth, owner) {
        this.site = site;
        this.tokens = tokens;
        this.owner = owner;
        this.oauth = oauth && trustIssuer(oauth, site);
    }
    async identify({ headers, socket }, resource) {
        if (this.owner?.by === 'system') {
            if (await this.owner.holds(socket))
                return OWN_USER;
            throw new refusal_1.Refusal(403, 'This server lets in only the user who started it. To share it, start it with --token-file.');
        }
        const token = /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1];
        if (!token) {
            const advice = 'Send a token, as the header "Authorization: Bearer TOKEN".';
            throw new refusal_1.Refusal(401, advice, this.challenge(resource));
        }
        if (this.owner?.holds(token))
            return OWN_USER;
        const named = this.tokens?.find(token);
        if (named)
            return named;
        if (this.oauth)
            return this.identifySubject(this.oauth, token, resource);
        throw this.refuse(resource, 'invalid_token', "it is unknown. Ask the server's owner for one");
    }
    revoked(names) {
        const valid = this.tokens?.settledNames();
        return valid ? names.filter((name) => !valid.has(name) && !name.startsWith(OAUTH_PREFIX)) : [];
    }
    metadata(resource) {
        const { oauth } = this;
        return (oauth && {
            resource: this.site.url + pathOf(resource),
            authorization_servers: [oauth.issuer.url],
            scopes_supported: (resource.only ? [resource.only] : grants_1.ROLES).map((role) => oauth.grants.scopeOf(role)),
            bearer_methods_supported: ['header'],
        });
    }
    async identifySubject(oauth, token, resource) {
        try {
            const claims = await oauth.issuer.verify(token);
            const role = oauth.grants.roleOf(claims);
            if (role)
                return { name: OAUTH_PREFIX + (0, grants_1.tokenSubject)(claims), role, remote: true };
        }
        catch (error) {
            if (error instanceof token_fault_1.BadToken)
                throw this.refuse(resource, 'invalid_token', describeFault(error.fault));
            throw error instanceof failure_1.Failure ? (0, refusal_1.tryLater)(503, error.message) : error;
        }
        const scopes = grants_1.ROLES.map((role) => oauth.grants.scopeOf(role)).join(' or ');
        throw this.refuse(resource, 'insufficient_scope', `it needs the scope ${scopes}`);
    }
    refuse(resource, error, why) {
        this.log(`refused a token: ${why}.`);
        const reason = `The token is refused: ${why}.`;
        const headers = this.challenge(resource, { error, error_description: reason });
        return new refusal_1.Refusal(error === 'insufficient_scope' ? 403 : 401, reason, headers);
    }
    challenge(resource, details = {}) {
        const fields = Object.entries({
            realm: 'bringup',
            ...details,
            scope: this.metadata(resource)?.scopes_supported.join(' '),
            resource_metadata: this.oauth && this.site.metadataUrl(pathOf(resource)),
        }).flatMap(([name, value]) => (value ? [`${name}="${value}"`] : []));
        return { 'www-authenticate': `Bearer ${fields.join(', ')}` };
    }
}
exports.Authenticator = Authenticator;
