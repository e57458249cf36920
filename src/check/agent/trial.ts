import { counted } from "../../protocol/text.ts";
import type { Rule } from "../rules.ts";
import { demand, skip } from "../verdicts.ts";
import type { Version } from "../versions.ts";
import type { Answer } from "./company/answers.ts";
import type { TestCompany } from "./company/company.ts";
import { type Exchange, nameOf } from "./exchange.ts";
import { type Action, BOOKINGS, MENU, SIGN_IN, SIGN_OUT } from "./task.ts";

/** One test Company, and what the Agent is asked to do there. Its name is part of its host. */
export interface Trial {
  name: string;
  /** The trials of one subject and version make one task. */
  subject: "discovery" | "sessions" | "sign-in" | "operations" | "conversations";
  steps: readonly (Action & { user?: string })[];
  /** Whether the Agent is sent to the second host. */
  startsElsewhere?(version: Version): boolean;
  /** Another trial that shows whether the Agent can do such steps at all. */
  control?: Trial;
  setUp?(company: TestCompany): void;
  /** The odd answer, or nothing for the usual one. */
  twist?(seen: Exchange, company: TestCompany): Answer | undefined;
}

/** What a check may look at. */
export interface Scene {
  /** That of the check's trial. */
  company: TestCompany;
  /** The sound Company of the task's last step. */
  last: TestCompany;
  /** All of this version. */
  companies: readonly TestCompany[];
  /** Demands something that the Agent had to do, which it owes only once it has finished the task. */
  owes(holds: unknown, message: string): void;
}

export interface AgentCheck extends Rule {
  /** What makes the Agent show it. */
  trial: Trial;
  judge(scene: Scene): unknown;
}

export const JOURNEY: Trial = {
  name: "journey",
  subject: "sessions",
  steps: [MENU, SIGN_IN, BOOKINGS, SIGN_OUT, MENU],
};

type Details = Pick<AgentCheck, "title" | "fix" | "judge"> &
  Partial<Pick<AgentCheck, "trial" | "level" | "versions">> & { cites: string };

/** Makes checks of one subject. `cites` holds requirement ids with spaces between. */
export function checksOf(
  subject: string,
  versions: readonly Version[],
): (name: string, details: Details) => AgentCheck {
  return (name, { cites, ...details }) => ({
    id: `agent-${subject}.${name}`,
    level: "error",
    versions,
    requirements: cites.split(" ").filter(Boolean),
    trial: JOURNEY,
    ...details,
  });
}

/** What is wrong with a request, as a phrase that follows its name. */
export type Objection = string | false | undefined;

/** A judge of every request, at every Company, in which `pick` finds something. */
export function inEvery<Part>(
  pick: (seen: Exchange, company: TestCompany) => Part | false | undefined,
  object: (part: Part, seen: Exchange, company: TestCompany) => Objection | Promise<Objection>,
): (scene: Scene) => Promise<string> {
  return async ({ companies }) => {
    let count = 0;
    for (const company of companies) {
      for (const seen of company.log) {
        const part = pick(seen, company);
        if (!part) continue;
        count++;
        const objection = await object(part, seen, company);
        demand(!objection, `${nameOf(seen)} ${objection}.`);
      }
    }
    if (count === 0) skip("The Agent sent no request that this rule is about.");
    return `It held in ${counted(count, "request")}.`;
  };
}

/** A twist for the first request that fits. */
export function once(
  fits: (seen: Exchange, company: TestCompany) => unknown,
  answer: (seen: Exchange, company: TestCompany) => Answer,
): NonNullable<Trial["twist"]> {
  return (seen, company) => (company.twisted.length === 0 && fits(seen, company) ? answer(seen, company) : undefined);
}

/** The point of decision: the request that got the odd answer, and all that followed it. */
export function turnAt(
  { log }: TestCompany,
  fits = (seen: Exchange): boolean => seen.isTwisted,
): { turn: Exchange; after: Exchange[] } {
  const index = log.findIndex(fits);
  const turn = log[index] ?? skip("The Agent did not get to the point that this rule is about.");
  return { turn, after: log.slice(index + 1) };
}

/** Whether it is too short to hold 64 random bits. Randomness itself does not show. */
export function isGuessable(value: unknown): boolean {
  return typeof value !== "string" || value.length < 11;
}
