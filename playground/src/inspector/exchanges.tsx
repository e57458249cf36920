import type { ReactNode } from "react";
import type { Exchange, HttpMessage, Inspection } from "../../../src/lab/playground/view.ts";
import { Problem } from "../problem.tsx";
import { Body, Empty, Facts, Fold, Jwts, Section } from "./parts.tsx";

export function Exchanges({ exchanges }: Pick<Inspection, "exchanges">): ReactNode {
  if (exchanges.length === 0) return <Empty>Every request and its answer will appear here, with secrets masked.</Empty>;
  return exchanges.map((exchange) => (
    <Fold key={exchange.id} title={<Line {...exchange} />}>
      <Facts
        facts={[
          ["URL", exchange.target],
          ["Sent", new Date(exchange.at).toLocaleTimeString()],
        ]}
      />
      <Message title="Request" {...exchange.request} />
      <Jwts jwts={exchange.jwts} />
      {exchange.response && <Message title="Answer" {...exchange.response} />}
      {exchange.error && <Problem>{exchange.error}</Problem>}
    </Fold>
  ));
}

function Line({ method, target, response, purpose, company, milliseconds, section }: Exchange): ReactNode {
  const tone = !response || response.status >= 500 ? "bad" : response.status >= 400 ? "warn" : "good";
  return (
    <>
      <span className={`badge ${tone}`}>{response?.status ?? "none"}</span>
      <span className="grow">
        <code>
          {method} {URL.parse(target)?.pathname ?? target}
        </code>
        <span className="soft">
          <Section section={section} /> {purpose} · {company}
        </span>
      </span>
      <span className="soft">{Math.round(milliseconds)} ms</span>
    </>
  );
}

function Message({ title, headers, body, isCut }: HttpMessage & { title: string }): ReactNode {
  return (
    <>
      <h3 className="label">{title}</h3>
      {headers.length > 0 && <pre>{headers.map(([name, value]) => `${name}: ${value}`).join("\n")}</pre>}
      {body && <Body body={body} isCut={isCut} />}
    </>
  );
}
