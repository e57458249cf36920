import { type Figure, inParallel, percentile, times } from "./figures.ts";
import { type Prepared, type Replica, totalUsage, withFleet, withPostgres, withSqlite } from "./fleet.ts";

const CONNECTIONS = 32;
const USERS = 100;
const REQUESTS = { warming: 1500, timed: 1500 };
const NEW_USERS = { warming: 1500, timed: 1500 };

/** The signed-in read of the pair `session`. With two replicas, each User's requests alternate between them. */
export function postgres(): Promise<Figure[]> {
  return withPostgres((url) =>
    withFleet(url, 2, async ({ replicas, newUser }) => {
      const users = await times(USERS, newUser);
      await inParallel(users, 8, (user, index) => {
        user.browser.cookies.set("customer", `c${index}`);
        return user.signIn();
      });
      const reads = async (count: number): Promise<Prepared[]> =>
        (await times(count / USERS, () => Promise.all(users.map((user) => user.prepare("GET /orders"))))).flat();
      const isCorrect = (body: string, index: number): boolean => body === `{"account":"c${index % USERS}"}`;
      for (const replica of replicas) await measure("", [replica], await reads(REQUESTS.warming), isCorrect);
      return [
        ...(await measure("one replica", replicas.slice(0, 1), await reads(REQUESTS.timed), isCorrect)),
        ...(await measure("two replicas", replicas, await reads(REQUESTS.timed), isCorrect)),
      ];
    }),
  );
}

/** A first request has a delegation to verify, a key to import and a Session to store. The second has none. */
export function newUser(): Promise<Figure[]> {
  return withSqlite((path) =>
    withFleet(path, 1, async (fleet) => {
      const visit = async (count: number): Promise<Figure[]> => {
        const users = await times(count, fleet.newUser);
        const round = async (name: string): Promise<Figure[]> => {
          const requests = await Promise.all(users.map((user) => user.prepare("GET /menu")));
          return measure(name, fleet.replicas, requests, (body) => body === '{"items":["gyoza"]}');
        };
        return [...(await round("first request")), ...(await round("second request"))];
      };
      await visit(NEW_USERS.warming);
      return visit(NEW_USERS.timed);
    }),
  );
}

async function measure(
  name: string,
  replicas: Replica[],
  requests: Prepared[],
  isCorrect: (body: string, index: number) => boolean,
): Promise<Figure[]> {
  const delays: number[] = [];
  const before = await totalUsage(replicas);
  const began = performance.now();
  await inParallel(requests, CONNECTIONS, async (request, index) => {
    const sentAt = performance.now();
    const body = await replicas[(index + Math.floor(index / USERS)) % replicas.length]?.send(request);
    if (!body || !isCorrect(body, index)) throw new Error(`${request[0]} gave a wrong answer: ${body}`);
    delays.push(performance.now() - sentAt);
  });
  const seconds = (performance.now() - began) / 1000;
  const after = await totalUsage(replicas);
  const statements = (after.statements - before.statements) / requests.length;
  return [
    { name: `${name}, CPU of a request`, value: (after.cpu - before.cpu) / requests.length, unit: "µs" },
    ...(statements > 0 ? [{ name: `${name}, statements`, value: statements, unit: "a request" }] : []),
    { name: `${name}, requests`, value: requests.length / seconds, unit: "a second" },
    { name: `${name}, p99`, value: percentile(delays, 0.99), unit: "ms" },
  ];
}
