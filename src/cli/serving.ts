/* What the commands that run a server share. */

export const SERVER_ENVIRONMENT = `
Environment:
  PAPAVER_HOME    the folder for the default database, the secret and ca.pem
  PAPAVER_SECRET  at least 32 random characters, the same for every replica`;

/** The handlers stay, because Ctrl+C arrives twice when a launcher passes it on. */
export function untilStopped(): Promise<unknown> {
  return new Promise((resolve) => process.on("SIGINT", resolve).on("SIGTERM", resolve));
}
