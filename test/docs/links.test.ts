import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, test } from "vitest";
import { pages, ROOT } from "./pages.ts";

/** As GitHub makes them from headings. */
function anchorsOf(path: string): string[] {
  const headings = pages.find((page) => page.path === path)?.prose.matchAll(/^#+ (.*)$/gm) ?? [];
  return [...headings].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );
}

function linksOf({ path, prose }: (typeof pages)[number]) {
  return [...prose.matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)\s]+))?\)/g)].map(([link, file, anchor]) => ({
    link,
    target: file ? posix.join(posix.dirname(path), decodeURI(file)) : path,
    anchor,
  }));
}

test.each(pages)("every link in $path leads somewhere", (page) => {
  const broken = linksOf(page).filter(
    ({ target, anchor }) => !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor)),
  );
  expect(broken.map(({ link }) => link)).toEqual([]);
});

test("the README links to every page of the manual", () => {
  const linked = pages.flatMap((page) => (page.path === "README.md" ? linksOf(page) : [])).map(({ target }) => target);
  const manual = pages.map(({ path }) => path).filter((path) => path.startsWith("docs/"));
  expect(manual.length).toBeGreaterThan(0);
  expect(manual.filter((path) => !linked.includes(path))).toEqual([]);
});
