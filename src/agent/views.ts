import type { Link } from "./link.ts";
import type { Catalog } from "./tools/catalog.ts";

/** A Company as it was when it was last discovered. */
export interface View {
  link: Link;
  catalog: Catalog;
}

export interface Views {
  current(): View;
  /** Discovers the Company again, without cached copies. What it finds becomes the current view. */
  reload(): Promise<View>;
}

/** 3.4: after `version_unsupported`, choose again, and try once more only if the choice has changed. */
export async function inSharedVersion<Result extends object>(
  views: Views,
  act: (view: View) => Promise<Result>,
): Promise<Result> {
  const before = views.current();
  const result = await act(before);
  if (!("code" in result) || result.code !== "version_unsupported") return result;
  const after = await views.reload();
  return versionOf(after) === versionOf(before) ? result : act(after);
}

function versionOf({ link }: View): string {
  return link.company.document.protocol_version;
}
