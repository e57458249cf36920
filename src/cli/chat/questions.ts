import type { Connection, PendingApproval, SignInResult } from "papaver/agent";
import { messageOf } from "../../protocol/errors.ts";
import { describeTerms, reject } from "../agent/approval.ts";
import type { Suggest } from "../agent/run.ts";
import { quoted } from "../agent/screen.ts";
import { describeEnding, describeScopes } from "../agent/sign-in.ts";
import type { Display } from "./display.ts";
import type { Screen } from "./screen.ts";
import { request, type SignInNeed, type Talk, termsIn } from "./talk.ts";
import { describeDecision } from "./transcript.ts";

/** Takes the User through a sign-in, which `signal` cancels. */
export type SignIn = (scopes: string[], signal: AbortSignal) => Promise<SignInResult>;

interface Parts {
  shop: Connection;
  talk: Talk;
  screen: Screen;
  display: Display;
  signIn: SignIn;
  suggest: Suggest;
}

const YES_OR_NO = ["yes", "no"] as const;

/** What only the User can decide. */
export class Questions {
  readonly #parts: Parts;
  /** The terms that the User has seen. */
  readonly #seen = new Set<string>();
  /** By the ID of terms, those whose place they took. */
  readonly #replaced = new Map<string, PendingApproval>();

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  async askNext(): Promise<void> {
    const { shop, talk } = this.#parts;
    const { signIn, invitation } = talk;
    if (signIn) return this.#askToSignIn(signIn);
    if (invitation) return this.#askToJoin(invitation);
    const terms = (await termsIn(shop, talk.current.id)).find(({ id }) => !this.#seen.has(id));
    talk.hasNewTerms = !!terms;
    if (terms) await this.#askToApprove(terms);
  }

  /** Has all the terms that still wait asked about again. */
  async review(): Promise<void> {
    const { shop, talk, screen } = this.#parts;
    this.#seen.clear();
    talk.hasNewTerms = (await termsIn(shop, talk.current.id)).length > 0;
    if (!talk.hasNewTerms) screen.show(["No terms wait for your approval."]);
  }

  async #askToSignIn({ scopes, wasAccepted }: SignInNeed): Promise<void> {
    const { shop, talk, screen, display, signIn } = this.#parts;
    talk.signIn = undefined;
    screen.show(["The Company needs you to sign in, and to allow:", ...describeScopes(scopes, shop.company.scopes)]);
    if ((await screen.ask("Sign in? (yes/no)", YES_OR_NO)) !== "yes") return;
    try {
      const result = await screen.cancellable((signal) => signIn(scopes, signal));
      if (result.status !== "done") return screen.show(describeEnding(result));
    } catch (error) {
      return screen.show(["You were not signed in:", ...quoted(messageOf(error))]);
    }
    talk.isStalled = false;
    // Only the User speaks in a Direct Conversation (8.10).
    if (talk.direct || !wasAccepted) return screen.show(["You are signed in. Write to go on."]);
    // 8.11: their message was accepted, so it is not sent again. This one is ours, and says so (8.8).
    screen.show(["You are signed in. Papaver tells the Company so."]);
    display.result(await request((options) => talk.parent.send("The user has signed in.", options), 0));
  }

  async #askToJoin(eventId: string): Promise<void> {
    const { talk, screen, display } = this.#parts;
    talk.invitation = undefined;
    const answer = await screen.ask("Open a Direct Conversation? (yes/no)", YES_OR_NO);
    if (answer === "yes")
      display.opened(await request((options) => talk.parent.acceptUserRequest(eventId, options), 0));
    else if (answer) display.result(await request((options) => talk.parent.declineUserRequest("declined", options), 0));
    else screen.show(["/direct opens one later."]);
  }

  async #askToApprove(pending: PendingApproval): Promise<void> {
    const { shop, screen, display, suggest } = this.#parts;
    this.#seen.add(pending.id);
    screen.show(describeTerms(pending, this.#replaced.get(pending.id)));
    const answer = await screen.ask(`Approve this at ${shop.company.domain}? (yes/no)`, YES_OR_NO);
    if (!answer) return screen.show(["Nothing was approved. /terms shows them again."]);
    const result = await (answer === "yes"
      ? shop.approve(pending.id, { approver: "user", inputType: "typed" })
      : reject(shop, pending.id));
    await display.catchUp();
    screen.show(describeDecision(result, shop.company.domain, suggest));
    if (result.status === "needs_approval") {
      this.#replaced.set(result.pending.id, pending);
      this.#parts.talk.hasNewTerms = true;
    }
    if (result.status !== "needs_sign_in") return;
    this.#parts.talk.signIn = { scopes: result.scopes, wasAccepted: false };
    // They still wait, and are asked about again after it.
    this.#seen.delete(pending.id);
  }
}
