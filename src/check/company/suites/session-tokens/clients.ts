import { TOKEN_VERSIONS } from "../../../versions.ts";
import type { Check } from "../../check.ts";
import { type Answer, expectAnswer, expectSuccess } from "../../kit/answers.ts";
import type { ClientChanges } from "../../kit/identity.ts";
import { assertSession } from "../../kit/sessions.ts";
import type { Visit } from "../../kit/visit.ts";
import { otherClient, soundStart } from "./starting.ts";

async function startAs(visit: Visit, changes: ClientChanges): Promise<Answer> {
  const { session } = await soundStart(visit);
  await otherClient(visit);
  return assertSession({ ...session, client: await visit.identity.another(visit.version, changes) });
}

async function expectRefused(visit: Visit, sent: string, changes: ClientChanges): Promise<void> {
  expectAnswer(await startAs(visit, changes), sent, 401, "invalid_client");
}

/** 4.1: the client metadata document. */
export const CLIENT_CHECKS: readonly Check[] = [
  {
    id: "token.client-id",
    title: "A client whose metadata has another client_id gets no Session.",
    level: "error",
    requirements: ["0.1/4.1-b"],
    versions: TOKEN_VERSIONS,
    fix: "Compare the document's client_id with the URL that you fetched, and answer 401 invalid_client.",
    async run(visit) {
      const metadata = { client_id: (await otherClient(visit)).id };
      await expectRefused(visit, "For a client whose metadata names another client_id", { metadata });
    },
  },
  {
    id: "token.client-unpublished",
    title: "A client whose metadata cannot be read gets no Session.",
    level: "error",
    requirements: [],
    versions: TOKEN_VERSIONS,
    fix: "Answer 401 invalid_client unless the client_id gives 200 and a JSON object.",
    async run(visit) {
      await expectRefused(visit, "For a client_id that answers 404", {
        answer: (metadata) => Response.json(metadata, { status: 404 }),
      });
      await expectRefused(visit, "For a client_id that serves no JSON", { answer: () => new Response("Welcome") });
    },
  },
  {
    id: "token.client-keys",
    title: "A client that publishes no keys gets no Session.",
    level: "error",
    requirements: ["0.1/4.2-f"],
    versions: TOKEN_VERSIONS,
    fix: "Answer 401 invalid_client if the metadata has no jwks_uri, or no key is found there.",
    async run(visit) {
      await expectRefused(visit, "For a client with no jwks_uri", { metadata: { jwks_uri: undefined } });
      const metadata = { jwks_uri: visit.identity.publish(() => Response.json({ keys: [] })) };
      await expectRefused(visit, "For a client with an empty key set", { metadata });
    },
  },
  {
    id: "token.client-unknown-fields",
    title: "Fields and extensions that the Company does not know in a client's metadata are ignored.",
    level: "error",
    requirements: [],
    versions: TOKEN_VERSIONS,
    fix: "Ignore what you do not recognize in client metadata.",
    async run(visit) {
      const extensions = { operations: { version: "1" }, "checker.example/unknown": { version: "1" } };
      const answer = await startAs(visit, { metadata: { extensions, unknown_field: { of: ["any", "shape"] } } });
      expectSuccess(answer, "For a client with an unknown field and an unknown extension");
    },
  },
];
