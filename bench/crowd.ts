import { DatabaseSync } from "node:sqlite";
import { wrongAnswer } from "./load.ts";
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
}

const crowds = new WeakMap<Stage, Promise<Crowd>>();

export function crowdOf(stage: Stage): Promise<Crowd> {
  const crowd = crowds.get(stage) ?? gather(stage);
  crowds.set(stage, crowd);
  return crowd;
}

async function gather(stage: Stage): Promise<Crowd> {
  const database = stage.file();
  const starting = stage.serveCompany({ database });
  const users = Array.from({ length: stage.plan.users }, () => new User(stage.agent));
  const company = await starting;
  const endpoints = await discover(company.send);
  const members = await company.map(users, async (user, send) => {
    const tokens = await user.signIn(endpoints, send);
    const reply = await send(user.read(endpoints.orders, tokens));
    if (!user.hasOrdersIn(reply)) throw wrongAnswer(reply);
    return { user, tokens };
  });
  await company.subject.stop();

  function copyDatabase(): string {
    const [source, copy] = [new DatabaseSync(database), stage.file()];
    source.prepare("vacuum into ?").run(copy);
    source.close();
    return copy;
  }
  return { members, endpoints, copyDatabase };
}
