import { describe, expect, onTestFinished, test } from "vitest";
import { READING_MILLISECONDS } from "../../src/cli/agent/ask.ts";
import { sleep } from "../../src/protocol/time.ts";
import { temporaryFolder } from "../cli/process.ts";
import { serve } from "../support/server.ts";
import { command, describeAtTerminal, enterCode, openAgent, sharedLab, signedIn } from "./support.ts";

const lab = sharedLab();
const CHANGE = "Add a matcha ice cream";

async function chat(home: string, args: string[], input: string | Buffer = "") {
  const run = command(["chat", ...args, "--json"], { home, env: { PAPAVER_LAB: lab.host } });
  run.child.stdin.end(input);
  const { status, stdout } = await run.ended;
  return { status, ...JSON.parse(stdout) };
}

/** A Company that notes each message and refuses it. */
async function deafCompany({ talks }: { talks: boolean }) {
  const messages: unknown[] = [];
  const server = await serve("deaf", async (request) => {
    if (request.method === "POST") {
      messages.push(JSON.parse(await request.text()).message);
      return Response.json({ error: "invalid_request" }, { status: 400 });
    }
    if (!request.url.endsWith("/poppy.json")) return new Response(null, { status: 404 });
    const protocols = [{ type: "poppy", endpoint: `${server.origin}/talk`, description: "Nothing" }];
    const organization = { name: "Deaf", domain };
    return Response.json({ protocol_version: "1.0", organization, web: {}, ...(talks && { agent: { protocols } }) });
  });
  onTestFinished(server.close);
  const domain: string = new URL(server.origin).host;
  return { domain, messages };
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

  test("rejects terms by their ID, after which they cannot be approved", async () => {
    const home = temporaryFolder();
    await signedIn(openAgent(home), lab.noodles);
    const [{ id }] = (await chat(home, [lab.noodles, CHANGE])).pending;
    const rejected = await chat(home, [lab.noodles, "--reject", id]);
    expect(rejected).toMatchObject({ status: 0, outcome: { status: "rejected", id }, pending: [] });
    expect(await chat(home, [lab.noodles, "--approve", id, "--approver", "user"])).toMatchObject({ status: 1 });
  });

  test("learns in a draft version that it has to sign in", async () => {
    const result = await chat(temporaryFolder(), [`noodles-v01.${lab.host}`, "Show my orders"]);
    expect(result).toMatchObject({ messages: [{ author: { type: "agent" } }], needsSignIn: { isPossible: true } });
  });

  test("1.0/8.8-b writes as an agent, unless it says that the words are a person's", async () => {
    const { domain, messages } = await deafCompany({ talks: true });
    const home = temporaryFolder();
    expect(await chat(home, [domain], "One\nTwo\n")).toMatchObject({ status: 1, ok: false, code: "invalid_request" });
    await chat(home, [domain, "Mine", "--human"]);
    expect(messages).toEqual([
      { author: { type: "agent" }, text: "One\nTwo" },
      { author: { type: "human" }, text: "Mine" },
    ]);
  });

  test("is pointed to the tools of a Company without conversations", async () => {
    const { domain } = await deafCompany({ talks: false });
    const error = expect.stringContaining(`papaver tools ${domain}`);
    expect(await chat(temporaryFolder(), [domain, "Hi"])).toMatchObject({ status: 1, error });
  });

  test("is told when there is nothing to send", async () => {
    expect(await chat(temporaryFolder(), [lab.noodles])).toMatchObject({
      status: 2,
      error: expect.stringContaining("Give a message"),
    });
  });
});

describeAtTerminal(() => {
  test("the User signs in by Device Sign-In, approves and leaves", async () => {
    const home = temporaryFolder();
    const run = command(["chat", lab.noodles, "--device"], { home, terminal: true, env: { TERM: "xterm" } });
    const answer = async (question: RegExp) => {
      await run.shown(question);
      await sleep(READING_MILLISECONDS + 50);
      run.type("yes\r");
    };
    await run.shown(/You: /);
    run.type(`${CHANGE}\r`);
    await answer(/Sign in\? /);
    const [, link = "", code = ""] = await run.shown(/open:\s+(\S+)[^│]*│ (\S+).*Waiting for you/s);
    await enterCode(link, code);
    await answer(/matcha.*Approve this at/is);
    await run.shown(/Done\./);
    run.type("\x04");
    expect(await run.ended).toMatchObject({ status: 0, stdout: expect.stringMatching(/To go on: .* --resume \S+/) });
    const { connection } = await openAgent(home).connect(lab.noodles, { typed: true });
    expect(await connection.ledger()).toMatchObject([{ by: "user", outcome: "done" }]);
  });
});
