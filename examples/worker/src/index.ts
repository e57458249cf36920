import type { D1Database, ExecutionContext } from "@cloudflare/workers-types";
import { type Company, createCompany, type Turn } from "papaver/company";
import { d1 } from "papaver/d1";
import { bookingActions } from "./bookings.ts";
import { guestLogin, guestOf } from "./login.ts";

interface Env {
  DB: D1Database;
  ORIGIN: string;
  SECRET: string;
}

let company: Company | undefined;

/** One for each isolate, so that its caches last from one request to the next. */
function companyOf(env: Env): Company {
  company ??= createCompany({
    origin: env.ORIGIN,
    name: "Demonstration Bistro",
    description: "Table bookings at a bistro that does not exist.",
    secret: env.SECRET,
    storage: d1(env.DB),
    scopes: {
      "bookings:read": { description: "See your bookings", changes: "none", personalData: true },
      "bookings:write": { description: "Book tables for you", changes: "irreversible", personalData: true },
    },
    signIn: { account: guestOf, loginUrl: (next) => `/login?next=${encodeURIComponent(next)}` },
    actions: bookingActions(env.DB),
    conversations: { description: "Ask which tables you have booked.", agent: answer },
    // Cloudflare stops a Worker 30 seconds after its response.
    lifetimes: { turn: 25 },
    onError: (error) => console.error(error),
  });
  return company;
}

async function answer(turn: Turn): Promise<void> {
  const found = await turn.call("my_bookings");
  if (found.status === "done") await turn.say({ text: "Here are your bookings.", data: Object(found.result) });
  else if (found.status === "needs_sign_in") await turn.say("Sign in, and I can show you your bookings.");
  else await turn.say("I cannot see your bookings just now.");
}

export default {
  fetch(request: Request, env: Env, context: ExecutionContext): Promise<Response> {
    if (new URL(request.url).pathname === "/login") return guestLogin(request, env.ORIGIN, companyOf(env));
    const response = companyOf(env).fetch(request, {
      // Cloudflare sets this header itself, whatever the caller sent.
      address: request.headers.get("cf-connecting-ip") ?? undefined,
      waitUntil: (work) => context.waitUntil(work),
    });
    // Or a caller who hangs up would stop the request between two of its steps.
    context.waitUntil(response);
    return response;
  },

  scheduled: (_event: unknown, env: Env): Promise<void> => companyOf(env).maintain(),
};
