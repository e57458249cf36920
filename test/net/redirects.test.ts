import { afterEach, expect, test, vi } from "vitest";
import { Network } from "../../src/net/network.ts";
import { getFollowing } from "../../src/net/redirects.ts";
import { BUDGET, localNetwork, startPeer } from "./peers.ts";

afterEach(() => void vi.useRealTimers());

/** A network in public mode that records what it would send, and answers it all with a redirect. */
function redirectingTo(location: string | undefined, delay = async () => {}) {
  const requested: string[] = [];
  const dangerouslyFetch = async (url: string) => {
    requested.push(url);
    await delay();
    return new Response(null, { status: 302, headers: location === undefined ? {} : { location } });
  };
  return { network: new Network(new URL("https://own.example"), { dangerouslyFetch }), requested };
}

test("follows relative redirects and those to other hosts, and shows each hop", async () => {
  const last = await startPeer((request, response) => response.end(request.headers.accept));
  const first = await startPeer((request, response) => {
    response.writeHead(308, { location: request.url === "/a/b" ? "c" : `${last}/d` }).end();
  });
  const hops: string[] = [];
  const options = { headers: { accept: "text/plain" }, checkHop: (url: URL) => void hops.push(url.href) };
  const reply = await getFollowing(localNetwork(), `${first}/a/b`, BUDGET, options);
  expect([reply.url.href, reply.text, hops]).toEqual([`${last}/d`, "text/plain", [`${first}/a/c`, `${last}/d`]]);
});

test.each([
  ["1.0/3-d", "http://peer.example/"],
  ["1.0/3-l 1.0/3-m", "https://169.254.169.254/"],
  ["1.0/3-l 1.0/3-m", "//[::ffff:10.0.0.1]/"],
  ["1.0/3-l 1.0/3-m", "https://localhost/"],
])("%s does not follow a redirect to %s", async (_, location) => {
  const { network, requested } = redirectingTo(location);
  await expect(getFollowing(network, "https://peer.example/", BUDGET)).rejects.toMatchObject({ code: "url_refused" });
  expect(requested).toEqual(["https://peer.example/"]);
});

test("does not request a hop that the caller refuses", async () => {
  const { network, requested } = redirectingTo("https://other.example/");
  const checkHop = () => {
    throw new Error("another host");
  };
  await expect(getFollowing(network, "https://peer.example/", BUDGET, { checkHop })).rejects.toThrow("another host");
  expect(requested).toHaveLength(1);
});

test.each([
  ["/again", "more than 5 times", 6],
  [undefined, "without a valid Location", 1],
  ["https://[", "without a valid Location", 1],
])("gives up on the Location %s", async (location, problem, requests) => {
  const { network, requested } = redirectingTo(location);
  await expect(getFollowing(network, "https://peer.example/", BUDGET)).rejects.toThrow(problem);
  expect(requested).toHaveLength(requests);
});

test("all hops share one time limit", async () => {
  vi.useFakeTimers();
  const { network, requested } = redirectingTo("/again", () => new Promise((resolve) => setTimeout(resolve, 4000)));
  const failure = getFollowing(network, "https://peer.example/", BUDGET).catch((error) => error);
  await vi.runAllTimersAsync();
  expect([(await failure).code, requested.length]).toEqual(["connection_lost", 3]);
});
