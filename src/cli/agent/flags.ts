import { type Command, Option } from "commander";
import { VERSIONS } from "../../check/versions.ts";

export interface CompanyFlags {
  protocol?: string | undefined;
  json?: boolean | undefined;
}

export const ENVIRONMENT = `
Environment:
  PAPAVER_HOME    the folder for the Agent's keys, tokens and approvals
  PAPAVER_SECRET  seals them, in place of the secret that is kept there
  PAPAVER_LAB     the lab that hosts an identity for other local Companies`;

export function protocolOption(): Option {
  return new Option("--protocol <version>", "the version to speak (default: the newest shared)").choices(VERSIONS);
}

export function addSignInOptions(command: Command): Command {
  return command
    .option("--device", "sign in on any device, with a code and a QR code")
    .option("--no-browser", "print the sign-in link without opening it");
}
