import type { z } from "zod";
import { FILE_SHAPE, type Shape, shapeWithin } from "./json-schema.ts";
import { didYouMean, labelOf, type Mistakes, type Path } from "./mistakes.ts";
import { type Config, configSchema } from "./schema.ts";
import { SPOILT } from "./values.ts";

/** What is left of a configuration without its faulty parts, so that the rest can still be checked. */
export interface Draft {
  config: Partial<Config>;
  /** Whether the file has something here that was dropped. What merely follows from that is not reported. */
  isSpoilt(...path: Path): boolean;
}

const KINDS: Record<string, string> = {
  string: "text. Put it in quotes",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list, as in [one, two]",
  object: "a mapping, with each key: value on an indented line",
  record: "a mapping, with each key: value on an indented line",
};

export function validate(values: unknown, mistakes: Mistakes): Draft {
  const issues = configSchema.safeParse(values, { reportInput: true }).error?.issues ?? [];
  for (const issue of issues) {
    if (issue.input !== SPOILT) mistakes.add(issue.path, `${labelOf(issue.path)} ${describe(issue)}`);
  }
  if (issues.some(({ path }) => path.length === 0)) throw mistakes.error();

  const config = values as Record<PropertyKey, Record<PropertyKey, unknown>>;
  const dropped = new Set<string>();
  for (const { path } of issues) {
    const [section = "", member] = path;
    // A login lacks its meaning without any one of its keys, and a list without one of its items.
    const isWhole = typeof member !== "string" || section === "login";
    if (isWhole) delete config[section];
    else delete config[section]?.[member];
    dropped.add(labelOf(path.slice(0, isWhole ? 1 : 2)));
  }
  return {
    config: configSchema.partial().parse(config),
    isSpoilt: (...path) => dropped.has(labelOf(path.slice(0, 1))) || dropped.has(labelOf(path)),
  };
}

/** Never quotes the value, which may be a secret. */
function describe(issue: z.core.$ZodIssue): string {
  const shape = issue.path.reduce<Shape | undefined>(shapeWithin, FILE_SHAPE);
  const choices = shape?.enum?.join(", ");
  if (issue.input === undefined) {
    return `is missing. Add it. ${shape?.description ?? ""}${choices ? ` Choose from: ${choices}.` : ""}`.trim();
  }
  switch (issue.code) {
    case "invalid_type":
      return `must be ${KINDS[issue.expected] ?? issue.expected}.`;
    case "invalid_value":
      return `must be one of: ${choices}. ${guess(issue.input, issue.values.map(String))}`.trim();
    case "too_small":
      return `must be ${issue.inclusive ? "at least" : "more than"} ${issue.minimum}.`;
    case "too_big":
      return `must be at most ${issue.maximum}.`;
    default:
      return `${issue.message}.`;
  }
}

/** Every version is a near miss of every other. */
function guess(input: unknown, choices: string[]): string {
  return (typeof input === "string" && !/^[\d.]+$/.test(input) && didYouMean(input, choices)) || "";
}
