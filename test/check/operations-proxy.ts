/* What a proxy needs to make the lab seem to mishandle operations. */

import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { parseDictionary } from "structured-headers";
import { afterAll } from "vitest";
import { fetchWellKnown, findVisits } from "../../src/check/company/discover.ts";
import { openIdentity } from "../../src/check/company/kit/identity.ts";
import { Probe } from "../../src/check/company/kit/probe.ts";
import type { Run, Visit } from "../../src/check/company/kit/visit.ts";
import { DEFAULT_LIMITS } from "../../src/check/company/options.ts";
import { parseScenario } from "../../src/check/company/scenario.ts";
import { bench } from "../../src/check/company/suites/operations/bench.ts";
import { approve, propose } from "../../src/check/company/suites/operations/desk.ts";
import { Trial } from "../../src/check/company/suites/operations/trial.ts";
import type { useLab } from "./planting.ts";
import { type Draft, editing, partsOf, type Sent, type Spoiler } from "./proxy.ts";

export const NOODLES = parseScenario(readFileSync(new URL("../../examples/noodles.scenario.json", import.meta.url)));

/** A second way into the test account, past the proxy, so that a defect really changes the order. */
export function useBackDoor({ store, network }: ReturnType<typeof useLab>) {
  let run: Run | undefined;
  let opened: Promise<Visit> | undefined;
  afterAll(() => Promise.all([run?.probe.close(), run?.identity.close()]));
  async function open() {
    const [target, options] = [new URL(store()), { target: store(), signIn: "auto", scenario: NOODLES } as const];
    const probe = new Probe(target, DEFAULT_LIMITS, network());
    run = { options, target, probe, identity: await openIdentity(target, probe, options), nonces: new Map() };
    return (await findVisits(run, await fetchWellKnown(run)))[0] as Visit;
  }
  const enter = async () => {
    opened ??= open();
    return bench(await opened);
  };
  return {
    count: async () => (await enter()).tally.read(),
    async perform() {
      const trial = new Trial(await enter());
      // Racing defects overtake each other's terms.
      for (let tries = 0; tries < 10; tries++) if ((await approve(await propose(trial.desk()))).isDone) return;
    },
  };
}

/** A request for the change, or to the endpoint of Operations v1, with what is known of the operation that it names. */
export type Ask = ReturnType<typeof readAsk> & {
  /** The request that the operation was given to. */
  origin: (ReturnType<typeof readAsk> & { revision: unknown }) | undefined;
  /** How many approvals of that operation came before, and how many of those are not answered yet. */
  earlier: number;
  underWay: number;
  /** How many requests of this kind have come, with this one. */
  nth: number;
};

export function readAsk(sent: Sent) {
  const isMcp = sent.json?.method === "tools/call";
  const [, named, step = ""] = /\/operations\/([^/]+)(?:\/(\w+))?$/.exec(sent.url.pathname) ?? [];
  const input = isMcp ? sent.json.params.arguments : sent.json;
  const approval = named
    ? step === "confirm" && { ...sent.json, operation_id: named }
    : isMcp
      ? sent.json.params._meta?.["personalagentprotocol.org/approval"]
      : inHeader(sent.headers.get("poppy-approval"));
  const kind = approval ? "approval" : named ? step || "read" : input?.add ? "proposal" : undefined;
  const { iss, sub, sid } = partsOf(sent.headers.get("poppy-session")).claims;
  const id: string | undefined = named ?? approval?.operation_id;
  const quantity: number | undefined = input?.add?.[0].quantity;
  return { sent, isMcp, kind: input?.remove ? undefined : kind, approval, id, quantity, iss, sub, sid };
}

function inHeader(header: string | null) {
  try {
    return header && Object.fromEntries([...parseDictionary(header)].map(([name, [value]]) => [name, value]));
  } catch {
    return { isMalformed: true };
  }
}

/** Holds an operation's first approval until a second has come, or a moment has passed, so that racers overlap. */
export function overlapping(spoil: Spoiler): Spoiler {
  const held = new Map<string | undefined, () => void>();
  return (sent, pass) => {
    const { approval, id } = readAsk(sent);
    if (!approval || held.has(id)) {
      if (approval) held.get(id)?.();
      return spoil(sent, pass);
    }
    const second = Promise.withResolvers<void>();
    held.set(id, second.resolve);
    return spoil(sent, (...args) => Promise.race([second.promise, sleep(1000)]).then(() => pass(...args)));
  };
}

export function operationIn({ json }: Draft) {
  return json?.result?.structuredContent?.operation ?? json?.operation ?? (json?.state && json);
}

/** Calls `spoil` with the lab's answer to each request of this kind. */
export function on(kind: string, spoil: (ask: Ask, answer: Draft) => unknown): Spoiler {
  const origins = new Map<string | undefined, Ask["origin"]>();
  const asks: (ReturnType<typeof readAsk> & { isAnswered?: true })[] = [];
  return (sent, pass) => {
    const read: (typeof asks)[number] = readAsk(sent);
    const before = asks.filter((each) => each.kind === "approval" && each.id === read.id);
    asks.push(read);
    const ask = {
      ...read,
      origin: origins.get(read.id),
      earlier: before.length,
      underWay: before.filter(({ isAnswered }) => !isAnswered).length,
      nth: asks.filter((each) => each.kind === read.kind).length,
    };
    return editing(
      () => read.kind,
      async (answer) => {
        if (answer.headers.get("content-type")?.startsWith("text/event-stream")) {
          answer.json = JSON.parse(/^data:(.+)/m.exec(answer.text)?.[1] ?? "");
          answer.headers.set("content-type", "application/json");
        }
        const operation = operationIn(answer);
        if (operation && read.kind === "proposal")
          origins.set(operation.operation_id, { ...read, revision: operation.revision });
        if (read.kind === kind) await spoil(ask, answer);
        read.isAnswered = true;
      },
    )(sent, pass);
  };
}
