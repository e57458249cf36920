import { isLoopbackRedirect, isWithin, parseUrl } from "../../../protocol/urls.ts";
import { listAt, quote, textAt } from "../../values.ts";
import { JWT_VERSIONS, SINCE_0_2, VERSIONS } from "../../versions.ts";
import { isPrivateKey } from "../clients.ts";
import type { Client, Exchange } from "../exchange.ts";
import { type AgentCheck, checksOf, inEvery } from "../trial.ts";
import { differs, freshIds, wrongLifetime } from "./claims.ts";

const check = checksOf("client", VERSIONS);
const published = ({ client }: Exchange): Client | undefined => client?.metadata && client;
const assertion = ({ clientAssertion }: Exchange): Exchange["clientAssertion"] => clientAssertion;

/** The text leaves open whether a subdomain counts. The scheme is HTTPS wherever the checker's own is. */
function isOnDomainOf({ id }: Client, uri: unknown): boolean {
  const [own, url] = [new URL(id), typeof uri === "string" ? parseUrl(uri) : undefined];
  return !!url && ["https:", own.protocol].includes(url.protocol) && isWithin(url.hostname, own.hostname);
}

export const CLIENT: AgentCheck[] = [
  check("metadata", {
    title: "Its client_id is a URL that serves its metadata",
    cites: "1.0/4.1-a 0.1/4.1-a",
    fix: "Answer a GET of the client_id with 200 and the JSON document, without a redirect.",
    judge: inEvery(
      ({ client }) => client,
      ({ metadata, problem }) => !metadata && `names a client_id that cannot be read (${problem})`,
    ),
  }),
  check("id", {
    title: "Its metadata names its own URL as client_id",
    cites: "1.0/4.1-b 0.1/4.1-b",
    fix: "Set client_id in the document to the very URL that serves it.",
    judge: inEvery(published, ({ id, metadata }) => differs("metadata with client_id", metadata?.client_id, id)),
  }),
  check("key-location", {
    title: "Its jwks_uri is on the domain of its client_id",
    cites: "1.0/4.1-c 0.1/4.1-c",
    fix: "Serve the key set over HTTPS on the same domain as the metadata.",
    judge: inEvery(
      published,
      (client) =>
        !isOnDomainOf(client, client.metadata?.jwks_uri) &&
        `has metadata with jwks_uri ${quote(client.metadata?.jwks_uri)}`,
    ),
  }),
  check("public-keys", {
    title: "Its key set holds public keys, and nothing private",
    cites: "1.0/4.1-d",
    fix: "Publish only the public members of each key. Replace any key that was published whole.",
    judge: inEvery(published, ({ keySet, problem = "it is empty" }) => {
      const keys = listAt(keySet, "keys");
      if (keys.length === 0) return `comes from a client with no usable key set (${problem})`;
      return keys.some(isPrivateKey) && "comes from a client whose key set holds a private key";
    }),
  }),
  check("redirect-uris", {
    title: "Its redirect URIs are on its own domain",
    cites: "1.0/4.1-e 0.1/4.1-c",
    fix: "List only HTTPS URIs on the domain of the client_id or, from 0.3 on, loopback URIs.",
    judge: inEvery(published, (client, _, { version }) => {
      const isLoopback = (uri: unknown): boolean =>
        JWT_VERSIONS.includes(version) && typeof uri === "string" && isLoopbackRedirect(uri);
      const stray = listAt(client.metadata, "redirect_uris").find(
        (uri) => !isOnDomainOf(client, uri) && !isLoopback(uri),
      );
      return stray !== undefined && `has metadata with the redirect URI ${quote(stray)}`;
    }),
  }),
  check("assertion", {
    title: "It proves who it is in every OAuth request",
    cites: "1.0/4.1-f 1.0/4.2-g 1.0/4.4-a",
    fix: "Send client_assertion and its type, with iss and sub set to the client_id, signed by a key at jwks_uri.",
    judge: inEvery(
      ({ kind }) => kind === "token" || kind === "revoke" || kind === "push",
      (_, { clientAssertion: jwt, client, form }) => {
        if (!jwt?.isSigned) return "has no client assertion that a published key signed";
        return (
          differs(
            "client_assertion_type",
            form.get("client_assertion_type"),
            "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
          ) ||
          differs("an assertion with iss", textAt(jwt.claims, "iss"), client?.id) ||
          differs("an assertion with sub", textAt(jwt.claims, "sub"), client?.id)
        );
      },
    ),
  }),
  check("assertion-audience", {
    title: "Its client assertions are addressed to the issuer",
    cites: "1.0/4.1-g",
    versions: SINCE_0_2,
    fix: "Set aud to the issuer as one string, never to an endpoint or a list.",
    judge: inEvery(assertion, ({ claims }, { issuer }) => differs("an assertion with aud", claims.aud, issuer)),
  }),
  check("assertion-lifetime", {
    title: "Its client assertions last at most 5 minutes",
    cites: "1.0/4.1-j",
    versions: ["1.0", "0.2"],
    fix: "Include iat, and set exp at most 300 seconds after it.",
    judge: inEvery(assertion, (jwt, seen) => wrongLifetime(jwt, seen, 300)),
  }),
  check("assertion-id", {
    title: "Each client assertion has a new, unguessable jti",
    cites: "1.0/4.1-k",
    // 0.1 leaves client assertions to RFC 7523 §3, where jti and iat are optional.
    versions: SINCE_0_2,
    fix: "Sign a new assertion for each request, with 128 random bits as its jti.",
    judge: freshIds(assertion),
  }),
  check("assertion-time", {
    title: "Each client assertion says when it was made, and is unexpired",
    cites: "1.0/4.1-k",
    versions: JWT_VERSIONS,
    fix: "Include iat and exp in Unix seconds, and sign a new assertion for each request.",
    judge: inEvery(assertion, (jwt, seen) => wrongLifetime(jwt, seen, Infinity)),
  }),
];
