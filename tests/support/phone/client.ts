import { once } from "node:events";
import { connect, type TLSSocket } from "node:tls";
import { Client, pairingCode } from "../client.ts";
import type { Reply, RequestOptions } from "../http.ts";
import type { Machine } from "./network.ts";

export const IPHONE =
  "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.0 Mobile/15E148 Safari/604.1";

/** The HTTP API from another machine, over TLS, as seen by someone who went past the browser's warning. */
export class PhoneClient extends Client {
  private readonly machine: Machine;

  constructor(machine: Machine, link: string, token = "") {
    // TLS is put under each request by `post`.
    super(`http://${new URL(link).host}`, token);
    this.machine = machine;
  }

  override async pair(link: string): Promise<this> {
    const { status, text } = await this.post("pair", { code: pairingCode(link) });
    if (status !== 200) throw new Error(`pair answered ${status}: ${text}`);
    this.token = JSON.parse(text).token;
    return this;
  }

  override post(operation: string, input: unknown = {}, options: RequestOptions = {}): Promise<Reply> {
    const headers = { "user-agent": IPHONE, ...options.headers };
    return super.post(operation, input, { ...options, headers, createConnection: () => this.connect() });
  }

  /** The SHA-256 of the certificate that the computer shows, in hex. */
  async fingerprint(): Promise<string> {
    const socket = this.connect();
    await once(socket, "secureConnect");
    const { fingerprint256 } = socket.getPeerCertificate();
    socket.destroy();
    return hexOf(fingerprint256);
  }

  private connect(): TLSSocket {
    const { hostname, port } = new URL(this.url);
    return connect({ socket: this.machine.connect(hostname, Number(port)), rejectUnauthorized: false });
  }
}

/** A fingerprint without its spacing. */
export function hexOf(fingerprint: string | null): string {
  return (fingerprint ?? "").replace(/[\s:]/g, "").toLowerCase();
}
