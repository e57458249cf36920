import express from "express";
import { handler } from "papaver/node";
import { currentCustomer, localPath, logIn, sessions } from "./login.ts";
import { ordersOf } from "./orders.ts";
import { company } from "./poppy.ts";

const app = express();
app.use(sessions);
app.use(handler(company)); // After the session, and before anything that demands a login

app.get("/", (req, res) => {
  const customer = currentCustomer(req);
  if (!customer) return res.redirect("/login");
  const items = ordersOf(customer.id).map(
    ({ order_id, slot_id, moves }) => `<li>${text(`Order ${order_id} comes on ${slot_id}. Changes: ${moves}`)}</li>`,
  );
  res.send(page(`<ul>${items.join("")}</ul><a href="/poppy/agents">Connected agents</a>`));
});

app.get("/login", async (req, res) => {
  const agent = await company.agentSigningIn(localPath(req.query.next), { address: req.socket.remoteAddress });
  res.set("content-security-policy", "frame-ancestors 'none'");
  res.send(
    page(`${agent ? `<p>The Agent at <b>${text(agent.domain)}</b> asks to use your account.</p>` : ""}
<p>This is a demonstration with no real login.</p>
<form method="post"><button>Continue as Ines</button></form>`),
  );
});

app.post("/login", (req, res) => {
  logIn(req);
  res.redirect(303, localPath(req.query.next));
});

const port = Number(process.env.PORT ?? 3000);
app.listen(port, "127.0.0.1", (error) => {
  if (error) throw error;
  console.log(`Noodles is at http://localhost:${port}`);
});

function page(body: string): string {
  return `<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width">
<title>Noodles</title>
<body style="font: 1.1rem/1.5 system-ui; max-width: 30rem; margin: 15vh auto; padding: 1rem">
<h1>Noodles</h1>
${body}`;
}

function text(value: string): string {
  return value.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
