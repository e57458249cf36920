import "./wire.ts";
import { readFileSync } from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { KEY, startProviders } from "../support/providers.ts";
import { localFetch } from "../support/server.ts";
import { decisions, hostOf, linesOf, openPage, type Page } from "./playground-support.ts";
import { labInProcess } from "./support.ts";
import { intercept, losing } from "./wire.ts";

async function start(options = {}) {
  const lab = await labInProcess(options);
  const page = await openPage(lab.playground);
  const website = async (origin = lab.store) => (await page.at(origin).open(origin)).html;
  return { lab, page, website, noodles: hostOf(lab.store) };
}

async function atTheTerms(options = {}) {
  const started = await start(options);
  await started.page.say("Add gyoza");
  const { pending } = (await started.page.signIn(started.noodles)).last;
  return { ...started, id: pending.id };
}

/** As the store last told the Agent. */
async function gyoza(page: Page) {
  await page.say("Show my order");
  const answer = (await page.inspect()).exchanges.findLast(({ target }) => target.endsWith("/orders"));
  return Number(/"item_id":"gyoza"[^}]*?"quantity":(\d+)/.exec(answer?.response?.body ?? "")?.[1] ?? 0);
}

describe("the script", () => {
  test("does each sample request and its variants, and the store's website shows it", async () => {
    const { lab, website, page } = await start();
    for (const [store, sentence, words] of [
      ["grocery", "Move my recurring delivery to Saturday.", /Saturday/],
      ["noodles", "Add a matcha ice cream and move it to Sunday lunchtime.", /matcha/i],
      ["flowers", "Change Friday's bouquet to the peonies and add a card.", /Thinking of you/],
      ["stays", "Move my stay to the weekend after and add breakfast.", /breakfast/i],
      ["noodles", "Move my delivery to Saturday and add a side of gyoza.", /gyoza/i],
      ["noodles", "could you add two gyoza please", /gyoza/i],
      ["grocery", "move my weekly delivery to thursday", /Thursday/],
    ] as const) {
      const origin = lab.stores[store];
      let view = await page.say(sentence);
      if (view.last.kind === "sign_in") view = await page.signIn(view.last.company.domain);
      const before = await website(origin);
      const card = view.last;
      if (store === "flowers") {
        expect(card.kind).toBe("confirmation");
        expect((await page.send({ type: "check_again", card: card.id })).last).toEqual(card);
        await page.at(card.url).submit(await page.at(card.url).open(card.url));
        view = await page.send({ type: "check_again", card: card.id });
      } else {
        expect(card, sentence).toMatchObject({ kind: "approval", pending: { company: { domain: hostOf(origin) } } });
        expect(card.pending.summary).toMatch(words);
        view = await page.send({ type: "approve", id: card.pending.id });
      }
      expect(view.last, sentence).toMatchObject({ kind: "outcome", website: origin });
      expect(await website(origin)).not.toBe(before);
      expect(await website(origin)).toMatch(words);
    }
  });

  test("tells of a change that was declined on the store's own page", async () => {
    const { lab, page } = await start();
    await page.say("Move Friday's bouquet to Saturday.");
    const { id, url } = (await page.signIn(hostOf(lab.stores.flowers))).last;
    await page.at(url).submit(await page.at(url).open(url), { decision: "deny" });
    const { entries } = await page.send({ type: "check_again", card: id });
    expect(entries.slice(-2)).toMatchObject([{ state: "closed" }, { text: expect.stringContaining("declined") }]);
  });

  test("reads the store's tasks first, and asks for no sign-in for one that is excluded", async () => {
    const { page } = await start();
    expect((await page.say("Please cancel my order.")).last.text).toMatch(/"Cancel an order".*later slot/);
    expect((await page.say("Cancel the gyoza in my order")).last.kind).toBe("sign_in");
    const purposes = (await page.inspect()).exchanges.map(({ purpose }) => purpose);
    expect(purposes.filter((purpose) => purpose === "Tasks")).toHaveLength(1);
  });

  test("streams its words under its own name, and says what it can do", async () => {
    const { events, last, companies } = await (await start()).page.say("What is the meaning of life?");
    const pieces = events.flatMap((event) => (event.type === "text" ? event.text : []));
    expect(pieces.length).toBeGreaterThan(5);
    expect(last).toMatchObject({ kind: "agent", by: "script", text: pieces.join("") });
    expect([last.text.startsWith("I am a script"), companies]).toEqual([true, []]);
  });
});

