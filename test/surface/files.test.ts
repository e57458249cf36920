import { parseScenario } from "papaver/check";
import { test } from "vitest";
import { FILE_SHAPE } from "../../src/gateway/config/json-schema.ts";
import { expectPinned, keysOf, sorted } from "./source.ts";

test("the keys of the gateway's configuration", () => expectPinned("keys/gateway", sorted(keysOf(FILE_SHAPE))));

/** Given text in place of an object, the parser lists the members that the object may have. */
function scenarioKeys(path: string[] = []): string[] {
  let message = "";
  try {
    parseScenario(JSON.stringify(path.reduceRight((inner, key) => ({ [key]: inner }), "text" as unknown)));
  } catch (error) {
    message = error.message;
  }
  const keys = /an object with the members ([\w, ]+)\./.exec(message)?.[1].split(", ") ?? [];
  return keys.flatMap((key) => [[...path, key].join("."), ...scenarioKeys([...path, key])]);
}

test("the keys of a scenario file", () => expectPinned("keys/scenario", sorted(scenarioKeys())));
