/* How a replica reaches the ledger: one line of JSON each way, over a loopback socket. */
import { once } from "node:events";
import { type AddressInfo, connect, createServer } from "node:net";
import { createInterface } from "node:readline";

export interface Terms {
  invoice: string;
  cents: number;
}

export type Question =
  | { ask: "price"; invoice: string }
  | { ask: "pay"; operationId: string; account: string; terms: Terms }
  | { ask: "recover"; operationId: string }
  | { ask: "reach"; point: "before a reply" | "after a reply" };

export interface Answers {
  price: number;
  pay: "paid" | "refused" | "repriced" | "busy" | "broken" | "fenced";
  recover: "done" | "never" | "unknown";
  reach: "go on";
}
export type Answer = Answers[keyof Answers];

export type AskLedger = <Asked extends Question>(question: Asked) => Promise<Answers[Asked["ask"]]>;

export async function serveLedger(
  answer: (question: Question, pid: number) => Promise<Answer>,
): Promise<{ port: number; close(): void }> {
  const server = createServer({ noDelay: true }, (socket) => {
    // A killed replica resets its socket.
    const ignore = (): void => {};
    createInterface({ input: socket.on("error", ignore) })
      .on("error", ignore)
      .on("line", async (line) => {
        const { id, pid, question } = JSON.parse(line);
        socket.write(`${JSON.stringify({ id, answer: await answer(question, pid) })}\n`);
      });
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return { port: (server.address() as AddressInfo).port, close: () => server.close() };
}

export function connectToLedger(port: number): AskLedger {
  const socket = connect({ host: "127.0.0.1", port, noDelay: true });
  const waiting = new Map<number, (answer: never) => void>();
  createInterface({ input: socket }).on("line", (line) => {
    const { id, answer } = JSON.parse(line);
    waiting.get(id)?.(answer as never);
    waiting.delete(id);
  });
  let asked = 0;
  return (question) =>
    new Promise((resolve) => {
      waiting.set(++asked, resolve);
      socket.write(`${JSON.stringify({ id: asked, pid: process.pid, question })}\n`);
    });
}
