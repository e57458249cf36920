import { type ReactNode, useEffect, useState } from "react";
import { Problem } from "./problem.tsx";

/** Sign-in happens at the store, and not every browser finds a name under `localhost`. Say so before it matters. */
export function ReachNotice({ websites }: { websites: string[] }): ReactNode {
  const [storeUrl = location.origin] = websites;
  const [isReachable, setReachable] = useState(true);
  useEffect(() => {
    fetch(new URL("/healthz", storeUrl), { mode: "no-cors" }).catch(() => setReachable(false));
  }, [storeUrl]);
  if (isReachable) return null;

  const { hostname, protocol } = new URL(storeUrl);
  return (
    <Problem isAlert>
      This browser cannot reach {hostname}, where you will sign in.{" "}
      {hostname.endsWith(".localhost") ? (
        <>
          Use Chrome, Edge or Firefox, or add the line{" "}
          <code>127.0.0.1 {websites.map((url) => new URL(url).hostname).join(" ")}</code> to your hosts file.
          {protocol === "https:" && " The browser must also trust ca.pem, whose path the lab printed when it started."}
        </>
      ) : (
        "That name must lead to the lab, with a certificate that this browser trusts."
      )}
    </Problem>
  );
}