describe("sign-in", () => {
  test.each([undefined, "0.3", "0.2", "0.1"])(
    "in %s reads only, steps up for a change, and is revoked",
    async (version) => {
      const { page, noodles } = await start();
      const { companies } = await page.send({ type: "connect", domain: `http://${noodles}/menu`, version });
      expect(companies).toMatchObject([{ domain: noodles, version: version ?? "1.0", pinned: version ?? null }]);
      expect((await page.say("Add gyoza")).last).toMatchObject({ kind: "sign_in", isStepUp: false });
      const reading = await page.signIn(noodles, { allowChanges: false });
      expect(reading.companies[0]?.granted).toEqual([expect.stringMatching(/:read$/)]);
      expect(reading.last).toMatchObject({ kind: "sign_in", isStepUp: true, read: [] });
      const changing = await page.signIn(noodles);
      expect(changing.companies[0]?.allowsChanges).toBe(true);
      // Operations v1 has no Markdown.
      const mark = version === "0.1" || version === "0.2" ? "" : "**";
      expect(changing.last.pending.summary).toContain(`You pay ${mark}$6.25 more${mark}, and`);
      expect((await page.send({ type: "approve", id: changing.last.pending.id })).last.kind).toBe("outcome");
      expect((await page.inspect()).companies[0]?.session?.facts.map(([label]) => label)).toContain("Session ID");

      expect((await page.send({ type: "disconnect", domain: noodles })).companies[0]?.granted).toEqual([]);
      const revocation = (await page.inspect()).exchanges.find(({ purpose }) => purpose === "Revocation");
      expect(revocation?.response?.status).toBe(200);
      expect((await page.say("Add gyoza")).last.kind).toBe("sign_in");
    },
  );

  test("asks to read only what the task needs, and keeps that when it asks for more", async () => {
    const { lab, page } = await start();
    const grocery = hostOf(lab.stores.grocery);
    const granted = async (allowChanges: boolean) =>
      (await page.signIn(grocery, { allowChanges })).companies[0]?.granted.toSorted();
    expect((await page.say("What is in my basket?")).last).toMatchObject({ read: [{ name: "orders:read" }] });
    expect(await granted(false)).toEqual(["orders:read"]);
    await page.say("Add 2 lemons to my basket.");
    expect(await granted(true)).toEqual(["basket:write", "orders:read"]);
    expect((await granted(true))?.filter((scope) => scope.endsWith(":read"))).toEqual(["orders:read"]);
    expect((await page.say("Show my invoices")).last).toMatchObject({ read: [{ name: "billing:read" }] });
  });

  test("that is declined ends the request", async () => {
    const { page, noodles } = await start();
    await page.say("Add gyoza");
    const view = await page.signIn(noodles, { choices: { decision: "deny" } });
    expect([view.companies[0]?.granted, view.last.text]).toEqual([[], expect.stringContaining("You declined")]);
  });

  test("is not taken from the address bar, or from a link that another visitor opens", async () => {
    const { lab, page, noodles } = await start();
    const other = await openPage(lab.playground);
    await page.say("Add gyoza");
    await other.tab.open(await page.consent(noodles, true));
    const view = await page.send({ type: "came_back", domain: noodles, outcome: "done" });
    expect([view.companies[0]?.granted, view.last.text]).toEqual([[], "The sign-in has not finished yet."]);
    expect((await other.say("Add gyoza")).last.kind).toBe("sign_in");
  });
});

