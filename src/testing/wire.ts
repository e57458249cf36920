import { SESSION_HEADER } from "../protocol/session-jwt.ts";

/** A Company or an Agent. */
interface Role {
  handles(url: string): boolean;
  fetch(request: Request): Promise<Response>;
}

/** The network between the roles. A host that is not attached does not exist. */
export class Wire {
  readonly #hosts = new Map<string, Role>();
  #drops = 0;

  attach(host: string, role: Role): void {
    this.#hosts.set(host, role);
  }

  serves(url: string): boolean {
    return this.#hosts.get(new URL(url).host)?.handles(url) ?? false;
  }

  dropNextResponse(): void {
    this.#drops++;
  }

  async send(request: Request): Promise<Response> {
    const { host } = new URL(request.url);
    const role = this.#hosts.get(host);
    if (!role) throw new Error(`a rig reaches only ${[...this.#hosts.keys()].join(" and ")}, not ${host}`);
    // Documents and tokens are fetched when a cache or a token happens to run out, which a test cannot aim at.
    const isDropped = this.#drops > 0 && request.headers.has(SESSION_HEADER);
    if (isDropped) this.#drops--;
    const response = await role.fetch(request);
    if (!isDropped) return response;
    // Read to its end, since a stream may do its work only then.
    await response.arrayBuffer();
    throw new Error("the test dropped the response");
  }
}
