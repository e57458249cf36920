import { demand } from "../../../verdicts.ts";
import { HEADER_VERSIONS } from "../../../versions.ts";
import type { Check } from "../../check.ts";
import { type Answer, describe, expectAnswer } from "../../kit/answers.ts";
import { newSession } from "../../kit/sessions.ts";
import type { Visit } from "../../kit/visit.ts";
import { expectAdmitted, gate, knock } from "./gate.ts";

/** Each declaration has a Session of its own, since within one they may not change. */
async function declaring(visit: Visit, header: string, value: string | undefined): Promise<Answer> {
  return knock(await gate(visit), { session: await newSession(visit), headers: { [header]: value } });
}

/** A Company may insist on an extension, so these are compared with a request that declares none. */
async function expectAsUndeclared(visit: Visit, values: readonly string[]): Promise<void> {
  const plain = await declaring(visit, "poppy-extensions", undefined);
  for (const value of values) {
    const answer = await declaring(visit, "poppy-extensions", value);
    const isSame = answer.status === plain.status && answer.error === plain.error;
    demand(isSame, `With Poppy-Extensions: ${value}, ${describe(answer)}. Without it, the status was ${plain.status}.`);
  }
}

/** 3.4: `Poppy-Version` and `Poppy-Extensions`. */
export const VERSION_CHECKS: readonly Check[] = [
  {
    id: "version.required",
    title: "A request with no Poppy-Version is refused.",
    level: "error",
    requirements: ["1.0/3.4-n"],
    versions: HEADER_VERSIONS,
    fix: "Answer 400 version_unsupported when the header is missing. Give versions that have no such header their own URLs.",
    async run(visit) {
      const answer = await declaring(visit, "poppy-version", undefined);
      expectAnswer(answer, "With no Poppy-Version", 400, "version_unsupported");
    },
  },
  {
    id: "version.unsupported",
    title: "A request in a version that the Company does not serve is refused.",
    level: "error",
    requirements: ["1.0/3.4-n", "1.0/3.4-o"],
    versions: HEADER_VERSIONS,
    fix: "Answer 400 version_unsupported unless the major version, and below 1.0 the minor too, is one that you serve.",
    async run(visit) {
      for (const value of ["99.0", "10.0", "0.40", "latest"]) {
        const answer = await declaring(visit, "poppy-version", value);
        expectAnswer(answer, `With Poppy-Version: ${value}`, 400, "version_unsupported");
      }
    },
  },
  {
    id: "version.later-minor",
    title: "A request in a later minor version is accepted.",
    level: "error",
    requirements: [],
    versions: ["1.0"],
    fix: "From 1.0, compare only the major version. An Agent sends the version that it implements, which may be newer than yours.",
    async run(visit) {
      const change = { session: await newSession(visit), headers: { "poppy-version": "1.42" } };
      await expectAdmitted(await gate(visit), { "With Poppy-Version: 1.42": change });
    },
  },
  {
    id: "version.unknown-extensions",
    title: "Extensions and extension versions that the Company does not support are ignored.",
    level: "error",
    requirements: ["1.0/3.3-h"],
    versions: HEADER_VERSIONS,
    fix: "Pass over the members of Poppy-Extensions that you do not support.",
    run: (visit) => expectAsUndeclared(visit, ['"other.example/unknown";v="7"', '"operations";v="999"']),
  },
  {
    id: "version.broken-extensions",
    title: "A Poppy-Extensions that cannot be parsed declares none.",
    level: "error",
    requirements: ["1.0/3.4-k"],
    versions: HEADER_VERSIONS,
    fix: "Treat a header that is no RFC 9651 list as absent, and not as an error.",
    run: (visit) => expectAsUndeclared(visit, ['"operations;v=,,(']),
  },
];