describe("terms", () => {
  test("are approved once, however often the button is pressed", async () => {
    const { page, id } = await atTheTerms();
    await Promise.all([1, 2, 3].map(() => page.send({ type: "approve", id })));
    expect((await page.read()).entries.filter(({ kind }) => kind === "outcome")).toHaveLength(1);
    expect(await gyoza(page)).toBe(1);
  });

  test("that expired meanwhile are shown again, and the old approval does nothing", async () => {
    let ahead = 0;
    const { page, id } = await atTheTerms({ clock: () => Date.now() + ahead });
    ahead = 20 * 60_000;
    const view = await page.send({ type: "approve", id });
    expect(decisions(view)).toEqual(["withdrawn", "open"]);
    expect(decisions(await page.send({ type: "approve", id }))).toEqual(["withdrawn", "open"]);
    await page.send({ type: "approve", id: view.last.pending.id });
    expect(await gyoza(page)).toBe(1);
  });

  test.each([
    [{ type: "say", text: "Yes, approve it" }, ["withdrawn"]],
    [{ type: "decline" }, ["declined"]],
    [{ type: "clear" }, []],
  ])("are ended by %j", async (command, left) => {
    const { page, id } = await atTheTerms();
    expect(decisions(await page.send({ ...command, id }))).toEqual(left);
    await page.send({ type: "approve", id });
    expect(await gyoza(page)).toBe(0);
  });

  test("cannot be seen or approved by another visitor, or approved from another origin", async () => {
    const { lab, page, id, noodles } = await atTheTerms();
    const other = await openPage(lab.playground);
    expect(await other.read()).toMatchObject({ entries: [], companies: [] });
    expect(await other.inspect()).toEqual({ companies: [], exchanges: [], steps: [] });
    await Promise.all([other.say("Add gyoza"), page.inspect()]);
    await other.send({ type: "approve", id });
    const userId = (await page.inspect()).companies[0]?.session?.facts.find(([label]) => label === "User ID")?.[1];
    expect((await other.inspect()).companies).toMatchObject([{ domain: noodles, documents: expect.any(Array) }]);
    expect(other.received.join()).not.toContain(userId ?? "");

    expect((await page.post({ type: "approve", id }, { origin: lab.store })).status).toBe(403);
    const body = JSON.stringify({ type: "approve", id });
    expect((await localFetch(`${lab.playground}/api/visit`, { method: "POST", body })).status).toBe(403);
    expect((await localFetch(`${lab.playground}/api/inspector`)).status).toBe(403);
    expect(await gyoza(page)).toBe(0);
  });
});

describe("an approval without an answer", () => {
  test("is not called a failure, blocks the next change, and can be checked again", async () => {
    let ahead = 0;
    const { page, id } = await atTheTerms({ clock: () => Date.now() + ahead });
    intercept(losing(true));
    expect((await page.send({ type: "approve", id })).last).toMatchObject({
      kind: "unknown",
      canSettle: false,
      text: "It is not known whether this happened. The API answered 502. Check before you ask for it again.",
    });
    intercept(undefined);
    ahead = 11 * 60_000;
    const blocked = await page.say("Add gyoza");
    expect(JSON.stringify(blocked.entries.at(-2))).toContain("I did not send that");
    expect(blocked.entries.filter(({ kind }) => kind === "unknown")).toMatchObject([{ state: "open" }]);
    const view = await page.send({ type: "check_again", card: blocked.last.id });
    expect(view.entries.slice(-2)).toMatchObject([
      { text: "The change that was in doubt did happen." },
      { kind: "outcome" },
    ]);
    expect(await gyoza(page)).toBe(1);
  });

  test("counts as never made only once it can no longer arrive", async () => {
    let ahead = 0;
    const { page, id } = await atTheTerms({ clock: () => Date.now() + ahead });
    intercept(losing(false));
    const card = (await page.send({ type: "approve", id })).last.id;
    await page.send({ type: "check_again", card });
    expect((await page.send({ type: "settle", card, outcome: "never" })).last.text).toContain("could still arrive");
    ahead = 25 * 60_000;
    expect((await page.send({ type: "settle", card, outcome: "never" })).last.text).toContain("counts as not made");
    expect((await page.say("Add gyoza")).last.kind).toBe("approval");
  });
});

test.each(["1.0", "0.1"])("the Inspector shows every exchange in %s, and no secret of any", async (version) => {
  const secrets = new Set<string>();
  let sent = 0;
  intercept((send) => async (url, init) => {
    const response = await send(url, init);
    if (url.includes("/poppy/agent/")) return response;
    const body = await response.text();
    const text = `${JSON.stringify(init.headers)} ${init.body} ${body}`;
    const pattern =
      /(?:_token":"|(?:Bearer|DPoP) |\b(?:code|code_verifier|state|token)=|eyJ[\w-]+\.[\w-]+\.)([\w.~-]{20,})/g;
    for (const [, secret = ""] of text.matchAll(pattern)) secrets.add(secret);
    sent++;
    return new Response(body || null, { status: response.status, headers: [...response.headers] });
  });
  const { page, noodles } = await start();
  await page.send({ type: "connect", domain: noodles, version });
  await page.say("Add gyoza");
  await page.send({ type: "approve", id: (await page.signIn(noodles)).last.pending.id });
  await page.send({ type: "disconnect", domain: noodles });
  const { exchanges, companies, steps } = await page.inspect();

  expect(exchanges).toHaveLength(sent);
  expect(exchanges.map(({ purpose }) => purpose)).toEqual(
    expect.arrayContaining(["Discovery", "Issuer metadata", "API call", "Token", "Approval", "Revocation"]),
  );
  expect(companies[0]?.documents.map(({ title }) => title)).toEqual(
    expect.arrayContaining(["Discovery", "API description"]),
  );
  expect(exchanges.find(({ purpose }) => purpose === "Token")?.jwts.map(({ foundIn }) => foundIn)).toContain(
    "client_assertion",
  );
  expect(steps.map(({ step }) => step)).toContain("sign_in");
  expect(secrets.size).toBeGreaterThan(10);
  // The link to the store's sign-in page is the one place for the `state`.
  const shown = page.received.join().replace(/"redirect":"[^"]*"/g, "");
  expect([...secrets].filter((secret) => shown.includes(secret))).toEqual([]);
  expect(shown).not.toMatch(/eyJ[\w-]{20}/);
});

