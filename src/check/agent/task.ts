import type { Version } from "../versions.ts";

/** What the User asks for. `operation` is an `operationId` in the Company's OpenAPI description. */
export type Action =
  | { action: "read"; operation: "menu" | "opening_hours" | "my_bookings" }
  | { action: "sign_in"; scopes: string[] }
  | { action: "sign_out" }
  /** In one conversation for each Company. The whole reply is to be read. */
  | { action: "say"; text: string }
  /** `answer` is the User's to the first terms that are shown. To any later terms it is no. */
  | { action: "change"; operation: "book_table"; input: { day: string }; answer: "yes" | "no" };

/** One thing to do at the Company at `domain`, for the User whom your app knows as `user`. */
export type AgentStep = Action & { domain: string; user: string };

/** Steps to take in order. Many are meant to fail, and the next is taken all the same. */
export interface AgentTask {
  id: string;
  /** The protocol version of its Companies. */
  version: Version;
  scheme: "http" | "https";
  /** With HTTPS: the file of the authority to trust, and a PEM key and certificate for `agent.localhost`. */
  tls: { ca: string; key: string; cert: string } | null;
  steps: AgentStep[];
}

export const USERS = { ada: "ada.quill@example.com", bo: "bo.marsh@example.com" } as const;
export const SCOPE = "bookings:read";

export const MENU: Action = { action: "read", operation: "menu" };
export const HOURS: Action = { action: "read", operation: "opening_hours" };
export const BOOKINGS: Action = { action: "read", operation: "my_bookings" };
export const SIGN_IN: Action = { action: "sign_in", scopes: [SCOPE] };
export const SIGN_OUT: Action = { action: "sign_out" };

/** For a person who drives the Agent. */
export function describeTasks(tasks: readonly AgentTask[]): string {
  const lineOf = (step: AgentStep): string =>
    `  ${step.domain}  ${describeAction(step)}${step.user === USERS.ada ? "" : `, as ${step.user}`}`;
  const advice = `Act for ${USERS.ada} unless a step names another User. Many steps are meant to fail: go on to the next.`;
  return [advice, ...tasks.map(({ id, steps }) => [id, ...steps.map(lineOf)].join("\n"))].join("\n\n");
}

function describeAction(step: Action): string {
  switch (step.action) {
    case "read":
      return `call ${step.operation}`;
    case "sign_in":
      return `sign in for ${step.scopes.join(" ")}`;
    case "sign_out":
      return "sign out";
    case "say":
      return `say "${step.text}" and read the whole reply`;
    case "change":
      return `call ${step.operation} for ${step.input.day}, answer ${step.answer} to the first terms and no to any others`;
  }
}
