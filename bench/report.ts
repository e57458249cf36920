import type { Figure } from "./extras/figures.ts";
import { type Comparison, type Figures, quantile } from "./measure.ts";
import { PAIRS } from "./run.ts";

export interface Report {
  pairs: Record<string, Comparison>;
  extras: Record<string, Figure[]>;
}

export function formatJson({ pairs, extras }: Report): string {
  const ratios = Object.fromEntries(Object.entries(pairs).map(([name, { ratio }]) => [name, ratio]));
  const rounded = (_: string, value: unknown): unknown => (typeof value === "number" ? +value.toFixed(3) : value);
  return JSON.stringify({ ratios, pairs, extras }, rounded, 2);
}

export function formatTables({ pairs, extras }: Report): string {
  const pairHeadings = ["", "ratio", "at most", "quartiles", "rounds", "", "CPU µs", "a second", "p99 ms", "MB"];
  const tables = [
    table(pairHeadings, Object.entries(pairs).flatMap(pairRows)),
    table(["", "value", "at most"], Object.entries(extras).flatMap(extraRows)),
  ];
  return tables.filter(Boolean).join("\n\n");
}

function pairRows([name, { ratio, rounds, ours, peer }]: [string, Comparison]): string[][] {
  const quartiles = [0.25, 0.75].map((share) => quantile(rounds, share).toFixed(2)).join("-");
  return [
    [name, ratio.toFixed(2), String(PAIRS[name]?.target), quartiles, String(rounds.length), "ours", ...cellsOf(ours)],
    ["", "", "", "", "", "peer", ...cellsOf(peer)],
  ];
}

function cellsOf({ cpuMicroseconds, requestsPerSecond, p99Milliseconds, memoryMegabytes }: Figures): string[] {
  return [
    cpuMicroseconds.toFixed(0),
    requestsPerSecond.toFixed(0),
    p99Milliseconds.toFixed(1),
    memoryMegabytes.toFixed(0),
  ];
}

function extraRows([group, figures]: [string, Figure[]]): string[][] {
  return figures.map(({ name, value, unit, atMost }) => [
    `${group}: ${name} (${unit})`,
    value.toFixed(Math.abs(value) < 100 ? 2 : 0),
    String(atMost ?? ""),
  ]);
}

/** Empty without rows. */
function table(headings: string[], rows: string[][]): string {
  const lines = rows.length > 0 ? [headings, ...rows] : [];
  const widths = headings.map((_, column) => Math.max(...lines.map((line) => line[column]?.length ?? 0)));
  const pad = (cell: string, column: number): string => cell[column === 0 ? "padEnd" : "padStart"](widths[column] ?? 0);
  return lines.map((line) => line.map(pad).join("  ").trimEnd()).join("\n");
}
