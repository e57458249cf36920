/* Compiled against the built declarations, and never run. */
import type { Agent, PapaverError } from "papaver/agent";
import { checkCompany } from "papaver/check";
import * as companyEntry from "papaver/company";
import { action, createCompanies, createCompany, Refusal } from "papaver/company";
import { withTelemetry } from "papaver/otel";
import { sqlite } from "papaver/sqlite";
import { z } from "zod";

const basics = { name: "change", description: "Changes it.", http: "POST /changes" } as const;

action({
  ...basics,
  scopes: ["orders:write"],
  input: z.object({ slot: z.string() }),
  output: z.object({ id: z.string() }),
  propose: ({ input }) => ({ terms: { slot: input.slot, at: new Date() } }),
  run({ account, operation }) {
    account satisfies string;
    operation.terms.at satisfies string;
    // @ts-expect-error Terms have only what `propose` gave.
    operation.terms.price;
    return { id: operation.id };
  },
});

action({
  ...basics,
  run(call) {
    // @ts-expect-error Without a scope there may be no account.
    call.account satisfies string;
    // @ts-expect-error Without `propose` there is no operation.
    call.operation;
  },
});

// @ts-expect-error The result must fit `output`.
action({ ...basics, output: z.object({ id: z.string() }), run: () => ({ id: 1 }) });
// @ts-expect-error `http` needs a method.
action({ ...basics, http: "/changes", run() {} });
// @ts-expect-error A refusal cannot pose as a challenge to sign in.
new Refusal("no", "No.", { status: 401 });

const options = { origin: "https://shop.example", name: "Shop", secret: undefined, storage: sqlite(":memory:") };
const company = createCompany(withTelemetry(options));
createCompany(withTelemetry({ ...options, mcp: "off", admit: ({ verified }) => (verified ? "accept" : "refuse") }));
const found = { origin: options.origin, name: "Shop", secret: undefined, revision: 1 };
createCompanies({ storage: options.storage, find: () => withTelemetry(found) });
// @ts-expect-error A misspelt option is still caught.
withTelemetry({ ...options, trustProxies: 1 });
// @ts-expect-error Storage cannot be made by hand.
createCompany({ ...options, storage: { close: async () => {} } });
// @ts-expect-error There is no such version.
createCompany({ ...options, versions: ["2.0"] });

const verified = await company.verify(new Request(options.origin));
// @ts-expect-error There is a caller only once `ok` has been checked.
verified.caller;
if (verified.ok) verified.caller.session.id satisfies string;

declare const agent: Agent;
const shop = await agent.user("ada").connect("shop.example");
const result = await shop.call("change");
// @ts-expect-error There is a result only once `status` has been checked.
result.result;
if (result.status === "needs_approval") {
  await shop.approve(result.pending.id, { approver: "user" });
  // @ts-expect-error An approval must say who gave it.
  await shop.approve(result.pending.id);
}
(await shop.signIn({ scopes: [], type: "device" })).userCode satisfies string;
// @ts-expect-error A Direct Conversation takes only the User's own words.
shop.directConversation("id").send("Hello");

declare const error: PapaverError;
// @ts-expect-error A misspelt code is caught.
error.code === "unreachabel";

await checkCompany({ target: "shop.example", limits: { requestSeconds: 5 } });

// @ts-expect-error It is internal.
createCompany({ ...options, around: undefined });
// @ts-expect-error It is internal.
createCompany({ ...options, network: { onExchange() {} } });
// @ts-expect-error It is internal.
company.admin.sweep;
// @ts-expect-error It is internal.
companyEntry.openAdmin;
