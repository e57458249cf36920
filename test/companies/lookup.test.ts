import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { createCompanies } from "papaver/company";
import { handler } from "papaver/node";
import { expect, onTestFinished, test, vi } from "vitest";
import { Chat, gate, listen } from "../conversations/support.ts";
import { localFetch } from "../support/server.ts";
import { A, openMall } from "./support.ts";

const HOST = "shop0.example";
const nameAt = async (mall: Awaited<ReturnType<typeof openMall>>) => (await mall.document(HOST)).body.organization.name;

test("a stampede in every spelling of a host makes one lookup and one Company", async () => {
  const { companies, asked, add } = await openMall();
  const spellings = [HOST, "SHOP0.Example", "shop0.example.", "shop0.example:443", "shop0.example.:443"];
  const found = await Promise.all(spellings.flatMap((host) => Array.from({ length: 20 }, () => companies.get(host))));
  expect([...new Set(found)]).toEqual([expect.objectContaining({ fetch: expect.any(Function) })]);
  for (const text of ["", `x@${HOST}`, `${HOST}/a`, `${HOST}..`, "a b", "a'b", `${"a".repeat(300)}.example`]) {
    expect(await companies.get(text), text).toBeUndefined();
  }
  expect(asked).toEqual([HOST]);
  add("xn--bcher-kva.example");
  expect(await companies.get("Bücher.example")).toBeDefined();
  expect(await companies.get(`${HOST}:8443`)).toBeUndefined();
});

test("further domains share their Company's instance", async () => {
  const { companies, add, document } = await openMall();
  add(HOST, { domains: { "www.shop0.example": "redirect" } });
  expect(await companies.get("www.shop0.example")).toBe(await companies.get(HOST));
  for (const host of ["www.shop0.example", "www.shop0.example."]) expect((await document(host)).status).toBe(308);
});

test("no Company gets a host by claiming it, nor another's origin", async () => {
  const mall = await openMall();
  const claim = { ...mall.add("rival.example"), domains: { [HOST]: "serve" } } as const;
  mall.table.set("rival.example", claim);
  mall.table.set("twin.example", { ...claim, origin: A, domains: { "twin.example": "serve" } });
  mall.table.set("stray.example", claim);
  expect((await mall.document("rival.example")).status).toBe(200);
  expect((await mall.document("twin.example")).status).toBe(404);
  expect((await mall.document("stray.example")).status).toBe(404);
  expect(await nameAt(mall)).toBe(HOST);
  expect(String(mall.shop.takeFaults())).toMatch(/find gave https:\/\/rival.example for stray.example/);
});

test("a flood of unknown hosts makes few lookups and turns away no known Company, even after a restart", async () => {
  const mall = await openMall({ maxCompanies: 2 });
  await (await mall.visit(A)).call("GET /menu");
  mall.companies = mall.start();
  const kept = await mall.companies.get("shop1.example");
  mall.asked.length = 0;
  const replies = await Promise.all(Array.from({ length: 1000 }, (_, index) => mall.document(`no${index}.example`)));
  expect(mall.asked).toHaveLength(100);
  expect([404, 503].map((status) => replies.filter((reply) => reply.status === status).length)).toEqual([100, 900]);
  expect((await mall.document("no0.example")).status).toBe(404);
  expect(await mall.companies.get("shop1.example")).toBe(kept);
  expect(await nameAt(mall)).toBe(HOST);
  expect(mall.asked).toHaveLength(101);
  mall.shop.advance(1);
  expect((await mall.document("shop2.example")).status).toBe(200);
});

test("a lookup that throws or hangs is 503, and service resumes by itself", async () => {
  const mall = await openMall();
  mall.beforeAnswer = () => Promise.reject(new Error("the table is locked"));
  for (const reply of [await mall.document(HOST), await mall.document(HOST)]) {
    expect([reply.status, reply.headers.get("retry-after")]).toEqual([503, "2"]);
    expect(reply.text).not.toContain("locked");
  }
  await expect(mall.companies.get(HOST)).rejects.toMatchObject({ code: "unreachable" });
  expect(mall.shop.takeFaults().map(String)).toEqual([expect.stringContaining("shop0.example: the table is locked")]);

  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  mall.beforeAnswer = () => new Promise(() => {});
  const hanging = mall.document("shop1.example");
  await vi.advanceTimersByTimeAsync(5000);
  expect((await hanging).status).toBe(503);
  expect(String(mall.shop.takeFaults())).toContain("no answer within 5 seconds");

  mall.beforeAnswer = undefined;
  mall.shop.advance(2);
  expect(await nameAt(mall)).toBe(HOST);
});

