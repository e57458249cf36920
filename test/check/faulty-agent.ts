import { createAgent } from "papaver/agent";
import { perform } from "../../examples/check-agent.ts";
import type { AgentTask } from "../../src/check/agent/index.ts";
import { UrlPolicy } from "../../src/net/policy.ts";
import { createTransport } from "../../src/net/transport.node.ts";

/** A request of our Agent's, which a defect may change before it leaves. */
class Outgoing {
  constructor(url, init) {
    this.url = new URL(url);
    this.method = init.method;
    this.headers = new Headers(init.headers);
    this.body = init.body;
  }

  get path() {
    return this.url.pathname;
  }

  get form() {
    return new URLSearchParams(this.path.startsWith("/oauth/") ? this.body : "");
  }

  get isApproval() {
    return this.headers.has("poppy-approval") || this.path.endsWith("/confirm");
  }

  editForm(edit) {
    const { form } = this;
    edit(form);
    if (form.size > 0) this.body = String(form);
  }

  editHeader(name, edit) {
    if (this.headers.has(name)) this.headers.set(name, edit(this.headers.get(name)));
  }
}

export interface Defect {
  /** The version to plant it in. Default: the rule's newest. */
  version?: string;
  /** Stands between our Agent and the wire. `memory` lasts for the task. */
  wire?: (request: Outgoing, send: (request?: Outgoing) => Promise<Response>, memory) => unknown;
  /** Edits its metadata or key set. */
  published?: (document) => void;
  /** Edits the query of the authorization URL. */
  link?: (query: URLSearchParams) => void;
  /** Edits the query of the redirect before our Agent sees it. `asked` is the authorization URL. */
  callback?: (query: URLSearchParams, asked: URL) => void;
  task?: (task: AgentTask) => void;
}

/** Our Agent, through the example's driver, with one defect. */
export async function performWith(defect: Defect, task: AgentTask) {
  const transport = createTransport(new UrlPolicy(new URL("http://localhost")));
  const memory = {};
  let asked: URL;
  async function dangerouslyFetch(url, init) {
    const request = new Outgoing(url, init);
    const send = ({ url, method, headers, body } = request) =>
      transport.send(url.href, { ...init, method, headers: Object.fromEntries(headers), body });
    const answer = await defect.wire?.(request, send, memory);
    return typeof answer?.status === "number" ? answer : send();
  }
  async function signIn(connection, options) {
    asked = new URL((await connection.signIn(options)).url);
    const url = new URL(asked);
    defect.link?.(url.searchParams);
    return { url: url.href };
  }
  defect.task?.(task);
  await perform(task, (options) => {
    const agent = createAgent({ ...options, network: { dangerouslyFetch } });
    return {
      ...agent,
      async fetch(request) {
        const url = new URL(request.url);
        if (url.searchParams.has("code")) defect.callback?.(url.searchParams, asked);
        const response = await agent.fetch(new Request(url));
        if (!defect.published || !url.pathname.endsWith(".json")) return response;
        const document = await response.json();
        return defect.published(document) === 404 ? new Response(null, { status: 404 }) : Response.json(document);
      },
      user: (id) => ({
        async connect(domain) {
          const connection = await agent.user(id).connect(domain);
          return { ...connection, signIn: (options) => signIn(connection, options) };
        },
      }),
    };
  });
  await transport.close();
}
