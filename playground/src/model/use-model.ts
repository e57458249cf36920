import { useState } from "react";
import type { ModelSettings } from "../../../src/lab/playground/model/settings.ts";

const ITEM = "papaver-model";

export interface ModelChoice {
  settings: ModelSettings | undefined;
  /** Settings are kept while the script answers, so that switching back is one click. */
  isOn: boolean;
}

const SCRIPTED: ModelChoice = { settings: undefined, isOn: false };

/** Session storage belongs to one tab, and outlives the trip to a Company's sign-in page. */
export function useModel(): [ModelChoice, (choice: ModelChoice) => void] {
  const [choice, setChoice] = useState(recall);
  return [
    choice,
    (next) => {
      setChoice(next);
      keep(next);
    },
  ];
}

function recall(): ModelChoice {
  try {
    return JSON.parse(sessionStorage.getItem(ITEM) ?? "null") ?? SCRIPTED;
  } catch {
    return SCRIPTED;
  }
}

function keep(choice: ModelChoice): void {
  try {
    sessionStorage.setItem(ITEM, JSON.stringify(choice));
  } catch {
    // A browser that forbids storage has the choice until the page is left, and then plainly says "Scripted".
  }
}
