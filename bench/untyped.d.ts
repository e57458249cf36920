/* The package has no types. These are of the parts that the benchmark uses. */
declare module "oidc-provider" {
  import type { RequestListener } from "node:http";

  interface Saved {
    save(): Promise<string>;
  }

  export default class Provider {
    constructor(issuer: string, configuration: object);
    Client: { find(id: string): Promise<object> };
    Grant: new (
      fields: object,
    ) => Saved & { addOIDCScope(scope: string): void };
    RefreshToken: new (
      fields: object,
    ) => Saved;
    callback(): RequestListener;
  }
}
