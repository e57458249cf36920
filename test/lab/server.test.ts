import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { labInProcess, visitor } from "./support.ts";

/** Sends exactly this to the lab's port, and gives all that comes back. */
function exchange(port: number, head: string, body = "") {
  const socket = connect(port, "127.0.0.1");
  socket.write(`${head}\r\nConnection: close\r\n\r\n${body}`);
  return text(socket);
}

const get = (port: number, host: string, path: string) => exchange(port, `GET ${path} HTTP/1.1\r\nHost: ${host}`);

test("listens on loopback alone, and is healthy under every name", async () => {
  const { port, addresses } = await labInProcess();
  expect(addresses.filter((address) => address !== "::1")).toEqual(["127.0.0.1"]);
  for (const host of ["localhost", "noodles.localhost", "127.0.0.1", "elsewhere.test"]) {
    expect(await get(port, `${host}:${port}`, "/healthz")).toMatch(/^HTTP\/1.1 200/);
  }
});

test("tells a browser at an unknown host where to go", async () => {
  const { port, playground } = await labInProcess();
  const answer = await get(port, `127.0.0.1:${port}`, "/");
  expect(answer).toMatch(/^HTTP\/1.1 404/);
  expect(answer).toContain(`href="${playground}"`);
  expect(answer).toContain("hosts file");
});

test("answers malformed requests with a 4xx, and lives on", async () => {
  const { port } = await labInProcess();
  const heads = [
    "nonsense",
    "GET / HTTP/1.1",
    "GET / HTTP/1.1\r\nHost: a b",
    "GET / HTTP/1.1\r\nHost: localhost:99999",
    "OPTIONS * HTTP/1.1\r\nHost: localhost",
    "GET /%zz HTTP/1.1\r\nHost: noodles.localhost",
    "GET /../package.json HTTP/1.1\r\nHost: localhost",
    "TRACE / HTTP/1.1\r\nHost: noodles.localhost",
    "TRACE /poppy/api/menu HTTP/1.1\r\nHost: noodles.localhost",
  ];
  for (const head of heads) expect(await exchange(port, head), head).toMatch(/^HTTP\/1.1 4/);
  const chunked = "POST /login HTTP/1.1\r\nHost: noodles.localhost\r\nTransfer-Encoding: chunked";
  expect(await exchange(port, chunked, "zz\r\n")).toMatch(/^HTTP\/1.1 400/);
  expect(await get(port, "localhost", "/healthz")).toMatch(/^HTTP\/1.1 200/);
});

test("lets an oversized Session JWT through to the library's own limit", async () => {
  const user = await visitor((await labInProcess()).store);
  const reply = await user.call("GET /menu", { headers: { "poppy-session": "a".repeat(20_000) } });
  expect(reply.body.error).toBe("invalid_session");
  expect(reply.text).toContain("jwtBytes");
});

test("a public domain gets HTTPS URLs and Secure cookies, and no local Agent is let in", async () => {
  const lab = await labInProcess({ domain: { hostname: "lab.test", port: undefined } });
  expect(lab).toMatchObject({ mode: "public", playground: "https://lab.test", store: "https://noodles.lab.test" });
  const host = "noodles.lab.test";
  expect(await get(lab.port, host, "/.well-known/poppy.json")).toContain("https://noodles.lab.test/poppy/openapi.json");
  const login = await exchange(lab.port, `POST /login HTTP/1.1\r\nHost: ${host}\r\nContent-Length: 0`);
  expect(login).toMatch(/set-cookie: __Host-customer=.*; Secure/i);

  const query = new URLSearchParams({
    client_id: `https://localhost:${lab.port}/agent.json`,
    redirect_uri: "https://x.test/",
  });
  expect(await get(lab.port, host, `/poppy/oauth/authorize?${query}`)).toMatch(/^HTTP\/1.1 4.*private address/s);
});
