import { describe, expect, test } from "vitest";
import { DISCOVERY_SUITES } from "../../src/check/company/suites/discovery/index.ts";
import { DISCOVERY_DEFECTS, ISSUER, inIssuer, inVersion, isWellKnown, servedAs } from "./discovery-defects.ts";
import { plantDefects, useLab } from "./planting.ts";
import { answering, editing } from "./proxy.ts";

const lab = useLab();
const only = ["discovery", "resource", "issuer"];

plantDefects(DISCOVERY_SUITES, DISCOVERY_DEFECTS, lab);

describe("common mistakes of a 0.1 Company", () => {
  const slashed = inVersion("0.1", (json) => Object.assign(json.auth, { issuer: `${json.auth.issuer}/` }));

  test.each([
    ["poppy_domains is missing", inIssuer((json) => delete json.poppy_domains), "issuer.poppy-domains"],
    [
      "poppy_domains lacks the domain",
      inIssuer((json) => json.poppy_domains.fill("a.localhost")),
      "issuer.poppy-domains",
    ],
    ["the issuer has a trailing slash in one document", slashed, "issuer.exact"],
    [
      "a redirect leads to http",
      answering(isWellKnown, () => Response.redirect("http://a.localhost/")),
      "discovery.served",
    ],
    ["the file is served as HTML", servedAs(isWellKnown, "text/html"), "discovery.not-html"],
  ])("%s", async (_, spoil, rule) => {
    const target = lab.store().replace(".", "-v01.");
    const report = await lab.check({ target, versions: ["0.1"], only: [rule] }, spoil);
    expect(report.findings).toMatchObject([{ rule, level: "error" }]);
  });
});

test("metadata of any shape gives findings, and no crash", async () => {
  for (const value of [null, 7, "text", [[], null], { "": {} }]) {
    const scramble = editing(ISSUER, ({ json }) => {
      for (const member of Object.keys(json)) json[member] = value;
    });
    const report = await lab.check({ only, versions: ["1.0", "0.2"] }, scramble);
    expect(report.findings.map(({ rule }) => rule)).toEqual(expect.arrayContaining(["issuer.exact", "issuer.https"]));
  }
});
