import { nameOf } from "../../net/network.ts";
import { hasCode } from "../../protocol/errors.ts";
import { findResource } from "../discovery/services.ts";
import type { Link } from "../link.ts";
import { type Credential, findCredential, isSignedIn } from "../oauth/tokens.ts";
import type { DeliveryOptions, ToolRequest } from "./delivery.ts";
import { leaveSession, type SessionHeaders, sessionHeaders } from "./headers.ts";
import type { Patience } from "./patience.ts";
import { Remedies } from "./remedies.ts";
import type { ApiReply } from "./replies.ts";

export interface Failure {
  code: string;
  message: string;
}

/** One request, over all its copies. */
export interface Errand {
  link: Link;
  request: ToolRequest;
  account: DeliveryOptions["account"];
  patience: Patience;
}

/** Shows the Company whose request this is. For each copy, its methods are called in this order. */
export interface Presenter {
  /** Gives the sign-in that the copy goes under, if any, or what keeps it from being sent. */
  choose(): Promise<{ grantId?: string | undefined; obstacle?: Failure }>;
  headers(): Promise<SessionHeaders>;
  /** Mends what the reply says of the Session or the token, and gives whether to send again. */
  remedy(reply: ApiReply): Promise<boolean>;
  /** Why the last reply's challenge stands, where a sign-in would not help. */
  explain(reply: ApiReply): Failure | undefined;
}

export type Present = (errand: Errand) => Presenter;

/** 5.2 and 4.5: a Session JWT, and an access token when signed in. */
export function presentSessionJwt(errand: Errand): Presenter {
  return new JwtPresenter(errand);
}

class JwtPresenter implements Presenter {
  readonly #errand: Errand;
  readonly #remedies = new Remedies<"new_session" | "metadata" | "refresh" | "signed_out">();
  #credential: Credential | undefined;
  /** That of the service, if it was found to have tokens of its own. */
  #resource: string | undefined;
  #isWithheld = false;
  #rejectedToken: string | undefined;
  #sid = "";

  constructor(errand: Errand) {
    this.#errand = errand;
  }

  async choose(): Promise<{ grantId: string | undefined }> {
    const found = await this.#findCredential();
    this.#isWithheld = found === "withheld";
    this.#credential = found === "withheld" ? undefined : found;
    return { grantId: this.#credential?.grantId };
  }

  async headers(): Promise<SessionHeaders> {
    const made = await sessionHeaders(this.#errand.link, this.#errand.request, this.#credential);
    this.#sid = made.sid;
    return made;
  }

  async remedy(reply: ApiReply): Promise<boolean> {
    if (this.#credential?.dpopKey && this.#remedies.takeNonce(this.#errand, reply)) return true;
    if (reply.status === 400 && reply.members.error === "session_ended" && this.#remedies.once("new_session")) {
      await leaveSession(this.#errand.link, this.#sid);
      return true;
    }
    if (reply.status !== 401 || (reply.challenge?.error ?? "invalid_token") !== "invalid_token") return false;
    if (await this.#findsNewResource(reply)) return true;
    this.#rejectedToken = this.#credential?.token;
    return !!this.#credential && (this.#remedies.once("refresh") || this.#remedies.once("signed_out"));
  }

  explain({ challenge }: ApiReply): Failure | undefined {
    if (!challenge || !this.#isWithheld) return undefined;
    const message = `The Company gives this Agent no token for ${nameOf(this.#errand.request.service)}.`;
    return { code: "invalid_target", message };
  }

  async #findCredential(): Promise<Credential | "withheld" | undefined> {
    const { link, request, account, patience } = this.#errand;
    const { service, ownTokens, defaultToken } = request;
    if (!this.#wantsToken()) return undefined;
    // 4.5: a service's metadata matters only to a User who is signed in.
    if (!ownTokens && !link.agent.services.has(service) && !(await isSignedIn(link))) return undefined;
    const resource = ownTokens ? service : defaultToken ? undefined : await findResource(link, service);
    this.#resource = resource;
    try {
      return await findCredential(link, patience, { resource, rejected: this.#rejectedToken });
    } catch (error) {
      if (account === "optional" && hasCode(error, "oauth_error")) return undefined;
      throw error;
    }
  }

  #wantsToken(): boolean {
    // Not even one that was asked for that service alone: an issuer may ignore `resource`, and give one that is good anywhere.
    if (!this.#errand.request.isTrusted) return false;
    return this.#errand.account !== "none" && !this.#remedies.hasTried("signed_out");
  }

  /** 4.5: whether a challenge has shown our copy of the service's metadata to be stale. */
  async #findsNewResource({ challenge }: ApiReply): Promise<boolean> {
    const { link, request } = this.#errand;
    if (!challenge?.namesMetadata || request.ownTokens || request.defaultToken || !this.#wantsToken()) return false;
    if (!(await isSignedIn(link)) || !this.#remedies.once("metadata")) return false;
    return (await findResource(link, request.service, { uncached: true })) !== this.#resource;
  }
}
