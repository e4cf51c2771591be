import { stored } from "../state/stored";
import type { ApiError, ErrorCode, Operations } from "./types";

export const token = stored<string | null>("token", null, { acrossTabs: true });
/** Nudge stopped knowing this browser, which has not been paired since. */
export const wasUnpaired = stored("wasUnpaired", false, { acrossTabs: true });

/** A refused or failed call. The message is fit to show. */
export class CallError extends Error {
  constructor(
    readonly code: ErrorCode | "unreachable",
    message: string,
  ) {
    super(message);
  }
}

let reads = new AbortController();

/** Gives up on reads under way: one that was sent into a dead link would hold its screen back after a reconnect. */
export function dropReads(): void {
  reads.abort();
  reads = new AbortController();
}

export async function call<Name extends keyof Operations>(
  name: Name,
  input: Operations[Name]["input"],
  signal = /^(get|list)_/.test(name) ? reads.signal : undefined,
): Promise<Operations[Name]["output"]> {
  const used = token.peek();
  try {
    return await post(name, input, { headers: { Authorization: `Bearer ${used}` }, signal });
  } catch (error) {
    // The browser may have been paired anew while this call was under way.
    if (hasCode(error, "unauthenticated") && used && token.peek() === used) {
      wasUnpaired.value = true;
      token.value = null;
    }
    throw error;
  }
}

export async function post<Output>(path: string, input: object, init: RequestInit = {}): Promise<Output> {
  let response: Response;
  let body: unknown;
  try {
    response = await fetch(`/api/v1/${path}`, {
      ...init,
      method: "POST",
      headers: { "Content-Type": "application/json", ...init.headers },
      body: JSON.stringify(input),
    });
    body = await response.json();
  } catch {
    throw new CallError("unreachable", "Nudge is not reachable. Check that it is running, then try again.");
  }
  if (response.ok) return body as Output;
  const { error } = body as { error: ApiError };
  throw new CallError(error.code, error.message);
}

export function hasCode(error: unknown, code: CallError["code"]): boolean {
  return error instanceof CallError && error.code === code;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
