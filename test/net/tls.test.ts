import "reflect-metadata";
import { KeyObject } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer as createPlainServer } from "node:http";
import { createServer } from "node:https";
import { tmpdir } from "node:os";
import { SubjectAlternativeNameExtension, X509CertificateGenerator } from "@peculiar/x509";
import { buildConnector } from "undici";
import { expect, onTestFinished, test, vi } from "vitest";
import { authorityCertificatePath } from "../../src/local/home.ts";
import type { Sockets } from "../../src/net/connector.node.ts";
import { BUDGET, listen, localNetwork, networkOver } from "./peers.ts";

const unreachable = { code: "unreachable" };

/** A peer with a self-signed certificate for `hostname`, and a way to make that the local authority's. */
async function startTlsPeer(hostname: string) {
  const home = mkdtempSync(`${tmpdir()}/papaver-home-`);
  vi.stubEnv("PAPAVER_HOME", home);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(home, { recursive: true });
  });
  const algorithm = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };
  const keys = await crypto.subtle.generateKey(algorithm, true, ["sign", "verify"]);
  const certificate = await X509CertificateGenerator.createSelfSigned({
    name: "CN=Test",
    keys,
    signingAlgorithm: algorithm,
    extensions: [new SubjectAlternativeNameExtension([{ type: "dns", value: hostname }])],
  });
  const cert = certificate.toString("pem");
  const key = KeyObject.from(keys.privateKey).export({ type: "pkcs8", format: "pem" });
  const port = await listen(createServer({ key, cert }, (_, response) => response.end("hello")));
  return { port, trust: () => writeFileSync(authorityCertificatePath(), cert) };
}

test("local mode trusts the local authority as soon as it exists, and still checks the name", async () => {
  const { port, trust } = await startTlsPeer("peer.localhost");
  const network = localNetwork("https://own.localhost");
  await expect(network.send({ url: `https://peer.localhost:${port}` }, BUDGET)).rejects.toMatchObject(unreachable);
  trust();
  expect((await network.send({ url: `https://peer.localhost:${port}` }, BUDGET)).text).toBe("hello");
  await expect(network.send({ url: `https://other.localhost:${port}` }, BUDGET)).rejects.toMatchObject(unreachable);
});

test("the local authority vouches for no other name", async () => {
  const { port, trust } = await startTlsPeer("peer.test");
  trust();
  const sockets: Sockets = { resolve: async () => [{ address: "127.0.0.1", family: 4 }], dialer: buildConnector };
  const network = networkOver(sockets, "https://own.localhost", { dangerouslyAllowPrivateHosts: ["peer.test"] });
  await expect(network.send({ url: `https://peer.test:${port}` }, BUDGET)).rejects.toMatchObject({
    ...unreachable,
    message: expect.stringContaining("self-signed"),
  });
});

test.for([
  ["a plain port", () => createPlainServer(), "that port does not speak HTTPS"],
  ["a port with no certificate", () => createServer(), /the TLS handshake failed \([\w/ ]+\)$/],
] as const)("HTTPS to %s fails in plain words", async ([, server, words]) => {
  const url = `https://peer.localhost:${await listen(server())}`;
  await expect(localNetwork("https://own.localhost").send({ url }, BUDGET)).rejects.toThrow(words);
});
