import { X509Certificate } from "node:crypto";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { sqlite } from "papaver/sqlite";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { startLab } from "../../src/lab/lab.ts";
import { openAuthority } from "../../src/local/authority.ts";
import { TerminalAgent } from "../../src/terminal/agent.ts";
import { temporaryFolder } from "../cli/process.ts";
import { localFetch } from "../support/server.ts";
import { firstOrder, openAgent } from "../terminal/support.ts";
import { gatewayKeys } from "./gateway.ts";
import { asJson, rowsOf, sampleAt } from "./samples.ts";
import { FORMATS, pinnedIn, tablesIn } from "./schemas.ts";

const byUser = { approver: "user" } as const;

describe.each(FORMATS)("a home in format $number", ({ folder }) => {
  function copy() {
    vi.useFakeTimers({ toFake: ["Date"], shouldAdvanceTime: true });
    vi.stubEnv("PAPAVER_SECRET", "");
    vi.stubEnv("PAPAVER_LAB", "");
    const home = temporaryFolder();
    cpSync(join(folder, "home"), home, { recursive: true });
    return { home, held: sampleAt(folder, "home") };
  }

  /** The lab keeps its old origins, but listens on any port. Every request is taken there. */
  async function open() {
    const { home, held } = copy();
    const fetch = (url: string, init?: RequestInit) =>
      localFetch(Object.assign(new URL(url), { port: lab.info.port }), init);
    const network = { dangerouslyFetch: fetch };
    const faults: unknown[] = [];
    const lab = await startLab({
      ...{ home, port: 0, domain: { hostname: "localhost", port: held.labPort } },
      observe: (options) => ({ ...options, network }),
      onError: (error) => faults.push(error),
    });
    onTestFinished(async () => {
      await lab.close();
      expect(faults).toEqual([]);
    });
    const page = async (url: string, cookies: string[][]) =>
      (await fetch(url, { headers: { cookie: cookies.map((pair) => pair.join("=")).join("; ") } })).text();
    return { held, lab, page, agent: openAgent(home, { network }), domain: `noodles.localhost:${held.labPort}` };
  }

  test("the Agent is the same one, and goes on at the lab where it was", async () => {
    const { held, agent, domain } = await open();
    expect(await agent.companies()).toEqual([{ domain, signedIn: true }]);
    const visit = await agent.connect(domain, { typed: true });
    const { connection } = visit;
    expect((await agent.identities()).map(({ clients, key }) => ({ clients, kid: key.kid }))).toEqual(held.identities);
    expect(asJson(await connection.ledger())).toMatchObject(held.ledger);
    expect(asJson(await connection.instructions())).toMatchObject(held.instructions);
    expect(await connection.pendingSignIns()).toMatchObject([{ type: "mediated", needs: "code" }]);

    expect(await connection.approve(held.calls.settled, byUser)).toMatchObject({ status: "done" });
    expect((await firstOrder(visit)).gyoza).toBe(1);
    for (const _ of [1, 2])
      expect(await connection.approve(held.calls.pending, byUser)).toMatchObject({ status: "done" });
    expect((await firstOrder(visit)).gyoza).toBe(2);

    // The access token has run out by then.
    vi.setSystemTime(held.madeAt + 2 * 3600_000);
    expect(await connection.call("my_orders")).toMatchObject({ status: "done" });
    const reply = await connection.conversation(held.conversationId).send("What is on the menu?");
    expect(reply).toMatchObject({ status: "ok", conversationId: held.conversationId, events: [{ type: "message" }] });
  });

  test("the lab knows its visitors' browsers", async () => {
    const { held, lab, page } = await open();
    const { playground, stores } = lab.info;
    const { entries } = JSON.parse(await page(`${playground}/api/visit`, held.playground.cookies));
    expect(entries).toMatchObject(held.playground.entries);
    expect(await page(`${stores.noodles}/`, held.storeCookies)).toContain("Ines");
    expect(await page(`${stores.noodles}/for-agents`, [])).toContain("ines@noodles.example");
  });

  test("each of the lab's tables has a row", async () => {
    const storage = sqlite(join(copy().home, "lab.db"));
    onTestFinished(() => storage.close());
    const tables = tablesIn(pinnedIn(folder, "lab.sqlite.sql").sql);
    const rows = await rowsOf(storage, tables);
    expect(tables.filter((table) => rows[table].length === 0)).toEqual([]);
  });

  test("every sealed file opens", async () => {
    const { home, held } = copy();
    const { vault } = openAgent(home);
    const values = await Promise.all((await vault.names()).map(async (name) => (await vault.read(name))?.value));
    expect(values).toMatchObject([`localhost:${held.labPort}`, { scope: "local" }, { scope: "public" }]);
  });

  test("the gateway signs with the same key, and the authority vouches under the same certificate", async () => {
    const { home, held } = copy();
    expect(await gatewayKeys(home, temporaryFolder())).toEqual(held.gatewayKeys);
    const { cert } = await (await openAuthority(home)).issue(["localhost"]);
    const trusted = new X509Certificate(readFileSync(join(folder, "home", "ca.pem")));
    expect(new X509Certificate(cert).verify(trusted.publicKey)).toBe(true);
  });

  test("the lab refuses a newer schema of its own tables", async () => {
    const { home } = copy();
    const database = new DatabaseSync(join(home, "lab.db"));
    database.exec("insert into lab_migrations values (1000)");
    database.close();
    await expect(startLab({ home, port: 0, onError() {} })).rejects.toMatchObject({ code: "storage_too_new" });
  });
});

test("a home in a newer format is refused, and gets no new key", async () => {
  const home = temporaryFolder();
  writeFileSync(join(home, "format"), "1000\n");
  const refusal = { code: "storage_too_new", message: expect.stringContaining("Upgrade Papaver") };
  const uses = [
    async () => new TerminalAgent({ home, onError() {} }),
    () => startLab({ home, port: 0, onError() {} }),
    () => gatewayKeys(home, temporaryFolder()),
    () => openAuthority(home),
  ];
  for (const use of uses) await expect(use()).rejects.toMatchObject(refusal);
  expect(readdirSync(home)).toEqual(["format"]);
});
