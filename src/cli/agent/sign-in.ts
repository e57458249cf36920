import type { ScopeInfo, SignInResult } from "papaver/agent";
import type { Visit } from "../../terminal/agent.ts";
import { openBrowser } from "../../terminal/browser.ts";
import type { SignInFlow } from "../../terminal/sign-in.ts";
import { isInteractive } from "./ask.ts";
import { qrCode } from "./qr.ts";
import { quoted, type Show, toPerson, visible } from "./screen.ts";

/** What `--device` and `--no-browser` set. */
export interface SignInFlags {
  device?: boolean | undefined;
  browser?: boolean | undefined;
}

/** Shows the User where to sign in, and waits until that has ended. Ctrl+C or `signal` cancels it. */
export async function signIn(
  visit: Visit,
  scopes: readonly string[],
  { device, browser = true, signal }: SignInFlags & { signal?: AbortSignal | undefined },
  show: Show = toPerson,
): Promise<SignInResult> {
  const flow = await visit.startSignIn({ scopes, type: device ? "device" : undefined });
  const { pending } = flow;
  const stopped = Promise.withResolvers<void>();
  const stop = (): void => stopped.resolve();
  process.on("SIGINT", stop).on("SIGTERM", stop);
  signal?.addEventListener("abort", stop);
  try {
    show(describeSignIn(pending, process.stderr.isTTY ? process.stderr.columns || 80 : 0));
    // The link is printed, so a browser that will not start loses nothing.
    if (pending.type === "direct" && browser && isInteractive()) void openBrowser(pending.url);
    await Promise.race([flow.result, signal?.aborted || stopped.promise]);
    await flow.cancel();
    return await flow.result;
  } finally {
    process.off("SIGINT", stop).off("SIGTERM", stop);
    signal?.removeEventListener("abort", stop);
  }
}

/** 4.3: the Company's name and domain go with any link or code. `columns` is the room for a QR code. */
function describeSignIn(pending: SignInFlow["pending"], columns: number): string[] {
  const steps =
    pending.type === "direct"
      ? ["Open this in a browser on this machine:", `  ${visible(pending.url)}`]
      : [
          "On any device, open:",
          `  ${visible(pending.typedUrl)}`,
          "Enter this code there, or check that it matches:",
          ...quoted(pending.userCode),
          ...qrCode(pending.url, columns),
        ];
  return [
    `Sign in at ${pending.company.domain}. That Company calls itself:`,
    ...quoted(pending.company.name),
    "You will be asked to allow:",
    ...quoted(pending.scopes.join(" ")),
    ...steps,
    "Waiting for you. Ctrl+C cancels.",
  ];
}

export function describeScopes(names: readonly string[], known: readonly ScopeInfo[]): string[] {
  return names.flatMap((name) => {
    const description = known.find((scope) => scope.name === name)?.description;
    return quoted(description ? `${name}: ${description}` : name);
  });
}

/** Why a sign-in did not succeed, in lines fit to show. */
export function describeEnding(result: SignInResult): string[] {
  if (result.status === "done") return ["Signed in."];
  if (result.status === "failed") return ["The sign-in failed:", ...quoted(`${result.code}: ${result.message}`)];
  return [result.status === "expired" ? "The sign-in expired." : "The sign-in was declined or cancelled."];
}
