import { X509Certificate } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { connect, createServer } from "node:tls";
import { expect, test } from "vitest";
import { type Authority, canVouchFor, openAuthority } from "../../src/local/authority.ts";
import { temporaryFolder } from "../cli/process.ts";

/** What a client that trusts only `ca.pem` makes of a server on loopback that claims this name. */
async function handshake(authority: Authority, servername: string, issuedFor = [servername]) {
  const server = createServer(await authority.issue(issuedFor), (socket) => socket.end()).listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  const socket = connect({ host: "127.0.0.1", port, servername, ca: readFileSync(authority.certificatePath) });
  const verdict = await once(socket, "secureConnect").then(() => "trusted", String);
  socket.destroy();
  server.close();
  return verdict;
}

test.each(["localhost", "noodles.localhost", "shop.test"])("vouches for %s", async (name) => {
  expect(await handshake(await openAuthority(temporaryFolder()), name)).toBe("trusted");
  expect(canVouchFor(name)).toBe(true);
});

test.each(["bank.example", "localhost.example", "notlocalhost", "contest"])(
  "is not believed about %s",
  async (name) => {
    expect(await handshake(await openAuthority(temporaryFolder()), name)).toContain("permitted subtree violation");
    expect(canVouchFor(name)).toBe(false);
  },
);

test("a certificate is good for the hosts that it names and no other", async () => {
  const authority = await openAuthority(temporaryFolder());
  expect(await handshake(authority, "b.localhost", ["a.localhost", "b.localhost"])).toBe("trusted");
  expect(await handshake(authority, "c.localhost", ["a.localhost", "b.localhost"])).toContain("does not match");
});

test("its constraints are critical, and exclude every IP address", async () => {
  const { certificatePath } = await openAuthority(temporaryFolder());
  const der = new X509Certificate(readFileSync(certificatePath)).raw.toString("hex");
  // The OID 2.5.29.30 and TRUE; later [1], holding an all-zero address and mask for IPv4 and for IPv6.
  expect(der).toMatch(/0603551d1e0101ff.*a130300a8708(00){8}30228720(00){32}/);
});

test("openers that race get one authority, whose key is private and is not in ca.pem", async () => {
  const home = join(temporaryFolder(), "new");
  const authorities = await Promise.all(Array.from({ length: 8 }, () => openAuthority(home)));
  for (const authority of authorities) expect(await handshake(authority, "localhost")).toBe("trusted");
  expect(readdirSync(home).sort()).toEqual(["ca-key.pem", "ca.pem"]);
  expect(readFileSync(join(home, "ca.pem"), "utf8")).not.toContain("PRIVATE");
  if (process.platform !== "win32") expect(statSync(join(home, "ca-key.pem")).mode & 0o777).toBe(0o600);
});

test("a lost ca.pem comes back the same, and a damaged key says what to do", async () => {
  const home = temporaryFolder();
  const { certificatePath } = await openAuthority(home);
  const first = readFileSync(certificatePath, "utf8");
  rmSync(certificatePath);
  await openAuthority(home);
  expect(readFileSync(certificatePath, "utf8")).toBe(first);
  writeFileSync(join(home, "ca-key.pem"), "damaged");
  await expect(openAuthority(home)).rejects.toThrow("Delete it to get a new authority");
});
