import { EventEmitter } from "node:events";
import { domainToASCII } from "node:url";
import { Command, InvalidArgumentError } from "commander";
import * as fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { addAdminCommand } from "../../src/cli/admin.ts";
import { addChatCommand } from "../../src/cli/chat.ts";
import { addCheckCommand } from "../../src/cli/check.ts";
import { addCheckAgentCommand } from "../../src/cli/check-agent.ts";
import { kindOfTarget } from "../../src/cli/check-inputs.ts";
import { addConnectCommand } from "../../src/cli/connect.ts";
import { addGatewayCommand } from "../../src/cli/gateway.ts";
import { addInitCommand } from "../../src/cli/init.ts";
import { addLabCommand } from "../../src/cli/lab.ts";
import { addMcpCommand } from "../../src/cli/mcp.ts";
import { namesOf, readAgent } from "../../src/company/admin/agents.ts";
import { hostOf, normalizeHost } from "../../src/company/companies/hosts.ts";
import { PostgresNotices } from "../../src/storage/postgres-notices.ts";
import { anyCase, forAll, joined, mutated, oneOf, orRefused, text, upTo, word } from "./support.ts";

const domain = fc
  .tuple(oneOf("", "app.", "www.", "café."), word)
  .map(([start, name]) => `${start}${name}.example`)
  .chain(anyCase);
const damagedDomain = mutated(domain, [..."./:@?#\\ \t\n%[]*_1é", ":443", ":80", "%2e", ""]);

describe("a host", () => {
  test("has one spelling, to the lookup of Companies and to a block", () =>
    forAll([domain, oneOf("", "."), oneOf("", ":443", ":8443")], (name, root, port) => {
      const expected = domainToASCII(name) + port.replace(":443", "");
      const written = name + root + port;
      expect([normalizeHost(written), hostOf(`https://${written}/a`)]).toEqual([expected, expected]);
      expect(readAgent(` ${written}\n`)).toBe(expected);
    }));

  test("that is damaged is none, or is what a request to it is looked up and blocked by", () =>
    forAll(
      [damagedDomain],
      async (written) => {
        const host = normalizeHost(written.trim());
        expect(await orRefused(() => readAgent(written), "invalid_argument")).toBe(host);
        if (!host) return;
        expect([normalizeHost(host), hostOf(`https://${written.trim()}/`)]).toEqual([host, host]);
        expect(namesOf({ clientId: "", domain: host })).toContain(host);
      },
      300,
    ));
});

test("a block covers a client_id as it is written, and a domain by whole labels", () =>
  forAll(
    [domain, word, oneOf("", ":8443"), fc.stringMatching(/^app\.[\w-]{40}\.[\w-]{43}$/)],
    (name, sub, port, app) => {
      const host = `${sub}.${domainToASCII(name)}${port}`;
      const clientId = `https://${host}/Client.json`;
      expect([readAgent(clientId), readAgent(app)]).toEqual([clientId, app]);
      const names = namesOf({ clientId, domain: `other.test or ${host}` });
      expect(names).toEqual(expect.arrayContaining([clientId, host, readAgent(name)]));
      expect(namesOf({ clientId, domain: host.replace(".", "") })).not.toContain(readAgent(name));
    },
  ));

test("a PostgreSQL notification reaches the listener of its schema and topic alone, with all its text", async () => {
  const wire = new EventEmitter();
  const notify = (payload: unknown) => wire.emit("notification", { payload });
  class Client {
    connect = async () => ({});
    query = async () => ({});
    end = async () => {};
    on = wire.on.bind(wire);
  }
  const driver = { query: async ({ parameters }: { parameters: string[] }) => notify(parameters[1]) };
  const open = (schema: string) =>
    new PostgresNotices(driver as never, async () => ({ Client, options: {} }) as never, schema);
  const notices = open("a");
  onTestFinished(() => notices.close());
  let heard: string[] = [];
  await new Promise<void>((catchUp) => notices.listen("b", { hear: (said) => void heard.push(said), catchUp }));

  await forAll([oneOf("a", "ab"), oneOf("b", "bb", "b b"), text, oneOf(..."ab ")], (schema, topic, said, stray) => {
    heard = [];
    const [, payload] = open(schema).send(topic, said).toOperationNode().parameters;
    notify(Object(payload).value);
    notify(`a b${stray}`);
    expect(heard).toEqual(schema === "a" && topic === "b" ? [said] : []);
  });
});

describe("the command line", () => {
  const program = new Command();
  const adders = [addAdminCommand, addChatCommand, addCheckCommand, addCheckAgentCommand, addConnectCommand];
  for (const add of [...adders, addGatewayCommand, addInitCommand, addLabCommand, addMcpCommand]) add(program);
  const flags = program.commands
    .flatMap((command) => [command, ...command.commands])
    .flatMap((command) => command.options.map((option) => ({ name: `${command.name()} ${option.flags}`, option })))
    .filter(({ option }) => option.parseArg);
  const read = (name: string, ...values: string[]) => {
    const { option } = flags.find((flag) => flag.name.startsWith(name)) as (typeof flags)[number];
    const parse = () => values.reduce<unknown>((earlier, value) => option.parseArg?.(value, earlier), undefined);
    return orRefused(parse, InvalidArgumentError);
  };

  test("takes a number only in decimal digits, and as what they spell", () => {
    const numeric = flags.filter(({ name }) => /<(number|seconds|port)>/.test(name));
    expect(numeric.length).toBeGreaterThan(8);
    const odd = fc.oneof(joined(..."0011..- ex"), oneOf("0x10", "1e1", " 1", "Infinity", "9".repeat(400)));
    return forAll([upTo(29), odd], async (small, written) => {
      for (const { name } of numeric) {
        expect(await read(name, `${small + 1}`), name).toBe(small + 1);
        const value = await read(name, written);
        if (value === undefined) continue;
        expect(written, name).toMatch(/^\d+(\.\d+)?$/);
        expect([value, Number.isFinite(value)], name).toEqual([Number(written), true]);
      }
    });
  });

  test("gathers a list from its separators and from repeats", () =>
    forAll([fc.array(word, { minLength: 1 }), word], async (names, last) => {
      for (const flag of ["check --only", "check --protocol", "check-agent --only"])
        expect(await read(flag, names.join(" , "), last)).toEqual([...names, last]);
      expect(await read("connect --scope", ` ${names.join("  ")} `, last)).toEqual([...names, last]);
      expect(await read("init --scope", `${last} = a=${names}`)).toEqual({ [last]: `a=${names}` });
    }));

  test("refuses any other value as an argument, and never gives an empty name", () =>
    forAll([fc.oneof(text, damagedDomain, joined(..." ,=a"), oneOf("", "a,", " =a"))], async (written) => {
      for (const { name, option } of flags) {
        // An empty variable counts as unset.
        if (option.envVar && written === "") continue;
        const value = await read(name, written);
        const names = Array.isArray(value) ? value : typeof value === "string" ? [value] : Object.keys(value ?? {});
        if (names.some((each) => `${each}`.trim() === "")) expect.fail(`${name} gave an empty name.`);
      }
    }));

  test("takes a domain for a live Company, and never a file's name", () =>
    forAll([domain, oneOf(".json", ".JSON~", ".json.bak", ".yaml"), damagedDomain], async (name, ending, other) => {
      expect(kindOfTarget(name)).toBe("live");
      expect(() => kindOfTarget(name + ending)).toThrow(/no file/);
      await orRefused(() => kindOfTarget(other), "invalid_configuration");
    }));
});
