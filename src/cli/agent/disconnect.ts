import type { Command } from "commander";
import { hasCode, messageOf } from "../../protocol/errors.ts";
import { finish, runCommand } from "./run.ts";
import { shellWord, visible } from "./screen.ts";

export function runDisconnect(domain: string, { json }: { json?: boolean }, command: Command): Promise<void> {
  return runCommand(command, async (agent) => {
    const isKnown = await agent.disconnect(domain).catch((cause: unknown) => {
      if (hasCode(cause, "invalid_argument", "secret_mismatch", "storage_unavailable", "storage_too_new")) throw cause;
      if (hasCode(cause, "invalid_configuration")) throw cause;
      const advice = `To try again: papaver disconnect ${shellWord(domain)}`;
      const state = "Signed out here, but the Company has not confirmed that it revoked the tokens.";
      throw new Error([state, messageOf(cause).replaceAll("\n", " "), advice].join("\n"), { cause });
    });
    if (!isKnown) throw new Error(`There is no connection to ${domain}. To list them: papaver connect`);
    finish(json, { ok: true, domain }, [
      `Signed out of ${visible(domain)}. Its tokens, if there were any, are revoked.`,
    ]);
  });
}
