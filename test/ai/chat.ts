import { generateText, isStepCount, type ModelMessage } from "ai";
import type { User } from "papaver/agent";
import { type CompanyToolsOptions, companyTools } from "papaver/ai";
import { modelThat, type Request, resultsIn, toolsIn } from "./models.ts";

export type Wish = [domain: string, tool: string, input?: object];

/** Finds a tool as a model would: by the domain in its description, and the words in its name. */
export function nameFor(request: Request, domain: string, tool: string) {
  const found = toolsIn(request).find(
    ({ name, description }) => description?.startsWith(`At ${domain}:`) && name.includes(`_${tool}_`),
  );
  return found?.name ?? tool;
}

/** One turn of an app's chat, whose model calls these tools one after another. `seen` is what they told it. */
export async function chat(
  user: User,
  wishes: Wish[],
  options: CompanyToolsOptions & { messages?: ModelMessage[] } = {},
) {
  const { messages = [{ role: "user", content: "Please." }], ...rest } = options;
  const model = modelThat((request, step) => {
    const wish = wishes[step];
    return wish ? { calls: [[nameFor(request, wish[0], wish[1]), wish[2]]] } : { text: "Finished." };
  });
  const { tools, instructions, needs, warnings } = await companyTools(user, rest);
  const result = await generateText({ model, tools, instructions, messages, stopWhen: isStepCount(20) });
  return {
    ...{ needs, warnings, content: result.content },
    names: Object.keys(tools),
    messages: [...messages, ...result.responseMessages],
    requests: model.doGenerateCalls,
    seen: resultsIn(model.doGenerateCalls.at(-1)),
  };
}
