// Every entry point imports this first. On an old Node a dependency would otherwise fail obscurely, or only later.
// A missing built-in fails before any module runs, so the libraries never import by name what Node 20 lacks.

const [MAJOR, MINOR] = [22, 19];

const host = globalThis as { navigator?: { userAgent?: string }; process?: { versions?: { node?: string } } };
// Workers, Bun and Deno also claim some version of Node. Node itself had no `navigator` before 21.
const isNode = host.navigator?.userAgent?.startsWith("Node.js") ?? true;
const version = isNode ? host.process?.versions?.node : undefined;

if (version) {
  const [major = 0, minor = 0] = version.split(".").map(Number);
  if (major < MAJOR || (major === MAJOR && minor < MINOR)) {
    throw new Error(`Papaver needs Node ${MAJOR}.${MINOR} or newer, and this is Node ${version}.`);
  }
}
