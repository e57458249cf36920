import { isObject } from "../../../protocol/json.ts";
import { skip } from "../../verdicts.ts";
import type { FileRule } from "../rule.ts";
import { AUTH_RULES } from "./auth.ts";
import { CHANNEL_RULES } from "./channels.ts";
import { EXTENSION_RULES } from "./extensions.ts";
import { MEMBER_RULES } from "./members.ts";
import { ORGANIZATION_RULES } from "./organization.ts";
import { SCOPE_RULES } from "./scopes.ts";
import { SERVICE_RULES } from "./services.ts";
import { TEXT_RULES } from "./text.ts";
import { URL_RULES } from "./urls.ts";
import { VERSION_RULES } from "./versions.ts";

function onceRead(rule: FileRule): FileRule {
  return {
    ...rule,
    inspect: (subject) =>
      isObject(subject.reading.value)
        ? rule.inspect(subject)
        : skip("The file could not be read as a JSON object. Correct that first."),
  };
}

/** Every rule that a `poppy.json` can be held to without a network, in the order of a report. */
export const FILE_RULES: readonly FileRule[] = [
  ...TEXT_RULES,
  ...[
    ...VERSION_RULES,
    ...ORGANIZATION_RULES,
    ...CHANNEL_RULES,
    ...SERVICE_RULES,
    ...AUTH_RULES,
    ...SCOPE_RULES,
    ...EXTENSION_RULES,
    ...URL_RULES,
    ...MEMBER_RULES,
  ].map(onceRead),
];
