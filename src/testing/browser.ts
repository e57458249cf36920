import { PapaverError } from "../protocol/errors.ts";
import type { RigPage, RigVisitor } from "./api.ts";
import { type Form, firstForm } from "./forms.ts";
import type { Wire } from "./wire.ts";

const MAX_STEPS = 20;

/** Says who is logged in. It stands in for the logins of the site and of the app. */
const LOGIN_HEADER = "papaver-test-login";

export function loggedIn(role: "user" | "account", request: Request): string | undefined {
  return new URLSearchParams(request.headers.get(LOGIN_HEADER) ?? "").get(role) ?? undefined;
}

/** A browser without scripts, for one visit. */
export class Browser {
  readonly #wire: Wire;
  readonly #visitor: RigVisitor;
  /** By host, and then by name. */
  readonly #cookies = new Map<string, Map<string, string>>();

  constructor(wire: Wire, visitor: RigVisitor) {
    this.#wire = wire;
    this.#visitor = visitor;
  }

  async visit(start: string): Promise<RigPage> {
    let request = new Request(start);
    for (let step = 0; step < MAX_STEPS; step++) {
      const response = await this.#send(request);
      const page = { url: new URL(request.url), status: response.status, html: await response.text() };
      const location = response.headers.get("location");
      const form = response.ok ? firstForm(page.html, this.#visitor.scopes) : undefined;
      if (location) request = new Request(new URL(location, page.url));
      else if (form) request = submission(form, page.url);
      else return page;
      if (!this.#wire.serves(request.url)) return { ...page, url: new URL(request.url) };
    }
    throw new PapaverError(
      "invalid_argument",
      `A visit to ${new URL(start).pathname} did not end in ${MAX_STEPS} steps.`,
    );
  }

  async #send(request: Request): Promise<Response> {
    const { user, account = user } = this.#visitor;
    const { host } = new URL(request.url);
    const jar = this.#cookies.get(host) ?? new Map<string, string>();
    this.#cookies.set(host, jar);
    request.headers.set(LOGIN_HEADER, new URLSearchParams({ user, account }).toString());
    if (jar.size > 0) request.headers.set("cookie", [...jar.values()].join("; "));
    const response = await this.#wire.send(request);
    for (const line of response.headers.getSetCookie()) jar.set(line.replace(/=.*/, ""), line.replace(/;.*/, ""));
    return response;
  }
}

function submission({ action, method, fields }: Form, page: URL): Request {
  const url = new URL(action, page);
  if (method === "GET") return new Request(Object.assign(url, { search: fields.toString() }));
  return new Request(url, { method, headers: { origin: page.origin }, body: fields });
}
