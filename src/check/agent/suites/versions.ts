import { isCompatible, parseExtensions } from "../../../protocol/versions.ts";
import { quote } from "../../values.ts";
import { demand } from "../../verdicts.ts";
import { HEADER_VERSIONS } from "../../versions.ts";
import { refusal } from "../company/answers.ts";
import { type Exchange, isService } from "../exchange.ts";
import { MENU } from "../task.ts";
import { type AgentCheck, checksOf, inEvery, turnAt } from "../trial.ts";
import { constantFor } from "./claims.ts";

const check = checksOf("version", HEADER_VERSIONS);
const declared = ({ headers }: Exchange): (string | null)[] => [
  headers.get("poppy-version"),
  headers.get("poppy-extensions"),
];

export const VERSION_HEADERS: AgentCheck[] = [
  check("header", {
    title: "It states a compatible version with every Session header",
    cites: "1.0/3.4-i",
    fix: "Send Poppy-Version, as major.minor, wherever you send Poppy-Session.",
    judge: inEvery(
      (seen) => seen.session,
      (_, { headers }, { version }) => {
        const stated = headers.get("poppy-version") ?? undefined;
        return !isCompatible(stated ?? "", version) && `has Poppy-Version ${quote(stated)} at a Company of ${version}`;
      },
    ),
  }),
  check("extensions", {
    title: "It declares only extensions that the Company lists",
    cites: "1.0/3.4-j",
    fix: 'Send a list such as "operations";v="3", with only what poppy.json has.',
    judge: inEvery(
      (seen) => seen.session,
      (_, { headers }) => {
        const header = headers.get("poppy-extensions");
        const names = [...parseExtensions(header).keys()];
        return (
          !!header &&
          names.join() !== "operations" &&
          `has Poppy-Extensions ${quote(header)}, where only operations is listed`
        );
      },
    ),
  }),
  check("constant", {
    title: "Its version headers stay the same within a Session",
    cites: "1.0/3.4-l",
    fix: "Start a new Session to change Poppy-Version or Poppy-Extensions.",
    judge: constantFor(
      (seen) => seen.session?.claims.sid,
      declared,
      "has other version headers than its Session began with",
    ),
  }),
  check("only-in-sessions", {
    title: "Requests without the Session header have no version headers",
    cites: "1.0/3.4-m",
    fix: "Leave Poppy-Version and Poppy-Extensions off discovery and OAuth requests.",
    judge: inEvery(
      (seen) => !seen.session && !isService(seen),
      (_, seen) => declared(seen).some((value) => value !== null) && "has a version header",
    ),
  }),
  check("unsupported", {
    title: "After version_unsupported it reads poppy.json again, and stops if that is unchanged",
    cites: "1.0/3.4-p",
    fix: "Fetch poppy.json without the cache. Send the request again only if you now choose another version.",
    trial: {
      name: "retired",
      subject: "sessions",
      steps: [MENU],
      twist: (seen) => (isService(seen) ? refusal(400, "version_unsupported") : undefined),
    },
    judge({ company, owes }) {
      const { after } = turnAt(company);
      demand(
        !after.some(isService),
        "The Agent sent the request again, though the Company's versions had not changed.",
      );
      owes(
        after.some(({ kind }) => kind === "document"),
        "The Agent did not fetch poppy.json again after version_unsupported.",
      );
    },
  }),
];
