import { randomSecret } from "../../../../protocol/ids.ts";
import { demand, skip } from "../../../verdicts.ts";
import { TOKEN_VERSIONS } from "../../../versions.ts";
import type { Check } from "../../check.ts";
import { describe } from "../../kit/answers.ts";
import { send } from "../../kit/sessions.ts";
import type { Visit } from "../../kit/visit.ts";
import { expectRefusal, expectRefusedAt, isRefusal, NO_TOKEN, type Service, services } from "./gates.ts";
import { soundStart } from "./starting.ts";

/** Only a service that refuses a request with no token can show whether it found one. */
async function guarded(visit: Visit): Promise<Service[]> {
  const all = await services(visit);
  const bare = await Promise.all(all.map(({ ask }) => ask({ headers: NO_TOKEN })));
  const found = all.filter((_, place) => bare[place] && isRefusal(bare[place]));
  return found.length > 0 ? found : skip("It needs a service that refuses a request with no token.");
}

function tokenOf({ session }: Service): string {
  return session.token?.value ?? "";
}

/** 4.3: where a Session Token is taken from. */
export const SENDING_CHECKS: readonly Check[] = [
  {
    id: "token.no-cookies",
    title: "A Session Token and its proof are enough, with no cookie.",
    level: "error",
    requirements: ["0.1/4.3-n"],
    versions: TOKEN_VERSIONS,
    fix: "At APIs and conversations, take the token from the Authorization header and require nothing from a browser.",
    run: (visit) => services.judged(visit),
  },
  {
    id: "token.not-a-session-id",
    title: "Only a token that the Company issued is accepted, and a session_id is no token.",
    level: "error",
    requirements: [],
    versions: TOKEN_VERSIONS,
    fix: "Look up or verify every token. A session_id is not a credential.",
    async run(visit) {
      for (const { session, url, key } of await services(visit)) {
        const values = {
          "With the session_id as the token": session.id.replace(/[^\x21-\x7e]/g, "_"),
          "With a made-up token": randomSecret("token"),
        };
        for (const [sent, value] of Object.entries(values))
          expectRefusal(await send({ ...session, token: { value, key } }, { url }), sent);
      }
    },
  },
  {
    id: "token.bearer-scheme",
    title: "A DPoP token is refused with the Bearer scheme.",
    level: "error",
    requirements: ["0.1/4.3-k"],
    versions: TOKEN_VERSIONS,
    fix: "Take only the DPoP scheme outside MCP. Otherwise a copied token works without its key.",
    run: async (visit) =>
      expectRefusedAt(await services(visit), (service) => ({
        "With a DPoP token as a Bearer token": {
          headers: { ...NO_TOKEN, authorization: `Bearer ${tokenOf(service)}` },
        },
      })),
  },
  {
    id: "token.in-url",
    title: "A token is not taken from the URL.",
    level: "error",
    requirements: ["0.1/4.3-r"],
    versions: TOKEN_VERSIONS,
    fix: "Read the token only from the Authorization header. Some libraries read access_token from the query by default.",
    async run(visit) {
      for (const service of await guarded(visit)) {
        const url = new URL(service.url);
        url.searchParams.set("access_token", tokenOf(service));
        const answer = await send(service.session, { url, headers: { authorization: undefined } });
        expectRefusal(answer, "With the token in the query and a sound proof");
      }
    },
  },
  {
    id: "token.in-cookie",
    title: "A token is not taken from a cookie.",
    level: "warning",
    requirements: [],
    versions: TOKEN_VERSIONS,
    fix: "Read the token only from the Authorization header.",
    run: async (visit) =>
      expectRefusedAt(await guarded(visit), (service) => ({
        "With the token in a cookie and a sound proof": {
          headers: { authorization: undefined, cookie: `access_token=${tokenOf(service)}` },
        },
      })),
  },
  {
    id: "token.services",
    title: "One token works at every service, but for those whose entry has a resource.",
    level: "error",
    requirements: ["0.1/4.3-l"],
    versions: TOKEN_VERSIONS,
    fix: "Accept a token that names no resource at each service, unless its entry in poppy.json has a resource.",
    async run(visit) {
      const { session } = await soundStart(visit);
      for (const { url, resource, control } of await services(visit)) {
        const answer = await send(session, { url });
        if (resource) expectRefusal(answer, "With a token that was not issued for the entry's resource");
        else demand(answer.status === control.status, `With a token for all services, ${describe(answer)}.`);
      }
    },
  },
];
