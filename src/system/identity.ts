import { findConfigFile, type Project } from './project';

export interface Identity {
  name: string;
  version: string;
}

export const PRODUCT: Identity = { name: 'bringup', version: require('../../package.json').version };

/** A hash of all the compiled code, which scripts/compile.js writes here. */
export const BUILD_HASH: string = 'BUILD_HASH_PLACEHOLDER';

const identities = new WeakMap<Project, Identity>();

function configuredIdentity(project: Project): Identity {
  if (!findConfigFile(project)) return PRODUCT;
  // Required here, so that a start without a config does not load the YAML reader.
  const { configSection }: typeof import('./config') = require('./config');
  try {
    const server = configSection(project, 'server');
    return {
      name: server.get('name').text(PRODUCT.name),
      version: server.get('version').text(PRODUCT.version),
    };
  } catch {
    // A config mistake must not fail the handshake; `doctor` reports it.
    return PRODUCT;
  }
}

/** The name and version that clients are told. Fixed at first use. */
export function serverIdentity(project: Project): Identity {
  const identity = identities.get(project) ?? configuredIdentity(project);
  identities.set(project, identity);
  return identity;
}
