/* One process of a chat app. It does the jobs in its argument, prints what came of them, and ends. */
import { createAgent } from "papaver/agent";
import { outcomeMessages } from "papaver/ai";
import { sqlite } from "papaver/sqlite";
import { chat } from "./chat.ts";

const { database, origin, secret, now, jobs } = JSON.parse(process.argv[2] ?? "");
const storage = sqlite(database);
const agent = createAgent({ origin, name: "Chat", secret, storage, clock: () => now });

const reports = [];
for (const { user: id, wishes = [], messages, approve } of jobs) {
  const user = agent.user(id);
  const shop = approve && (await user.connect(approve.company.domain));
  const outcome = await shop?.approve(approve.id, { approver: "user" }).catch((error: unknown) => Object(error).code);
  if (outcome?.status) messages.push(...(await outcomeMessages(approve, outcome)));
  const { requests: _, ...report } = await chat(user, wishes, { messages });
  reports.push({ ...report, outcome });
}
await agent.close();
await storage.close();
console.log(JSON.stringify(reports));
