import { BadToken } from '../../../formats/access/token-fault';
import { isObject, type JsonObject } from '../../../formats/json/value';
import type { Caller } from '../../../tool/context';
import type { OAuthSettings } from '../settings';

export type Role = Caller['role'];
export const ROLES: Role[] = ['read', 'operate'];

/** A claim may hold one text or a list of them. */
const textsIn = (...claims: unknown[]): string[] => claims.flat().filter((item) => typeof item === 'string');

export function tokenSubject({ sub }: JsonObject): string {
  if (typeof sub === 'string' && /^\P{C}{1,255}$/u.test(sub)) return sub;
  throw new BadToken({ kind: 'no_subject' });
}

/** Turns the claims of a verified token into a role. */
export class Grants {
  constructor(private readonly settings: Pick<OAuthSettings, 'operators' | 'scopePrefix'>) {}

  /** The name by which a client asks the issuer for a role. */
  scopeOf(role: Role): string {
    return `${this.settings.scopePrefix}bringup:${role}`;
  }

  /** Scopes say what the client asked for, and `roles` what its user was assigned. The lesser counts. */
  roleOf(claims: JsonObject): Role | undefined {
    const scopes = textsIn(claims.scope, claims.scp).flatMap((text) => text.split(' '));
    const granted = [scopes, textsIn(claims.roles)].flatMap((names) => this.highestIn(names) ?? []);
    if (granted.length === 0) return undefined;
    return granted.includes('read') || !this.isOperator(claims) ? 'read' : 'operate';
  }

  /** Entra wants the prefix in a request, and leaves it out of the token. */
  private highestIn(names: string[]): Role | undefined {
    return ROLES.findLast((role) => names.includes(this.scopeOf(role)) || names.includes(`bringup:${role}`));
  }

  private isOperator({ sub, roles, groups, realm_access }: JsonObject): boolean {
    const keycloakRoles = isObject(realm_access) ? realm_access.roles : undefined;
    return textsIn(sub, roles, groups, keycloakRoles).some((name) => this.settings.operators.includes(name));
  }
}
