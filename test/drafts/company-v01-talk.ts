import type { CompanyOptions, StaffHooks } from "papaver/company";
import { expect } from "vitest";
import { PUBLIC } from "../company/expectations.ts";
import { Chat, echo, eventually, repliesOf, type Script } from "../conversations/support.ts";
import { type RawUser, type Reply, random } from "../support/raw-agent.ts";
import { formOf, RawBrowser } from "../support/raw-browser.ts";
import { openShop } from "../support/shop.ts";
import { V2 } from "./company-support.ts";
import { EVERY } from "./company-v01-support.ts";
import { type DraftUser, draftUser } from "./session-token-agent.ts";

type Body = Reply["body"];
type Options = Partial<CompanyOptions> & { version?: string; script?: Script; staff?: StaffHooks; extensions?: object };

export const VERSIONS = ["0.1", "0.2"];
export const SIGN_IN = [403, expect.stringMatching(/^DPoP error="sign_in_required"/)];

export const message = (content: string | object, id = random()) => ({
  message: { id, sender: "agent", ...(typeof content === "string" ? { text: content } : content) },
});
export const outline = ({ events }: Body): string[] =>
  events.map((event: Body) => event.status ?? event.message?.text ?? event.type);

/** One conversation of 0.1 or 0.2, spoken in raw HTTP. */
export class Talk {
  readonly user: DraftUser;
  readonly endpoint: string;
  id: string;

  constructor(user: DraftUser, id = "") {
    this.user = user;
    this.endpoint = user.company.poppy.agent.protocols[0].endpoint;
    this.id = id;
  }

  async start(json: object, query = "") {
    const reply = await this.user.call(`POST ${this.endpoint}${query}`, { json });
    if (reply.status === 201) this.id = reply.body.conversation_id;
    return reply;
  }

  post(path: string, json: object = {}) {
    return this.user.call(`POST ${this.endpoint}/${this.id}/${path}`, { json });
  }

  read(query = "") {
    return this.user.call(`GET ${this.endpoint}/${this.id}/events${query}`);
  }

  /** Everything, once the status is this one. */
  until(status: string): Promise<Body> {
    return eventually(async () => {
      const { body } = await this.read();
      expect(body.status).toBe(status);
      return body;
    });
  }

  /** Sends a message, and gives the Company's last one. */
  async say(content: string | object) {
    const { status, text } = await (this.id ? this.post("messages", message(content)) : this.start(message(content)));
    expect(status, text).toBeLessThan(300);
    return repliesOf(await this.until("idle")).at(-1);
  }

  /** For `listen`, since a stream is asked for in the same way in every version. */
  asChat() {
    return new Chat(this.user as unknown as RawUser, this.id);
  }
}

/** A shop that serves every version, and a signed-out User of an Agent that lists Operations v1. */
export async function openTalk(options: Options = {}) {
  const {
    version: usual = "0.1",
    script = echo,
    staff,
    extensions = { operations: { version: "1" } },
    ...rest
  } = options;
  const conversations: CompanyOptions["conversations"] = {
    ...{ description: "Orders.", staff },
    agent: async (turn) => void (await script(turn)),
  };
  const shop = await openShop({ ...PUBLIC, ...EVERY, conversations, ...rest });
  const agentNamed = async (name: string) => {
    const agent = await shop.agent({ name });
    agent.metadata.extensions = extensions;
    return agent;
  };
  const first = await agentNamed("agent");

  /** Another Session. With `customer`, it is signed in to that account. */
  async function visit({ agent = first, version = usual, userId = random(), customer = "" } = {}) {
    const user = Object.assign(await draftUser(agent, shop.origin, version), { userId });
    await user.start();
    if (customer) user.browser.cookies.set("customer", customer);
    if (customer) await user.signIn();
    return user;
  }
  const user = await visit();

  /** The same User and account in 0.3 or 1.0. Client metadata has one version of Operations, so 0.3 has its own Agent. */
  async function laterUser(version: string) {
    const agent = version === "0.3" ? await agentNamed("later") : first;
    if (version === "0.3") agent.metadata.extensions = V2;
    const later = Object.assign(await agent.visit(shop.origin, version), { userId: user.userId });
    await later.signIn();
    return later;
  }
  /** The Agent's own browser, in a User's Session. */
  async function join(who = user) {
    const browser = new RawBrowser(shop.fetch);
    const body = formOf({ assertion: await who.browserAssertion() });
    await browser.open(who.company.poppy.web.browser_session_endpoint, { method: "POST", body });
    return browser;
  }
  return { shop, user, visit, laterUser, join, otherAgent: () => agentNamed("other"), talk: new Talk(user) };
}

export function operationsOf(user: DraftUser) {
  const at = ({ operation_id }: Body) => `${user.company.poppy.extensions.operations.endpoint}/${operation_id}`;
  return {
    async propose(line = "PATCH /orders/o1", json: object = { slot_id: "monday" }) {
      const { status, text, body } = await user.call(line, { json });
      expect([status, Object.keys(body)], text).toEqual([202, ["operation"]]);
      return body.operation;
    },
    callTool: async (name: string, input: object) =>
      (await user.mcp(await user.mcpToken(), "tools/call", { name, arguments: input })).result,
    read: (operation: Body) => user.call(`GET ${at(operation)}`),
    confirm: (operation: Body, approved_by = "user") =>
      user.call(`POST ${at(operation)}/confirm`, { json: { revision: operation.revision, approved_by } }),
    cancel: (operation: Body) => user.call(`POST ${at(operation)}/cancel`),
  };
}

/** Alice has been given terms for moving her delivery to Monday. */
export async function proposeChange(options?: Options) {
  const opened = await openTalk(options);
  await opened.user.signIn();
  const ops = operationsOf(opened.user);
  return { ...opened, ops, operation: await ops.propose() };
}
