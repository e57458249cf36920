#!/usr/bin/env node
import { existsSync } from "node:fs";
import { onRecentNode } from "./relaunch.js";

const cli = new URL("../dist/cli/main.js", import.meta.url);

if (!existsSync(cli)) {
  console.error('papaver: This checkout has not been built. Run "npm run build" first, or "npm start" for the lab.');
  process.exit(1);
}

onRecentNode(async () => {
  const { main } = await import(cli.href);
  process.exitCode = await main(process.argv.slice(2));
});
