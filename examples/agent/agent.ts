import { createServer } from "node:http";
import { createInterface } from "node:readline/promises";
import { anthropic } from "@ai-sdk/anthropic";
import { generateText, isStepCount } from "ai";
import { createAgent } from "papaver/agent";
import { companyTools, describeNeed } from "papaver/ai";
import { handler } from "papaver/node";
import { sqlite } from "papaver/sqlite";

const [domain, prompt] = process.argv.slice(2);
if (!domain || !prompt) throw new Error('Give a domain and a request: npm start -- DOMAIN "REQUEST"');
const { PORT = "4500", PAPAVER_SECRET: secret } = process.env;
const origin = `http://agent.localhost:${PORT}`;
const agent = createAgent({ origin, name: "Shopper", secret, storage: sqlite("agent.db"), currentUser: () => "me" });
createServer(handler(agent)).unref().listen(Number(PORT), "127.0.0.1"); // its identity and the sign-in callback
const terminal = createInterface(process.stdin, process.stdout);

const { tools, instructions, warnings } = await companyTools(agent.user("me"), {
  companies: [domain],
  askUser: async (question) => /^y(es)?$/i.test(await terminal.question(`${describeNeed(question)} [y/N] `)),
  onNeed: (need) => console.log(describeNeed(need)),
});
if (warnings.length > 0) console.warn(warnings);
const model = anthropic("claude-sonnet-5");
const { text } = await generateText({ model, tools, instructions, prompt, stopWhen: isStepCount(10) });
console.log(text.replace(/[^\P{C}\n]/gu, "")); // a model may repeat a Company's control characters
process.exit();
