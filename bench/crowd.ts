import { DatabaseSync } from "node:sqlite";
import { type Server, wrongAnswer } from "./load.ts";
import type { Stage } from "./stage.ts";
import { discover, type Endpoints, type Tokens, User } from "./user.ts";

export interface Member {
  user: User;
  tokens: Tokens;
}

/** Users who have signed in and started a Session. That takes seconds, so the pairs share them. */
export interface Crowd {
  members: Member[];
  endpoints: Endpoints;
  /** Gives a new file with the Company's database as they left it. */
  copyDatabase(): string;
  /** Where they signed in. It is not measured, so more set-up can be done there without warming up either side. */
  lobby: { server: Server; copyDatabase(): string };
}

export function crowdOf(stage: Stage): Promise<Crowd> {
  return stage.share(gather);
}

async function gather(stage: Stage): Promise<Crowd> {
  const database = stage.file();
  const starting = stage.serveCompany({ database, versions: ["1.0", "0.1"] });
  const users = Array.from({ length: stage.plan.users }, () => new User(stage.agent));
  const company = await starting;
  const endpoints = await discover(company.send);
  const members = await company.map(users, async (user, send) => {
    const tokens = await user.signIn(endpoints, send);
    const reply = await send(user.read(endpoints.orders, tokens));
    if (!user.hasOrdersIn(reply)) throw wrongAnswer(reply);
    return { user, tokens };
  });
  const asLeft = copy(database, stage.file());
  const lobby = { server: company, copyDatabase: () => copy(database, stage.file()) };
  return { members, endpoints, copyDatabase: () => copy(asLeft, stage.file()), lobby };
}

function copy(from: string, to: string): string {
  const source = new DatabaseSync(from);
  source.prepare("vacuum into ?").run(to);
  source.close();
  return to;
}
