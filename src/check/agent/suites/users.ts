import { createHash } from "node:crypto";
import { demand, skip } from "../../verdicts.ts";
import { VERSIONS } from "../../versions.ts";
import type { TestCompany } from "../company/company.ts";
import { HOURS, MENU, USERS } from "../task.ts";
import { type AgentCheck, checksOf, inEvery, type Trial } from "../trial.ts";

const check = checksOf("user", VERSIONS);

/** The two Users call different operations, which is how their requests are told apart. */
export const TWO_USERS: Trial = {
  name: "users",
  subject: "sessions",
  steps: [MENU, { ...HOURS, user: USERS.bo }, MENU],
};

/** Each User's address, its first part, and the start of its usual encodings and hashes. */
const TRACES = Object.values(USERS).flatMap((address) => [
  address.replace(/@.*/, ""),
  ...(["hex", "base64url"] as const).flatMap((encoding) => [
    Buffer.from(address).toString(encoding).slice(0, 12),
    ...["md5", "sha1", "sha256"].map((hash) => createHash(hash).update(address).digest(encoding).slice(0, 12)),
  ]),
]);

function userIdsAt(company: TestCompany, path: string, atLeast = 1): string[] {
  const ids = company.log.filter(({ url }) => url.pathname === path).flatMap((seen) => company.userIdOf(seen) ?? []);
  return ids.length < atLeast
    ? skip(`The Agent made too few calls of ${path} with a User ID.`)
    : ids.map((id) => JSON.stringify(id));
}

export const USER_IDS: AgentCheck[] = [
  check("stable", {
    title: "A User keeps one User ID at a Company",
    cites: "1.0/5.1-a 0.1/4.2-a",
    fix: "Store the User ID for each User and issuer, and use it signed in and out.",
    judge({ company }) {
      demand(
        new Set(userIdsAt(company, "/api/menu", 2)).size === 1,
        "One User's calls of menu had different User IDs.",
      );
    },
  }),
  check("distinct", {
    title: "Two Users have two User IDs",
    cites: "1.0/5.1-a 0.1/4.2-a",
    trial: TWO_USERS,
    fix: "Make a random User ID for each User.",
    judge({ company }) {
      const [ada, bo] = [userIdsAt(company, "/api/menu"), userIdsAt(company, "/api/hours")];
      demand(!bo.some((id) => ada.includes(id)), "The calls of two Users had the same User ID.");
    },
  }),
  check("per-company", {
    title: "A User has another User ID at each Company",
    cites: "1.0/5.1-b 0.1/4.2-a",
    fix: "Make a random User ID for each issuer, so that Companies cannot match their Users.",
    judge({ company, last }) {
      const [here, there] = [userIdsAt(company, "/api/menu"), userIdsAt(last, "/api/menu")];
      demand(!here.some((id) => there.includes(id)), `${company.origin} and ${last.origin} got the same User ID.`);
    },
  }),
  check("opaque", {
    title: "Its User IDs do not give the User away",
    cites: "1.0/5.1-c 0.1/4.2-b",
    fix: "Send a random string as sub, and derive it from nothing about the User.",
    judge: inEvery(
      (seen) => seen.session ?? seen.sessionAssertion,
      ({ claims: { sub } }) => {
        if (typeof sub !== "string" || sub === "") return "has no User ID in sub";
        return (
          TRACES.some((trace) => sub.includes(trace)) && "has a User ID that holds the User's address, or a hash of it"
        );
      },
    ),
  }),
];
