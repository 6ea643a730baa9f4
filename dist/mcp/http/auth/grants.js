"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.Grants = exports.ROLES = void 0;
exports.tokenSubject = tokenSubject;
const token_fault_1 = require("../../../formats/access/token-fault");
const value_1 = require("../../../formats/json/value");
exports.ROLES = ['read', 'operate'];
const textsIn = (...claims) => claims.flat().filter((item) => typeof item === 'string');
function tokenSubject({ sub }) {
    if (typeof sub === 'string' && /^\P{C}{1,255}$/u.test(sub))
        return sub;
    throw new token_fault_1.BadToken({ kind: 'no_subject' });
}
class Grants {
    settings;
    constructor(settings) {
        this.settings = settings;
    }
    scopeOf(role) {
        return `${this.settings.scopePrefix}bringup:${role}`;
    }
    roleOf(claims) {
        const scopes = textsIn(claims.scope, claims.scp).flatMap((text) => text.split(' '));
        const granted = [scopes, textsIn(claims.roles)].flatMap((names) => this.highestIn(names) ?? []);
        if (granted.length === 0)
            return undefined;
        return granted.includes('read') || !this.isOperator(claims) ? 'read' : 'operate';
    }
    highestIn(names) {
        return exports.ROLES.findLast((role) => names.includes(this.scopeOf(role)) || names.includes(`bringup:${role}`));
    }
    isOperator({ sub, roles, groups, realm_access }) {
        const keycloakRoles = (0, value_1.isObject)(realm_access) ? realm_access.roles : undefined;
        return textsIn(sub, roles, groups, keycloakRoles).some((name) => this.settings.operators.includes(name));
    }
}
exports.Grants = Grants;
