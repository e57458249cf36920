import type { JsonObject } from "../../../protocol/json.ts";
import { at, quote } from "../../values.ts";
import { HEADER_VERSIONS, SINCE_0_2, TOKEN_VERSIONS } from "../../versions.ts";
import { flaw, mustBe, present, select } from "../fields.ts";
import { REQUIRED, rules } from "../rule.ts";

const hasJoin = (document: JsonObject): boolean => at(document, "web", "browser_session_endpoint") !== undefined;
const isSet = (document: JsonObject, flag: string): boolean => at(document, "web", flag) === true;

export const CHANNEL_RULES = rules({ anchor: "channels" }, [
  {
    id: "document.channel",
    title: "The document lists at least one of `agent`, `apis` and `web`.",
    requirements: ["1.0/3.1-b"],
    fix: 'Add one. "web": {} is enough, and says that Agents may browse your site.',
    inspect: ({ document }) =>
      present(select(document, "agent", "apis", "web")).length > 0
        ? []
        : [
            {
              path: ["web"],
              message: "The document lists none of agent, apis and web, so an Agent has nothing to use.",
            },
          ],
  },
  {
    id: "document.empty-channel",
    title: "A list of APIs or protocols has an entry.",
    level: "warning",
    fix: "Add an entry, or leave the channel out.",
    inspect: ({ document }) =>
      select(document, "apis", "agent/protocols")
        .filter(({ value }) => Array.isArray(value) && value.length === 0)
        .map((field) => flaw(field, `is ${quote(field.value)}, which offers nothing`)),
  },
  {
    id: "document.web",
    title: "`web` is an object, whose join endpoint is one URL.",
    anchor: "web",
    fix: 'Write "web": {}, with a "browser_session_endpoint" if browsers can join a Session.',
    inspect: ({ document }) => [
      ...mustBe("an object", present(select(document, "web"))),
      ...mustBe("text", present(select(document, "web/browser_session_endpoint"))),
    ],
  },
  {
    id: "document.web-flags",
    title: "`web.disabled` and `web.unscoped` are true or false.",
    versions: HEADER_VERSIONS,
    anchor: "web",
    fix: "Write true or false, without quotes.",
    inspect: ({ document }) => mustBe("true or false", present(select(document, "web/disabled", "web/unscoped"))),
  },
  {
    id: "document.web-disabled-join",
    title: "A website that is disabled has no join endpoint.",
    requirements: ["1.0/6-c"],
    versions: HEADER_VERSIONS,
    section: "6",
    anchor: "web",
    fix: "Delete either web.disabled or web.browser_session_endpoint.",
    inspect: ({ document }) =>
      isSet(document, "disabled") && hasJoin(document)
        ? [flaw({ path: ["web", "browser_session_endpoint"] }, "invites browsers, which web.disabled turns away")]
        : [],
  },
  {
    id: "document.web-disabled-channel",
    title: "A Company that disables its website offers another channel.",
    requirements: ["1.0/6-d"],
    versions: HEADER_VERSIONS,
    section: "6",
    anchor: "web",
    fix: "List agent or apis, or delete web.disabled.",
    inspect: ({ document }) =>
      isSet(document, "disabled") && present(select(document, "agent", "apis")).length === 0
        ? [flaw({ path: ["web", "disabled"] }, "turns off the only channel")]
        : [],
  },
  {
    id: "document.web-unscoped",
    title: "A website that is unscoped has a join endpoint.",
    requirements: ["1.0/6-am"],
    versions: HEADER_VERSIONS,
    section: "6",
    anchor: "web",
    fix: "Add web.browser_session_endpoint, or delete web.unscoped.",
    inspect: ({ document }) =>
      isSet(document, "unscoped") && !hasJoin(document)
        ? [flaw({ path: ["web", "browser_session_endpoint"] }, "is missing, and web.unscoped needs it")]
        : [],
  },
  {
    id: "document.tasks",
    title: "Task coverage names its URL.",
    requirements: REQUIRED,
    versions: SINCE_0_2,
    anchor: "tasks-and-feedback",
    fix: "Make it an object with that URL, or leave it out.",
    inspect({ document, version }) {
      const drafts = TOKEN_VERSIONS.includes(version)
        ? ["feedback/endpoint"]
        : ["feedback/endpoint", "excluded_tasks/url"];
      return (HEADER_VERSIONS.includes(version) ? ["tasks/endpoint"] : drafts).flatMap((pattern) => [
        ...mustBe("an object", present(select(document, pattern.replace(/\/.+/, "")))),
        ...mustBe("text", select(document, pattern)),
      ]);
    },
  },
]);
