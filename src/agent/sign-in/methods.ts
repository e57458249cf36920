import { PapaverError } from "../../protocol/errors.ts";
import type { SignInType } from "../../protocol/grants.ts";
import { isScopeName } from "../../protocol/scopes.ts";
import { printable } from "../../protocol/text.ts";
import { SECOND, sleep } from "../../protocol/time.ts";
import { BROWSER_SCOPE } from "../../protocol/website.ts";
import type { Link } from "../link.ts";
import { signOut } from "../oauth/sign-out.ts";
import { grantedScopes } from "../oauth/tokens.ts";
import type { PendingSignIn, SignInOptions, SignInResult, SignIns } from "./api.ts";
import { pollDevice, startDevice } from "./device.ts";
import { startDirect } from "./direct.ts";
import { endSignIn } from "./endings.ts";
import { answerMediated, startMediated } from "./mediated.ts";
import { findMediatedOffer, signInTypes } from "./offers.ts";
import { findSignIn, linkFor, listSignIns, resultOf } from "./records.ts";

export function signInMethods(link: () => Link): SignIns {
  return {
    signIn: ((options) => startSignIn(link(), options)) as SignIns["signIn"],
    checkSignIn: (id) => checkSignIn(link(), id),
    waitForSignIn: (id, options) => waitForSignIn(link(), id, options?.signal),
    async continueSignIn(id, answer) {
      const found = await findSignIn(link(), id);
      if (found?.type === "direct" || found?.type === "device") {
        throw new PapaverError("invalid_argument", "Only a Mediated Sign-In takes credentials or a code.");
      }
      if (found?.type === "mediated") {
        const begun = await linkFor(link(), found);
        chooseTypes(begun, "mediated");
        await answerMediated(begun, found, answer);
      }
      return resultOf(link(), id);
    },
    async rejectSignIn(id) {
      const found = await findSignIn(link(), id);
      return !!found && found.type !== "ended" && endSignIn(link(), found, { status: "declined" });
    },
    async pendingSignIns() {
      const { agent, appUser, company, visit } = link();
      const all = visit ? [] : await listSignIns(agent, appUser);
      return all.filter(({ issuer }) => issuer === company.identifier).map(({ pending }) => pending);
    },
    grantedScopes: () => grantedScopes(link()),
    signOut: () => signOut(link()),
  };
}

async function startSignIn(link: Link, options: SignInOptions): Promise<PendingSignIn> {
  const types = chooseTypes(link, options.type);
  const asked = checkScopes(options.scopes).filter((scope) => !isNeedless(link, scope));
  if (asked.length === 0) {
    const message = `At ${link.company.domain} any sign-in covers a browser, so ask for the scopes that the task needs.`;
    throw new PapaverError("invalid_argument", message);
  }
  const mayAsk = (scope: string): boolean =>
    scope !== BROWSER_SCOPE || !!link.company.document.web?.browser_session_endpoint;
  // 6: that scope is requested only where a browser can join.
  if (!asked.every(mayAsk)) {
    throw new PapaverError(
      "invalid_argument",
      `${link.company.domain} offers no browser join, so leave out ${BROWSER_SCOPE}.`,
    );
  }
  const type = chooseByScopes(link, types, asked);
  const { company } = link;
  const scopes = [...new Set([...(await stillOffered(link)), ...asked])].filter(
    (scope) => mayAsk(scope) && company.dialect.signIns.mayGrant(company, scope, type),
  );
  if (type === "direct") return startDirect(link, scopes, options.returnTo);
  if (type === "device") return startDevice(link, scopes, asked);

  const offer = findMediatedOffer(link);
  const canGrant = (scope: string): boolean => !!offer?.scopes.includes(scope);
  // A scope granted before that is beyond this type is left out, since it would fail the whole request.
  if (offer && asked.every(canGrant)) return startMediated(link, offer, scopes.filter(canGrant));
  const message = `Mediated Sign-In at ${link.company.domain} grants only ${printable(offer?.scopes.join(" ") ?? "")}.`;
  throw new PapaverError("sign_in_unavailable", message);
}

/** One app serves every version. Where a join needs no scope, the issuer may refuse ours as unknown. */
function isNeedless({ company: { dialect, issuer } }: Link, scope: string): boolean {
  return (
    scope === BROWSER_SCOPE && ![...dialect.website.joinScopes, ...(issuer?.scopes_supported ?? [])].includes(scope)
  );
}

/** The granted scopes, but for any that the Company no longer lists: one retired scope would fail every sign-in. */
async function stillOffered(link: Link): Promise<string[]> {
  const { issuer, document } = link.company;
  const listed = issuer?.scopes_supported ?? [];
  const isOffered = (scope: string): boolean => listed.includes(scope) || Object.hasOwn(document.auth.scopes, scope);
  return (await grantedScopes(link)).filter((scope) => listed.length === 0 || isOffered(scope));
}

function chooseByScopes({ company }: Link, types: SignInType[], asked: string[]): SignInType {
  const { dialect, issuer, domain } = company;
  const type = types.find((each) => asked.every((scope) => dialect.signIns.mayGrant(company, scope, each)));
  if (type) return type;
  const offers = types.map((each) => {
    const scopes = issuer?.scopes_supported.filter((scope) => dialect.signIns.mayGrant(company, scope, each));
    return `${each} sign-in grants only ${printable(scopes?.join(" ") ?? "")}`;
  });
  throw new PapaverError("sign_in_unavailable", `At ${domain}, ${offers.join(", and ")}.`);
}

/** Those that may be used, in the order of preference. */
function chooseTypes(link: Link, wanted: SignInType | undefined): SignInType[] {
  const offered = signInTypes(link);
  const types = offered.filter((each) => (wanted === undefined ? each !== "mediated" : each === wanted));
  if (types.length > 0) return types;
  if (link.visit) throw new PapaverError("sign_in_unavailable", "An anonymous connection cannot sign in.");
  const offer = offered.length > 0 ? `only these types of sign-in: ${offered.join(", ")}` : "no sign-in";
  throw new PapaverError("sign_in_unavailable", `${link.company.domain} offers Agents ${offer}.`);
}

function checkScopes(asked: readonly string[]): readonly string[] {
  const isScope = (scope: unknown): boolean => typeof scope === "string" && isScopeName(scope);
  if (Array.isArray(asked) && asked.length > 0 && asked.every(isScope)) return asked;
  throw new PapaverError(
    "invalid_argument",
    'scopes must be a list of one or more scope names, such as ["orders:read"].',
  );
}

async function checkSignIn(link: Link, id: string): Promise<SignInResult> {
  const found = await findSignIn(link, id);
  if (found?.type === "device") await pollDevice(await linkFor(link, found), found);
  return resultOf(link, id);
}

async function waitForSignIn(link: Link, id: string, signal: AbortSignal | undefined): Promise<SignInResult> {
  for (let pause = SECOND / 20; ; pause = Math.min(2 * pause, SECOND / 2)) {
    const result = await checkSignIn(link, id);
    if (result.status !== "pending" || signal?.aborted) return result;
    await sleep(pause);
  }
}
