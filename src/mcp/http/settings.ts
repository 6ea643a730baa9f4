export interface OAuthSettings {
  issuer: string;
  /** What tokens have as `aud`, where that is not this server's URL. */
  audience: string | undefined;
  /** The subjects, roles and groups that may operate. Many issuers give every scope to anyone who logs in. */
  operators: string[];
  /** Goes before the name of each scope, or is ''. */
  scopePrefix: string;
}

export interface HttpSettings {
  host: string;
  port: number;
  tls: { certFile: string; keyFile: string } | undefined;
  tokenFile: string | undefined;
  oauth: OAuthSettings | undefined;
  publicUrl: URL | undefined;
  /** The name under which other machines can reach the server, if they can. */
  exposedAs: string | undefined;
  /** Of other sites whose pages may call this server. */
  allowedOrigins: string[];
  /** Requests a second for each caller; 0 for any number. */
  rateLimit: number;
}