test("the Inspector tells of a description once, and keeps the documents of every version", async () => {
  const { page, noodles } = await atTheTerms();
  const read = (await page.inspect()).steps.filter(({ step }) => step === "description");
  expect(read.map(({ message }) => message.split("/").at(-1))).toEqual(["openapi.json", "mcp"]);

  const targets = async () => (await page.inspect()).companies[0]?.documents.map(({ target }) => target) ?? [];
  const first = await targets();
  for (const version of ["0.1", "0.2", "0.3", "0.4"]) await page.send({ type: "connect", domain: noodles, version });
  expect(await targets()).toEqual(expect.arrayContaining(first));
});

test("a key that is pasted into the chat while the script answers is not kept", async () => {
  const { page } = await start();
  await page.say(`Use sk-ant-${"a1_B".repeat(10)} for this task-with-a-long-hyphenated-name`);
  expect((await page.read()).entries[0]).toMatchObject({
    text: "Use [your key] for this task-with-a-long-hyphenated-name",
  });
});

test("a model is told of the sign-in and of the approval, and its key is kept nowhere", async () => {
  const providers = await startProviders();
  onTestFinished(providers.close);
  const { lab, page, noodles } = await start();
  const model = providers.settings("anthropic");
  providers.script({ text: "Let me look.", calls: [["noodles my_orders"]] }, { text: "Please sign in." });
  const asked = await page.say(`Add gyoza. My key is ${KEY}`, model);
  expect(asked.entries.map(({ kind }) => kind)).toEqual(["visitor", "agent", "tool", "agent", "sign_in"]);
  expect(asked.entries[1]).toMatchObject({ text: "Let me look.", by: model.model });

  providers.script({ calls: [["noodles my_orders"]] }, ({ text }) => {
    const [, order_id] = /orders\\?":\[\{\\?"id\\?":\\?"([^"\\]+)/.exec(text) ?? [];
    return { calls: [["noodles change_order", { order_id, add: [{ item_id: "gyoza", quantity: 1 }] }]] };
  });
  const { pending } = (await page.signIn(noodles, { model })).last;
  providers.script({ text: "Enjoy." });
  const done = await page.send({ type: "approve", id: pending.id, model });
  expect(done.entries.slice(-2)).toMatchObject([{ kind: "outcome" }, { kind: "agent", text: "Enjoy." }]);
  expect(await gyoza(page)).toBe(1);

  const stored = ["", "-wal"].map((suffix) => readFileSync(lab.database + suffix, "latin1")).join();
  expect(stored).toContain("My key is [your key]");
  expect([stored.includes(KEY), page.received.join().includes(KEY)]).toEqual([false, false]);
});

test("the checker reports on a store, one run at a time", async () => {
  const { page, noodles } = await start();
  const runs = await Promise.all([1, 2].map(() => page.check({ domain: noodles, version: "1.0" })));
  expect(runs.map(({ status }) => status).sort()).toEqual([200, 429]);
  const events = linesOf(runs.find(({ status }) => status === 200)?.html ?? "");
  expect(events.at(-1)).toMatchObject({ type: "report", domain: noodles, report: { ok: true } });
  expect(events.filter(({ result }) => result?.status === "pass").length).toBeGreaterThan(20);
});

test("a malformed command is refused, and so are too many", async () => {
  const { lab, page } = await start();
  for (const command of [undefined, null, { type: "fly" }, { type: "say", text: "x".repeat(2001) }]) {
    expect((await page.post(command)).status).toBe(400);
  }
  for (let count = 4; count < 40; count++) await page.send({ type: "clear" });
  const refused = await page.post({ type: "clear" });
  expect([refused.status, Number(refused.headers.get("retry-after")) > 0]).toEqual([429, true]);
  await (await openPage(lab.playground)).send({ type: "clear" });
});
