import { onTestFinished } from "vitest";
import { serve } from "../support/server.ts";
import type { Project } from "./project.ts";

export async function freePort() {
  const server = await serve("spare");
  await server.close();
  return String(server.port);
}

/** Starts a Company for the rest of the test, and waits until it has printed its port. */
export async function startCompany(home: Project, command: (port: string) => string[], env = {}) {
  const port = await freePort();
  const company = home.start(command(port), { ...env, PORT: port });
  onTestFinished(async () => void (await company.stop()));
  await company.printed(port);
  return port;
}
