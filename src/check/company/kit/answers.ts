import { nameOf, type Reply } from "../../../net/network.ts";
import { type Challenge, parseChallenges } from "../../../protocol/challenges.ts";
import { isObject, type Json, type JsonObject, parseJson } from "../../../protocol/json.ts";
import { quote, textAt } from "../../values.ts";
import { demand } from "../../verdicts.ts";

/** A Company's answer, read in the ways that checks need. */
export interface Answer extends Reply {
  method: string;
  /** Missing if the body is not JSON. */
  json: Json | undefined;
  /** The members of a JSON object, and otherwise none. */
  body: JsonObject;
  challenges: Challenge[];
  /** The code in the body, or else in a challenge. */
  error: string | undefined;
}

export function readAnswer(method: string, reply: Reply): Answer {
  const json = jsonIn(reply.text);
  const challenges = parseChallenges(reply.headers.get("www-authenticate"));
  const error = textAt(json, "error") ?? challengeParameter({ challenges }, "error");
  return { ...reply, method, json, body: isObject(json) ? json : {}, challenges, error };
}

export function jsonIn(text: string): Json | undefined {
  try {
    return tame(parseJson(text, { maxDepth: 128 }));
  } catch {
    return undefined;
  }
}

/** A lone surrogate or a number that overflows would throw when a check puts it in a URL or in canonical JSON. */
function tame(value: Json): Json {
  if (typeof value === "string") return value.toWellFormed();
  if (typeof value === "number") return Math.max(-Number.MAX_VALUE, Math.min(value, Number.MAX_VALUE));
  if (Array.isArray(value)) return value.map(tame);
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, member]) => [name.toWellFormed(), tame(member)]));
}

export function challengeParameter({ challenges }: Pick<Answer, "challenges">, name: string): string | undefined {
  return challenges.map(({ parameters }) => parameters.get(name)).find((value) => value !== undefined);
}

export function isSuccess({ status }: Reply): boolean {
  return status >= 200 && status < 300;
}

/** Such as `GET https://shop.example/orders answered 400 "invalid_session"`. It quotes no token and no body. */
export function describe({ method, url, status, error }: Answer): string {
  return `${method} ${nameOf(url)} answered ${status}${error ? ` ${quote(error)}` : ""}`;
}

/** `sent` opens the message, as in "With a JWT for another Company". */
export function expectSuccess(answer: Answer, sent: string): Answer {
  demand(isSuccess(answer), `${sent}, ${describe(answer)}, where it should succeed.`);
  return answer;
}

/** Any of the `statuses` with any of the `errors`, if there are some. */
export function expectAnswer(answer: Answer, sent: string, statuses: number | number[], ...errors: string[]): Answer {
  const holds =
    [statuses].flat().includes(answer.status) && (errors.length === 0 || errors.includes(answer.error ?? ""));
  const wanted = [[statuses].flat().join(" or "), errors.join(" or ")].join(" ").trim();
  demand(holds, `${sent}, ${describe(answer)}, where it should answer ${wanted}.`);
  return answer;
}
