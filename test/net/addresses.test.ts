import { createServer } from "node:http";
import { buildConnector } from "undici";
import { describe, expect, test, vi } from "vitest";
import { networkOf } from "../../src/net/addresses.ts";
import type { Sockets } from "../../src/net/connector.node.ts";
import { Network } from "../../src/net/network.ts";
import { parseOwnOrigin } from "../../src/net/policy.ts";
import { BUDGET, listen, networkOver, recordingSockets } from "./peers.ts";

const WAYS = ["send", "read"];
const PUBLIC_MODE = "https://own.example";
const LOCAL_TLS = "https://own.localhost:4400";
const LOCAL_PLAIN = "http://localhost:4400";
const PUBLIC = "93.184.216.34";
const misconfiguration = expect.objectContaining({ code: "invalid_configuration" });

const PRIVATE = [
  ...["127.0.0.1", "127.255.255.254", "0.0.0.0", "0.1.2.3", "10.0.0.1", "172.16.0.1", "172.31.255.255", "192.168.1.1"],
  // Link-local, carrier-grade NAT, and the metadata services of several clouds.
  ...["169.254.0.1", "100.64.0.1", "169.254.169.254", "100.100.100.200", "192.0.0.192", "168.63.129.16"],
  ...["198.18.0.1", "224.0.0.1", "240.0.0.1", "255.255.255.255"],
  ...["::", "::1", "fe80::1", "fec0::1", "fc00::1", "fd00:ec2::254", "ff02::1", "2001:db8::1"],
  // IPv4 inside IPv6: mapped, compatible, translated, NAT64, local NAT64, 6to4 and Teredo.
  ...["::ffff:127.0.0.1", "::ffff:a9fe:a9fe", "::7f00:1", "::ffff:0:a00:1", "64:ff9b::a00:1", "64:ff9b:1::808:808"],
  ...["2002:7f00:1::", "2001:0:a00:1::1"],
];
const urlOf = (address: string) => `https://${address.includes(":") ? `[${address}]` : address}/`;

/** Sends one request over recording sockets. */
async function attempt(origin: string, url: string, addresses = [PUBLIC], exempt: string[] = []) {
  const [sent, read] = await Promise.all(
    WAYS.map(async (way) => {
      const { sockets, resolved, dialled } = recordingSockets(addresses);
      const network = networkOver(sockets, origin, { dangerouslyAllowPrivateHosts: exempt }, way);
      const { code } = await network.send({ url }, BUDGET).catch((error) => error);
      return { code, resolved, dialled };
    }),
  );
  expect(read).toEqual(sent);
  return sent;
}

const refusedAtOnce = { code: "url_refused", resolved: [], dialled: [] };
const refused = { code: "url_refused", dialled: [] };

describe.each([PUBLIC_MODE, LOCAL_TLS])("1.0/3-l 1.0/3-m with the own origin %s", (origin) => {
  test.each(PRIVATE)("%s is reached neither directly nor by name", async (address) => {
    expect(await attempt(origin, urlOf(address))).toEqual(refusedAtOnce);
    expect(await attempt(origin, "https://peer.example/", [address])).toMatchObject(refused);
  });

  test.each([
    "2130706433",
    "0x7f000001",
    "0x7f.1",
    "0177.0.0.1",
    "127.1",
    "0",
    "127.0.0.1.",
    "%31%30.0.0.1",
    "①⓪。0。0。1",
  ])("the notation %s hides nothing", async (host) => {
    expect(await attempt(origin, `https://${host}/`)).toEqual(refusedAtOnce);
  });

  test.each(["localhost.", "a.localhost.", "localhost.."])("%s is refused", async (host) => {
    expect(await attempt(origin, `https://${host}/`)).toEqual(refusedAtOnce);
  });

  test.each([
    [PUBLIC, "10.0.0.1"],
    ["::1", PUBLIC],
    [PUBLIC, "fe80::1%eth0"],
    [PUBLIC, "nonsense"],
  ])("a name with the addresses %s and %s is refused", async (...addresses) => {
    expect(await attempt(origin, "https://peer.example/", addresses)).toMatchObject(refused);
  });

  test.each(WAYS)("a name that turns private is dialled only at the address that was checked (%s)", async (way) => {
    const { sockets, resolved, dialled } = recordingSockets([PUBLIC], ["127.0.0.1"]);
    const send = () => networkOver(sockets, origin, {}, way).send({ url: "https://peer.example/" }, BUDGET);
    await expect(send()).rejects.toMatchObject({ code: "unreachable" });
    expect([resolved.length, dialled]).toEqual([1, [PUBLIC]]);
    await expect(send()).rejects.toMatchObject({ code: "url_refused" });
    expect(dialled).toEqual([PUBLIC]);
  });
});

test.each([PUBLIC, "172.32.0.1", "100.128.0.1", "2606:4700::1111", "::ffff:808:808", "64:ff9b::808:808"])(
  "the public address %s is dialled",
  async (address) => {
    expect((await attempt(PUBLIC_MODE, urlOf(address))).dialled).toEqual([address]);
    expect((await attempt(PUBLIC_MODE, "https://peer.example/", [address])).dialled).toEqual([address]);
  },
);

