import { expect, test } from "vitest";
import type { ChatEvent } from "../../torture/chats.ts";
import { Dice } from "../../torture/dice.ts";
import { Findings } from "../../torture/findings.ts";
import { judgeChat, judgeFaults, judgePayments } from "../../torture/judge.ts";
import { Ledger } from "../../torture/ledger.ts";
import type { PaymentRecord } from "../../torture/payments.ts";
import { QUICK } from "../../torture/plan.ts";

function broken(judge: (findings: Findings) => void) {
  const findings = new Findings();
  judge(findings);
  return findings.verdicts().flatMap(({ id, offenders }) => (offenders.length > 0 ? id : []));
}

const terms = { invoice: "invoice-1", cents: 500 };
const effect = { operationId: "op_1", account: "alice", terms, at: 20 };
const payment: PaymentRecord = {
  invoice: "invoice-1",
  account: "alice",
  operationId: "op_1",
  approvals: [{ terms, at: 10 }],
  told: ["done", "done"],
  newTermsAt: [5],
  isOpen: false,
};

test.for<[string, Partial<PaymentRecord>, (typeof effect)[], string[]]>([
  ["performed once", {}, [effect], []],
  ["refused", { told: ["failed"] }, [], []],
  ["performed twice", {}, [effect, effect], ["twice"]],
  ["never approved", { approvals: [], told: [] }, [effect], ["unapproved"]],
  ["performed before its approval", {}, [{ ...effect, at: 8 }], ["unapproved"]],
  ["performed on other terms", {}, [{ ...effect, terms: { ...terms, cents: 501 } }], ["unapproved"]],
  ["performed for another account", {}, [{ ...effect, account: "bob" }], ["unapproved"]],
  ["performed as another operation", {}, [{ ...effect, operationId: "op_2" }], ["unapproved"]],
  ["once reported as failed", { told: ["done", "failed"] }, [effect], ["falseFailure"]],
  ["answered with new terms after its effect", { newTermsAt: [30] }, [effect], ["falseFailure"]],
  ["reported as done without an effect", {}, [], ["falseSuccess"]],
  ["left without an outcome", { told: [], isOpen: true }, [effect], ["unsettled"]],
])("judges a payment that was %s", ([, changes, effects, expected]) => {
  expect(broken((findings) => judgePayments(findings, [{ ...payment, ...changes }], effects))).toEqual(expected);
});

/** A small letter is a message, and the capital is its reply. */
function logOf(letters: string): ChatEvent[] {
  return [...letters].map((letter) => {
    const text = letter.toLowerCase();
    const reply = { id: letter, role: "company", text: `Heard ${text}`, as_of_request: text } as const;
    return { id: letter, message: letter === text ? { id: text, role: "user", text } : reply };
  });
}

test.for<[string, string, string[]]>([
  ["aAbBcC", "aAbBcC", []],
  ["acAbCB", "acAbCB", []],
  ["aAbB", "aAbB", ["messageLost"]],
  ["aAbBc", "aAbBc", ["messageLost"]],
  ["aAbbBcC", "aAbbBcC", ["messageRepeated"]],
  ["aAAbBcC", "aAAbBcC", ["messageRepeated"]],
  ["bBaAcC", "bBaAcC", ["messageOrder"]],
  ["aAbcCB", "aAbcCB", ["messageOrder"]],
  ["AabBcC", "AabBcC", ["messageOrder"]],
  ["aAbBcC", "aAbcC", ["messageOrder"]],
])("judges the log %s, followed as %s, when b and c were sent at once after a", ([log, followed, expected]) => {
  const record = { name: "chat", bursts: [["a"], ["b", "c"]], log: logOf(log), followed: logOf(followed) };
  expect(broken((findings) => judgeChat(findings, record))).toEqual(expected);
});

test("fails a run in which too few faults landed", () => {
  const findings = new Findings();
  for (let kills = 1; kills < QUICK.kills; kills++) findings.count("kills");
  judgeFaults(findings, QUICK);
  expect(findings.verdicts().at(-1)?.offenders).toContain(`kills: ${QUICK.kills - 1} of ${QUICK.kills}`);
});

test("fails a run whose approvals were all refused, and whose turns were all given up", () => {
  const findings = new Findings();
  const sorry = { id: "A", role: "company", text: "Something went wrong.", as_of_request: "a" } as const;
  const log = [...logOf("a"), { id: "A", message: sorry }];
  judgeChat(findings, { name: "chat", bursts: [["a"]], log, followed: log });
  judgePayments(findings, [{ ...payment, told: ["failed"] }], []);
  judgeFaults(findings, { ...QUICK, approvals: 1, messages: 1 });
  expect(findings.verdicts().at(-1)?.offenders).toEqual(
    expect.arrayContaining(["approvals: performed: 0 of 1", "messages: answered: 0 of 1"]),
  );
});

test("the ledger books a repeated order again, and none after it has said never", async () => {
  const ledger = new Ledger(new Dice("1"), new Findings());
  ledger.calm();
  const pay = (operationId: string) => ledger.answer({ ask: "pay", operationId, account: "alice", terms }, 0);
  const recover = (operationId: string) => ledger.answer({ ask: "recover", operationId }, 0);
  expect([await pay("op_1"), await pay("op_1"), await recover("op_1")]).toEqual(["paid", "paid", "done"]);
  expect([await recover("op_2"), await pay("op_2")]).toEqual(["never", "fenced"]);
  expect(ledger.effects.map(({ operationId }) => operationId)).toEqual(["op_1", "op_1"]);
});
