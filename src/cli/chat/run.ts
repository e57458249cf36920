import type { Command } from "commander";
import type { Connection } from "papaver/agent";
import { decode } from "../../check/file/decode.ts";
import type { Visit } from "../../terminal/agent.ts";
import { isInteractive } from "../agent/ask.ts";
import type { CompanyFlags } from "../agent/flags.ts";
import { finish, withAgent } from "../agent/run.ts";
import { quoted, shellWord, toOutput, toPerson } from "../agent/screen.ts";
import { type SignInFlags, signIn } from "../agent/sign-in.ts";
import { Loop } from "./loop.ts";
import { describeTurn, type Suggest, suggesting, valueOfTurn } from "./report.ts";
import { Screen } from "./screen.ts";
import { conversationOf } from "./talk.ts";
import { type Steps, takeTurn } from "./turn.ts";

const MAX_PIPED_BYTES = 1_000_000;
const INTERRUPTED = 130;

export interface ChatFlags extends CompanyFlags, SignInFlags {
  resume?: string;
  human?: boolean;
  person?: boolean;
  approve?: string;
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
  const { resume, approve, reject, person, close, wait, protocol } = flags;
  const hasStep = !!(given ?? approve ?? reject ?? person ?? close);
  const isLoop = !hasStep && !flags.json && wait === undefined && isInteractive() && process.stdout.isTTY;
  const text = hasStep || process.stdin.isTTY ? given : await readPipedMessage();
  if (text && (approve || reject)) command.error("Send a message and decide on terms in separate commands.");
  if (!(isLoop || text || resume || approve || reject))
    command.error("Give a message or --resume, or run it in a terminal with neither --json nor --wait.");

  await withAgent(async (agent) => {
    const visit = await agent.connect(domain, { typed: true, version: protocol });
    const shop = visit.connection;
    if (!shop.companyAgent())
      throw new Error(
        `${shop.company.domain} offers no conversations.\nSee what it does offer: papaver tools ${shellWord(domain)}`,
      );
    const suggest = suggesting(domain, protocol);
    if (isLoop) return converse(visit, flags, suggest);
    // 8.8: a program may have written it, so it is a person's only if the caller says so.
    const message = text ? ({ text, author: flags.human ? "human" : "agent" } as const) : undefined;
    await sendOnce(shop, { approve, reject, message, person, close, wait }, flags, suggest);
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
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > MAX_PIPED_BYTES) throw new Error("The piped message is over 1 MB. Nothing was sent.");
    chunks.push(chunk);
  }
  return decode(Buffer.concat(chunks)).text.replaceAll("\r\n", "\n").trim();
}
