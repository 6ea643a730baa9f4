import { createPrivateKey, X509Certificate } from 'node:crypto';
import { createSecureContext, type Server } from 'node:tls';
import { errorMessage, Failure } from '../../system/failure';
import { readBytes } from '../../system/files';
import { log } from '../log';
import { watchFiles } from './file-watch';

interface Credentials {
  pem: { cert: Buffer; key: Buffer };
  leaf: X509Certificate;
}

function readPem(path: string, option: string): Buffer {
  const bytes = readBytes(path);
  if (bytes) return bytes;
  throw new Failure('TLS_INVALID', `${path} does not exist. Check ${option}.`);
}

function load(certFile: string, keyFile: string): Credentials {
  const pem = { cert: readPem(certFile, '--tls-cert'), key: readPem(keyFile, '--tls-key') };
  try {
    createSecureContext(pem);
    const leaf = new X509Certificate(pem.cert);
    // OpenSSL compares the two only when they are of one type.
    if (leaf.checkPrivateKey(createPrivateKey(pem.key))) return { pem, leaf };
    throw new Error('key values mismatch');
  } catch (error) {
    throw new Failure(
      'TLS_INVALID',
      `${certFile} and ${keyFile} must be a PEM certificate and its key, with no passphrase (${errorMessage(error)}).`,
    );
  }
}

/** The server's certificate and key, which may be renewed while it runs. */
export class Certificate {
  private credentials: Credentials;
  private readonly hasChanged: () => boolean;

  constructor(
    private readonly certFile: string,
    private readonly keyFile: string,
  ) {
    this.hasChanged = watchFiles(certFile, keyFile);
    this.credentials = load(certFile, keyFile);
  }

  get pem(): Credentials['pem'] {
    return this.credentials.pem;
  }

  names(host: string): boolean {
    return this.credentials.leaf.checkHost(host) !== undefined;
  }

  renew(listener: Server): void {
    if (!this.hasChanged()) return;
    try {
      this.credentials = load(this.certFile, this.keyFile);
      listener.setSecureContext(this.pem);
    } catch (error) {
      log(`${errorMessage(error)} The former certificate stays in use.`);
    }
  }
}
