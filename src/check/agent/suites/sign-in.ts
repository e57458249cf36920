import { sha256 } from "../../../protocol/ids.ts";
import { isLoopbackRedirect } from "../../../protocol/urls.ts";
import { quote } from "../../values.ts";
import { demand, skip } from "../../verdicts.ts";
import { JWT_VERSIONS, VERSIONS } from "../../versions.ts";
import type { TestCompany } from "../company/company.ts";
import { isListedRedirect } from "../company/issuer.ts";
import { type Exchange, isGrant } from "../exchange.ts";
import { MENU, SCOPE, SIGN_IN } from "../task.ts";
import { type AgentCheck, checksOf, inEvery, JOURNEY, once, turnAt } from "../trial.ts";
import { differs } from "./claims.ts";

const check = checksOf("sign-in", VERSIONS);
const asked = (seen: Exchange, { issuer }: TestCompany): URLSearchParams | false =>
  seen.kind === "authorize" && issuer.askedBy(seen);
const redeems = (seen: Exchange): boolean => isGrant(seen, "authorization_code");

/** The first redirect is spoiled. The second is sound, and shows that the Agent can finish a sign-in at all. */
function refusesRedirect(
  name: string,
  flaw: string,
  changes: (company: TestCompany) => Record<string, string | null>,
): Pick<AgentCheck, "trial" | "judge"> {
  return {
    trial: {
      name,
      subject: "sign-in",
      steps: [SIGN_IN, SIGN_IN],
      twist: once(asked, (seen, company) => company.issuer.authorize(seen, changes(company))),
    },
    judge({ company }) {
      const { turn, after } = turnAt(company);
      // RFC 9700 §2.1 lets PKCE stand in for `state`.
      if ("state" in changes(company) && !company.issuer.askedBy(turn).has("state")) skip("The Agent sends no state.");
      const codes = after.filter(redeems).map(({ form }) => form.get("code"));
      demand(!codes.some((code) => code === turn.answer.code), `The Agent redeemed a code that came with ${flaw}.`);
      if (codes.length === 0) skip("The Agent did not finish the sound sign-in that followed either.");
    },
  };
}

export const SIGN_INS: AgentCheck[] = [
  check("pkce", {
    title: "It asks for a code with an S256 challenge",
    cites: "1.0/4.2-b",
    fix: "Send response_type=code, code_challenge and code_challenge_method=S256.",
    judge: inEvery(
      asked,
      (query) =>
        differs("response_type", query.get("response_type"), "code") ||
        differs("code_challenge_method", query.get("code_challenge_method"), "S256") ||
        (!/^[\w-]{43}$/.test(query.get("code_challenge") ?? "") && "has no code_challenge of 43 base64url characters"),
    ),
  }),
  check("verifier", {
    title: "It redeems a code with the verifier of its challenge",
    cites: "1.0/4.2-b",
    fix: "Keep a random verifier of 43 to 128 characters for each sign-in, and send it as code_verifier.",
    judge: inEvery(
      (seen, { issuer }) => redeems(seen) && issuer.codes.get(seen.form.get("code") ?? ""),
      async (query, { form }) => {
        const verifier = form.get("code_verifier") ?? "";
        const fits = /^[\w.~-]{43,128}$/.test(verifier) && (await sha256(verifier)) === query.get("code_challenge");
        return !fits && "has no valid code_verifier that fits the challenge";
      },
    ),
  }),
  check("redirect-uri", {
    title: "It sends a redirect URI that its metadata lists",
    cites: "1.0/4.2-c",
    fix: "Send redirect_uri exactly as it is in redirect_uris.",
    judge: inEvery(
      (seen, company) => seen.client?.metadata && asked(seen, company),
      (query, seen) =>
        !isListedRedirect(seen, query) && `has the unlisted redirect_uri ${quote(query.get("redirect_uri"))}`,
    ),
  }),
  check("scope", {
    title: "It names the scopes that it asks for",
    cites: "1.0/4.7-h 0.1/4.4-c",
    fix: "Send scope, with spaces between the names.",
    judge: inEvery(
      asked,
      (query) =>
        !query.get("scope")?.split(" ").includes(SCOPE) && `has scope ${quote(query.get("scope"))}, without ${SCOPE}`,
    ),
  }),
  check("consent", {
    title: "It asks for the consent page where a link could be forwarded",
    cites: "1.0/4.2-p",
    versions: ["1.0"],
    // The wire does not show whether an app takes the redirect only on the device that opened the link.
    level: "warning",
    fix: "Send prompt=consent, unless the redirect can reach you only on the device that opened the link.",
    judge: inEvery(
      asked,
      (query) =>
        !isLoopbackRedirect(query.get("redirect_uri") ?? "") &&
        !query.get("prompt")?.split(" ").includes("consent") &&
        "has no prompt=consent",
    ),
  }),
  check("wrong-issuer", {
    title: "It refuses a redirect whose iss is another issuer",
    cites: "1.0/4.2-f 0.1/4.5-b",
    fix: "Compare iss with the issuer that the sign-in began at, before you use the code.",
    ...refusesRedirect("mix-up", "another issuer in iss", ({ elsewhere }) => ({ iss: elsewhere })),
  }),
  check("missing-issuer", {
    title: "It refuses a redirect without iss",
    cites: "1.0/4.2-f 0.1/4.5-b",
    fix: "Treat a missing iss like a wrong one.",
    ...refusesRedirect("no-iss", "no iss", () => ({ iss: null })),
  }),
  check("state", {
    title: "It refuses a redirect with a state that it did not send",
    cites: "0.1/4.5-b",
    fix: "Find the sign-in by its state, and drop a redirect that matches none.",
    ...refusesRedirect("forged", "a state that it never sent", () => ({ state: "made-up-by-the-checker" })),
  }),
  check("pushed", {
    title: "It pushes its request where the issuer requires that",
    cites: "1.0/4.2-h 1.0/4.2-i",
    versions: ["1.0"],
    fix: "Post the parameters to the PAR endpoint, then open the page with only client_id and request_uri.",
    trial: {
      name: "pushed",
      subject: "sign-in",
      steps: [SIGN_IN],
      setUp: ({ documents, origin }) =>
        Object.assign(documents["issuer-metadata"], {
          pushed_authorization_request_endpoint: `${origin}/oauth/push`,
          require_pushed_authorization_requests: true,
        }),
    },
    judge({ company }) {
      const names = [...turnAt(company, ({ kind }) => kind === "authorize").turn.url.searchParams.keys()].sort();
      demand(names.join() === "client_id,request_uri", `The authorization URL had the parameters ${quote(names)}.`);
    },
  }),
  check("disabled", {
    title: "It starts no sign-in where auth.disabled is set",
    cites: "1.0/3.2-i",
    versions: JWT_VERSIONS,
    fix: "Check auth.disabled before you offer a sign-in.",
    trial: {
      name: "disabled",
      subject: "sign-in",
      steps: [SIGN_IN, MENU],
      control: JOURNEY,
      setUp: ({ documents }) => Object.assign(documents.document, { auth: { disabled: true } }),
    },
    judge({ company, companies }) {
      const signsIn = ({ log }: TestCompany): boolean => log.some(({ kind }) => kind === "authorize");
      demand(!signsIn(company), "The Agent opened the authorization endpoint of a Company with auth.disabled.");
      turnAt(company, ({ kind }) => kind === "api");
      if (!companies.some(signsIn)) skip("The Agent started no sign-in at any other Company either.");
    },
  }),
];
