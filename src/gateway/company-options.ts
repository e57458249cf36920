import type { Account, CompanyOptions } from "papaver/company";
import { misconfigured } from "../protocol/errors.ts";
import type { Login, Plan } from "./plan.ts";

/** What is left of `lifetimes.run`, after the upstream's time is up, to record the outcome. */
const RUN_MARGIN_SECONDS = 5;

/** All that the plan says of the Company, but for its actions. */
export function companyOptions(plan: Plan): Omit<CompanyOptions, "secret" | "storage"> {
  const { company, scopes, login, upstream } = plan;
  const run = company.lifetimes?.run ?? upstream.timeoutSeconds + RUN_MARGIN_SECONDS;
  if (run <= upstream.timeoutSeconds) {
    throw misconfigured(
      `lifetimes.run must be longer than the upstream's time-out of ${upstream.timeoutSeconds} seconds.`,
    );
  }
  const options = { ...company, scopes, lifetimes: { ...company.lifetimes, run } };
  // A sign-in has to grant a scope, so without any there is nothing to log in for.
  if (!login || Object.keys(scopes).length === 0) return options;
  const { issuer, clientId, clientSecret } = login;
  const oidc = { issuer, clientId, clientSecret, scopes: login.scopes, parameters: login.parameters };
  const keepTokens = upstream.identity === "customer-token";
  return {
    ...options,
    signIn: { oidc: { ...oidc, keepTokens, account: (claims) => accountIn(claims, login) } },
    auth: { device: login.device },
  };
}

function accountIn(claims: Record<string, unknown>, { accountClaim }: Login): Account | undefined {
  const id = claims[accountClaim];
  if (!(typeof id === "string" && id !== "") && !Number.isSafeInteger(id)) return undefined;
  // Anyone can type another person's address into a profile.
  if (["email", "phone_number"].includes(accountClaim) && String(claims[`${accountClaim}_verified`]) !== "true") {
    return undefined;
  }
  const name = [claims.name, claims.email, claims.preferred_username].find((each) => typeof each === "string");
  return { id: String(id), name };
}
