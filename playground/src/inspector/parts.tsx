// biome-ignore-all lint/suspicious/noArrayIndexKey: the pieces of one document never move.
import { type ReactNode, useState } from "react";
import type { DecodedJwt } from "../../../src/lab/playground/view.ts";
import { Icon } from "../icon.tsx";

const JSON_STRING = /("(?:[^"\\]|\\.)*":?)/;

export function Body({ body, isCut }: { body: string; isCut: boolean }): ReactNode {
  if (isCut) return <pre>{`${body}\n… (the rest was not kept)`}</pre>;
  try {
    const value: unknown = JSON.parse(body);
    return <Json value={value} />;
  } catch {
    return <pre>{body}</pre>;
  }
}

export function Jwts({ jwts }: { jwts: DecodedJwt[] }): ReactNode {
  return jwts.map(({ foundIn, header, claims }, index) => (
    <div key={index}>
      <p className="label">JWT in {foundIn}, decoded</p>
      <Json value={{ header, claims }} />
    </div>
  ));
}

function Json({ value }: { value: unknown }): ReactNode {
  // Splitting on a group leaves the matches at the odd places.
  const pieces = JSON.stringify(value, null, 2).split(JSON_STRING);
  return (
    <pre>
      {pieces.map((piece, index) =>
        index % 2 === 0 ? (
          piece
        ) : (
          <span key={index} className={piece.endsWith(":") ? "json-name" : "json-text"}>
            {piece}
          </span>
        ),
      )}
    </pre>
  );
}

/** A row that opens. What it holds may be long, so it is drawn only then. */
export function Fold({ title, children }: { title: ReactNode; children: ReactNode }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <details className="fold" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{title}</summary>
      {isOpen && <div className="stack">{children}</div>}
    </details>
  );
}

export function Facts({ facts }: { facts: [name: string, value: string][] }): ReactNode {
  return (
    <dl className="facts">
      {facts.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>
            <bdi>{value}</bdi>
          </dd>
        </div>
      ))}
    </dl>
  );
}

export function Section({ section }: { section: string }): ReactNode {
  return <span className="section">{section.replace(/§?(\d)/, "§$1")}</span>;
}

export function Empty({ children }: { children: ReactNode }): ReactNode {
  return (
    <p className="empty">
      <Icon name="lens" />
      {children}
    </p>
  );
}
