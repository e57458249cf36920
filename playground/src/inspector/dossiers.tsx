import type { ReactNode } from "react";
import type { Dossier, Inspection } from "../../../src/lab/playground/view.ts";
import { CompanyLabel } from "../company-label.tsx";
import { Body, Empty, Facts, Fold, Jwts, Section } from "./parts.tsx";

type Props = Pick<Inspection, "companies">;

export function Documents({ companies }: Props): ReactNode {
  if (companies.length === 0) return <Empty>The documents by which the Agent finds a Company will appear here.</Empty>;
  return companies.map((company) => (
    <About key={company.domain} company={company}>
      <div>
        {company.documents.map(({ title, section, target, ...text }) => (
          <Fold
            key={target}
            title={
              <>
                <span className="grow">
                  {title} <span className="soft">{target}</span>
                </span>
                <Section section={section} />
              </>
            }
          >
            <Body {...text} />
          </Fold>
        ))}
      </div>
    </About>
  ));
}

export function Sessions({ companies }: Props): ReactNode {
  if (companies.length === 0)
    return <Empty>The Session at each Company will appear here, with its JWTs decoded.</Empty>;
  return companies.map(({ session, ...company }) => (
    <About key={company.domain} company={company}>
      {session ? (
        <>
          <Facts facts={session.facts} />
          <Jwts jwts={session.jwts} />
        </>
      ) : (
        <p className="soft">No request has been sent in a Session yet.</p>
      )}
    </About>
  ));
}

function About({ company, children }: { company: Pick<Dossier, "name" | "domain">; children: ReactNode }): ReactNode {
  return (
    <div className="dossier stack">
      <h3 className="row">
        <CompanyLabel company={company} />
      </h3>
      {children}
    </div>
  );
}
