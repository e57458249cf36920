import type { Context } from "hono";
import { HTTPException } from "hono/http-exception";
import type { RequestContext } from "papaver/company";
import type { z } from "zod";
import { networkOf } from "../../net/addresses.ts";
import { randomSecret } from "../../protocol/ids.ts";
import type { WebApp } from "../web/app.ts";
import type { SignedCookie } from "../web/cookie.ts";
import { type Activity, Allowances } from "./allowances.ts";
import type { Checker } from "./checker.ts";
import { CheckCommand, Command } from "./command.ts";
import type { Inspector } from "./inspector/index.ts";
import { streamEvents } from "./ndjson.ts";
import { obey } from "./obey.ts";
import { Refusal } from "./options.ts";
import { openTurn, type Stage } from "./turn.ts";
import type { CheckEvent, LabView, TurnEvent, View } from "./view.ts";
import { shown, type Visit } from "./visit.ts";
import { IDLE_SECONDS, type Visits } from "./visits.ts";

type Call = Context<{ Bindings: RequestContext }>;

export interface Services {
  stage: Stage;
  lab: LabView;
  cookie: SignedCookie;
  visits: Visits;
  inspector: Inspector;
  checker: Checker;
  trustProxy: number;
}

/** The routes that view.ts lists. The app has already refused any POST from another origin. */
export function addRoutes(app: WebApp, { stage, lab, cookie, visits, inspector, checker, trustProxy }: Services): void {
  const allowances = new Allowances(stage.clock);
  const viewOf = ({ entries, companies }: Visit): View => ({ lab, entries: entries.map(shown), companies });

  function spend(c: Call, activity: Activity, visitor: string): void {
    const forwarded = trustProxy > 0 ? c.req.header("x-forwarded-for")?.split(",").slice(-trustProxy)[0] : undefined;
    const address = networkOf(forwarded?.trim() ?? c.env.address ?? "") ?? "";
    const seconds = allowances.spend(activity, { visitor, address });
    if (seconds > 0) throw tooMany(c, `That is too many ${activity}. Try again in ${seconds} seconds.`, seconds);
  }

  async function visitorOf(c: Call): Promise<string> {
    const visitor = await cookie.read(c.req.raw);
    if (visitor) return visitor;
    throw new HTTPException(403, {
      message: "Your visit has ended, or this browser keeps no cookies. Reload the page.",
    });
  }

  function route(method: "get" | "post", path: string, handle: (c: Call) => Promise<Response>): void {
    app[method](path, (c) =>
      handle(c).catch((error: unknown) => {
        if (error instanceof HTTPException) return c.text(error.message, error.status);
        if (error instanceof Refusal) return c.text(error.message, 400);
        throw error;
      }),
    );
  }

  route("get", "/api/visit", async (c) => {
    const visitor = (await cookie.read(c.req.raw)) ?? randomSecret("visitor");
    spend(c, "reads", visitor);
    c.header("set-cookie", await cookie.set(visitor, IDLE_SECONDS));
    return c.json(viewOf(await visits.read(visitor)));
  });

  route("get", "/api/inspector", async (c) => {
    const visitor = await visitorOf(c);
    spend(c, "reads", visitor);
    return c.json(inspector.inspect(await visits.read(visitor)));
  });

  route("post", "/api/visit", async (c) => {
    const visitor = await visitorOf(c);
    spend(c, "commands", visitor);
    const command = await bodyOf(c, Command);
    const model = "model" in command ? command.model : undefined;
    if (model?.provider === "compatible" && lab.mode !== "local") {
      throw new Refusal("An OpenAI-compatible URL works only in a lab on your own machine.");
    }
    const user = stage.agents.user(visitor);
    const play = async (emit: (event: TurnEvent) => void, signal: AbortSignal): Promise<void> => {
      const ending = await visits.change(visitor, async (visit) => {
        const turn = openTurn({ stage, visit, user, model, signal, emit });
        const redirect = await inspector.watch(visitor, visit, () => obey(turn, command));
        return { view: viewOf(visit), redirect };
      });
      emit({ type: "view", ...ending });
    };
    c.header("set-cookie", await cookie.set(visitor, IDLE_SECONDS));
    return streamEvents(c, play, stage.onError);
  });

  route("post", "/api/check", async (c) => {
    const visitor = await visitorOf(c);
    const { domain: typed, version } = await bodyOf(c, CheckCommand);
    const domain = stage.domains.read(typed);
    const objection = checker.objection(visitor);
    if (objection) throw tooMany(c, objection, 10);
    spend(c, "checks", visitor);
    return streamEvents<CheckEvent>(c, (emit) => checker.run(visitor, domain, version, emit), stage.onError);
  });
}

async function bodyOf<Body>(c: Call, schema: z.ZodType<Body>): Promise<Body> {
  const { data, error } = schema.safeParse(await c.req.json().catch(() => undefined));
  if (!error) return data;
  const [issue] = error.issues;
  throw new Refusal(`${issue?.path.join(".") || "The command"}: ${issue?.message}`);
}

function tooMany(c: Call, message: string, seconds: number): HTTPException {
  c.header("retry-after", String(seconds));
  return new HTTPException(429, { message });
}
