import { nameOf, type PeerRequest, type Reply } from "../../net/network.ts";
import type { ApiRequest } from "../../openapi/requests.ts";
import { hasCode } from "../../protocol/errors.ts";
import { findResource } from "../discovery/services.ts";
import { isPeerFailure } from "../failures.ts";
import type { Link } from "../link.ts";
import { type Credential, findCredential, isSignedIn } from "../oauth/tokens.ts";
import { leaveSession, sessionHeaders } from "./headers.ts";
import { Patience } from "./patience.ts";
import { type ApiReply, readApiReply } from "./replies.ts";

/** A request to one of the Company's services. */
export interface ToolRequest extends ApiRequest {
  /** The service's URL (4.5). */
  service: string;
  /** Whether any token may go there. */
  isTrusted: boolean;
  /** Whether it takes only tokens issued for it, whatever its metadata says, as an MCP server does (7). */
  ownTokens?: boolean | undefined;
}

export interface DeliveryOptions {
  /** Whether a second copy can do no harm, so that it may be sent again when nobody knows what became of the first. */
  repeatable: boolean;
  /** `"optional"` also goes ahead if a token cannot be had just now. */
  account: "wanted" | "optional" | "none";
  /** Sends each copy in place of the usual exchange. What it reads besides the reply, it must rid of `secrets`. */
  send?: ((request: PeerRequest, secrets: readonly (string | undefined)[]) => Promise<Reply>) | undefined;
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
  /** How long the Company wants us to wait, in milliseconds. */
  retryAfter?: number | undefined;
} & ({ reply: ApiReply; error?: undefined } | { reply?: undefined; error: { code: string; message: string } });

/** Sends a request in the User's Session, and deals with whatever the protocol says to answer by sending it again. */
export function deliver(link: Link, request: ToolRequest, options: DeliveryOptions): Promise<Delivery> {
  return new Courier(link, request, options).deliver();
}

type Remedy = "new_session" | "nonce" | "metadata" | "refresh" | "signed_out";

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
  /** Each remedy is tried once, so no answer can make a loop. */
  readonly #tried = new Set<Remedy>();
  #credential: Credential | undefined;
  /** That of the service, if it was found to have tokens of its own. */
  #resource: string | undefined;
  #isWithheld = false;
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
      let reply: ApiReply | undefined;
      try {
        if (!(await this.#chooseCredential())) return this.#end({ error: SIGN_IN_CHANGED });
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

  #end(end: { reply: ApiReply } | { error: { code: string; message: string } }, retryAfter?: number): Delivery {
    return {
      ...end,
      inDoubt: this.#inDoubt,
      signedIn: !!this.#credential,
      grantId: this.#credential?.grantId,
      retryAfter,
    };
  }

  /** Gives whether the request may be sent with it. */
  async #chooseCredential(): Promise<boolean> {
    const found = await this.#findCredential();
    this.#isWithheld = found === "withheld";
    this.#credential = found === "withheld" ? undefined : found;
    const { onlyGrant } = this.#options;
    return onlyGrant === undefined || !this.#credential || this.#credential.grantId === onlyGrant;
  }

  /** Gives nothing if the request may not be sent in the present Session. */
  async #sendOnce(): Promise<ApiReply | undefined> {
    const { agent, company, trace } = this.#link;
    const { method, url, body } = this.#request;
    const { headers, sid, secrets } = await sessionHeaders(this.#link, this.#request, this.#credential);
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

  async #findCredential(): Promise<Credential | "withheld" | undefined> {
    const link = this.#link;
    const { service, ownTokens } = this.#request;
    if (!this.#wantsToken()) return undefined;
    // 4.5: a service's metadata matters only to a User who is signed in.
    if (!ownTokens && !link.agent.services.has(service) && !(await isSignedIn(link))) return undefined;
    const resource = ownTokens ? service : await findResource(link, service);
    this.#resource = resource;
    try {
      return await findCredential(link, this.#patience, { resource, rejected: this.#rejectedToken });
    } catch (error) {
      if (this.#options.account === "optional" && hasCode(error, "oauth_error")) return undefined;
      throw error;
    }
  }

  #wantsToken(): boolean {
    // Not even one that was asked for that service alone: an issuer may ignore `resource`, and give one that is good anywhere.
    if (!this.#request.isTrusted) return false;
    return this.#options.account !== "none" && !this.#tried.has("signed_out");
  }

  /** 4.5: whether a challenge has shown our copy of the service's metadata to be stale. */
  async #findsNewResource({ challenge }: ApiReply): Promise<boolean> {
    const { service, ownTokens } = this.#request;
    if (!challenge?.namesMetadata || ownTokens || !this.#wantsToken()) return false;
    if (!(await isSignedIn(this.#link)) || !this.#once("metadata")) return false;
    return (await findResource(this.#link, service, { uncached: true })) !== this.#resource;
  }

  /** Why a challenge stands, where signing in again would not help. */
  #beyondSignIn({ challenge, url }: ApiReply): { code: string; message: string } | undefined {
    if (challenge && this.#link.visit) {
      return { code: "sign_in_unavailable", message: "This needs an account, and the connection is anonymous." };
    }
    if (challenge && this.#isWithheld) {
      return {
        code: "invalid_target",
        message: `The Company gives this Agent no token for ${nameOf(this.#request.service)}.`,
      };
    }
    const code = ["use_dpop_nonce", "invalid_dpop_proof"].find((each) => each === challenge?.error);
    return code ? { code, message: `${nameOf(url)} refused the DPoP proof.` } : undefined;
  }

  /** Does what the reply calls for, and gives whether to send again. */
  async #remedy(reply: ApiReply, retryAfter: number | undefined): Promise<boolean> {
    const { agent, trace } = this.#link;
    const hasNonce = !!this.#credential?.dpopKey && agent.prover.note(this.#link, this.#request.service, reply.headers);
    if (reply.status === 400 && reply.members.error === "session_ended" && this.#once("new_session")) {
      await leaveSession(this.#link, this.#sid);
      return true;
    }
    if (hasNonce && reply.challenge?.error === "use_dpop_nonce" && this.#once("nonce")) {
      trace.ok("dpop", "The service wants its nonce in the proof");
      return true;
    }
    if (reply.status === 401 && (reply.challenge?.error ?? "invalid_token") === "invalid_token") {
      if (await this.#findsNewResource(reply)) return true;
      this.#rejectedToken = this.#credential?.token;
      return !!this.#credential && (this.#once("refresh") || this.#once("signed_out"));
    }
    if (reply.status === 429 || (reply.status >= 500 && this.#options.repeatable)) {
      if (retryAfter === undefined) return this.#patience.backOff();
      trace.ok("rate_limit", `The Company asks for a wait of ${Math.ceil(retryAfter / 1000)} s`);
      return this.#patience.wait(retryAfter);
    }
    return false;
  }

  #once(remedy: Remedy): boolean {
    return !this.#tried.has(remedy) && !!this.#tried.add(remedy);
  }
}
