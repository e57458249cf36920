import { expect, test } from "vitest";
import { DOCUMENT_SUITES } from "../../src/check/company/suites/document/index.ts";
import { DOCUMENT_DEFECTS, type DocumentDefect, plant } from "./document-defects.ts";
import { type Defect, plantDefects, useLab } from "./planting.ts";

function served(defect: DocumentDefect): Defect {
  const { version = "1.0" } = defect;
  return {
    version,
    async spoil(_sent, pass) {
      const response = await pass();
      const document = await response
        .clone()
        .json()
        .catch(() => ({}));
      if (document.protocol_version !== version) return response;
      return new Response(plant(defect, document), { headers: { "content-type": "application/json" } });
    },
  };
}

const lab = useLab();
const defects = Object.entries(DOCUMENT_DEFECTS).map(([id, each]) => [id, [each].flat().map(served)]);
plantDefects(DOCUMENT_SUITES, Object.fromEntries(defects), lab);

test("the lab's documents pass in all five versions", async () => {
  const { checks } = await lab.check({ only: ["file", "document"] });
  expect(checks.filter(({ status }) => status !== "pass")).toEqual([]);
  expect(new Set(checks.map(({ version }) => version)).size).toBe(5);
});
