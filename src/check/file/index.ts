import { type Finding, type Report, reportOf } from "../report.ts";
import { textAt } from "../values.ts";

export interface FileCheckOptions {
  /** The host that serves the file, with its port if it has one. */
  domain?: string | undefined;
}

/** Checks a `poppy.json` of any version, offline. */
export function checkFile(content: Uint8Array | string, _options: FileCheckOptions = {}): Report {
  const about = { id: "file.json", title: "The file is JSON.", version: "1.0", requirements: [] };
  try {
    const json = JSON.parse(typeof content === "string" ? content : new TextDecoder().decode(content));
    const result = { ...about, status: "pass", detail: about.title } as const;
    return reportOf(textAt(json, "protocol_version") ?? null, [{ result, findings: [] }]);
  } catch {
    const message = "The file is not JSON.";
    const fix = "Write it as one JSON object.";
    const finding: Finding = { rule: about.id, level: "error", pointer: null, message, fix, section: null };
    return reportOf(null, [{ result: { ...about, status: "fail", detail: message }, findings: [finding] }]);
  }
}

/** Applies the fixes that cannot change what the file means. */
export function fixFile(
  content: Uint8Array | string,
  _options: FileCheckOptions = {},
): { bytes: Uint8Array; applied: Finding[] } {
  return { bytes: typeof content === "string" ? new TextEncoder().encode(content) : content, applied: [] };
}
