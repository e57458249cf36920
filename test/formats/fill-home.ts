import assert from "node:assert/strict";
import { join } from "node:path";
import { startLab } from "../../src/lab/lab.ts";
import { openAuthority } from "../../src/local/authority.ts";
import { TerminalAgent } from "../../src/terminal/agent.ts";
import { chooseLab, LOCAL_ORIGIN } from "../../src/terminal/identity/local.ts";
import { publish } from "../../src/terminal/identity/publish.ts";
import { withNetwork } from "../../src/terminal/target.ts";
import { RawBrowser } from "../support/raw-browser.ts";
import { localFetch } from "../support/server.ts";
import { gatewayKeys } from "./gateway.ts";

/** Does in one home what the commands do. Gives what is held outside it, and what the API then said. */
export async function fillHome(home: string, scratch: string) {
  const faults: unknown[] = [];
  const onError = (error: unknown) => void faults.push(error);
  const lab = await startLab({ home, port: 0, onError });
  const { port } = lab.info;
  const agent = new TerminalAgent({ home, onError });
  try {
    await openAuthority(home);
    await withNetwork(LOCAL_ORIGIN, undefined, (network) => chooseLab(agent.vault, network, `localhost:${port}`));
    await publish(agent, {
      clientId: "https://you.example/agent/client.json",
      out: join(scratch, "site"),
      drafts: true,
    });
    return {
      labPort: port,
      ...(await shop(agent, `noodles.localhost:${port}`)),
      playground: await play(lab.info.playground),
      identities: (await agent.identities()).map(({ clients, key }) => ({ clients, kid: key.kid })),
      gatewayKeys: await gatewayKeys(home, scratch),
      madeAt: Date.now(),
    };
  } finally {
    await agent.close();
    await lab.close();
    assert.deepEqual(faults, []);
  }
}

async function shop(agent: TerminalAgent, domain: string) {
  const visit = await agent.connect(domain, { typed: true });
  const signedOut = visit.connection;
  const byEmail = await signedOut.signIn({ type: "mediated", scopes: ["orders:read"] });
  const credentials = { email: "ines@noodles.example", password: "extra-nori" };
  assert.equal((await signedOut.continueSignIn(byEmail.id, { credentials })).status, "pending");

  const browser = new RawBrowser();
  const flow = await visit.startSignIn({ scopes: ["orders:read", "orders:write"] });
  const viaLocalhost = (url: unknown) => String(url).replace("//127.0.0.1:", "//localhost:");
  const { url } = flow.pending;
  const start = url.includes("//127.0.0.1:") ? (await browser.open(viaLocalhost(url))).leftFor : url;
  await localFetch(viaLocalhost(await browser.clickThrough(start ?? "")));
  assert.equal((await flow.result).status, "done");

  const { connection } = await agent.connect(domain, { typed: true });
  const orders = async () => Object(await connection.call("my_orders")).result.orders;
  const order_id = (await orders())[0].id;
  async function addGyoza() {
    const result = await connection.call("change_order", { order_id, add: [{ item_id: "gyoza", quantity: 1 }] });
    assert.equal(result.status, "needs_approval", JSON.stringify(result));
    return result.pending.id;
  }
  const settled = await addGyoza();
  assert.equal((await connection.approve(settled, { approver: "user" })).status, "done");
  const pending = await addGyoza();
  await connection.instruct({ tool: "change_order", words: "Only that.", conditions: [{ path: "/x", equals: 1 }] });
  const conversation = connection.conversation();
  assert.equal((await conversation.send("What is on the menu?")).status, "ok");
  return {
    calls: { settled, pending },
    conversationId: conversation.id,
    ledger: await connection.ledger(),
    instructions: await connection.instructions(),
    storeCookies: [...browser.cookies],
  };
}

async function play(origin: string) {
  const browser = new RawBrowser();
  const url = `${origin}/api/visit`;
  await browser.open(url);
  const headers = { origin, "content-type": "application/json" };
  await browser.open(url, { method: "POST", headers, body: JSON.stringify({ type: "say", text: "Hello" }) });
  const { entries } = JSON.parse((await browser.open(url)).html);
  assert(entries.length > 0);
  return { cookies: [...browser.cookies], entries };
}
