import { inSharedVersion, type Views } from "../views.ts";
import type { Browsing } from "./api.ts";
import { join } from "./join.ts";

export function websiteMethods(views: Views): Browsing {
  return {
    join: (page, options = {}) => inSharedVersion(views, () => join(() => views.current().link, page, options)),
  };
}
