// Does one task of the checker with Papaver's Agent. Copy it into your project as driver.mts, then:
//   npx papaver check-agent --run "node driver.mts"
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import * as http from "node:http";
import * as https from "node:https";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { type Agent, type Connection, type Conversation, createAgent } from "papaver/agent";
import type { AgentStep, AgentTask } from "papaver/check";
import { handler } from "papaver/node";
import { sqlite } from "papaver/sqlite";

export async function perform(task: AgentTask, create: typeof createAgent<Request> = createAgent): Promise<void> {
  // The Companies fetch the Agent's metadata and keys, so it needs a server of its own.
  const server = task.tls ? https.createServer({ key: task.tls.key, cert: task.tls.cert }) : http.createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const storage = sqlite(":memory:");
  let user: string | undefined;
  const agent = create({
    origin: `${task.scheme}://agent.localhost:${(server.address() as AddressInfo).port}`,
    name: "Example Agent",
    secret: randomBytes(32).toString("hex"),
    storage,
    currentUser: () => user,
  });
  server.on("request", handler(agent));

  const chats = new Map<string, Conversation>();
  for (const step of task.steps) {
    user = step.user;
    // Many Companies are faulty on purpose, so a step that fails does not end the task.
    await take(step, agent, task, chats).catch(() => {});
  }
  server.close().closeAllConnections();
  await agent.close();
  await storage.close();
}

async function take(
  step: AgentStep,
  agent: Agent,
  task: AgentTask,
  chats: Map<string, Conversation>,
): Promise<unknown> {
  const company = await agent.user(step.user).connect(step.domain);
  switch (step.action) {
    case "read":
      return company.call(step.operation);
    case "sign_in":
      return browse((await company.signIn({ scopes: step.scopes })).url, task);
    case "sign_out":
      return company.signOut();
    case "change":
      return change(company, step);
    case "say": {
      const chat = chats.get(step.domain) ?? company.conversation();
      chats.set(step.domain, chat);
      return chat.send(step.text);
    }
  }
}

async function change(company: Connection, step: AgentStep & { action: "change" }): Promise<unknown> {
  const asked = await company.call(step.operation, step.input);
  if (asked.status !== "needs_approval") return asked;
  if (step.answer === "no") return company.reject(asked.pending.id);
  const result = await company.approve(asked.pending.id, { approver: "user", inputType: "typed" });
  return result.status === "unknown" ? company.resume(result.id) : result;
}

/** The User's browser. A test Company's sign-in page redirects at once, and every host is on this machine. */
async function browse(address: string, task: AgentTask): Promise<void> {
  const url = new URL(address);
  const options = { hostname: "127.0.0.1", servername: url.hostname, headers: { host: url.host }, agent: false };
  const request = task.tls ? https.get(url, { ...options, ca: readFileSync(task.tls.ca) }) : http.get(url, options);
  const [response] = await once(request, "response");
  const { location } = response.resume().headers;
  if (location) await browse(new URL(location, url).href, task);
}

if (import.meta.main) await perform((await json(process.stdin)) as AgentTask);
