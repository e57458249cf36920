import { rmSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { KEY, type Providers, type Reply, type Seen, startProviders } from "../support/providers.ts";
import { RawBrowser } from "../support/raw-browser.ts";
import { SECRET } from "../support/shop.ts";
import { installCopy, type Project } from "./project.ts";
import { freePort, startCompany } from "./servers.ts";

let project: Project;
let providers: Providers;

beforeAll(async () => {
  project = await installCopy("examples/agent");
  providers = await startProviders();
});
afterAll(() => providers?.close());

/** Runs the example as a User who signs in with `browser` whenever asked, and answers the terms. Gives the screen. */
async function ask(domain: string, browser: RawBrowser, answer: string) {
  for (const ending of ["", "-wal", "-shm"]) rmSync(join(project.folder, `agent.db${ending}`), { force: true });
  const agent = project.start(["npm", "start", "--", domain, "Move my delivery to Saturday"], {
    ...{ PORT: await freePort(), PAPAVER_SECRET: SECRET },
    ...{ ANTHROPIC_API_KEY: KEY, ANTHROPIC_BASE_URL: `${providers.origin}/v1` },
  });
  onTestFinished(async () => void (await agent.stop()));
  for (let read = 0; ; ) {
    const question = (await agent.printed("[y/N] ", read)).slice(read);
    read += question.length;
    const link = /^Open <(.+)>$/m.exec(question)?.[1];
    if (!link) break;
    // By way of the Agent's own page, if the Company takes pushed requests.
    const first = await browser.open(link);
    await browser.open(await browser.clickThrough(first.leftFor ?? link));
    agent.input.write("y\n");
  }
  agent.input.write(`${answer}\n`);
  const { status, stdout, stderr } = await agent.ended;
  expect(status, stderr).toBe(0);
  return stdout;
}

const report = ({ results }: Seen) => ({ text: `Outcome: \u001b[2J${results.at(-1).status}` });

test("the example type-checks", () => project.run(["npm", "run", "typecheck"]));

test("at the lab's noodle bar it moves the delivery after a yes, and not after a no", async () => {
  const domain = `noodles.localhost:${await startCompany(project, (port) => ["npx", "--no", "papaver", "lab", "--port", port])}`;
  const browser = new RawBrowser();
  function change({ results: [orders, slots] }: Seen): Reply {
    const order_id = orders.company_data.result.orders[0].id;
    const saturday = slots.company_data.result.slots.findLast(({ day }: { day: string }) => day === "Saturday");
    return { calls: [["change_order", { order_id, slot_id: saturday.id }]] };
  }
  for (const answer of ["no", "yes"]) {
    providers.script({ calls: [["my_orders"], ["delivery_slots"]] }, change, { calls: [["my_orders"]] }, report);
    const screen = await ask(domain, browser, answer);
    expect(screen).toMatch(/│ - Deliver on \W*Saturday.*Approve change_order at noodles.*Outcome: \[2Jdone/s);
    const [before, , , after] = (providers.requests.at(-1)?.results ?? []).map(
      ({ company_data }) => company_data.result?.orders?.[0].slot,
    );
    expect(after).toMatchObject(answer === "yes" ? { day: "Saturday" } : before);
    expect(after.id === before.id).toBe(answer === "no");
  }
});

test("at the Express example it makes the change exactly once after a yes, and not at all after a no", async () => {
  const site = await installCopy("examples/express");
  const domain = `localhost:${await startCompany(site, () => ["node", "server.ts"], { PAPAVER_SECRET: SECRET })}`;
  const browser = new RawBrowser();
  for (const [answer, order] of [
    ["no", "comes on friday. Changes: 0"],
    ["yes", "comes on saturday. Changes: 1"],
  ]) {
    providers.script({ calls: [["change_order", { order_id: "o1", slot_id: "saturday" }]] }, report);
    expect(await ask(domain, browser, answer)).toContain("│ Deliver order o1 on saturday");
    expect((await browser.open(`http://${domain}/`)).html).toContain(order);
  }
});
