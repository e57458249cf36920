import { parseSync } from "oxc-parser";
import { test } from "vitest";
import { z } from "zod";
import { createProgram } from "../../src/cli/main.ts";
import { TOOLS } from "../../src/terminal/mcp/tools.ts";
import { expectPinned, keysOf, nodesIn, sorted, sourcesIn } from "./source.ts";

/** A default that the command works out when it runs is known here only by its help. */
function traitsOf({ argChoices, defaultValue, description, envVar, mandatory }) {
  const byDefault = JSON.stringify(defaultValue) ?? /\(default: (.*)\)/.exec(description)?.[1];
  return [
    argChoices && `one of ${argChoices.join(", ")}`,
    byDefault && `default: ${byDefault}`,
    envVar && `or ${envVar}`,
    mandatory && "required",
  ].flatMap((trait) => (trait ? `(${trait})` : []));
}

function linesOf(command, parent = "") {
  const name = `${parent} ${[command.name(), ...command.aliases()].join("|")}`.trim();
  const spelling = (argument) => {
    const word = argument.name() + (argument.variadic ? "..." : "");
    return argument.required ? `<${word}>` : `[${word}]`;
  };
  const line = (part, text) => [`  ${text}`, ...traitsOf(part)].join(" ");
  return [
    name,
    ...command.registeredArguments.map((argument) => line(argument, spelling(argument))),
    ...sorted(command.options.map((option) => line(option, option.flags))),
    ...command.commands.flatMap((inner) => linesOf(inner, name)),
  ];
}

test("the commands, with their arguments, flags and defaults", () =>
  expectPinned("commands", linesOf(createProgram())));

test("the environment variables that are read", () => {
  const isEnv = (node) => (node?.property ?? node)?.name === "env";
  const nameOf = ({ name, value, quasis }) => quasis?.map((part) => part.value.cooked).join("*") ?? name ?? value;
  const names = sourcesIn("src/**/*.ts", "bin/*.js")
    .filter(({ text }) => /\benv\b/.test(text))
    .flatMap(({ path, text }) => nodesIn(parseSync(path, text).program))
    .flatMap((node) => (isEnv(node.object) ? [node.property] : isEnv(node.callee) ? node.arguments : []))
    .map(nameOf);
  return expectPinned("environment", sorted(names.filter((name) => /^[A-Z][A-Z_*]+$/.test(name))));
});

test("the tools of papaver mcp, and their input", () =>
  expectPinned(
    "mcp-tools",
    sorted(Object.entries(TOOLS).flatMap(([name, tool]) => keysOf(z.toJSONSchema(tool.inputSchema), name))),
  ));
