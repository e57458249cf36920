import { writeFileSync } from "node:fs";
import { findEvidence, readRequirements } from "./evidence.ts";
import { compliancePage, PAGE } from "./page.ts";

writeFileSync(PAGE, compliancePage(readRequirements(), findEvidence()));
console.error(`Wrote ${PAGE}.`);
