import { expect, test } from "vitest";
import { expectChallenge, visitDraft } from "./company-v01-support.ts";

test("a Session reads signed out, and then signed in", async () => {
  const { user } = await visitDraft();
  expect((await user.call("GET /menu")).status).toBe(200);
  expectChallenge(await user.call("GET /orders"), 403, "sign_in_required", { scope: "poppy:read" });
  expect(await user.signIn()).toMatchObject({ scope: "poppy:read poppy:write", signed_in: true });
  expect((await user.call("GET /orders")).status).toBe(200);
});
