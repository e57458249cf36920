import type { Command } from "commander";
import type { CallResult, Connection, JsonObject } from "papaver/agent";
import { decodeText } from "../../net/bodies.ts";
import { PapaverError } from "../../protocol/errors.ts";
import { printable } from "../../protocol/text.ts";
import type { Visit } from "../../terminal/agent.ts";
import { readJsonInput, withPairs } from "../../terminal/input.ts";
import { readInput } from "../check-inputs.ts";
import { decide, reject } from "./approval.ts";
import { askAtTerminal, confirm, isInteractive } from "./ask.ts";
import type { CompanyFlags } from "./flags.ts";
import { describeOutcome, describeWaiting, type Outcome } from "./outcomes.ts";
import { commandFor, finish, runCommand, type Suggest } from "./run.ts";
import { toPerson } from "./screen.ts";
import { describeEnding, describeScopes, type SignInFlags, signIn } from "./sign-in.ts";

interface Words {
  domain: string;
  tool: string | undefined;
  pairs: string[];
}

interface Flags extends CompanyFlags, SignInFlags {
  input?: string;
  inputFile?: string;
  waiting?: boolean;
  approve?: string;
  approver?: "user" | "agent";
  reject?: string;
  resume?: string;
  settle?: string;
  outcome?: "done" | "never";
}

export function runCall(words: Words, flags: Flags, command: Command): Promise<void> {
  // With --approver a script has spoken for one revision, and whatever follows is for it to read.
  const mayAsk = isInteractive() && !flags.json && flags.inputFile !== "-" && !flags.approver;
  const objection = objectionTo(words, flags, mayAsk);
  if (objection) command.error(objection);
  return runCommand(command, async (agent) => {
    const given = await readGiven(flags);
    const visit = await agent.connect(words.domain, { typed: true, version: flags.protocol });
    const { connection } = visit;
    const suggest: Suggest = (name, ...rest) => commandFor(name, connection.company.domain, flags, ...rest);
    if (flags.waiting) return listWaiting(connection, flags, suggest);
    const act = (): Promise<Outcome> => firstStep(connection, words, given, flags);
    const outcome = mayAsk ? await withPerson(visit, act, flags) : await act();
    const wanted = flags.reject === undefined ? "done" : "rejected";
    const ok = outcome.status === wanted || outcome.status === "settled";
    const lines = describeOutcome(outcome, connection.company.domain, suggest);
    // Standard output has only what was asked for, so that it can be piped.
    if (ok || flags.json) return finish(flags.json, { ok, ...outcome }, lines);
    toPerson(lines);
    process.exitCode = 1;
  });
}

function objectionTo({ tool }: Words, flags: Flags, mayAsk: boolean): string | undefined {
  const isStep = (flags.waiting ?? flags.approve ?? flags.reject ?? flags.resume ?? flags.settle) !== undefined;
  if (isStep && tool !== undefined) return "--waiting, --approve, --reject, --resume and --settle take no tool.";
  if (!isStep && tool === undefined) return "Name a tool. To list them: papaver tools DOMAIN";
  if (flags.approver && flags.approve === undefined) {
    return "--approver goes with --approve ID. Terms are approved only once they are known.";
  }
  if (flags.approve !== undefined && !flags.approver && !mayAsk) {
    return "Say who decided: --approver user if a person saw these terms and agreed, or else --approver agent.";
  }
  if ((flags.settle === undefined) !== !flags.outcome) return "--settle and --outcome are needed together.";
  return undefined;
}

async function readGiven({ input, inputFile }: Flags): Promise<JsonObject> {
  if (inputFile === undefined) return input === undefined ? {} : readJsonInput(input, "--input");
  return readJsonInput(decodeText(await readInput(inputFile)), inputFile === "-" ? "Standard input" : inputFile);
}

async function firstStep(
  connection: Connection,
  { tool = "", pairs }: Words,
  given: JsonObject,
  flags: Flags,
): Promise<Outcome> {
  const { approve, approver, resume, settle, outcome } = flags;
  if (approve !== undefined)
    return approver ? connection.approve(approve, { approver }) : findPending(connection, approve);
  if (flags.reject !== undefined) return reject(connection, flags.reject);
  if (resume !== undefined) return connection.resume(resume);
  if (settle !== undefined && outcome) return settleCall(connection, settle, outcome);
  const listed = connection.tools.find(({ name }) => name === tool);
  return connection.call(tool, withPairs(listed, given, pairs));
}

async function findPending(connection: Connection, id: string): Promise<CallResult> {
  const pending = (await connection.pendingApprovals()).find((each) => each.id === id);
  if (pending) return { status: "needs_approval", pending };
  throw new PapaverError("unknown_approval", `No terms wait under "${printable(id)}". To list them, use --waiting.`);
}

/** A call that had already ended keeps its own outcome, whatever was claimed. */
async function settleCall(connection: Connection, id: string, outcome: "done" | "never"): Promise<Outcome> {
  const wasUnknown = (await connection.unknownCalls()).some((call) => call.id === id);
  const result = await connection.settle(id, outcome);
  const isAsClaimed = result.status === (outcome === "done" ? "done" : "failed");
  return wasUnknown && isAsClaimed ? { status: "settled", id, outcome } : result;
}

/** Offers a sign-in for each set of scopes once, and starts over after it, since terms belong to an account. */
async function withPerson(visit: Visit, act: () => Promise<Outcome>, flags: Flags): Promise<Outcome> {
  for (const offered = new Set<string>(); ; ) {
    const first = await act();
    const outcome = first.status === "needs_approval" ? await decide(visit.connection, first, askAtTerminal) : first;
    if (outcome.status !== "needs_sign_in" || offered.has(outcome.scopes.join(" "))) return outcome;
    offered.add(outcome.scopes.join(" "));
    if (!(await offerSignIn(visit, outcome.scopes, flags))) return outcome;
  }
}

async function offerSignIn(visit: Visit, scopes: string[], flags: Flags): Promise<boolean> {
  const { company } = visit.connection;
  if (scopes.length === 0) return false;
  toPerson([`For this, ${company.domain} needs you to sign in and allow:`, ...describeScopes(scopes, company.scopes)]);
  if (!(await confirm(askAtTerminal, "Sign in now?"))) return false;
  const ending = await signIn(visit, scopes, flags);
  toPerson(describeEnding(ending));
  return ending.status === "done";
}

async function listWaiting(connection: Connection, flags: Flags, suggest: Suggest): Promise<void> {
  const waiting = { approvals: await connection.pendingApprovals(), unknown: await connection.unknownCalls() };
  finish(flags.json, { ok: true, ...waiting }, describeWaiting(waiting, connection.company.domain, suggest));
}
