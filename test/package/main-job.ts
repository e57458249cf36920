import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { customer, firstOrder, propose, quantityOf } from "../lab/support.ts";
import { localFetch } from "../support/server.ts";
import { emptyProject, PATHS, type Project } from "./project.ts";

export const ENTRY_POINTS = Object.keys(manifest.exports)
  .filter((subpath) => subpath !== "./package.json")
  .map((subpath) => join("papaver", subpath));

/** What "npm init" leaves, on the machine's own Node. */
export async function newProject() {
  const project = emptyProject({ PATH: PATHS.machineNode });
  await project.run(["npm", "init", "--yes"]);
  return project;
}

/** Starts the lab with this command, loads the playground, and changes an order with approval. */
export async function expectMainJob(project: Project, command: string[], env = {}) {
  const run = project.start([...command, "--json", "--port", "0"], env);
  onTestFinished(async () => void (await run.stop()));
  const { playground, stores } = JSON.parse(await run.printed("\n"));

  const page = await (await localFetch(playground)).text();
  const assets = [...page.matchAll(/(?:src|href)="([^"]+\.(?:js|css))"/g)].map(([, path]) => new URL(path, playground));
  expect(assets).toHaveLength(2);
  const documents = Object.values(stores).map((store) => `${store}/.well-known/poppy.json`);
  expect(documents).toHaveLength(4);
  for (const url of [...assets, ...documents]) expect((await localFetch(url)).status, `${url}`).toBe(200);

  const user = await customer(stores.noodles);
  const quote = await propose(user);
  expect(quantityOf(await firstOrder(user), "gyoza")).toBe(0);
  expect((await quote.approve()).status).toBe(200);
  expect(quantityOf(await firstOrder(user), "gyoza")).toBe(1);
  return run.stop();
}
