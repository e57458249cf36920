import type { ReactNode } from "react";
import type { CompanyName, Entry, Numbered } from "../../../src/lab/playground/view.ts";
import { CompanyLabel } from "../company-label.tsx";
import { Icon } from "../icon.tsx";

export type EntryOf<Kind extends Entry["kind"]> = Numbered<Extract<Entry, { kind: Kind }>>;

interface Props {
  label: string;
  company: CompanyName;
  isOpen?: boolean;
  /** Stands opposite the Company. */
  aside?: ReactNode;
  children?: ReactNode;
}

export function Card({ label, company, isOpen, aside, children }: Props): ReactNode {
  return (
    <article className={isOpen ? "card open" : "card"} aria-label={label}>
      <header>
        <CompanyLabel company={company} />
        {aside}
      </header>
      {children}
    </article>
  );
}

export function Verdict({ isGood, children }: { isGood: boolean; children: ReactNode }): ReactNode {
  return (
    <p className={isGood ? "verdict approved" : "verdict"}>
      {isGood && <Icon name="check" />}
      {children}
    </p>
  );
}

export function Expiry({ at }: { at: string }): ReactNode {
  const date = new Date(at);
  const isToday = date.toDateString() === new Date().toDateString();
  return (
    <span className="soft">
      Holds until {date.toLocaleString([], { timeStyle: "short", dateStyle: isToday ? undefined : "medium" })}
    </span>
  );
}
