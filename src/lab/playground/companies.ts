import { withdrawCards } from "./cards/approvals.ts";
import { Refusal } from "./options.ts";
import type { Turn } from "./turn.ts";

/** Beside the lab's stores. */
const MAX_COMPANIES = 6;

export async function connect(turn: Turn, typed: string, version: string | undefined): Promise<void> {
  const { visit, stage } = turn;
  const domain = stage.domains.read(typed);
  const others = visit.companies.filter((company) => !company.isStore && company.domain !== domain);
  if (others.length >= MAX_COMPANIES && !stage.stores.has(domain)) {
    throw new Refusal(`You have connected ${MAX_COMPANIES} Companies beside the stores. Disconnect one first.`);
  }
  const store = await turn.user.connect(domain, { version });
  const { company } = store;
  // Terms and scopes belong to the version in which they were asked for.
  await withdrawCards(turn, company.domain);
  await turn.adopt(store, version ?? null);
  turn.add({
    kind: "notice",
    text: `Connected to ${company.name} at ${company.domain}, in version ${company.version}.`,
  });
}

export async function disconnect(turn: Turn, domain: string): Promise<void> {
  const { visit } = turn;
  const company = visit.companies.find((each) => each.domain === domain);
  if (!company) return;
  const wasSignedIn = company.granted.length > 0;
  await withdrawCards(turn, domain);
  if (visit.signingIn?.domain === domain) visit.signingIn = null;
  // The Agent stops using the account even if the revocation fails, and then tries that again by itself.
  Object.assign(company, { granted: [], allowsChanges: false });
  delete visit.sessions[domain];
  if (!company.isStore) visit.companies = visit.companies.filter((each) => each !== company);
  await turn.user.signOut(domain);
  const text = wasSignedIn ? `Disconnected. ${company.name} has revoked my access to your account.` : "Disconnected.";
  turn.add({ kind: "notice", text });
}
