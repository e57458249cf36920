import { describe, expect, test } from "vitest";
import { READING_MILLISECONDS } from "../../src/cli/chat/screen.ts";
import { sleep } from "../../src/protocol/time.ts";
import { temporaryFolder } from "../cli/process.ts";
import { command, openAgent, sharedLab, signedIn, signInAt } from "./support.ts";

const lab = sharedLab();
const CHANGE = "Add a matcha ice cream";

async function chat(home: string, args: string[], input: string | Buffer = "") {
  const run = command(["chat", ...args, "--json"], { home });
  run.child.stdin.end(input);
  const { status, stdout } = await run.ended;
  return { status, ...JSON.parse(stdout) };
}

describe("a script", () => {
  test("gets terms, cannot approve them by a message, and approves them once by their ID", async () => {
    const home = temporaryFolder();
    const { connection } = await signedIn(openAgent(home), lab.noodles);
    const first = await chat(home, [lab.noodles], Buffer.from(`\ufeff${CHANGE}\r\n`, "utf16le"));
    expect(first).toMatchObject({ status: 0, ok: true, state: { working: false }, pending: [{ source: "company" }] });
    const { conversationId, pending } = first;
    expect(await chat(home, [lab.noodles, "--resume", conversationId], "yes\n")).toMatchObject({ pending });

    const approve = [lab.noodles, "--approve", pending[0].id, "--approver", "agent"];
    const done = await chat(home, [...approve, "--close"]);
    expect(done).toMatchObject({ ok: true, conversationId, outcome: { status: "done" }, state: { closed: true } });
    expect(await chat(home, approve)).toMatchObject({ outcome: done.outcome, messages: [] });
    expect(await connection.ledger()).toMatchObject([{ by: "agent", outcome: "done" }]);
  });

  test("learns in a draft version that it has to sign in", async () => {
    const result = await chat(temporaryFolder(), [`noodles-v01.${lab.host}`, "Show my orders"]);
    expect(result).toMatchObject({ messages: [{ author: { type: "agent" } }], needsSignIn: { isPossible: true } });
  });

  test("is told when there is nothing to send", async () => {
    expect(await chat(temporaryFolder(), [lab.noodles])).toMatchObject({
      status: 2,
      error: expect.stringContaining("Give a message"),
    });
  });
});

test.runIf(process.platform === "linux")("at a real terminal, the User signs in, approves and leaves", async () => {
  const home = temporaryFolder();
  const run = command(["chat", lab.noodles, "--no-browser"], { home, terminal: true, env: { TERM: "xterm" } });
  const answer = async (question: RegExp) => {
    await run.shown(question);
    await sleep(READING_MILLISECONDS + 50);
    run.type("yes\r");
  };
  await run.shown(/You: /);
  run.type(`${CHANGE}\r`);
  await answer(/Sign in\? /);
  await signInAt((await run.shown(/this machine:\s+(\S+)\s/))[1] as string);
  await answer(/matcha.*Approve this at/is);
  await run.shown(/Done\./);
  run.type("\x04");
  expect(await run.ended).toMatchObject({ status: 0, stdout: expect.stringMatching(/To go on: .* --resume \S+/) });
  const { connection } = await openAgent(home).connect(lab.noodles, { typed: true });
  expect(await connection.ledger()).toMatchObject([{ by: "user", outcome: "done" }]);
});
