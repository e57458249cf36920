import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createProgram } from "../../src/cli/main.ts";
import { sorted } from "../surface/source.ts";
import { pages, ROOT } from "./pages.ts";

const page = readFileSync(join(ROOT, "docs/reference/cli.md"), "utf8");
const sections = new Map(
  page.split(/^#+ /m).flatMap((text) => {
    const name = /^`papaver (.+)`$/m.exec(text)?.[1];
    return name ? [[name, text]] : [];
  }),
);

const program = createProgram();

const flagsIn = (text) => text.match(/(?<![\w-])--[a-z][a-z-]*/g) ?? [];
const flagsOf = (command) => [...command.options.map(({ long }) => long), ...command.commands.flatMap(flagsOf)];
const firstCells = (text) => text.match(/^\|[^|]*/gm)?.join("") ?? "";

test("the reference has a section for each command, and no other", () => {
  expect(sorted(sections.keys())).toEqual(sorted(program.commands.map((command) => command.name())));
});

test.each(program.commands.map((command) => [command.name(), command]))(
  "it lists the flags and subcommands of %s, and no other",
  (name, command) => {
    const listed = firstCells(sections.get(name));
    const shared = name === "mcp" ? [] : ["--json"];
    expect(sorted([...flagsIn(listed), ...shared])).toEqual(sorted(flagsOf(command)));
    const subcommands = [...listed.matchAll(/`([a-z][a-z-]*)/g)].map(([, word]) => word);
    expect(sorted(subcommands)).toEqual(sorted(command.commands.map((inner) => inner.name())));
  },
);

test("its prose names no flag that the program lacks", () => {
  const known = [...flagsOf(program), "--help"];
  expect(flagsIn(page).filter((flag) => !known.includes(flag))).toEqual([]);
});

test("every command line in the manual uses flags that its command has", () => {
  const scripts = pages.flatMap(({ blocks }) => blocks.filter(({ language }) => language === "sh"));
  const lines = scripts.flatMap(({ code }) => [
    ...code.replaceAll("\\\n", "").matchAll(/npx papaver (\w\S*)([^#\n]*)/g),
  ]);
  const wrong = lines.filter(([, name, rest]) => {
    const command = program.commands.find((each) => each.name() === name);
    return !command || flagsIn(rest).some((flag) => ![...flagsOf(command), "--help"].includes(flag));
  });
  expect(lines.length).toBeGreaterThan(0);
  expect(wrong.map(([line]) => line)).toEqual([]);
});
