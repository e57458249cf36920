// biome-ignore-all lint/suspicious/noArrayIndexKey: the findings of one report never move.
import type { CheckResult, Report } from "papaver/check";
import type { ReactNode } from "react";
import { TargetForm } from "../companies/target-form.tsx";
import { Problem } from "../problem.tsx";
import { useOpenVisit } from "../visit.tsx";
import { Fold } from "./parts.tsx";
import type { Check } from "./use-check.ts";

const GROUPS: { status: CheckResult["status"]; words: string; tone: string }[] = [
  { status: "fail", words: "failed", tone: "bad" },
  { status: "warn", words: "warned", tone: "warn" },
  { status: "skip", words: "skipped, which proves nothing", tone: "" },
  { status: "pass", words: "passed", tone: "good" },
];

export function Checker({ run, start, stop }: Check): ReactNode {
  const { companies, lab } = useOpenVisit().view;
  const domain = run?.type === "report" ? run.domain : ((companies.at(-1) ?? lab.stores[0])?.domain ?? "");
  return (
    <div className="stack">
      <p className="soft">
        Tests a Company against the specification. It stays signed out: for the checks that need a sign-in, run{" "}
        <code>papaver check</code> in a terminal.
      </p>
      <TargetForm
        initial={{ domain }}
        hasDomainField
        anyVersion="All"
        action="Run the checker"
        isBusy={run?.type === "progress"}
        onSubmit={start}
      />
      {run?.type === "progress" && (
        <div className="row">
          <progress className="grow" aria-label="Checks done" max={run.total || 1} value={run.done || undefined} />
          <span className="soft">{run.total ? `${run.done} of ${run.total}` : "Starting…"}</span>
          <button type="button" className="small" onClick={stop}>
            Stop the check
          </button>
        </div>
      )}
      {run?.type === "problem" && <Problem isAlert>{run.text}</Problem>}
      <h3 aria-live="polite">
        {run?.type === "report" ? (
          `${run.report.ok ? "No errors found" : "Errors found"} at ${run.domain}`
        ) : (
          <span className="unseen">No report</span>
        )}
      </h3>
      {run?.type === "report" && <Findings {...run.report} />}
    </div>
  );
}

function Findings({ findings, checks }: Report): ReactNode {
  return (
    <>
      <div>
        {GROUPS.map(({ status, words, tone }) => {
          const group = checks.filter((check) => check.status === status);
          const title = (
            <>
              <span className={`badge ${tone}`}>{group.length}</span> <span className="grow">{words}</span>
            </>
          );
          return (
            group.length > 0 && (
              <Fold key={status} title={title}>
                {group.map(({ id, title, version, detail }) => (
                  <p key={id} className="grow">
                    {title} <span className="badge">{version}</span> <bdi className="soft">{detail}</bdi>
                  </p>
                ))}
              </Fold>
            )
          );
        })}
      </div>
      {findings.map(({ level, rule, section, pointer, message, fix }, index) => (
        <div key={index} className="finding stack">
          <p className="row">
            <span className={`badge ${level === "error" ? "bad" : "warn"}`}>{level}</span>
            <code className="grow">
              {rule} {pointer}
            </code>
            <span className="section">{section}</span>
          </p>
          <p>{message}</p>
          <p className="soft">Fix: {fix}</p>
        </div>
      ))}
    </>
  );
}
