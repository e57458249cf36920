import { nameOf } from "../../../net/network.ts";
import type { SessionHeaders } from "../../sessions/headers.ts";
import type { Errand, Failure, Presenter } from "../../sessions/presenter.ts";
import { Remedies } from "../../sessions/remedies.ts";
import type { ApiReply } from "../../sessions/replies.ts";
import { resourceOf } from "./document.ts";
import type { Rules } from "./grants.ts";
import { type AccountUse, findTicket, type Ticket } from "./sessions.ts";

/** 4.3: every request carries a Session Token, signed in or out, with a proof unless it is a Bearer token. */
export class TokenPresenter implements Presenter {
  readonly #rules: Rules;
  readonly #errand: Errand;
  readonly #account: AccountUse;
  readonly #remedies = new Remedies<"renewal">();
  #ticket: Ticket | undefined;
  #rejected: string | undefined;

  constructor(rules: Rules, errand: Errand, account: AccountUse) {
    this.#rules = rules;
    this.#errand = errand;
    this.#account = account;
  }

  async choose(): ReturnType<Presenter["choose"]> {
    const { request } = this.#errand;
    // 4.3 forbids leaving the token out, so where none may go, nothing does.
    if (!request.isTrusted) {
      const message = `Only an API description names ${new URL(request.url).host}, so it gets no token. If it is the Company's, add it to trustedHosts.`;
      return { obstacle: { code: "untrusted_server", message } };
    }
    this.#ticket = await this.#findTicket();
    return { grantId: this.#ticket.session.grantId };
  }

  async headers(): Promise<SessionHeaders> {
    const { link, request } = this.#errand;
    const { sid, session, token } = this.#ticket ?? (await this.#findTicket());
    const dpop = token.isBound
      ? await link.agent.prover.prove(link, request.service, session.dpopKey, request, token.value)
      : undefined;
    const authorization = `${dpop ? "DPoP" : "Bearer"} ${token.value}`;
    return { headers: { ...request.headers, authorization, ...(dpop && { dpop }) }, sid, secrets: [token.value, dpop] };
  }

  async remedy(reply: ApiReply): Promise<boolean> {
    if (this.#ticket?.token.isBound && this.#remedies.takeNonce(this.#errand, reply)) return true;
    // 6 and 4.9: the Company has signed the Session out, and only the Account Token can tell whether for good.
    const wasSignedOut = reply.challenge?.error === "sign_in_required" && !!this.#ticket?.session.grantId;
    if (!wasSignedOut && !refusesToken(reply)) return false;
    this.#rejected = this.#ticket?.token.value;
    return this.#remedies.once("renewal");
  }

  explain(reply: ApiReply): Failure | undefined {
    if (!refusesToken(reply)) return undefined;
    return { code: "invalid_token", message: `${nameOf(reply.url)} refused a new Session Token.` };
  }

  #findTicket(): Promise<Ticket> {
    const { link, request, patience } = this.#errand;
    return findTicket(link, {
      rules: this.#rules,
      patience,
      resource: resourceOf(link.company, request),
      isForMcp: request.ownTokens,
      account: this.#account,
      rejected: this.#rejected,
    });
  }
}

function refusesToken({ status, challenge }: ApiReply): boolean {
  return status === 401 && (challenge?.error ?? "invalid_token") === "invalid_token";
}
