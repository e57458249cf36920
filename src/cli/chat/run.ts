import type { Command } from "commander";
import type { Connection } from "papaver/agent";
import { decodeText } from "../../net/bodies.ts";
import type { Visit } from "../../terminal/agent.ts";
import { isInteractive } from "../agent/ask.ts";
import type { CompanyFlags } from "../agent/flags.ts";
import { commandFor, finish, runCommand, type Suggest } from "../agent/run.ts";
import { quoted, toOutput, toPerson } from "../agent/screen.ts";
import { type SignInFlags, signIn } from "../agent/sign-in.ts";
import { readInput } from "../check-inputs.ts";
import { Loop } from "./loop.ts";
import { describeTurn, valueOfTurn } from "./report.ts";
import { Screen } from "./screen.ts";
import { conversationOf } from "./talk.ts";
import { type Steps, takeTurn } from "./turn.ts";

const INTERRUPTED = 130;

export interface ChatFlags extends CompanyFlags, SignInFlags {
  resume?: string;
  human?: boolean;
  person?: boolean;
  approve?: string;
  approver?: "user" | "agent";
  reject?: string;
  close?: boolean;
  wait?: number;
}

export async function runChat(
  domain: string,
  given: string | undefined,
  flags: ChatFlags,
  command: Command,
): Promise<void> {
  const { resume, approve, approver, reject, person, close, wait, protocol } = flags;
  const hasStep = !!(given ?? approve ?? reject ?? person ?? close);
  const isLoop = !hasStep && !flags.json && wait === undefined && isInteractive() && process.stdout.isTTY;
  const text = hasStep || process.stdin.isTTY ? given : await readPipedMessage();
  if (!approve !== !approver)
    command.error("--approve goes with --approver: user if a person saw these terms and agreed, or else agent.");
  if (text && (approve || reject)) command.error("Send a message and decide on terms in separate commands.");
  if (!(isLoop || text || resume || approve || reject))
    command.error("Give a message or --resume, or run it in a terminal with neither --json nor --wait.");

  await runCommand(command, async (agent) => {
    const visit = await agent.connect(domain, { typed: true, version: protocol });
    const shop = visit.connection;
    const suggest: Suggest = (name, ...words) => commandFor(name, domain, flags, ...words);
    if (!shop.companyAgent())
      throw new Error(`${shop.company.domain} offers no conversations.\nSee what it does offer: ${suggest("tools")}`);
    if (isLoop) return converse(visit, flags, suggest);
    // 8.8: a program may have written it, so it is a person's only if the caller says so.
    const message = text ? ({ text, author: flags.human ? "human" : "agent" } as const) : undefined;
    const approval = approve && approver ? { id: approve, approver } : undefined;
    await sendOnce(shop, { approval, reject, message, person, close, wait }, flags, suggest);
  });
}

async function converse(visit: Visit, flags: ChatFlags, suggest: Suggest): Promise<void> {
  const shop = visit.connection;
  toOutput([
    `Talking with ${shop.company.domain}. All that it writes stands behind a bar:`,
    ...quoted(`${shop.company.name}. ${shop.companyAgent()?.description}`),
    "/help lists the commands, and Ctrl+D leaves.",
  ]);
  const screen = new Screen({ input: process.stdin, output: process.stdout });
  const loop = new Loop(shop, screen, {
    resume: flags.resume,
    suggest,
    signIn: (scopes, signal) => signIn(visit, scopes, { ...flags, signal }, (lines) => screen.show(lines)),
  });
  await loop.run().finally(() => screen.close());
  const { parent, direct, state } = loop.talk;
  if (parent.id && (direct || !state.closed)) toOutput([`To go on: ${suggest("chat", "--resume", parent.id)}`]);
}

async function sendOnce(shop: Connection, steps: Steps, flags: ChatFlags, suggest: Suggest): Promise<void> {
  const chat = shop.conversation(await conversationFor(shop, flags));
  // The Company may have the message already, and without the ID its reply would be out of reach.
  const leave = (): void => {
    if (chat.id) toPerson(["", `To go on: ${suggest("chat", "--resume", chat.id)}`]);
    process.exit(INTERRUPTED);
  };
  process.once("SIGINT", leave);
  const turn = await takeTurn(shop, chat, steps).finally(() => process.off("SIGINT", leave));
  finish(flags.json, valueOfTurn(shop.company, turn), describeTurn(shop.company, turn, suggest));
}

/** Terms know their conversation. So do those that were decided on, which makes it safe to repeat a command. */
async function conversationFor(shop: Connection, { resume, approve, reject }: ChatFlags): Promise<string | undefined> {
  const id = approve ?? reject;
  if (!id) return resume;
  const terms = [...(await shop.pendingApprovals()), ...(await shop.ledger())].find((each) => each.id === id);
  const own = terms && conversationOf(terms);
  if (!own) throw new Error(`No terms with the ID ${id} wait in a conversation. They may have been replaced.`);
  if (resume && resume !== own) throw new Error(`${id} belongs to another conversation than ${resume}.`);
  return own;
}

async function readPipedMessage(): Promise<string> {
  return decodeText(await readInput("-"))
    .replaceAll("\r\n", "\n")
    .trim();
}
