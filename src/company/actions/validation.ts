import type { StandardSchemaV1 } from "@standard-schema/spec";
import { PapaverError } from "../../protocol/errors.ts";
import { type Json, type JsonObject, toJson } from "../../protocol/json.ts";
import { printable } from "../../protocol/text.ts";
import { ProtocolError } from "../http/errors.ts";
import type { Schema } from "./action.ts";
import type { Definition } from "./definition.ts";

const MAX_ISSUES = 10;

export async function validateInput({ input: schema }: Definition, input: JsonObject): Promise<unknown> {
  if (!schema) return {};
  const result = await judge(schema, input);
  if (!result.issues) return result.value;
  const issues = result.issues.slice(0, MAX_ISSUES).map(describeIssue);
  throw new ProtocolError("call", 400, "invalid_request", `The input is wrong. ${summarize(issues)}`, {
    members: { issues },
  });
}

async function judge(schema: Schema, input: JsonObject): Promise<StandardSchemaV1.Result<unknown>> {
  try {
    // A copy, because the input as it was sent is compared with an approval's later.
    return await schema["~standard"].validate(structuredClone(input));
  } catch (error) {
    // Zod passes its issues on as arguments, so a list with enough wrong items overflows the stack.
    if (!(error instanceof RangeError && /call stack/i.test(error.message))) throw error;
    return { issues: [{ message: "It has too many mistakes to list." }] };
  }
}

/** The result as it will be sent. A result that breaks its schema is the Company's fault, and is never sent. */
export async function validateOutput({ name, output: schema }: Definition, value: unknown): Promise<Json | undefined> {
  const result = schema ? await schema["~standard"].validate(value) : { value };
  if (!result.issues) return result.value === undefined ? undefined : toJson(result.value);
  const problems = summarize(result.issues.slice(0, MAX_ISSUES).map(describeIssue));
  throw new PapaverError("invalid_output", `The result of "${name}" does not fit its output schema. ${problems}`);
}

function describeIssue({ path = [], message }: StandardSchemaV1.Issue): { path: string; message: string } {
  const keys = path.map((segment) => String(typeof segment === "object" ? segment.key : segment));
  return { path: printable(keys.join(".")), message: printable(message) };
}

function summarize(issues: { path: string; message: string }[]): string {
  return issues.map(({ path, message }) => (path ? `${path}: ${message}` : message)).join("; ");
}
