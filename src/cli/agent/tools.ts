import type { Command } from "commander";
import type { Connection, Tool } from "papaver/agent";
import { PapaverError } from "../../protocol/errors.ts";
import { printable } from "../../protocol/text.ts";
import { membersOf, typesOf } from "../../terminal/schemas.ts";
import type { CompanyFlags } from "./flags.ts";
import { commandFor, finish, runCommand } from "./run.ts";
import { quoted, quotedJson, visible } from "./screen.ts";

export function runTools(
  domain: string,
  name: string | undefined,
  flags: CompanyFlags,
  command: Command,
): Promise<void> {
  return runCommand(command, async (agent) => {
    const { connection } = await agent.connect(domain, { typed: true, version: flags.protocol });
    const { company, tools, warnings } = connection;
    if (name === undefined) {
      return finish(flags.json, { ok: true, domain: company.domain, tools, warnings }, describeAll(connection, flags));
    }
    const tool = tools.find((each) => each.name === name);
    if (!tool) {
      const advice = `To list them: ${commandFor("tools", company.domain, flags)}`;
      throw new PapaverError("unknown_tool", `${company.domain} has no tool "${printable(name)}". ${advice}`);
    }
    const lines = [...describe(tool, tool.description), "Its input schema:", ...quotedJson(tool.inputSchema)];
    finish(flags.json, { ok: true, domain: company.domain, tool }, lines);
  });
}

function describeAll({ company: { domain }, tools, warnings }: Connection, flags: CompanyFlags): string[] {
  const next = [
    `For one in full: ${commandFor("tools", domain, flags, "TOOL")}`,
    `To call one:     ${commandFor("call", domain, flags, "TOOL", "name=value")}`,
  ];
  return [
    ...tools.flatMap((tool) => [...describe(tool, printable(tool.description.replace(/\n.*/s, ""), 300)), ""]),
    ...(warnings.length > 0 ? ["Warnings:", ...warnings.flatMap((warning) => quoted(warning)), ""] : []),
    ...(tools.length > 0 ? next : [`${domain} lists no tools.`]),
  ];
}

function describe({ name, readOnly, scopes, inputSchema }: Tool, description: string): string[] {
  const members = [...membersOf(inputSchema)].map(([member, { schema, isRequired }]) => {
    const pair = `${member}=<${typesOf(schema, inputSchema).join("|") || "text"}>`;
    return isRequired ? pair : `[${pair}]`;
  });
  const facts = [
    description,
    members.length > 0 && `Input: ${members.join(" ")}`,
    scopes.length > 0 && `Scopes: ${scopes.join(" ")}`,
  ];
  return [
    `${visible(name)} (${readOnly ? "only reads" : "may change things"})`,
    ...facts.flatMap((fact) => (fact ? quoted(fact) : [])),
  ];
}
