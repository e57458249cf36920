import type { NextConfig } from "next";

// No other site may frame the login. Papaver itself needs no setting here.
export default {
  headers: () => [{ source: "/login", headers: [{ key: "content-security-policy", value: "frame-ancestors 'none'" }] }],
} satisfies NextConfig;
