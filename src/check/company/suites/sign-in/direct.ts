import { parse } from "node-html-parser";
import { nameOf } from "../../../../net/network.ts";
import { randomId } from "../../../../protocol/ids.ts";
import { quote } from "../../../values.ts";
import { demand, skip } from "../../../verdicts.ts";
import { JWT_VERSIONS } from "../../../versions.ts";
import type { Suite } from "../../check.ts";
import { describe } from "../../kit/answers.ts";
import type { Browser } from "../../kit/browser.ts";
import { authorize, browserFor } from "../../kit/direct.ts";
import { issuer } from "../../kit/issuer.ts";
import { takesAnyPort, withPort } from "../../kit/person.ts";
import { newSession } from "../../kit/sessions.ts";
import { type Fixture, fixture, given, type Visit } from "../../kit/visit.ts";
import { type Approval, approved, expectNoCode, opened, type Reached, tryFlawed, walked } from "./authorizing.ts";
import { MUST } from "./must.ts";
import { atIssuer, ELSEWHERE, unknownScope } from "./steps.ts";

/** An error that the Company sends back to the Agent: for a scope that it does not know, or else for a decline. */
const returnedError: Fixture<Approval> = fixture("a sign-in that ends in an error", async (visit) => {
  const { authorization, page } = await tryFlawed(visit, { scope: unknownScope() });
  if (page.leftFor?.searchParams.has("error")) return { authorization, callback: page.leftFor };
  return approvingNothing(visit);
});

async function approvingNothing(visit: Visit): Promise<Approval> {
  const consent = await consentPage(visit);
  const { authorization, browser, page } = consent;
  const boxes = parse(page.text)
    .querySelectorAll("form input")
    .filter((input) => input.getAttribute("type") === "checkbox");
  const isScope = (text = ""): boolean => authorization.scopes.includes(text);
  const names = boxes
    .filter((box) => isScope(box.getAttribute("value")))
    .flatMap((box) => box.getAttribute("name") ?? []);
  if (names.length < authorization.scopes.length) skip("The consent page has no box for each scope.");
  const { leftFor } = await browser.submit(page, Object.fromEntries(names.map((name) => [name, undefined])));
  return { authorization, callback: leftFor ?? skip("The consent page does not go on until a scope is chosen.") };
}

/** A new sign-in, stopped at the page whose form would end it. */
async function consentPage(visit: Visit): Promise<Reached & { browser: Browser }> {
  const { pages } = await walked(visit);
  const authorization = await authorize(await newSession(visit));
  const browser = browserFor(authorization);
  let page = await browser.open({ url: authorization.url });
  for (let seen = 1; seen < pages.length && !page.leftFor; seen++) page = await browser.submit(page);
  return page.leftFor ? skip("The Company shows no consent page.") : { authorization, browser, page };
}

async function expectIssuer(visit: Visit, { callback }: Approval): Promise<void> {
  const [iss, { url }] = [callback.searchParams.get("iss") ?? undefined, await issuer(visit)];
  demand(iss === url, `The redirect's iss is ${quote(iss)}, where it should be ${quote(url)}.`);
}

