import { type ReactNode, useEffect, useState } from "react";

/** Sign-in happens at the store, and not every browser finds a name under `localhost`. Say so before it matters. */
export function ReachNotice({ storeUrl }: { storeUrl: string }): ReactNode {
  const [isReachable, setReachable] = useState(true);
  useEffect(() => {
    fetch(`${storeUrl}/healthz`, { mode: "no-cors" }).catch(() => setReachable(false));
  }, [storeUrl]);
  if (isReachable) return null;

  const { hostname, protocol } = new URL(storeUrl);
  return (
    <p className="problem notice" role="alert">
      This browser cannot reach {hostname}, where you will sign in.{" "}
      {hostname.endsWith(".localhost") ? (
        <>
          Use Chrome, Edge or Firefox, or add the line <code>127.0.0.1 {hostname}</code> to your hosts file.
          {protocol === "https:" && " The browser must also trust ca.pem, whose path the lab printed when it started."}
        </>
      ) : (
        "That name must lead to the lab, with a certificate that this browser trusts."
      )}
    </p>
  );
}
