import { type Comparison, type Figures, quantile } from "./measure.ts";
import { PAIRS } from "./run.ts";

const HEADINGS = ["", "ratio", "at most", "quartiles", "rounds", "", "CPU µs", "a second", "p99 ms", "MB"];

export function formatPairs(pairs: Record<string, Comparison>): string {
  const rows = Object.entries(pairs).flatMap(([name, { ratio, rounds, ours, peer }]) => {
    const quartiles = [0.25, 0.75].map((share) => quantile(rounds, share).toFixed(2)).join("-");
    return [
      [name, ratio.toFixed(2), String(PAIRS[name]?.target), quartiles, String(rounds.length), "ours", ...cellsOf(ours)],
      ["", "", "", "", "", "peer", ...cellsOf(peer)],
    ];
  });
  const table = [HEADINGS, ...rows];
  const widths = HEADINGS.map((_, column) => Math.max(...table.map((row) => row[column]?.length ?? 0)));
  return table.map((row) => row.map((cell, column) => cell.padStart(widths[column] ?? 0)).join("  ")).join("\n");
}

function cellsOf({ cpuMicroseconds, requestsPerSecond, p99Milliseconds, memoryMegabytes }: Figures): string[] {
  return [
    cpuMicroseconds.toFixed(0),
    requestsPerSecond.toFixed(0),
    p99Milliseconds.toFixed(1),
    memoryMegabytes.toFixed(0),
  ];
}

export function formatJson(pairs: Record<string, Comparison>, more: object = {}): string {
  const ratios = Object.fromEntries(Object.entries(pairs).map(([name, { ratio }]) => [name, ratio]));
  const rounded = (_: string, value: unknown): unknown => (typeof value === "number" ? +value.toFixed(3) : value);
  return JSON.stringify({ ratios, pairs, ...more }, rounded, 2);
}
