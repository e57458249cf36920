import { expect, test } from "vitest";
import {
  isLocalName,
  isLoopbackRedirect,
  isSameRedirect,
  issuerMetadataUrl,
  isWithin,
  normalizeTarget,
  resourceMetadataUrl,
} from "../../src/protocol/urls.ts";

test.each([
  ["", "", ""],
  ["/", "", ""],
  ["/tenant", "/tenant", "/tenant"],
  ["/tenant/", "/tenant", "/tenant/"],
])("the well-known URLs for the path %j", (path, issuerSuffix, resourceSuffix) => {
  const origin = "https://a.example:8443";
  expect(issuerMetadataUrl(origin + path)).toBe(`${origin}/.well-known/oauth-authorization-server${issuerSuffix}`);
  expect(resourceMetadataUrl(origin + path)).toBe(`${origin}/.well-known/oauth-protected-resource${resourceSuffix}`);
});

test("a resource's query stays in its well-known URL", () => {
  expect(resourceMetadataUrl("https://a.example/?v=1")).toBe(
    "https://a.example/.well-known/oauth-protected-resource?v=1",
  );
});

test.each([
  ["HTTPS://A.Example:443/Orders?x=1#y", "https://a.example/Orders"],
  ["https://a.example", "https://a.example/"],
  ["https://a.example:8443/a/", "https://a.example:8443/a/"],
  ["https://a.example/a/./b/%2e%2E/c", "https://a.example/a/c"],
  ["https://a.example/%7e%41%5F", "https://a.example/~A_"],
  ["https://a.example/a%2fb%c3%a9", "https://a.example/a%2Fb%C3%A9"],
  ["https://a.example/é", "https://a.example/%C3%A9"],
  ["https://a.example/%2541", "https://a.example/%2541"],
])("htu %s is compared as %s", (url, normal) => {
  expect(normalizeTarget(new URL(url))).toBe(normal);
});

test.each([
  ["http://127.0.0.1/cb", true],
  ["http://[::1]:8080/cb", true],
  ["http://localhost:1?x", true],
  ["https://127.0.0.1/cb", false],
  ["http://127.0.0.1.evil.example/cb", false],
  ["http://localhost:80@evil.example/cb", false],
  ["http://localhost\\@evil.example/", false],
  ["http://127.0.0.1:99999/cb", false],
  ["javascript://localhost/%0aalert(1)", false],
])("%s is a loopback redirect: %s", (uri, expected) => {
  expect(isLoopbackRedirect(uri)).toBe(expected);
});

test.each([
  ["https://a.example/cb", "https://a.example/cb", true],
  ["https://a.example/cb", "https://a.example:8443/cb", false],
  ["https://a.example/cb", "https://A.example/cb", false],
  ["https://a.example/cb", "https://a.example/cb/", false],
  ["http://127.0.0.1/cb", "http://127.0.0.1:50123/cb", true],
  ["http://[::1]:1/cb", "http://[::1]:2/cb", true],
  ["http://127.0.0.1/cb", "http://localhost/cb", false],
  ["http://127.0.0.1/cb", "http://127.0.0.1:1/CB", false],
  ["http://127.0.0.1/cb", "http://127.0.0.1:1/cb?x", false],
  ["http://127.0.0.1/cb", "http://127.0.0.1:99999/cb", false],
  ["http://127.0.0.1", "http://127.0.0.1:1@evil.example", false],
])("listing %s admits %s: %s", (listed, sent, expected) => {
  expect(isSameRedirect(listed, sent)).toBe(expected);
});

test("names are compared by whole labels", () => {
  const hosts = ["a.example", "x.a.example", "xa.example", "a.example.evil"];
  expect(hosts.filter((host) => isWithin(host, "a.example"))).toEqual(["a.example", "x.a.example"]);
  const names = ["localhost", "a.localhost", "notlocalhost", "localhost.example"];
  expect(names.filter(isLocalName)).toEqual(["localhost", "a.localhost"]);
});
