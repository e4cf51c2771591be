import { type IncomingHttpHeaders, request } from "node:http";
import type { Socket } from "node:net";
import { buffer } from "node:stream/consumers";

export interface Reply {
  status: number;
  headers: IncomingHttpHeaders;
  bytes: Buffer;
  text: string;
}

export interface RequestOptions {
  method?: string;
  headers?: Record<string, string>;
  body?: string;
  signal?: AbortSignal;
  createConnection?: () => Socket;
}

/** One request with exactly these headers; `fetch` would not let a test choose the Host. */
export function send(url: string, { body, ...options }: RequestOptions = {}): Promise<Reply> {
  return new Promise((resolve, reject) => {
    const outgoing = request(url, options, (incoming) => {
      const { statusCode: status = 0, headers } = incoming;
      buffer(incoming).then((bytes) => resolve({ status, headers, bytes, text: bytes.toString() }), reject);
    });
    outgoing.on("error", reject).end(body);
  });
}

export function postJson(url: string, input: unknown, options: RequestOptions = {}): Promise<Reply> {
  const headers = { "content-type": "application/json", ...options.headers };
  return send(url, { method: "POST", body: JSON.stringify(input), ...options, headers });
}

export function bearer(token: string): Record<string, string> {
  return { authorization: `Bearer ${token}` };
}
