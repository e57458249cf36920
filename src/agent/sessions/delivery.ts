import { nameOf, type PeerRequest, type Reply } from "../../net/network.ts";
import type { ApiRequest } from "../../openapi/requests.ts";
import { hasCode } from "../../protocol/errors.ts";
import { isPeerFailure } from "../failures.ts";
import type { Link } from "../link.ts";
import { Patience } from "./patience.ts";
import type { Failure, Present, Presenter } from "./presenter.ts";
import { type ApiReply, readApiReply } from "./replies.ts";

/** A request to one of the Company's services. */
export interface ToolRequest extends ApiRequest {
  /** The service's URL (4.5). */
  service: string;
  /** The `url` under which `poppy.json` lists the service, if that is another. */
  listedAs?: string | undefined;
  /** Whether any token may go there. */
  isTrusted: boolean;
  /** Whether it takes only tokens issued for it, whatever its metadata says, as an MCP server does (7). */
  ownTokens?: boolean | undefined;
  /** Whether it takes the default token, whatever metadata there is, as the protocol's own endpoints do (4.5). */
  defaultToken?: boolean | undefined;
}

export interface DeliveryOptions {
  /** Whether a second copy can do no harm, so that it may be sent again when nobody knows what became of the first. */
  repeatable: boolean;
  /** `"optional"` also goes ahead if a token cannot be had just now. */
  account: "wanted" | "optional" | "none";
  /** Sends each copy in place of the usual exchange. What it reads besides the reply, it must rid of `secrets`. */
  send?: ((request: PeerRequest, secrets: readonly (string | undefined)[]) => Promise<Reply>) | undefined;
  /** Headers that differ for each copy. */
  freshHeaders?: (() => Record<string, string>) | undefined;
  /** Takes the place of the dialect's. */
  present?: Present | undefined;
  /** The only sign-in that it may be sent under, or null for none. Left out, any will do. */
  onlyGrant?: string | null | undefined;
  /** Set if copies are harmless only within one Session. `sid` is that of an earlier copy which may have been acted on. */
  oneSession?: { sid: string | undefined } | undefined;
}

/** The end of sending one request: the last reply, or why there is none. */
export type Delivery = {
  /** Whether some copy of the request may have been acted on without our hearing of it. */
  inDoubt: boolean;
  signedIn: boolean;
  /** The sign-in that the last copy was sent under. */
  grantId?: string | undefined;
  /** The Session that the last copy was sent in. */
  sid?: string | undefined;
  /** How long the Company wants us to wait, in milliseconds. */
  retryAfter?: number | undefined;
} & ({ reply: ApiReply; error?: undefined } | { reply?: undefined; error: Failure });

/** Sends a request in the User's Session, and deals with whatever the protocol says to answer by sending it again. */
export function deliver(link: Link, request: ToolRequest, options: DeliveryOptions): Promise<Delivery> {
  return new Courier(link, request, options).deliver();
}

const SIGN_IN_CHANGED = { code: "sign_in_changed", message: "The User signed in anew, so this was not sent." };

const SESSION_CHANGED = {
  code: "session_ended",
  message: "Its Session has ended, and in another it could happen twice. Look it up, then settle it.",
};

class Courier {
  readonly #link: Link;
  readonly #request: ToolRequest;
  readonly #options: DeliveryOptions;
  readonly #patience: Patience;
  readonly #holdKey: string;
  readonly #presenter: Presenter;
  #grantId: string | undefined;
  #sid = "";
  #inDoubt = false;

  constructor(link: Link, request: ToolRequest, options: DeliveryOptions) {
    this.#link = link;
    this.#request = request;
    this.#options = options;
    this.#patience = new Patience(link.agent.settings.limits);
    const present = options.present ?? link.company.dialect.present;
    this.#presenter = present({ link, request, account: options.account, patience: this.#patience });
    this.#holdKey = `${link.userId} ${request.method} ${request.url}`;
  }

