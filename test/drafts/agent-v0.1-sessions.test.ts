import { describe, expect, test } from "vitest";
import { DRAFTS, openDraft } from "./session-token-company.ts";

describe.each(DRAFTS)("Session Tokens in %s", (version) => {
  test("calls signed out and signed in", async () => {
    const { connect, signIn } = openDraft(version);
    const shop = await connect();
    expect(await shop.call("menu", {})).toEqual({ status: "done", result: { ok: true } });
    expect(await shop.call("my_orders", {})).toEqual({
      status: "needs_sign_in",
      scopes: ["poppy:read"],
      signedOut: false,
    });
    await signIn(shop);
    expect(await shop.call("my_orders", {})).toEqual({ status: "done", result: { ok: true } });
  });
});
