import { at, quote } from "../../values.ts";
import { JWT_VERSIONS, TOKEN_VERSIONS } from "../../versions.ts";
import { type Field, flaw, mustBe, present, repeated, select, texts } from "../fields.ts";
import { type Flaw, REQUIRED, rules } from "../rule.ts";
import { isNearMiss } from "../spelling.ts";

const API_TYPES = ["openapi", "mcp"];

function unknownTypes(fields: Field[], known: string[]): Flaw[] {
  return texts(fields)
    .filter(({ value }) => !known.includes(value))
    .map((field) => {
      const meant = known.find((type) => isNearMiss(field.value, type));
      const fix = meant ? `Did you mean "${meant}"?` : `Use ${known.map(quote).join(" or ")}.`;
      return flaw(field, `is ${quote(field.value)}, and Agents skip a type that they do not know`, { fix });
    });
}

const API_RULES = rules({ anchor: "apis", requirements: REQUIRED }, [
  {
    id: "document.apis",
    title: "`apis` is a list of objects.",
    fix: 'Write "apis": [{"type": "openapi", "url": "https://…", "description": "…"}].',
    inspect: ({ document }) => [
      ...mustBe("a list", present(select(document, "apis"))),
      ...mustBe("an object", select(document, "apis/#")),
    ],
  },
  {
    id: "document.api-type",
    title: "Each API has a type.",
    requirements: [...REQUIRED, "0.1/6-a"],
    fix: 'Give "type": "openapi" or "type": "mcp".',
    inspect({ document, version }) {
      const types = select(document, "apis/#/type");
      // The set of types is open only since 0.3.
      return [...mustBe("text", types), ...(TOKEN_VERSIONS.includes(version) ? unknownTypes(types, API_TYPES) : [])];
    },
  },
  {
    id: "document.api-url",
    title: "Each API has a URL.",
    fix: 'Give "url": that of the OpenAPI description, or of the MCP server.',
    inspect: ({ document }) => mustBe("text", select(document, "apis/#/url")),
  },
  {
    id: "document.api-description",
    title: "Each API has a description.",
    fix: 'Say in "description" what the API is for. Agents choose by it.',
    inspect: ({ document }) => mustBe("text", select(document, "apis/#/description")),
  },
  {
    id: "document.known-types",
    title: "Each API and conversation protocol is of a type that Agents know.",
    level: "warning",
    requirements: [],
    fix: "Use a type that the protocol defines.",
    inspect({ document, version }) {
      const hasOpenTypes = JWT_VERSIONS.includes(version);
      return [
        ...unknownTypes(hasOpenTypes ? select(document, "apis/#/type") : [], API_TYPES),
        ...unknownTypes(select(document, "agent/protocols/#/type"), hasOpenTypes ? ["poppy", "ucp"] : ["poppy"]),
      ];
    },
  },
  {
    id: "document.repeated-service",
    title: "No API or conversation endpoint is listed twice.",
    level: "warning",
    requirements: [],
    fix: "Keep one entry, and describe all of it there.",
    inspect: ({ document }) =>
      repeated(texts(select(document, "apis/#/url", "agent/protocols/#/endpoint")), ({ holder, value }) =>
        JSON.stringify([holder?.type, value]),
      ).map((field) => flaw(field, "repeats an earlier entry")),
  },
]);

const AGENT_RULES = rules({ anchor: "agent", requirements: REQUIRED }, [
  {
    id: "document.agent",
    title: "`agent.protocols` is a list of objects.",
    fix: 'Write "agent": {"protocols": [{"type": "poppy", "endpoint": "https://…", "description": "…"}]}.',
    inspect: ({ document }) => [
      ...mustBe("an object", present(select(document, "agent"))),
      ...mustBe("a list", select(document, "agent/protocols")),
      ...mustBe("an object", select(document, "agent/protocols/#")),
    ],
  },
  {
    id: "document.agent-type",
    title: "Each conversation protocol has a type.",
    fix: 'Give "type": "poppy".',
    inspect: ({ document }) => mustBe("text", select(document, "agent/protocols/#/type")),
  },
  {
    id: "document.agent-endpoint",
    title: "Each conversation protocol has an endpoint.",
    fix: 'Give "endpoint": the URL where conversations start.',
    inspect: ({ document }) => mustBe("text", select(document, "agent/protocols/#/endpoint")),
  },
  {
    id: "document.agent-description",
    title: "Each conversation protocol says what the agent there can help with.",
    versions: ["1.0"],
    fix: 'Say in "description" what your agent can help with.',
    inspect: ({ document }) => mustBe("text", select(document, "agent/protocols/#/description")),
  },
  {
    id: "document.agent-access",
    title: "An `access` hint is one that Agents know.",
    level: "warning",
    requirements: [],
    versions: JWT_VERSIONS,
    section: "3.2",
    fix: 'Write "session" or "signed_in", or leave it out.',
    inspect: ({ document }) =>
      present(select(document, "agent/protocols/#/access"))
        .filter(({ holder, value }) => at(holder, "type") === "poppy" && value !== "session" && value !== "signed_in")
        .map((field) => flaw(field, `is ${quote(field.value)}, which Agents ignore`)),
  },
]);

export const SERVICE_RULES = [...API_RULES, ...AGENT_RULES];