  async deliver(): Promise<Delivery> {
    const { agent, trace } = this.#link;
    const held = await agent.holds.waitOut(this.#holdKey, this.#patience);
    if (held) return this.#end({ error: { code: "rate_limited", message: "The Company asked us to wait." } }, held);

    for (;;) {
      let reply: ApiReply | undefined;
      try {
        const obstacle = await this.#chooseCredential();
        if (obstacle) return this.#end({ error: obstacle });
        reply = await this.#sendOnce();
        if (!reply) return this.#end({ error: SESSION_CHANGED });
      } catch (error) {
        if (!isPeerFailure(error)) throw error;
        trace.refused("call", error.message, { error: error.code });
        const mayRepeat =
          error.code === "unreachable" || (error.code === "connection_lost" && this.#options.repeatable);
        if (mayRepeat && (await this.#patience.backOff())) continue;
        return this.#end({ error });
      }
      const retryAfter = agent.holds.note(this.#holdKey, reply);
      if (await this.#remedy(reply, retryAfter)) continue;
      const error = this.#beyondSignIn(reply);
      return this.#end(error ? { error } : { reply }, retryAfter);
    }
  }

  #end(end: { reply: ApiReply } | { error: Failure }, retryAfter?: number): Delivery {
    return {
      ...end,
      inDoubt: this.#inDoubt,
      signedIn: !!this.#grantId,
      grantId: this.#grantId,
      sid: this.#sid || undefined,
      retryAfter,
    };
  }

  /** Gives why the request may not be sent, if it may not. */
  async #chooseCredential(): Promise<Failure | undefined> {
    const { grantId, obstacle } = await this.#presenter.choose();
    this.#grantId = grantId;
    const { onlyGrant } = this.#options;
    return obstacle ?? (onlyGrant === undefined || !grantId || grantId === onlyGrant ? undefined : SIGN_IN_CHANGED);
  }

  /** Gives nothing if the request may not be sent in the present Session. */
  async #sendOnce(): Promise<ApiReply | undefined> {
    const { agent, company, trace } = this.#link;
    const { method, url, body } = this.#request;
    const { headers: presented, sid, secrets } = await this.#presenter.headers();
    const headers = { ...presented, ...this.#options.freshHeaders?.() };
    const { oneSession } = this.#options;
    const doubted = oneSession && (oneSession.sid ?? (this.#inDoubt ? this.#sid : undefined));
    if (doubted && doubted !== sid) return undefined;
    this.#sid = sid;

    const send = this.#options.send ?? ((request) => agent.network.send(request, agent.settings.budgets.api));
    const reply = await send({ method, url, headers, body }, secrets).catch((error: unknown) => {
      this.#inDoubt ||= !hasCode(error, "unreachable", "url_refused");
      throw error;
    });
    // After a 303, and often a 301 or 302, the request has been acted on. No redirect is followed (3).
    this.#inDoubt ||= reply.status >= 500 || [301, 302, 303].includes(reply.status);
    const answer = company.dialect.readReply(readApiReply(reply, agent.settings.limits.jsonDepth, secrets));
    const isAsExpected = reply.status < 300 || answer.members.error === "approval_required";
    trace[isAsExpected ? "ok" : "refused"]("call", `${method} ${nameOf(reply.url)} answered ${reply.status}`, {
      status: reply.status,
    });
    return answer;
  }

  /** Why a challenge stands, where signing in again would not help. */
  #beyondSignIn(reply: ApiReply): Failure | undefined {
    const { challenge, url } = reply;
    if (challenge && this.#link.visit) {
      return { code: "sign_in_unavailable", message: "This needs an account, and the connection is anonymous." };
    }
    const code = ["use_dpop_nonce", "invalid_dpop_proof"].find((each) => each === challenge?.error);
    return code ? { code, message: `${nameOf(url)} refused the DPoP proof.` } : this.#presenter.explain(reply);
  }

  /** Does what the reply calls for, and gives whether to send again. */
  async #remedy(reply: ApiReply, retryAfter: number | undefined): Promise<boolean> {
    if (await this.#presenter.remedy(reply)) return true;
    if (reply.status === 429 || (reply.status >= 500 && this.#options.repeatable)) {
      if (retryAfter === undefined) return this.#patience.backOff();
      this.#link.trace.ok("rate_limit", `The Company asks for a wait of ${Math.ceil(retryAfter / 1000)} s`);
      return this.#patience.wait(retryAfter);
    }
    return false;
  }
}