export const DIRECT: Suite = atIssuer([
  {
    ...MUST,
    id: "direct.opens",
    title: "The authorization endpoint takes a valid request from an Agent.",
    requirements: ["1.0/4.2-a"],
    fix: "Fetch the client's metadata from its client_id, and ignore parameters that you do not know, such as prompt.",
    run: opened.judged,
  },
  {
    ...MUST,
    id: "direct.completes",
    title: "An approved Direct Sign-In gives a code that can be redeemed.",
    requirements: [],
    fix: "Send the browser back with a code, and exchange it with its verifier at the token endpoint.",
    run: walked.judged,
  },
  {
    ...MUST,
    id: "direct.state",
    title: "The redirect repeats state exactly.",
    fix: "Send state back as it came, URL-encoded (RFC 6749 §4.1.2).",
    async run(visit) {
      const state = `${randomId("state")} &=+/%41`;
      const got = (await approved(visit, { state })).callback.searchParams.get("state") ?? undefined;
      demand(got === state, `The state ${quote(state)} came back as ${quote(got)}.`);
    },
  },
  {
    ...MUST,
    id: "direct.iss",
    title: "The redirect with a code names the issuer in iss.",
    requirements: ["1.0/4.2-e", "0.1/4.5-c"],
    fix: "Add iss, exactly as your metadata has it, to the redirect (RFC 9207). Agents refuse a code without it.",
    run: async (visit) => expectIssuer(visit, await walked(visit)),
  },
  {
    ...MUST,
    id: "direct.iss-on-error",
    title: "The redirect with an error names the issuer in iss.",
    requirements: ["1.0/4.2-e", "0.1/4.5-c"],
    fix: "Add iss to every redirect, also to those with an error.",
    run: async (visit) => expectIssuer(visit, await returnedError(visit)),
  },
  {
    ...MUST,
    id: "direct.redirect-unlisted",
    title: "The browser is never sent to a redirect_uri that the client does not list.",
    requirements: ["1.0/4.2-d", "0.1/4.5-a"],
    fix: "Compare redirect_uri with the client's redirect_uris, character for character, before any redirect.",
    async run(visit) {
      const { parameters, session } = (await opened(visit)).authorization;
      const listed = parameters.redirect_uri ?? "";
      const inOtherCase = listed.replace(/[^/]+$/, (last) =>
        new URL(listed).pathname === "/" ? last : last.toUpperCase(),
      );
      const near = [`${listed}/more`, `${listed}${listed.includes("?") ? "&" : "?"}unlisted=1`, inOtherCase];
      for (const uri of [`${ELSEWHERE}/callback`, ...near].filter(
        (each) => !session.client.redirectUris.includes(each),
      )) {
        const { page } = await tryFlawed(visit, { redirect_uri: uri });
        demand(!page.leftFor?.href.startsWith(uri), `The browser was sent to ${quote(uri)}, which is not listed.`);
      }
    },
  },
  {
    ...MUST,
    id: "direct.loopback-port",
    title: "A loopback redirect_uri may have any port.",
    versions: JWT_VERSIONS,
    fix: "Ignore the port when you compare a loopback redirect URI (RFC 8252 §7.3).",
    async run(visit) {
      const { redirectUris } = (await opened(visit)).authorization.session.client;
      const listed = redirectUris.find(takesAnyPort) ?? skip("The client lists no redirect URI at 127.0.0.1 or [::1].");
      const { page } = await tryFlawed(visit, { redirect_uri: withPort(listed, 49_731) });
      demand(page.leftFor?.searchParams.has("code"), `With another loopback port, ${describe(page)} and gave no code.`);
    },
  },
  {
    ...MUST,
    id: "direct.pkce-required",
    title: "An authorization request needs a code_challenge.",
    requirements: ["1.0/4.2-a"],
    fix: "Refuse a request without PKCE with invalid_request (RFC 7636 §4.4.1).",
    async run(visit) {
      const changes = { code_challenge: undefined, code_challenge_method: undefined };
      expectNoCode(await tryFlawed(visit, changes), "With no code_challenge");
    },
  },
  {
    ...MUST,
    id: "direct.pkce-method",
    title: "An unknown code_challenge_method is refused.",
    requirements: ["1.0/4.2-a"],
    fix: "Refuse a method that you do not know, and never read it as plain (RFC 7636 §4.4.1).",
    run: async (visit) => expectNoCode(await tryFlawed(visit, { code_challenge_method: "S0" }), "With the method S0"),
  },
  {
    ...MUST,
    id: "direct.pkce-plain",
    title: "PKCE's plain method is refused.",
    level: "warning",
    fix: "Accept only S256. With plain, whoever reads the URL has the verifier (RFC 9700 §2.1.1).",
    run: async (visit) =>
      expectNoCode(await tryFlawed(visit, { code_challenge_method: "plain" }), "With the method plain"),
  },
  {
    ...MUST,
    id: "direct.response-type",
    title: "A request with no response_type is refused.",
    fix: "Require response_type=code (RFC 6749 §3.1.1).",
    run: async (visit) => expectNoCode(await tryFlawed(visit, { response_type: undefined }), "With no response_type"),
  },
  {
    id: "direct.prompt-consent",
    title: "With prompt=consent, the User is asked again for scopes that they granted before.",
    level: "warning",
    requirements: ["1.0/4.2-q"],
    versions: ["1.0"],
    fix: "Show the consent page whenever the request has prompt=consent. Else a forwarded link signs its reader in.",
    async run(visit) {
      const { browser } = await walked(visit);
      const { url } = await authorize(await newSession(visit), { prompt: "consent" });
      const { leftFor } = await browser.open({ url });
      demand(!leftFor?.searchParams.has("code"), "A browser that had approved before got a code with no page shown.");
    },
  },
  {
    ...MUST,
    id: "direct.framing",
    title: "The sign-in and consent pages cannot be framed by other sites.",
    level: "warning",
    fix: "Send Content-Security-Policy: frame-ancestors 'none' with them (RFC 9700 §4.16).",
    async run(visit) {
      const pages = visit.options.signIn === "auto" ? (await walked(visit)).pages : [(await opened(visit)).page];
      for (const { headers, url } of pages) {
        const allowed = /frame-ancestors([^;,]*)/i.exec(headers.get("content-security-policy") ?? "")?.[1];
        const isGuarded =
          allowed === undefined
            ? /^(deny|sameorigin)/i.test(headers.get("x-frame-options") ?? "")
            : !/\s(\*|https?:)(\s|$)/.test(allowed);
        demand(isGuarded, `${nameOf(url)} lets any site put it in a frame.`);
      }
    },
  },
  {
    ...MUST,
    id: "direct.nothing-approved",
    title: "To approve no scope is to decline.",
    requirements: ["1.0/4.7-r"],
    versions: JWT_VERSIONS,
    fix: "Send the browser back with error=access_denied when the User approves none of the scopes.",
    async run(visit) {
      const { authorization, callback } = await given("a consent page", approvingNothing(visit));
      const error = callback.searchParams.get("error") ?? undefined;
      demand(
        error === "access_denied",
        `With all ${authorization.scopes.length} scopes unticked, the redirect's error is ${quote(error)}.`,
      );
    },
  },
]);
