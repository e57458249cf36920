import { nameOf } from "../../net/network.ts";
import type { ApiRequest } from "../../openapi/requests.ts";
import { hasCode } from "../../protocol/errors.ts";
import { SESSION_HEADER } from "../../protocol/session-jwt.ts";
import { EXTENSIONS_HEADER, serializeExtensions, VERSION, VERSION_HEADER } from "../../protocol/versions.ts";
import { isPeerFailure } from "../failures.ts";
import type { Link } from "../link.ts";
import { type AccessToken, accessToken } from "../oauth/tokens.ts";
import { Patience } from "./patience.ts";
import { type ApiReply, readApiReply } from "./replies.ts";

/** A request to one of the Company's services. */
export interface ToolRequest extends ApiRequest {
  /** The service's URL (4.5). */
  service: string;
  /** Whether the Company's default token may go there. */
  isTrusted: boolean;
  /** Whether it takes only tokens issued for it, whatever its metadata says, as an MCP server does (7). */
  ownTokens?: boolean | undefined;
}

export interface DeliveryOptions {
  /** Whether a second copy can do no harm, so that it may be sent again when nobody knows what became of the first. */
  repeatable: boolean;
  /** `"optional"` also goes ahead if a token cannot be had just now. */
  account: "wanted" | "optional" | "none";
}

/** The end of sending one request: the last reply, or why there is none. */
export type Delivery = {
  /** Whether some copy of the request may have been acted on without our hearing of it. */
  inDoubt: boolean;
  signedIn: boolean;
  /** How long the Company wants us to wait, in milliseconds. */
  retryAfter?: number | undefined;
} & ({ reply: ApiReply; error?: undefined } | { reply?: undefined; error: { code: string; message: string } });

/** Sends a request in the User's Session, and deals with whatever the protocol says to answer by sending it again. */
export function deliver(link: Link, request: ToolRequest, options: DeliveryOptions): Promise<Delivery> {
  return new Courier(link, request, options).deliver();
}

class Courier {
  readonly #link: Link;
  readonly #request: ToolRequest;
  readonly #options: DeliveryOptions;
  readonly #patience: Patience;
  readonly #holdKey: string;
  /** Each remedy is tried once, so no answer can make a loop. */
  readonly #tried = new Set<"new_session" | "refresh" | "signed_out">();
  #token: AccessToken | undefined;
  #rejectedToken: string | undefined;
  #sid = "";
  #inDoubt = false;

  constructor(link: Link, request: ToolRequest, options: DeliveryOptions) {
    this.#link = link;
    this.#request = request;
    this.#options = options;
    this.#patience = new Patience(link.agent.settings.limits);
    this.#holdKey = `${link.userId} ${request.method} ${request.url}`;
  }

  async deliver(): Promise<Delivery> {
    const { agent, trace } = this.#link;
    const held = await agent.holds.waitOut(this.#holdKey, this.#patience);
    if (held) return this.#end({ error: { code: "rate_limited", message: "The Company asked us to wait." } }, held);

    for (;;) {
      let reply: ApiReply;
      try {
        reply = await this.#sendOnce();
      } catch (error) {
        if (!isPeerFailure(error)) throw error;
        trace.refused("call", error.message, { error: error.code });
        const mayRepeat =
          error.code === "unreachable" || (error.code === "connection_lost" && this.#options.repeatable);
        if (mayRepeat && (await this.#patience.backOff())) continue;
        return this.#end({ error });
      }
      const retryAfter = agent.holds.note(this.#holdKey, reply);
      if (!(await this.#remedy(reply, retryAfter))) return this.#end({ reply }, retryAfter);
    }
  }

  #end(end: { reply: ApiReply } | { error: { code: string; message: string } }, retryAfter?: number): Delivery {
    return { ...end, inDoubt: this.#inDoubt, signedIn: !!this.#token, retryAfter };
  }

  async #sendOnce(): Promise<ApiReply> {
    const { agent, company, userId, trace } = this.#link;
    const { method, url, body } = this.#request;
    const extensions = serializeExtensions(company.extensions);
    this.#token = await this.#findToken();
    this.#sid = await agent.store.links.currentSession(userId, `${company.document.protocol_version} ${extensions}`);
    const jwt = await agent.signer.sign(this.#link, this.#sid, this.#request, this.#token?.value);
    const headers = {
      ...this.#request.headers,
      [SESSION_HEADER]: jwt,
      [VERSION_HEADER]: VERSION,
      ...(extensions && { [EXTENSIONS_HEADER]: extensions }),
      ...(this.#token && { authorization: `Bearer ${this.#token.value}` }),
    };
    trace.ok("session", `Signed a Session JWT for this request, signed ${this.#token ? "in" : "out"}`);

    const reply = await agent.network
      .send({ method, url, headers, body }, agent.settings.budgets.api)
      .catch((error: unknown) => {
        this.#inDoubt ||= !hasCode(error, "unreachable", "url_refused");
        throw error;
      });
    // After a 303, and often a 301 or 302, the request has been acted on. No redirect is followed (3).
    this.#inDoubt ||= reply.status >= 500 || [301, 302, 303].includes(reply.status);
    const answer = readApiReply(reply, agent.settings.limits.jsonDepth, [jwt, this.#token?.value]);
    const isAsExpected = reply.status < 300 || answer.members.error === "approval_required";
    trace[isAsExpected ? "ok" : "refused"]("call", `${method} ${nameOf(reply.url)} answered ${reply.status}`, {
      status: reply.status,
    });
    return answer;
  }

  async #findToken(): Promise<AccessToken | undefined> {
    const { account } = this.#options;
    if (account === "none" || this.#tried.has("signed_out") || !this.#request.isTrusted) return undefined;
    try {
      return await accessToken(this.#link, this.#patience, this.#rejectedToken);
    } catch (error) {
      if (account === "optional" && hasCode(error, "oauth_error")) return undefined;
      throw error;
    }
  }

  /** Does what the reply calls for, and gives whether to send again. */
  async #remedy(reply: ApiReply, retryAfter: number | undefined): Promise<boolean> {
    const { agent, userId, trace } = this.#link;
    if (reply.status === 400 && reply.members.error === "session_ended" && this.#once("new_session")) {
      trace.ok("session", "The Session has ended, so a new one starts");
      await agent.store.links.dropSessions(userId, this.#sid);
      return true;
    }
    if (reply.status === 401 && this.#token && (reply.challenge?.error ?? "invalid_token") === "invalid_token") {
      this.#rejectedToken = this.#token.value;
      return this.#once("refresh") || this.#once("signed_out");
    }
    if (reply.status === 429 || (reply.status >= 500 && this.#options.repeatable)) {
      if (retryAfter === undefined) return this.#patience.backOff();
      trace.ok("rate_limit", `The Company asks for a wait of ${Math.ceil(retryAfter / 1000)} s`);
      return this.#patience.wait(retryAfter);
    }
    return false;
  }

  #once(remedy: "new_session" | "refresh" | "signed_out"): boolean {
    return !this.#tried.has(remedy) && !!this.#tried.add(remedy);
  }
}
