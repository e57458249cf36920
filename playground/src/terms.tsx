// biome-ignore-all lint/suspicious/noArrayIndexKey: the members of one set of terms never move.
import type { ReactNode } from "react";
import { formatMoney, isMoney } from "./money.ts";

/** Every member of a Company's terms, whatever their shape, as text. */
export function Terms({ value, depth = 0 }: { value: unknown; depth?: number }): ReactNode {
  if (isMoney(value)) return formatMoney(value);
  if (typeof value !== "object" || value === null) return <bdi>{String(value)}</bdi>;
  const members = Object.entries(value);
  if (members.length === 0) return "none";
  if (Array.isArray(value)) {
    return value.map((item, index) => (
      <div key={index}>
        <Terms value={item} depth={depth} />
      </div>
    ));
  }
  const isFlat = depth > 0 && members.every(([, member]) => typeof member !== "object" || isMoney(member));
  return (
    <dl className={isFlat ? "flat" : "nested"}>
      {members.map(([name, member]) => (
        <div key={name}>
          <dt>{name.replaceAll("_", " ")}</dt>
          <dd>
            <Terms value={member} depth={depth + 1} />
          </dd>
        </div>
      ))}
    </dl>
  );
}
