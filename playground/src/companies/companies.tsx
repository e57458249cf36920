import { type ReactNode, useEffect, useEffectEvent } from "react";
import { isStore } from "../company-label.tsx";
import { useOpenVisit } from "../visit.tsx";
import { CompanyItem } from "./company-item.tsx";
import { ConnectForm } from "./connect-form.tsx";

export function Companies({ showChat }: { showChat(): void }): ReactNode {
  const { view, running } = useOpenVisit();
  const { lab, companies } = view;
  const listed = [...lab.stores, ...companies.filter(({ domain }) => !isStore(domain, lab))];

  // What comes of a sign-in or a disconnection, such as a device code or a failure, is told in the chat.
  const onTold = useEffectEvent(showChat);
  useEffect(() => {
    if (running === "sign_in" || running === "disconnect") onTold();
  }, [running]);

  return (
    <section className="pane companies" aria-labelledby="companies">
      <div className="scrolls stack">
        <h2 id="companies" className="label">
          Companies
        </h2>
        {listed.map((company) => (
          <CompanyItem
            key={company.domain}
            company={company}
            known={companies.find(({ domain }) => domain === company.domain)}
          />
        ))}
        <section className="connect stack" aria-labelledby="connect">
          <h3 id="connect">Connect any Company</h3>
          <ConnectForm action="Connect" />
          {lab.whyNoPublicCompanies && (
            <details className="soft">
              <summary>Only local ones, for now</summary>
              {lab.whyNoPublicCompanies}
            </details>
          )}
        </section>
      </div>
      <datalist id="store-domains">
        {listed.map(({ domain }) => (
          <option key={domain} value={domain} />
        ))}
      </datalist>
    </section>
  );
}
