import { quote } from "../../../values.ts";
import { demand, skip } from "../../../verdicts.ts";
import { describe, expectSuccess, isSuccess } from "../../kit/answers.ts";
import { type Browser, firstForm, type Page } from "../../kit/browser.ts";
import {
  type Authorization,
  authorize,
  BY_FORMS,
  browserFor,
  clickThrough,
  draftAuthorization,
  MAX_PAGES,
  mustPush,
  redeem,
  requestUriIn,
  sendPush,
  withRequestUri,
} from "../../kit/direct.ts";
import { needAuto } from "../../kit/grants.ts";
import type { Fields } from "../../kit/oauth.ts";
import { newSession } from "../../kit/sessions.ts";
import { type Fixture, fixture, given, type Visit } from "../../kit/visit.ts";

/** Where an authorization request led. */
export interface Reached {
  authorization: Authorization;
  /** The last page, or the refusal of the push. */
  page: Page;
}

/** A sign-in that came back to the Agent with a code. */
export interface Approval {
  authorization: Authorization;
  callback: URL;
}

/** A valid request, opened and not approved. It is the control of those that need no sign-in. */
export const opened: Fixture<Reached> = fixture("a valid authorization request", async (visit) => {
  const authorization = await authorize(await newSession(visit));
  const page = await browserFor(authorization).open({ url: authorization.url });
  const error = page.leftFor?.searchParams.get("error");
  demand(!error, `A valid authorization request was sent back with the error ${quote(error)}.`);
  demand(page.status < 400, `Given a valid authorization request, ${describe(page)}.`);
  return { authorization, page };
});

/** A whole Direct Sign-In, with each page on the way and the browser that saw them. */
export const walked: Fixture<Approval & { pages: Page[]; browser: Browser }> = fixture(
  "a Direct Sign-In",
  async (visit) => {
    needAuto(visit);
    const { authorization } = await opened(visit);
    const fresh = await authorize(await newSession(visit, { client: authorization.session.client }));
    const browser = browserFor(fresh);
    const pages = await given(BY_FORMS, walk(fresh, browser));
    const callback = pages.pop()?.leftFor ?? skip(`It needs ${BY_FORMS}, and these pages led nowhere.`);
    expectSuccess(await redeem(fresh, callback), "Given a code");
    return { authorization: fresh, callback, pages, browser };
  },
);

/** Each page, as far as first forms lead. */
async function walk(authorization: Authorization, browser: Browser = browserFor(authorization)): Promise<Page[]> {
  let page = await browser.open({ url: authorization.url });
  const pages = [page];
  while (pages.length <= MAX_PAGES && !page.leftFor && page.status < 400 && firstForm(page)) {
    page = await browser.submit(page);
    pages.push(page);
  }
  return pages;
}

/** A code that has not been redeemed, from a Company that is known to redeem them. */
export async function approved(visit: Visit, changes: Fields = {}): Promise<Approval> {
  await walked(visit);
  const authorization = await given("a code", authorize(await newSession(visit), changes));
  return { authorization, callback: await given("a code", clickThrough(authorization)) };
}

/** Follows a flawed request as far as the checker can go. A Company may find the flaw only after the login. */
export async function tryFlawed(visit: Visit, changes: Fields): Promise<Reached> {
  let authorization = await draftAuthorization((await opened(visit)).authorization.session, changes);
  if (await mustPush(visit)) {
    const page = await sendPush(authorization, authorization.parameters);
    if (!isSuccess(page)) return { authorization, page };
    authorization = await withRequestUri(authorization, requestUriIn(page));
  }
  return follow(authorization);
}

export async function follow(authorization: Authorization): Promise<Reached> {
  const { visit } = authorization.session;
  const page = await browserFor(authorization).open({ url: authorization.url });
  if (page.leftFor || page.status >= 400) return { authorization, page };
  if (visit.options.signIn !== "auto") skip("The Company asks for a login before it decides. Use --sign-in auto.");
  await walked(visit);
  return { authorization, page: (await walk(authorization)).at(-1) ?? page };
}

/** Refused by an error page, or by a redirect with no code. */
export function expectNoCode({ page }: Reached, sent: string): void {
  demand(page.status < 500, `${sent}, ${describe(page)}, where it should refuse.`);
  demand(!page.leftFor?.searchParams.has("code"), `${sent}, the sign-in went through and gave a code.`);
}
