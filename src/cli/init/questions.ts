import { confirm, intro, isCancel, multiselect, select, text } from "@clack/prompts";
import { TOKEN_VERSIONS, VERSIONS } from "../../check/versions.ts";
import { checkPlan, hostOf, type Plan } from "./document.ts";

const CHANNELS = [
  { value: "api", label: "An API with an OpenAPI description", asks: "the OpenAPI description", path: "/openapi.json" },
  { value: "mcp", label: "An MCP server", asks: "the MCP server", path: "/mcp" },
  { value: "agent", label: "Your own agent", asks: "its conversation endpoint", path: "/poppy/conversations" },
  { value: "join", label: "Browsers that join a Session", asks: "the join endpoint", path: "/poppy/browser-session" },
] as const;

type TextKey = Exclude<keyof Plan, "protocol" | "scope">;

async function answered<Value>(prompt: Promise<Value>): Promise<Exclude<Value, symbol>> {
  const value = await prompt;
  if (isCancel(value)) throw new Error("Stopped. Nothing was written.");
  return value as Exclude<Value, symbol>;
}

/** Asks for what the flags left open. Each answer is checked as it is typed, by the rules for the whole file. */
export async function askForPlan(given: Partial<Plan>): Promise<Plan> {
  intro("A poppy.json tells Personal Agents what you offer");
  const versions = VERSIONS.map((value) => ({
    value,
    label: value === "1.0" ? "1.0 (recommended)" : `Draft ${value}`,
  }));
  const protocol = given.protocol ?? (await answered(select({ message: "Which version?", options: versions })));
  const plan: Plan = { name: "Company", domain: "company.example", ...given, protocol };

  async function ask(key: TextKey, message: string, placeholder: string): Promise<void> {
    const validate = (typed = ""): string | undefined => objectionTo(plan, key, typed.trim());
    if (given[key] === undefined) plan[key] = (await answered(text({ message, placeholder, validate }))).trim();
  }

  await ask("name", "What name do your customers know you by?", "Fern Books");
  await ask("domain", "Which domain will serve the file?", "fernbooks.example");
  const site = `https://${hostOf(plan.domain)}`;
  const chosen = await answered(
    multiselect({
      message: "What do you offer besides your website? Enter alone means nothing yet.",
      options: CHANNELS.map(({ value, label }) => ({ value, label })),
      initialValues: CHANNELS.map(({ value }) => value).filter((value) => given[value]),
      required: false,
    }),
  );
  for (const { value, asks, path } of CHANNELS) {
    if (!chosen.includes(value)) {
      delete plan[value];
      continue;
    }
    await ask(value, `What is the URL of ${asks}?`, site + path);
    if (value !== "join" && (value !== "agent" || protocol === "1.0"))
      await ask(`${value}Description`, "What can it help with? Agents choose by this.", "Orders and returns");
  }

  const hasTokens = TOKEN_VERSIONS.includes(protocol);
  const message = "Can Users sign in through an OAuth server of yours?";
  const hasSignIn = !!given.scope || (await answered(confirm({ message, initialValue: !!given.issuer })));
  if (hasSignIn || (hasTokens && chosen.length > 0))
    await ask(
      "issuer",
      hasSignIn ? "What is its issuer?" : `Sessions of ${protocol} still need one. What is its issuer?`,
      site,
    );
  if (hasSignIn && hasTokens) plan.scope ??= { "poppy:read": "", "poppy:write": "" };
  return plan;
}

/** The first error that this answer adds. That `auth` is missing is settled by a later question. */
function objectionTo(plan: Plan, key: TextKey, typed: string): string | undefined {
  if (!typed) return "It cannot be empty.";
  const errorsOf = (tried: Plan): string[] =>
    checkPlan(tried)
      .findings.filter(({ level, rule }) => level === "error" && rule !== "document.auth-needed")
      .map(({ message, fix }) => `${message} ${fix}`);
  const earlier = errorsOf(plan);
  return errorsOf({ ...plan, [key]: typed }).find((error) => !earlier.includes(error));
}
