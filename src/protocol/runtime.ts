// Every entry point imports this first. On an old Node a dependency would otherwise fail obscurely, or only later.
// Importing a missing built-in by name fails before any module runs, this one too. So the libraries reach what
// Node 20 lacks through a default import or `process.getBuiltinModule`.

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
