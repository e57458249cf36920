import { type CompanyOptions, createCompany } from "papaver/company";
import { sqlite } from "papaver/sqlite";
import { hasCode } from "../../protocol/errors.ts";
import { isScopeName } from "../../protocol/scopes.ts";
import type { Plan } from "../plan.ts";
import type { Mistakes, Path } from "./mistakes.ts";
import type { Draft } from "./validate.ts";

/** Options that are beyond reproach, for a trial to differ from in one. */
const SOUND = { origin: "http://gateway.localhost", name: "Trial", secret: "never used; since nothing is served" };
const SCOPES = { trial: { description: "Trial", changes: "none", personalData: false } } as const;
const SOUND_ISSUER = "https://login.example";

/** Has the library judge one option at a time, so that its rules are not repeated here and each refusal gets a line. */
export async function checkCompany(company: Plan["company"], draft: Draft, mistakes: Mistakes): Promise<void> {
  const { login, scopes = {}, operations = {} } = draft.config;
  const storage = sqlite(":memory:");
  const base: CompanyOptions = { ...SOUND, storage };
  const accepts = async (path: Path, options: Partial<CompanyOptions>): Promise<boolean> => {
    try {
      await createCompany({ ...base, ...options }).close();
      return true;
    } catch (error) {
      if (!hasCode(error, "invalid_configuration")) throw error;
      mistakes.add(path, inFileTerms(error.message));
      return false;
    }
  };
  const withLogin = (issuer: string, parameters = {}) => ({
    scopes: SCOPES,
    signIn: { oidc: { issuer, parameters, clientId: "trial" } },
  });

  try {
    const { origin, logoUrl, versions, domains = {} } = company;
    if (!draft.isSpoilt("origin") && (await accepts(["origin"], { origin }))) base.origin = origin;
    if (!draft.isSpoilt("versions") && (await accepts(["versions"], { versions }))) base.versions = versions;
    await accepts(["logoUrl"], { logoUrl });
    if (login) await accepts(["login", "issuer"], withLogin(login.issuer));
    for (const [name, value] of Object.entries(login?.parameters ?? {})) {
      await accepts(["login", "parameters", name], withLogin(SOUND_ISSUER, { [name]: value }));
    }
    const offersSignIn = login && Object.values(operations).some((entry) => entry.scopes?.length);
    const signIn = offersSignIn || draft.isSpoilt("login") ? withLogin(SOUND_ISSUER) : {};
    for (const [host, entry] of Object.entries(domains)) {
      await accepts(["domains", host], { ...signIn, domains: { [host]: entry } });
    }
    for (const section of ["limits", "lifetimes"] as const) {
      for (const [name, value] of Object.entries(company[section] ?? {})) {
        await accepts([section, name], { [section]: { [name]: value } });
      }
    }
    for (const [name, scope] of Object.entries(scopes).filter(([name]) => !isScopeName(name))) {
      await accepts(["scopes", name], { ...withLogin(SOUND_ISSUER), scopes: { [name]: scope } });
    }
  } finally {
    await storage.close();
  }
}

function inFileTerms(message: string): string {
  return message
    .replace("signIn.oidc.", "login.")
    .replace(
      "there is an issuer. Add signIn or auth.disabled,",
      "customers can sign in. Add login and an operation with a scope,",
    )
    .replace(/, not ".*"\.$/s, ".");
}
