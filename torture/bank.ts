import type { IncomingMessage } from "node:http";
import { action, type Company, createCompany, Refusal, TermsChanged, TryAgain } from "papaver/company";
import { postgres } from "papaver/postgres";
import { z } from "zod";
import { connectToLedger } from "./ledger-line.ts";
import { RUN_SECONDS } from "./plan.ts";

export interface BankSettings {
  origin: string;
  secret: string;
  databaseUrl: string;
  ledgerPort: number;
}

/** Requests are still counted, but a run is far faster than any customer. */
const PLENTY = 10_000_000;

class LedgerBroke extends Error {}

/** The Company under test, made with the public API alone. */
export function openBank({ origin, secret, databaseUrl, ledgerPort }: BankSettings, clock: () => number): Company {
  const ledger = connectToLedger(ledgerPort);
  const knownFaults = new Set(["storage_unavailable", "temporarily_unavailable"]);

  const pay = action({
    name: "pay",
    description: "Pay an invoice.",
    http: "POST /payments",
    scopes: ["pay"],
    input: z.object({ invoice: z.string() }),
    async propose({ input: { invoice } }) {
      const cents = await ledger({ ask: "price", invoice });
      return { terms: { invoice, cents }, basis: cents };
    },
    async run({ account, operation: { id, terms } }) {
      const answer = await ledger({ ask: "pay", operationId: id, account, terms });
      if (answer === "paid") return { paid: id };
      if (answer === "repriced") throw new TermsChanged();
      if (answer === "busy") throw new TryAgain("The ledger is busy.");
      if (answer === "broken") throw new LedgerBroke();
      throw new Refusal("not_paid", "The ledger refused.");
    },
    async recover({ operation: { id } }) {
      const outcome = await ledger({ ask: "recover", operationId: id });
      return outcome === "done" ? { outcome, result: { paid: id } } : { outcome };
    },
  });

  const whoami = action({
    name: "whoami",
    description: "Name the account.",
    http: "GET /account",
    scopes: ["pay"],
    run: ({ account }) => ({ account }),
  });

  return createCompany<IncomingMessage>({
    origin,
    secret,
    clock,
    name: "Bank",
    storage: postgres(databaseUrl),
    scopes: { pay: { description: "Pay your invoices", changes: "irreversible", personalData: true } },
    signIn: {
      account: (request) => /customer=([\w-]+)/.exec(request.headers.cookie ?? "")?.[1],
      loginUrl: () => "/login",
    },
    actions: [pay, whoami],
    conversations: {
      description: "Repeats what it is told.",
      async agent(turn) {
        await ledger({ ask: "reach", point: "before a reply" });
        await turn.say(`Heard ${turn.message?.text}`);
        await ledger({ ask: "reach", point: "after a reply" });
      },
    },
    lifetimes: { run: RUN_SECONDS },
    limits: {
      requestsPerUser: PLENTY,
      requestsPerClient: PLENTY,
      unverifiedRequests: PLENTY,
      refreshesPerGrant: PLENTY,
    },
    // The verdict comes from the wire. The first of each kind of fault that is not planned helps to explain it.
    onError(error) {
      const kind = Object(error).code ?? String(error);
      if (!(error instanceof LedgerBroke || knownFaults.has(kind))) console.error(error);
      knownFaults.add(kind);
    },
  });
}
