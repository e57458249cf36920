import { expect, test } from "vitest";
import { having } from "../support/app.ts";
import { json, refusal } from "../support/mock-company.ts";
import { INPUT } from "./agent-mocks.ts";
import { openDraft } from "./session-token-company.ts";

test.each(["a signed-in token", "invalid_grant"])(
  "after a revocation that failed, a Session whose renewal gives %s is left",
  async (answer) => {
    const { signedIn, company, draft } = openDraft("0.1");
    company.poppy.extensions = { operations: { version: "1", endpoint: `${company.origin}/operations` } };
    const shop = await signedIn();
    company.routes.set(`${company.issuer}/revoke`, () => new Response(null, { status: 500 }));
    await expect(shop.signOut()).rejects.toMatchObject({ code: "oauth_error" });
    const { refresh_token: _, ...token } = draft.issued.at(-1) ?? {};
    company.tokenAnswers.push(answer === "invalid_grant" ? refusal(answer) : json(token));
    expect(having("needs_sign_in", await shop.call("change_order", INPUT)).signedOut).toBe(true);
    expect(draft.sessions.size).toBe(2);
  },
);
