import type { ReactNode } from "react";

export const metadata = { title: "Noodles" };

export default function Layout({ children }: { children: ReactNode }) {
  return (
    <html lang="en">
      <body style={{ font: "1.1rem/1.5 system-ui", maxWidth: "30rem", margin: "15vh auto", padding: "1rem" }}>
        <h1>Noodles</h1>
        {children}
      </body>
    </html>
  );
}