test.each([{ secret: "short" }, { origin: "shop0.example" }])("a bad %o spoils only its own Company", async (bad) => {
  const mall = await openMall();
  mall.add(HOST, bad);
  expect((await mall.document(HOST)).status).toBe(503);
  expect((await mall.document("shop1.example")).status).toBe(200);
  expect(String(mall.shop.takeFaults())).toContain(`The Company at ${HOST}: ${Object.keys(bad)[0]} must`);
});

test("a change takes effect after refreshSeconds, and the same revision keeps the instance", async () => {
  const mall = await openMall({}, { revision: 1 });
  const first = await mall.companies.get(HOST);
  mall.shop.advance(60);
  expect(await mall.companies.get(HOST)).toBe(first);
  mall.add(HOST, { name: "Renamed", revision: 2 });
  mall.shop.advance(59);
  expect(await nameAt(mall)).toBe(HOST);
  mall.shop.advance(1);
  expect(await nameAt(mall)).toBe("Renamed");
  mall.table.delete(HOST);
  mall.shop.advance(60);
  expect((await mall.document(HOST)).status).toBe(404);
});

test("forget takes effect at once, also against a lookup that is under way", async () => {
  const mall = await openMall();
  const slow = gate();
  mall.beforeAnswer = slow.pass;
  const old = nameAt(mall);
  await slow.reached;
  mall.beforeAnswer = undefined;
  mall.add(HOST, { name: "Renamed" });
  mall.companies.forget("SHOP0.example");
  expect(await nameAt(mall)).toBe("Renamed");
  slow.open();
  expect([await old, await nameAt(mall)]).toEqual([HOST, "Renamed"]);
  mall.add(HOST, { name: "Again" });
  mall.companies.forget(HOST);
  expect(await nameAt(mall)).toBe("Again");
});

test("eviction cuts no turn or stream, and close still ends an evicted Company's stream", async () => {
  const mall = await openMall({ maxCompanies: 1 });
  const turn = gate();
  mall.add(HOST, { conversations: { description: "Slow.", agent: (it) => turn.pass().then(() => it.say("Done")) } });
  const chat = new Chat(await mall.visit(A));
  await chat.send("Hello");
  const stream = await listen(chat);
  const evicted = await mall.companies.get(HOST);
  await mall.document("shop1.example");
  expect(await mall.companies.get(HOST)).not.toBe(evicted);
  turn.open();
  await vi.waitFor(() => expect(stream.outline()).toContain("Done"));
  expect(await mall.companies.ready()).toBe(true);
  await mall.companies.close();
  expect(await mall.companies.ready()).toBe(false);
  await stream.ended;
  expect((await mall.document(HOST)).status).toBe(503);
});

test("papaver/node serves them, and leaves other hosts and paths to the site", async () => {
  const mall = await openMall();
  const poppy = handler(mall.companies);
  const server = createServer((req, res) => poppy(req, res, () => res.end("the site"))).listen(0, "127.0.0.1");
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  const get = (name: string, path = "/.well-known/poppy.json") => localFetch(`http://${name}.localhost:${port}${path}`);
  mall.add(`one.localhost:${port}`, { origin: `http://one.localhost:${port}`, name: "One" });
  expect((await (await get("one")).json()).organization.name).toBe("One");
  expect([await (await get("one", "/about")).text(), await (await get("two")).text()]).toEqual([
    "the site",
    "the site",
  ]);
  mall.beforeAnswer = () => Promise.reject(new Error("down"));
  expect((await get("three")).status).toBe(503);
  expect(mall.shop.takeFaults()).toHaveLength(1);
});

test.each(["find", "storage", "refreshSeconds", "maxCompanies", "unknownHostsPerSecond"])(
  "a bad %s is named at start-up",
  async (name) => {
    const { storage } = (await openMall()).shop.options;
    expect(() => createCompanies({ storage, find: () => undefined, [name]: 0 })).toThrow(`${name} must`);
  },
);
