import { misconfigured } from "./errors.ts";

const [MAJOR, MINOR] = [22, 19];

/**
 * The libraries import on an old Node, as a build or an editor may need. To use one there would fail obscurely, or
 * only later, so each way in begins with this: storage, the network and the checker.
 */
export function requireRecentNode(): void {
  const host = globalThis as { navigator?: { userAgent?: string }; process?: { versions?: { node?: string } } };
  // Workers, Bun and Deno also claim some version of Node. Node itself had no `navigator` before 21.
  const isNode = host.navigator?.userAgent?.startsWith("Node.js") ?? true;
  const version = isNode ? host.process?.versions?.node : undefined;
  if (!version) return;
  const [major = 0, minor = 0] = version.split(".").map(Number);
  if (major < MAJOR || (major === MAJOR && minor < MINOR)) {
    throw misconfigured(`Papaver needs Node ${MAJOR}.${MINOR} or newer, and this is Node ${version}.`);
  }
}
