import type { ReactNode } from "react";
import type { CompanyName, LabView } from "../../src/lab/playground/view.ts";
import { Icon } from "./icon.tsx";
import { useOpenVisit } from "./visit.tsx";

const LOOKS = ["grocery", "noodles", "flowers", "stays"] as const;

/** By the whole domain, so that no other Company can borrow a store's look. */
export function lookOf(domain: string, lab: LabView): (typeof LOOKS)[number] | "other" {
  return (isStore(domain, lab) && LOOKS.find((look) => domain.startsWith(`${look}.`))) || "other";
}

export function isStore(domain: string, { stores }: LabView): boolean {
  return stores.some((store) => store.domain === domain);
}

export function Mark({ domain }: { domain: string }): ReactNode {
  const look = lookOf(domain, useOpenVisit().view.lab);
  return (
    <span className={`mark hue-${look}`}>
      <Icon name={look} />
    </span>
  );
}

/** The domain is always there, because the name is only the Company's own claim. */
export function CompanyLabel({ company: { name, domain } }: { company: CompanyName }): ReactNode {
  return (
    <>
      <Mark domain={domain} />
      <span className="who">
        <bdi>{name}</bdi> <span className="soft">{domain}</span>
      </span>
    </>
  );
}

/** Only for addresses that the server has vetted. */
export function OutLink(props: { href: string; className?: string; children: ReactNode }): ReactNode {
  return (
    <a href={props.href} className={props.className ?? "button small"} target="_blank" rel="noreferrer">
      {props.children}
      <Icon name="out" />
    </a>
  );
}
