import { TooLarge } from "../../../../openapi/allowance.ts";
import { FileParser } from "../../../../openapi/syntax.ts";
import { canonicalJson, type Json } from "../../../../protocol/json.ts";
import { at, listAt, objectAt, quote, textAt } from "../../../values.ts";
import { demand, skip } from "../../../verdicts.ts";
import { HEADER_VERSIONS, JWT_VERSIONS } from "../../../versions.ts";
import type { Check } from "../../check.ts";
import { describe } from "../../kit/answers.ts";
import { given, type Visit } from "../../kit/visit.ts";
import { must } from "../conversations/must.ts";
import {
  demandContent,
  demandHttpsPages,
  demandListedApis,
  demandReferenceFields,
  isListed,
  referencesOf,
} from "./alternatives.ts";
import { download } from "./download.ts";
import { fetchListing, listing } from "./listing.ts";

const MAX_APIS = 5;

const memberOf = ({ version }: Visit): string => (HEADER_VERSIONS.includes(version) ? "excluded_tasks" : "tasks");

async function entries(visit: Visit): Promise<Json[]> {
  const found = listAt((await listing(visit)).json, memberOf(visit));
  return found.length > 0 ? found : skip("The Company lists no excluded tasks.");
}

async function alternatives(visit: Visit): Promise<Json[]> {
  return (await entries(visit)).map((entry) => at(entry, "alternative")).filter((found) => found !== undefined);
}

/** Each `operationId` of a description that has all its paths in one file. */
async function operationIdsAt(visit: Visit, url: string): Promise<Set<Json | undefined>> {
  const { text } = await given("the OpenAPI description", download(visit, url));
  const description = await new FileParser().parse(text).catch((error: unknown) => {
    if (!(error instanceof SyntaxError) && !(error instanceof TooLarge)) throw error;
    return skip("It needs an OpenAPI description that can be read.");
  });
  const items = Object.keys(objectAt(description, "paths")).map((path) => objectAt(description, "paths", path));
  if (items.some((item) => item.$ref)) skip("The OpenAPI description has its paths behind $ref.");
  return new Set(items.flatMap((item) => Object.values(item).map((operation) => at(operation, "operationId"))));
}

export const EXCLUDED: readonly Check[] = [
  must({
    id: "tasks.served",
    title: "The listed tasks URL gives a JSON object, with no access token.",
    requirements: [],
    versions: JWT_VERSIONS,
    fix: "Answer a signed-out GET there with 200 and a JSON object, or take the URL out of poppy.json.",
    run: (visit) => listing.judged(visit),
  }),
  must({
    id: "tasks.private",
    title: "A tasks response that differs between Sessions is kept out of shared caches.",
    requirements: ["1.0/9-d"],
    versions: HEADER_VERSIONS,
    fix: "Send Cache-Control: private or no-store, or give every Session the same response.",
    async run(visit) {
      const answers = [await listing(visit), await given("a second tasks response", fetchListing(visit))];
      if (new Set(answers.map(({ json }) => canonicalJson(json))).size === 1)
        return "Two Sessions got the same response.";
      for (const caching of answers.map(({ headers }) => headers.get("cache-control") ?? undefined)) {
        const isPrivate = /(^|,)\s*(private|no-store)\s*(,|$)/i.test(caching ?? "");
        demand(isPrivate, `Two Sessions got different responses, and Cache-Control is ${quote(caching)}.`);
      }
      return "Each Session's response is private.";
    },
  }),
  must({
    id: "tasks.list",
    title: "The excluded tasks are a list.",
    requirements: [],
    versions: JWT_VERSIONS,
    fix: "Make excluded_tasks an array, or leave it out. In 0.3 it is named tasks, and is required.",
    async run(visit) {
      const [answer, name] = [await listing(visit), memberOf(visit)];
      const isLeftOut = name === "excluded_tasks" && answer.body[name] === undefined;
      demand(
        isLeftOut || Array.isArray(answer.body[name]),
        `${describe(answer)}, and ${name} is ${quote(answer.body[name])}.`,
      );
    },
  }),
  must({
    id: "tasks.entry",
    title: "Each excluded task names its task.",
    requirements: ["1.0/9.1-a"],
    versions: JWT_VERSIONS,
    fix: 'Write each entry as an object, such as {"task": "Close an account"}.',
    async run(visit) {
      for (const entry of await entries(visit)) demand(textAt(entry, "task")?.trim(), `${quote(entry)} has no task.`);
    },
  }),
  must({
    id: "tasks.alternative",
    title: "Each alternative has instructions or references.",
    requirements: ["1.0/9.2-a"],
    versions: JWT_VERSIONS,
    fix: "Give it a string as instructions, a list as references, or both. Otherwise leave alternative out.",
    run: async (visit) => (await alternatives(visit)).forEach(demandContent),
  }),
  must({
    id: "tasks.reference-fields",
    title: "Each reference has the fields of its type.",
    requirements: [],
    versions: JWT_VERSIONS,
    fix: "Give each a type and a url, with operation_id for openapi and tool for mcp.",
    run: async (visit) => (await alternatives(visit)).forEach(demandReferenceFields),
  }),
  must({
    id: "tasks.reference-api",
    title: "An openapi or mcp reference names a listed API.",
    requirements: ["1.0/9.2-b"],
    versions: JWT_VERSIONS,
    fix: "Copy the url from the entry of that type in apis. Agents ignore any other.",
    async run(visit) {
      for (const alternative of await alternatives(visit)) demandListedApis(visit, alternative);
    },
  }),
  must({
    id: "tasks.reference-operation",
    title: "An openapi reference names an operation of that API.",
    requirements: [],
    versions: JWT_VERSIONS,
    fix: "Set operation_id to an operationId of the description.",
    async run(visit) {
      const references = (await alternatives(visit)).flatMap((alternative) => referencesOf(alternative, "openapi"));
      const byApi = Map.groupBy(references, (reference) => textAt(reference, "url") ?? "");
      for (const [url, group] of [...byApi].slice(0, MAX_APIS)) {
        if (!isListed(visit, { type: "openapi", url })) continue;
        const known = await operationIdsAt(visit, url);
        for (const id of group.map((reference) => at(reference, "operation_id")))
          demand(known.has(id), `The API has no operation ${quote(id)}.`);
      }
    },
  }),
  must({
    id: "tasks.reference-page",
    title: "A web reference is an HTTPS URL.",
    requirements: [],
    versions: JWT_VERSIONS,
    fix: "Give the whole https: URL. For an app, use a link that the app claims, not a scheme of its own.",
    async run(visit) {
      for (const alternative of await alternatives(visit)) demandHttpsPages(visit, alternative);
    },
  }),
];
