import { expect, test } from "vitest";
import { parseApprovalHeader, serializeApprovalHeader } from "../../src/protocol/operations.ts";

const parse = (header: string) => parseApprovalHeader(header, (problem) => new Error(problem));
const required = 'operation_id="op_1", revision="r-1", approver="user"';

test("an approval is a Dictionary of Strings and one Integer", () => {
  const header = `${required}, approved_at=1700000000, input_type="tap"`;
  const approval = {
    operation_id: "op_1",
    revision: "r-1",
    approver: "user",
    approved_at: 1.7e9,
    input_type: "tap",
  } as const;
  expect(serializeApprovalHeader({ ...approval, reference: undefined })).toBe(header);
  expect(parse(header)).toEqual(approval);
});

test("unknown members and odd optional ones are dropped", () => {
  expect(parse(`${required}, approved_at="now", input_type=?1, more=(1 2)`)).toEqual(parse(required));
});

test.each([
  ['{"operation_id":"op_1"}', "not an RFC 9651 Dictionary"],
  ['operation_id="op_1", approver="user"', "revision is missing"],
  [`${required}, revision=1`, "revision is wrong"],
  [`${required}, operation_id="a b"`, "operation_id is wrong"],
  [`${required}, approver="model"`, "approver is wrong"],
])("refuses %s", (header, problem) => {
  expect(() => parse(header)).toThrow(problem);
});
