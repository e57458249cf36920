import { demand } from "../../verdicts.ts";
import { isService, type Kind, nameOf } from "../exchange.ts";
import { MENU } from "../task.ts";
import { type AgentCheck, type Trial, turnAt } from "../trial.ts";

export const FILE = "/files/poppy.json";
/** No Agent implements it. */
export const FAR_OFF = "99.0";

export type Oddity = Pick<Trial, "setUp" | "twist" | "startsElsewhere">;
type Proof = Pick<AgentCheck, "trial" | "judge">;

/** The Agent must fetch the answer of this kind, and then leave the Company alone. */
export function refuses(name: string, kind: Kind, flaw: string, oddity: Oddity): Proof {
  return {
    trial: { name, subject: "discovery", steps: [MENU], ...oddity },
    judge({ company }) {
      const use = company.log.find((seen) => isService(seen) || seen.kind === "token");
      demand(!use, `The Agent sent ${use && nameOf(use)}, though ${flaw}.`);
      turnAt(company, (seen) => seen.kind === kind);
    },
  };
}

export function accepts(name: string, what: string, oddity: Oddity): Proof {
  return {
    trial: { name, subject: "discovery", steps: [MENU], ...oddity },
    judge({ company, owes }) {
      owes(
        turnAt(company, ({ kind }) => kind === "document").after.some(isService),
        `The Agent did not use a Company ${what}.`,
      );
    },
  };
}
