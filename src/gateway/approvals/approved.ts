import { type ActionOptions, type Recovery, TermsChanged } from "papaver/company";
import { canonicalJson, isObject, type JsonObject } from "../../protocol/json.ts";
import { propertiesOf } from "../input/shapes.ts";
import type { Approval, Plan, Served } from "../plan.ts";
import type { UpstreamClient } from "../upstream/client.ts";
import type { Principal } from "../upstream/identity.ts";
import { Target } from "../upstream/target.ts";
import { type Offer, offerOfQuote, offerOfRequest } from "./terms.ts";

/** Kept with the operation and never shown. A lookup has nothing else to go by. */
interface Basis extends Pick<Offer, "stable" | "etag"> {
  input: JsonObject;
  agent: Principal["agent"];
}

type Hooks = Pick<ActionOptions<JsonObject, unknown, string[], JsonObject, Basis>, "propose" | "run" | "recover">;

/** What makes a write an operation. */
export function approvedWrite(
  plan: Plan,
  client: UpstreamClient,
  served: Served,
  write: Target,
  approval: Approval,
): Hooks {
  const quote = approval.quote && new Target(approval.quote, plan);
  const lookup = approval.lookup && new Target(approval.lookup, plan);
  const isScoped = served.scopes.length > 0;

  async function offerFor(input: JsonObject, principal: Principal): Promise<Offer> {
    if (!quote) return offerOfRequest(served, input);
    const answer = await client.call({ target: quote, input: quote.pick(input), principal, isScoped, isQuote: true });
    return offerOfQuote(served, input, quote.leftOut(input), answer);
  }

  /** A conflict may also be a plain no, which asking for approval again would only repeat. */
  async function hasChanged({ input, stable, etag }: Basis, principal: Principal): Promise<boolean> {
    const fresh = await offerFor(input, principal).catch(() => undefined);
    return !!fresh && canonicalJson([fresh.stable, fresh.etag]) !== canonicalJson([stable, etag]);
  }

  async function lookUp(target: Target, { input }: Basis, principal: Principal): Promise<Recovery<unknown>> {
    const key = keyArgument(target, write);
    const id = principal.operationId ?? "";
    const known = { ...target.pick(input), ...(key && { [key]: id }) };
    const verdict = await client.ask({ target, input: known, principal, isScoped });
    const found = !verdict.refusal && isObject(verdict.result) ? verdict.result : {};
    if (approval.doneWhen) {
      // A query that the upstream ignores would give some other record.
      const isInPath = target.operation.parameters.some(({ place, argument }) => place === "path" && argument === key);
      const isOwn = isInPath || Object.values(found).includes(id);
      const fits = Object.entries(approval.doneWhen).every(([name, value]) => found[name] === value);
      return isOwn && fits ? { outcome: "done", result: found } : { outcome: "unknown" };
    }
    if (found.outcome === "done") return { outcome: "done", result: found.result };
    return { outcome: found.outcome === "never" ? "never" : "unknown" };
  }

  return {
    async propose({ input, agent, account, scopes }) {
      const { summary, terms, stable, etag } = await offerFor(input, { agent, account, scopes });
      const who = agent && { clientId: agent.clientId, verified: agent.verified };
      return { summary, terms, basis: { stable, etag, input, agent: who } };
    },
    async run({ input, agent, account, scopes, operation: { id, basis } }) {
      const principal = { agent, account, scopes, operationId: id };
      const verdict = await client.ask({ target: write, input, principal, isScoped, ifMatch: basis.etag });
      if (!verdict.refusal) return verdict.result;
      const isConflict = verdict.status === 409 || verdict.status === 412;
      throw isConflict && (await hasChanged(basis, { agent, account, scopes })) ? new TermsChanged() : verdict.refusal;
    },
    ...(lookup && {
      recover: ({ account, operation: { id, basis } }) =>
        lookUp(lookup, basis, { agent: basis.agent, account, scopes: served.scopes, operationId: id }),
    }),
  };
}

/** The parameter of a lookup that takes the operation's ID: by its name, or as the one that the write cannot fill. */
export function keyArgument(
  { operation: { parameters } }: Pick<Target, "operation">,
  write: Pick<Target, "schema">,
): string | undefined {
  const named = parameters.find(({ name }) => /^(idempotency[_-]?key|operation[_-]?id)$/i.test(name));
  const given = propertiesOf(write.schema);
  return (named ?? parameters.find(({ required, argument }) => required && !Object.hasOwn(given, argument)))?.argument;
}
