import { isObject, type Json } from "../../../../protocol/json.ts";
import { at, textAt } from "../../../values.ts";
import { demand, skip } from "../../../verdicts.ts";
import { HEADER_VERSIONS } from "../../../versions.ts";
import { type Answer, describe, expectAnswer } from "../../kit/answers.ts";
import { newSession, send } from "../../kit/sessions.ts";
import { type Fixture, fixture, type Visit } from "../../kit/visit.ts";
import { download } from "./download.ts";

/** 9: in a new Session, with no token. 0.3 has a public file in its place. */
export async function fetchListing(visit: Visit): Promise<Answer> {
  const isEndpoint = HEADER_VERSIONS.includes(visit.version);
  const listed = isEndpoint
    ? textAt(visit.document, "tasks", "endpoint")
    : textAt(visit.document, "excluded_tasks", "url");
  const url = listed ?? skip(`The Company lists no ${isEndpoint ? "tasks.endpoint" : "excluded_tasks.url"}.`);
  const answer = await (isEndpoint ? send(await newSession(visit), { url }) : download(visit, url));
  expectAnswer(answer, "Asked for its tasks", 200);
  demand(isObject(answer.json), `${describe(answer)} with something other than a JSON object.`);
  return answer;
}

export const listing: Fixture<Answer> = fixture("the tasks response", fetchListing);

/** `skill_index` or `feedback`, and the URL of what holds it: the tasks response, or before 0.4 `poppy.json`. */
export async function partOf(visit: Visit, name: "skill_index" | "feedback"): Promise<{ part: Json; base: URL }> {
  const { json, url } = HEADER_VERSIONS.includes(visit.version) ? await listing(visit) : visit.source;
  return { part: at(json, name) ?? skip(`The Company lists no ${name}.`), base: url };
}
