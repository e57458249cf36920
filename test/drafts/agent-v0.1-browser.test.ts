import { expect, test } from "vitest";
import { describeWithChromium, openPage } from "../support/browser.ts";
import { openDraft } from "./session-token-company.ts";

const JOIN = "https://shop.example/join";

describeWithChromium("a join of 0.1 in a real browser", () => {
  test("0.1/5-c: the assertion is the body of a top-level form POST", async () => {
    const { signedIn, company, draft } = openDraft("0.1");
    company.poppy.web = { browser_session_endpoint: JOIN };
    const shop = await signedIn();
    const page = await openPage();
    const seen: unknown[] = [];
    await page.route("**/*", async (route, request) => {
      const assertion = new URLSearchParams(request.postData() ?? "").get("assertion") ?? "";
      const post = await draft.verify(assertion, draft.sessions.get("ses_1")?.clientId ?? "", JOIN, 60);
      seen.push([request.method(), request.url(), request.isNavigationRequest(), post?.claims.session_id]);
      await route.fulfill({
        status: post ? 200 : 400,
        contentType: "text/html",
        body: '<link rel="icon" href="data:,">',
      });
    });
    expect(await shop.join(page)).toMatchObject({ status: "joined", signedIn: true });
    expect(seen).toEqual([["POST", JOIN, true, "ses_1"]]);
  });
});
