export interface HttpSettings {
  host: string;
  port: number;
  tls: { certFile: string; keyFile: string } | undefined;
  tokenFile: string | undefined;
  issuer: string | undefined;
  /** What tokens have as `aud`, where that is not this server's URL. */
  audience: string | undefined;
  publicUrl: URL | undefined;
  /** Requests a second for each caller; 0 for any number. */
  rateLimit: number;
}
