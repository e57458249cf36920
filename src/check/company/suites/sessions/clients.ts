import { makeKey } from "../../../jwt.ts";
import { JWT_VERSIONS } from "../../../versions.ts";
import type { Check } from "../../check.ts";
import type { Client, ClientChanges } from "../../kit/identity.ts";
import { newSession } from "../../kit/sessions.ts";
import { type Fixture, fixture, type Visit } from "../../kit/visit.ts";
import { type Change, expectAdmitted, expectRefused, gate } from "./gate.ts";

/** A Company may admit only the Agents that it knows (4.1). Then what it says to an odd one proves nothing. */
export const stranger: Fixture<Client> = fixture("a second Agent that the Company admits", async (visit) => {
  const client = await visit.identity.another(visit.version);
  await expectAdmitted(await gate(visit), { "For a new Agent": { session: await newSession(visit, { client }) } });
  return client;
});

async function asClient(visit: Visit, changes: ClientChanges): Promise<Change> {
  await stranger(visit);
  return { session: await newSession(visit, { client: await visit.identity.another(visit.version, changes) }) };
}

/** 4.1 and 5.3, step 1: how the Company reads an Agent's metadata. */
export const CLIENT_CHECKS: readonly Check[] = [
  {
    id: "client.id",
    title: "Metadata whose client_id is not its own URL is refused.",
    level: "error",
    requirements: ["1.0/4.1-q"],
    versions: JWT_VERSIONS,
    fix: "Use a metadata document only if its client_id is exactly the URL that you fetched.",
    async run(visit) {
      const change = await asClient(visit, { metadata: { client_id: (await stranger(visit)).id } });
      await expectRefused(await gate(visit), { "For metadata that has another Agent's client_id": change });
    },
  },
  {
    id: "client.redirect",
    title: "A redirect from the client_id is not followed.",
    level: "error",
    requirements: ["1.0/5.3-b"],
    versions: JWT_VERSIONS,
    fix: "Fetch client metadata with redirects turned off. Otherwise an open redirect lets anyone pose as that site.",
    async run(visit) {
      const answer: ClientChanges["answer"] = (metadata) =>
        Response.redirect(visit.identity.publish(() => Response.json(metadata)));
      await expectRefused(await gate(visit), { "For a client_id that redirects": await asClient(visit, { answer }) });
    },
  },
  {
    id: "client.unavailable",
    title: "An Agent whose metadata or keys cannot be had is refused.",
    level: "error",
    requirements: ["1.0/5.3-b", "1.0/5.3-n"],
    versions: JWT_VERSIONS,
    fix: "Answer invalid_session unless both the metadata and the key set come with status 200.",
    async run(visit) {
      const jwks_uri = visit.identity.publish(() => new Response(null, { status: 404 }));
      await expectRefused(await gate(visit), {
        "For metadata that comes with 404": await asClient(visit, {
          answer: (metadata) => Response.json(metadata, { status: 404 }),
        }),
        "For a jwks_uri that answers 404": await asClient(visit, { metadata: { jwks_uri } }),
      });
    },
  },
  {
    id: "client.own-keys",
    title: "One Agent's key does not vouch for another Agent on the same origin.",
    level: "error",
    requirements: ["1.0/5.3-t"],
    versions: JWT_VERSIONS,
    fix: "Keep keys by the whole client_id, never by its origin or by kid alone.",
    async run(visit) {
      const at = await gate(visit);
      const session = await newSession(visit, { client: { ...at.session.client, key: (await stranger(visit)).key } });
      await expectRefused(at, { "With a delegation signed by a neighbouring Agent's key": { session } });
    },
  },
  {
    id: "client.several-keys",
    title: "The delegation's key is found among several.",
    level: "error",
    requirements: [],
    versions: JWT_VERSIONS,
    fix: "Pick the key from jwks_uri by kid. An Agent publishes several while it changes keys.",
    async run(visit) {
      await stranger(visit);
      const [before, key, after] = await Promise.all([makeKey(), makeKey(), makeKey()]);
      const keys = [before, key, after].map(({ jwk, kid, alg }) => ({ ...jwk, kid, alg, use: "sig" }));
      const jwks_uri = visit.identity.publish(() => Response.json({ keys }));
      const client = { ...(await visit.identity.another(visit.version, { metadata: { jwks_uri } })), key };
      const session = await newSession(visit, { client });
      await expectAdmitted(await gate(visit), { "With the second of three published keys": { session } });
    },
  },
  {
    id: "client.unknown-fields",
    title: "Fields and extensions that the Company does not know are ignored in client metadata.",
    level: "error",
    requirements: ["1.0/3.3-j"],
    versions: JWT_VERSIONS,
    fix: "Ignore what you do not know in an Agent's metadata. Later versions add fields.",
    async run(visit) {
      const answer: ClientChanges["answer"] = (metadata) => {
        const extensions = { ...(metadata.extensions as object), "other.example/unknown": { version: "7" } };
        return Response.json({ ...metadata, extensions, x_check: { later: [true] } });
      };
      await expectAdmitted(await gate(visit), {
        "For metadata with unknown fields": await asClient(visit, { answer }),
      });
    },
  },
];
