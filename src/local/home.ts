import { join, resolve } from "node:path";
import envPaths from "env-paths";

/** Where the command line keeps its keys, its default database and the local certificate authority. */
export function homeFolder(): string {
  return resolve(process.env.PAPAVER_HOME || envPaths("papaver", { suffix: "" }).data);
}

/** The certificate of the local authority, which local mode trusts for `localhost` names. */
export function authorityCertificatePath(home: string = homeFolder()): string {
  return join(home, "ca.pem");
}
