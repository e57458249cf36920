import type { ReactNode } from "react";
import { formatMoney, isMoney } from "./money.ts";

/** Past this, a term is shown as JSON, since more columns would not fit. */
const MAX_DEPTH = 5;
const FIRST = "price_difference";

interface Props {
  /** Undefined for a term that is gone. */
  now: unknown;
  /** Undefined for a term that is new, and `now` itself where there is nothing to compare. */
  before: unknown;
  /** The protocol gives amounts no unit, and 50 dollars must never show as $0.50. So the caller must know it. */
  inMinorUnits: boolean;
  depth?: number;
}

/** Every member of a Company's terms, whatever their shape, as text. What changed stands beside what it was. */
export function Terms({ now, before, inMinorUnits, depth = 0 }: Props): ReactNode {
  const isLeaf = (value: unknown): boolean => isSimple(value) || (inMinorUnits && isMoney(value)) || depth >= MAX_DEPTH;
  if (isLeaf(now) || isLeaf(before) || Array.isArray(now) !== Array.isArray(before)) {
    if (JSON.stringify(now) === JSON.stringify(before)) return <bdi>{textOf(now, inMinorUnits)}</bdi>;
    const whole = (value: unknown): ReactNode => <Terms {...{ inMinorUnits, depth }} now={value} before={value} />;
    return (
      <>
        {before !== undefined && (
          <del>
            <span className="unseen">was </span>
            {whole(before)}
          </del>
        )}{" "}
        {now !== undefined && (
          <ins>
            <span className="unseen">now </span>
            {whole(now)}
          </ins>
        )}
      </>
    );
  }

  const members = new Map(Object.entries(Object(now)));
  const earlier = new Map(Object.entries(Object(before)));
  const names = [...new Set([...members.keys(), ...earlier.keys()])];
  const member = (name: string): ReactNode => (
    <Terms now={members.get(name)} before={earlier.get(name)} inMinorUnits={inMinorUnits} depth={depth + 1} />
  );
  if (Array.isArray(now)) {
    return (
      <ol className="plain">
        {names.map((index) => (
          <li key={index}>{member(index)}</li>
        ))}
      </ol>
    );
  }
  names.sort((a, b) => Number(b === FIRST) - Number(a === FIRST));
  return (
    <dl className={depth > 0 && [...members.values()].every(isLeaf) ? "flat" : "nested"}>
      {names.map((name) => (
        <div key={name}>
          <dt>{name.replaceAll("_", " ")}</dt>
          <dd>{member(name)}</dd>
        </div>
      ))}
    </dl>
  );
}

function isSimple(value: unknown): boolean {
  return typeof value !== "object" || value === null || Object.keys(value).length === 0;
}

function textOf(value: unknown, inMinorUnits: boolean): string {
  if (inMinorUnits && isMoney(value)) return formatMoney(value);
  if (typeof value === "string" && value.trim() !== "") return value;
  return typeof value === "object" && isSimple(value) ? "none" : JSON.stringify(value);
}
