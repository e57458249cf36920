import { nameOf } from "../../../../net/network.ts";
import { randomId } from "../../../../protocol/ids.ts";
import { textAt } from "../../../values.ts";
import { demand, skip } from "../../../verdicts.ts";
import { HEADER_VERSIONS, JWT_VERSIONS } from "../../../versions.ts";
import type { Check } from "../../check.ts";
import { describe, expectAnswer } from "../../kit/answers.ts";
import { withQuery } from "../../kit/reads.ts";
import { newSession, send, signSession } from "../../kit/sessions.ts";
import { asksForMore, entrances, expectAdmitted, expectRefused, gate, knock, NO_JWT } from "./gate.ts";

const NO_HEADER = { "poppy-session": undefined };

/** 5.3 and 5.6: which requests get in, and how the others are told. */
export const ACCEPTANCE_CHECKS: readonly Check[] = [
  {
    id: "session.accepted",
    title: "A new Session is accepted on its header alone, with no cookie or operator signature.",
    level: "error",
    requirements: ["1.0/5.3-j", "1.0/5.3-s", "1.0/5.6-a"],
    versions: JWT_VERSIONS,
    fix: "Start a signed-out Session for any verified header with a new sid. If you admit only known Agents, admit the checker's client_id.",
    async run(visit) {
      const session = await newSession(visit);
      for (const { read, admits } of await entrances(visit)) {
        const answer = await send(session, read);
        demand(admits(answer) || asksForMore(answer), `With a sound Session header, ${describe(answer)}.`);
      }
    },
  },
  {
    id: "session.verified",
    title: "Every endpoint verifies a Session header that it is sent.",
    level: "warning",
    requirements: ["1.0/5.3-a"],
    versions: JWT_VERSIONS,
    fix: "Verify the header wherever it comes. An endpoint that does not must never rely on its claims.",
    async run(visit) {
      const session = await newSession(visit);
      for (const { read, admits } of await entrances(visit)) {
        const answer = await send(session, { ...read, ...NO_JWT });
        demand(!admits(answer), `With a header that is no JWT, ${describe(answer)}, as it would to a sound one.`);
      }
    },
  },
  {
    id: "session.error",
    title: "A failed Session check is answered with 400 and invalid_session in a JSON body.",
    level: "error",
    requirements: ["1.0/5.3-n", "1.0/7-j"],
    versions: JWT_VERSIONS,
    fix: 'Answer 400 with {"error": "invalid_session"}. On a 401, OAuth libraries throw away a good access token.',
    async run(visit) {
      const { refusal } = await gate(visit);
      expectAnswer(refusal, "With a header that is no JWT", 400, "invalid_session");
      demand(textAt(refusal.json, "error"), `${describe(refusal)} in a challenge, and not in a JSON body.`);
    },
  },
  {
    id: "session.missing",
    title: "An endpoint that needs the Session header answers invalid_session without it.",
    level: "error",
    requirements: ["1.0/7-j"],
    versions: JWT_VERSIONS,
    fix: 'Where the header is required, answer its absence with 400 and {"error": "invalid_session"}.',
    async run(visit) {
      const at = await gate(visit);
      if (at.admits(await knock(at, { headers: NO_HEADER }))) skip(`${nameOf(at.read.url)} does not need the header.`);
      await expectRefused(at, { "With no Session header": { headers: NO_HEADER } });
    },
  },
  {
    id: "session.in-url",
    title: "A Session JWT is not taken from the URL.",
    level: "error",
    requirements: ["1.0/5.6-d"],
    versions: JWT_VERSIONS,
    fix: "Read the Session JWT from the Poppy-Session header only. URLs end up in logs.",
    async run(visit) {
      const at = await gate(visit);
      if (at.admits(await knock(at, { headers: NO_HEADER }))) skip(`${nameOf(at.read.url)} does not need the header.`);
      for (const name of ["Poppy-Session", "poppy-session", "poppy_session", "session"]) {
        const url = withQuery(at.read.url, name, await signSession(at.session, at.read));
        const answer = await knock(at, { url, headers: NO_HEADER });
        demand(!at.admits(answer), `With the JWT only in the query parameter ${name}, ${describe(answer)}.`);
      }
    },
  },
  {
    id: "session.unknown-claims",
    title: "Claims that the Company does not know are ignored.",
    level: "error",
    requirements: ["1.0/3.3-j"],
    versions: JWT_VERSIONS,
    fix: "Ignore claims and header members that you do not know, in the Session JWT and in its delegation.",
    async run(visit) {
      const extra = { header: { x_check: 1 }, claims: { x_check: { later: [true] } } };
      await expectAdmitted(await gate(visit), {
        "With unknown members in the Session JWT": { jwt: extra },
        "With unknown members in the delegation": { delegation: extra },
      });
    },
  },
  {
    id: "session.agent-id",
    title: "A Session may name one of the User's agents.",
    level: "error",
    requirements: ["1.0/5.3-j"],
    versions: JWT_VERSIONS,
    fix: "Accept the optional claim agent_id.",
    async run(visit) {
      const change = { session: await newSession(visit), jwt: { claims: { agent_id: randomId("agent") } } };
      await expectAdmitted(await gate(visit), { "With an agent_id": change });
    },
  },
  {
    id: "session.parallel",
    title: "A User can have several Sessions at once.",
    level: "error",
    requirements: ["1.0/5.3-j"],
    versions: JWT_VERSIONS,
    fix: "Keep a Session for each sid. A User's new Session does not end the others.",
    async run(visit) {
      const first = await newSession(visit);
      await expectAdmitted(await gate(visit), {
        "In a User's first Session": { session: first },
        "In the same User's second Session": { session: { ...first, id: randomId("sid") } },
        "Back in that User's first Session": { session: first },
      });
    },
  },
  {
    id: "session.sid-per-user",
    title: "The same sid with another User ID is another Session.",
    level: "error",
    requirements: ["1.0/5.3-j"],
    versions: HEADER_VERSIONS,
    fix: "Look Sessions up by client_id, sid and User ID together, and start one for any unknown combination.",
    async run(visit) {
      const at = await gate(visit);
      const session = { ...(await newSession(visit)), id: at.session.id };
      await expectAdmitted(at, { "With a known sid and a new User ID": { session } });
    },
  },
  {
    id: "session.one-user",
    title: "A Session keeps the User ID and Agent ID that it began with.",
    level: "error",
    requirements: [],
    versions: ["0.3"],
    fix: "Answer invalid_session when a known sid comes with another sub or agent_id.",
    async run(visit) {
      const at = await gate(visit);
      await expectRefused(at, {
        "With a known sid and a new User ID": { session: { ...(await newSession(visit)), id: at.session.id } },
        "With a known sid and a new agent_id": { jwt: { claims: { agent_id: randomId("agent") } } },
      });
    },
  },
];
