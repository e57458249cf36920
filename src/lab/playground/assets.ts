import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { getMimeType } from "hono/utils/mime";

export interface Asset {
  type: string;
  body: string;
}

/** The built page and its files, all of them text, by URL path. No request ever reaches the file system. */
export function loadAssets(): Map<string, Asset> {
  const folder = join(dirname(createRequire(import.meta.url).resolve("papaver/package.json")), "dist", "playground");
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return new Map(
    names.map((name) => [
      name === "index.html" ? "/" : `/${name}`,
      { type: getMimeType(name) ?? "text/plain", body: readFileSync(join(folder, name), "utf8") },
    ]),
  );
}