test("1.0/3-l 1.0/3-m a real socket takes its address from the guard", async () => {
  const connected = vi.fn((socket) => socket.destroy());
  const url = `https://peer.test:${await listen(createServer().on("connection", connected))}/`;
  const sockets: Sockets = { resolve: async () => [{ address: "127.0.0.1", family: 4 }], dialer: buildConnector };

  await expect(networkOver(sockets, PUBLIC_MODE).send({ url }, BUDGET)).rejects.toMatchObject({ code: "url_refused" });
  expect(connected).not.toHaveBeenCalled();
  const allowing = networkOver(sockets, PUBLIC_MODE, { dangerouslyAllowPrivateHosts: ["peer.test"] });
  await expect(allowing.send({ url }, BUDGET)).rejects.toMatchObject({ code: "unreachable" });
  expect(connected).toHaveBeenCalledOnce();
});

test("a name without an address is unreachable", async () => {
  for (const { sockets } of [recordingSockets(), recordingSockets([])]) {
    await expect(
      networkOver(sockets, PUBLIC_MODE).send({ url: "https://peer.example/" }, BUDGET),
    ).rejects.toMatchObject({
      code: "unreachable",
      message: expect.stringMatching(/peer\.example: (ENOTFOUND|the name has no address)/),
    });
  }
});

describe("modes", () => {
  const loopback = { code: "unreachable", resolved: [], dialled: ["127.0.0.1", "::1"] };

  test.each([
    [PUBLIC_MODE, "https://localhost/", refusedAtOnce],
    [PUBLIC_MODE, "https://Peer.LOCALHOST/", refusedAtOnce],
    [PUBLIC_MODE, "http://peer.localhost/", refusedAtOnce],
    ["https://localhost.example", "https://peer.localhost/", refusedAtOnce],
    [LOCAL_TLS, "https://peer.localhost:9000/", loopback],
    [LOCAL_TLS, "http://peer.localhost:9000/", refusedAtOnce],
    [LOCAL_PLAIN, "http://peer.localhost:9000/", loopback],
    [LOCAL_PLAIN, "https://localhost/", loopback],
    [LOCAL_PLAIN, "http://127.0.0.1:9000/", refusedAtOnce],
  ])("from %s to %s", async (origin, url, expected) => {
    expect(await attempt(origin, url)).toEqual(expected);
  });

  test.each([
    "http://peer.example/",
    "ftp://peer.example/",
    "file:///a",
    "data:,a",
    "blob:https://peer.example/a",
    "/a",
  ])("1.0/3-i 1.0/3-j %s is refused in every mode", async (url) => {
    for (const origin of [PUBLIC_MODE, LOCAL_TLS, LOCAL_PLAIN])
      expect(await attempt(origin, url)).toEqual(refusedAtOnce);
  });

  test("a URL with credentials is refused, and neither they nor its query are quoted", async () => {
    expect(await attempt(PUBLIC_MODE, "https://user@peer.example/")).toEqual(refusedAtOnce);
    expect(await attempt(LOCAL_PLAIN, "http://:secret@peer.localhost/")).toEqual(refusedAtOnce);
    const { policy } = new Network(new URL(PUBLIC_MODE));
    expect(() => policy.check("https://user:secret@peer.example/a?q=typed")).toThrow(
      /^https:\/\/peer\.example\/a has credentials in it\.$/,
    );
  });

  test.each(["http://own.example", "https://own.example/path", "https://user@own.example", "own.example", ""])(
    "%j cannot be an own origin",
    (origin) => {
      expect(() => parseOwnOrigin(origin)).toThrow(misconfiguration);
    },
  );
});

describe("dangerouslyAllowPrivateHosts", () => {
  test.each([
    ["Staging.Example", "https://staging.example:8443/", "10.0.0.1"],
    ["bücher.example", "https://bücher.example/", "10.0.0.1"],
    ["10.0.0.1", "https://10.0.0.1/", "10.0.0.1"],
    ["fd00::1", "https://[fd00::1]/", "fd00::1"],
    ["[fd00::1]", "https://[fd00::1]/", "fd00::1"],
  ])("%s admits %s", async (host, url, address) => {
    expect((await attempt(PUBLIC_MODE, url, [address], [host])).dialled).toEqual([address]);
  });

  test.each(["https://a.staging.example/", "https://other.example/", "https://10.0.0.1/", "http://staging.example/"])(
    "staging.example does not admit %s",
    async (url) => {
      expect(await attempt(PUBLIC_MODE, url, ["10.0.0.1"], ["staging.example"])).toMatchObject(refused);
    },
  );

  test.each(["https://a.example", "a.example:8443", "*.example", "10.0.0.0/8", ""])("%j is a mistake", (host) => {
    expect(() => new Network(new URL(PUBLIC_MODE), { dangerouslyAllowPrivateHosts: [host] })).toThrow(misconfiguration);
  });
});

test("one caller is an IPv4 address or an IPv6 /64", () => {
  expect(networkOf("::ffff:1.2.3.4")).toBe(networkOf("1.2.3.4"));
  expect(networkOf("1.2.3.5")).not.toBe(networkOf("1.2.3.4"));
  expect(networkOf("2001:db8:1:2::1")).toBe(networkOf("2001:db8:1:2:ffff::"));
  expect(networkOf("2001:db8:1:3::1")).not.toBe(networkOf("2001:db8:1:2::1"));
  expect(networkOf("::ffff:102:304")).toBe(networkOf("1.2.3.4"));
  for (const text of ["unknown", "1.2.3.256", "1.2.3.4.5", "1.2.3.4\n"]) expect(networkOf(text)).toBeUndefined();
});
