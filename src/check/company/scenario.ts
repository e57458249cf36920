import { z } from "zod";
import { decodeText } from "../../net/bodies.ts";
import { messageOf, misconfigured } from "../../protocol/errors.ts";
import { isObject, type Json, type JsonObject, parseJson } from "../../protocol/json.ts";
import { printable } from "../../protocol/text.ts";
import { at, quote } from "../values.ts";

const MAX_LENGTH = 100_000;

/** A call of one tool. In its input, the text `{/orders/0/id}` stands for that value of the read's result. */
export interface ScenarioStep {
  /** An `operationId`, or the name of an MCP tool. */
  tool: string;
  /** The name of the MCP tool, where it differs. */
  mcpTool?: string | undefined;
  input?: JsonObject | undefined;
}

export interface ScenarioRead extends ScenarioStep {
  /** The path to what a change moves, such as `/orders/0/items/[item_id=gyoza]/quantity`. */
  count: string;
}

export interface ScenarioChange extends ScenarioStep {
  /** How far one change moves the count. Default: 1. */
  adds?: number | undefined;
  /** A valid input that asks for something else, and would move the count too. */
  otherInput?: JsonObject | undefined;
}

/** What the checker may do with a test account. */
export interface Scenario {
  /** The scopes to sign in for, where the Company lists them. Default: all that it lists. */
  scopes?: readonly string[] | undefined;
  /** Whether it may do what could reach a person at the Company: ask for a handoff, or send feedback. */
  reachStaff?: boolean | undefined;
  /** A call that changes nothing, by which a change is counted. */
  read?: ScenarioRead | undefined;
  /** An action that needs approval, and that can be done many times. */
  change?: ScenarioChange | undefined;
  /** Takes one change back. */
  undo?: ScenarioStep | undefined;
}

const name = z.string('text, such as "my_orders"').min(1, "the name of a tool");
const input = z.custom<JsonObject>(isObject, "an object of the tool's arguments").optional();
const step = { tool: name, mcpTool: name.optional(), input };
const PATH = 'a path that starts with "/", such as "/orders/0/items/[item_id=gyoza]/quantity"';

function members<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  return z.strictObject(shape, `an object with the members ${Object.keys(shape).join(", ")}`);
}

const SCENARIO = members({
  scopes: z.array(z.string("text").regex(/^\S+$/, "one scope"), 'a list, such as ["orders:read"]').optional(),
  reachStaff: z.boolean("true or false, without quotes").optional(),
  read: members({ ...step, count: z.string(PATH).regex(/^(\/|$)/, PATH) }).optional(),
  change: members({
    ...step,
    adds: z.number("a number, without quotes").refine(Boolean, "a number other than 0").optional(),
    otherInput: input,
  }).optional(),
  undo: members(step).optional(),
});

/** Reads a scenario file. What is wrong with it is thrown as `invalid_configuration`, with the member and the fix. */
export function parseScenario(content: Uint8Array | string): Scenario {
  const written = readJson(content);
  const { data, error } = SCENARIO.safeParse(written);
  if (!data) throw misconfigured(error.issues.map((issue) => explain(issue, written)).join(" "));
  if (data.change && !data.read) throw misconfigured('The scenario has "change", so add "read" to count its effect.');
  if (data.undo && !data.change) throw misconfigured('The scenario has "undo", so add the "change" that it undoes.');
  return data;
}

function explain(issue: z.core.$ZodIssue, written: Json): string {
  const path = issue.path.map(String);
  const place = path.length > 0 ? `The scenario's ${printable(path.join("."))}` : "The scenario";
  const found =
    issue.code === "unrecognized_keys"
      ? `has the unknown member ${quote(issue.keys[0])}`
      : `is ${quote(at(written, ...path))}`;
  return `${place} ${found}. Make it ${issue.message}.`;
}

function readJson(content: Uint8Array | string): Json {
  if (content.length > MAX_LENGTH) throw misconfigured(`The scenario is longer than ${MAX_LENGTH} bytes.`);
  const text = typeof content === "string" ? content.replace(/^\uFEFF/, "") : decodeText(content);
  if (/[\0\uFFFD]/.test(text)) throw misconfigured("The scenario is not UTF-8. Save it as UTF-8.");
  try {
    return parseJson(withoutAsides(text), { maxDepth: 32, strict: true });
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    const cause = error.cause ? `: ${printable(messageOf(error.cause))}. Use straight double quotes and commas` : "";
    throw misconfigured(`The scenario ${error.message}${cause}.`);
  }
}

/** Blanks comments, and then trailing commas, so that an error still names the right line and column. */
function withoutAsides(text: string): string {
  const blank = (found: string): string => (found.startsWith('"') ? found : found.replace(/[^\r\n]/g, " "));
  return text
    .replace(/"(?:[^"\\]|\\.)*"?|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g, blank)
    .replace(/"(?:[^"\\]|\\.)*"?|,(?=\s*[\]}])/g, blank);
}
