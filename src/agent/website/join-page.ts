import { z } from "zod";
import { parseUrl } from "../../protocol/urls.ts";
import type { BrowserPage, BrowserResponse } from "./api.ts";

/* The browser's part of a join (6). It is given no header, token or code, only the endpoint's URL. */

const FORM = `document.querySelector('form input[name="code"]')?.form`;

/** In one step, so that the address is that of the page which the code is from. Fields can hide a form's properties. */
const READ = `((form) => form && {
  page: location.href,
  action: new URL(form.getAttribute("action") || location.href, document.baseURI).href,
  method: form.getAttribute("method")?.toLowerCase(),
  code: form.querySelector('input[name="code"]').value,
})(${FORM})`;

/** Later, or the navigation could end the script before it has answered. */
const SUBMIT = `void setTimeout(() => HTMLFormElement.prototype.submit.call(${FORM}))`;

const joinForm = z.object({ page: z.string(), action: z.string(), method: z.literal("post"), code: z.string().min(1) });

/** Step 1. Gives nothing unless the endpoint itself answered, with a form that posts to it (10.6). */
export async function loadCode(page: BrowserPage, endpoint: string): Promise<string | undefined> {
  const response = await page.goto(endpoint);
  if (response?.status() !== 200) return undefined;
  const form = joinForm.safeParse(await page.evaluate(READ)).data;
  return form && [response.url(), form.page, form.action].every((url) => isAt(url, endpoint)) ? form.code : undefined;
}

/** Step 3. */
export function submitCode(page: BrowserPage, endpoint: string): Promise<boolean> {
  return postForm(page, endpoint, SUBMIT);
}

/** Runs a script that submits a form. The endpoint's own answer decides, since the page that it redirects to may be an error. */
export async function postForm(page: BrowserPage, endpoint: string, script: string): Promise<boolean> {
  let status: number | undefined;
  const listener = (response: BrowserResponse): void => {
    if (response.request().method() === "POST" && isAt(response.url(), endpoint)) status ??= response.status();
  };
  page.on("response", listener);
  try {
    await Promise.all([page.waitForNavigation(), page.evaluate(script)]);
  } catch (error) {
    if (status === undefined) throw error;
  } finally {
    page.off("response", listener);
  }
  return status !== undefined && status < 400;
}

/** 10.2: whoever looks at the tab next must not find a code in it. */
export async function leaveJoinPage(page: BrowserPage): Promise<void> {
  await page.goto("about:blank").catch(() => {});
}

function isAt(url: string, endpoint: string): boolean {
  return parseUrl(url)?.href === new URL(endpoint).href;
}
