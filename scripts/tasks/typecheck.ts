import { runTool } from "../tools.ts";

export default function typecheck(): number {
  return Math.max(...[".", "playground", "scripts"].map((project) => runTool("tsc", ["--project", project])));
}
