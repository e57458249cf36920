import type { Page } from "playwright-core";
import type { Entry, View } from "../../src/lab/playground/view.ts";

export const GYOZA = "Move my delivery to Saturday and add a side of gyoza.";

export const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });
export const card = (page: Page, name: string) => page.getByRole("article", { name, exact: true }).last();
export const allowChanges = (page: Page) => card(page, "Sign-in").getByRole("checkbox", { name: "Also allow changes" });

/** Through a store's login and consent pages, as its first customer. */
export async function consent(page: Page) {
  await button(page, /^Continue as/)
    .first()
    .click();
  await button(page, "Allow").click();
}

/** From the first page, by a sample's button, to being back from a sign-in that allows changes. */
export async function askAndSignIn(page: Page, sample: string) {
  await button(page, sample).click();
  await allowChanges(page).check();
  await button(page, "Sign in").click();
  await consent(page);
}

/** Reloads the page with these entries in the real view, for states that no store of the lab brings about. */
export async function showEntries(page: Page, entries: Entry[]) {
  const view: View = await page.evaluate(async () => (await fetch("/api/visit")).json());
  const json = { ...view, entries: entries.map((entry, index) => ({ ...entry, id: index + 1 })) };
  await page.route("**/api/visit", (route) => route.fulfill({ json }), { times: 1 });
  await page.reload();
  await page.getByRole("log").waitFor();
}

/** One entry of each kind, with `text` wherever a Company or a model could write. */
export function entriesOfEveryKind(text: string, website: string): Entry[] {
  const company = { name: text, domain: "shop.example" };
  const expiresAt = "2031-01-01T00:00:00Z";
  const scope = { name: "read", description: text, changes: "none" as const, personalData: false };
  const signIn = { company, read: [scope], change: [scope], isStepUp: false, state: "open" as const };
  const summary = `**Bold** ${text}\n- ${text}\n- \\*2\\* * 3 * 4`;
  const pending = { id: "1", company, tool: text, input: {}, summary, expiresAt };
  return [
    { kind: "visitor", text },
    { kind: "agent", text, by: "a-model" },
    { kind: "notice", text },
    { kind: "problem", text },
    { kind: "tool", company, tool: text },
    {
      kind: "approval",
      decision: "open",
      summary,
      pending: { ...pending, source: "request", terms: { [text]: [text] } },
    },
    { kind: "message", company, text, decision: "open" },
    { kind: "sign_in", ...signIn },
    { kind: "sign_in", ...signIn, device: { url: website, userCode: "WDJB-MJHT" } },
    { kind: "confirmation", company, url: website, expiresAt, state: "open" },
    { kind: "unknown", company, text, website, canSettle: true, state: "open" },
    { kind: "outcome", company, summary: text, result: { text }, website },
  ];
}
