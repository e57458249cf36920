import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { isWindows, runLab, temporaryFolder } from "../cli/process.ts";
import { describeWithPostgres, type Postgres, startPostgres } from "../support/postgres.ts";
import { replyOf } from "../support/raw-agent.ts";
import { localFetch } from "../support/server.ts";
import { customer, firstOrder, propose, quantityOf, shareCopy, visitor } from "./support.ts";

type Quote = Awaited<ReturnType<typeof propose>>;

/** Twenty copies of an approval, signed beforehand so that they leave together. They are spread over the ports. */
async function race({ prepare }: Quote, ports: number[]) {
  const copies = await Promise.all(Array.from({ length: 20 }, () => prepare()));
  return copies.map(async ([url, init], index) => {
    const target = Object.assign(new URL(url), { port: ports[index % ports.length] });
    return replyOf(await localFetch(target, init));
  });
}

/** Each copy gets the one answer, or is asked to come back while the first is still at work. */
async function expectOneAnswer(quote: Quote, ports: number[]) {
  const replies = await Promise.all(await race(quote, ports));
  const done = replies.filter((reply) => reply.status !== 503);
  expect(new Set(done.map((reply) => reply.status))).toEqual(new Set([200]));
  expect(new Set(done.map((reply) => reply.text)).size).toBe(1);
  return done[0]?.text;
}

function durability(newDatabase: () => string | Promise<string>) {
  test("twenty racing copies of an approval have one effect, and still one after SIGKILL and a restart", async () => {
    const db = ["--db", await newDatabase()];
    const lab = await runLab(db);
    const user = await customer(lab.store);
    const quote = await propose(user);
    const answer = await expectOneAnswer(quote, [lab.port]);
    expect(quantityOf(await firstOrder(user), "gyoza")).toBe(1);

    await lab.stop("SIGKILL");
    await runLab([...db, "--port", `${lab.port}`], { home: lab.home });
    expect(await expectOneAnswer(quote, [lab.port])).toBe(answer);
    expect(quantityOf(await firstOrder(user), "gyoza")).toBe(1);
  });

  test("SIGKILL in the middle of the race leaves no second effect", async () => {
    const db = ["--db", await newDatabase()];
    const lab = await runLab(db);
    const user = await customer(lab.store);
    const quote = await propose(user);
    const racing = await race(quote, [lab.port]);
    await Promise.any(racing);
    await Promise.allSettled([lab.stop("SIGKILL"), ...racing]);

    await runLab([...db, "--port", `${lab.port}`], { home: lab.home });
    const statuses = (await Promise.all(await race(quote, [lab.port]))).map((reply) => reply.status);
    // 503 is the honest answer for as long as the dead process's claim lasts.
    expect(statuses.filter((status) => status !== 200 && status !== 503)).toEqual([]);
    expect(statuses.includes(200) ? [1] : [0, 1]).toContain(quantityOf(await firstOrder(user), "gyoza"));
  });

  test("two replicas with one PAPAVER_SECRET act on an approval once", async () => {
    const db = ["--db", await newDatabase()];
    const env = { PAPAVER_SECRET: "a secret that both replicas are given" };
    const first = await runLab(db, { env });
    const second = await runLab([...db, "--domain", `localhost:${first.port}`], { env });
    const user = await customer(first.store);
    await expectOneAnswer(await propose(user), [first.port, second.port]);
    expect(quantityOf(await firstOrder(user), "gyoza")).toBe(1);
    const { html } = await user.browser.open(`http://noodles.localhost:${second.port}/`);
    expect(html).toContain("1 × Gyoza");
  });

  test("orders survive a restart on another port, and the playground works there", async () => {
    const db = ["--db", await newDatabase()];
    const lab = await runLab(db);
    const before = await customer(lab.store);
    await (await propose(before)).approve();
    expect((await lab.stop()).status).toBe(isWindows ? null : 0);

    const next = await runLab(db, { home: lab.home });
    const user = await visitor(next.store);
    shareCopy(before, user.browser);
    await user.signIn();
    expect(quantityOf(await firstOrder(user), "gyoza")).toBe(1);
    const visit = `${next.playground}/api/visit`;
    await user.browser.open(visit);
    await user.browser.open(visit, { method: "POST", body: JSON.stringify({ type: "say", text: "Add gyoza" }) });
    expect(JSON.parse((await user.browser.open(visit)).html).entries.at(-1).kind).toBe("sign_in");
  });
}

describe("papaver lab on a SQLite file", () => {
  durability(() => join(temporaryFolder(), "lab.db"));
});

describeWithPostgres("papaver lab on PostgreSQL", () => {
  let server: Postgres;
  beforeAll(async () => {
    server = await startPostgres();
  });
  afterAll(() => server?.stop());

  durability(() => server.createDatabase());

  test("does not print the password", async () => {
    const url = new URL(await server.createDatabase());
    const { output, database } = await runLab(["--db", url.href]);
    expect(database).toBe(`postgres://${url.host}${url.pathname}`);
    expect(output.stdout + output.stderr).not.toContain(url.password);
  });
});
