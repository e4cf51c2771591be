/**
 * One step of a scripted turn. A script is `MOCK[...]` or `MOCK64:<base64url>` in the prompt, or comes from
 * `Mock.when`. Without one the mock takes up an unfinished script of the session, or else echoes the prompt's last line.
 */
export type Step = Action & {
  /** Left out once this gate is open. */
  unless?: string;
};

export type Action =
  /** `$LAST` is the result of the last step that has one; `$MODEL`, `$EFFORT` and `$MODE` are the session's. */
  | { say: string }
  | { think: string }
  /** Sends "chunk 1 " to "chunk N ", `delay` milliseconds apart. */
  | { stream: number; delay?: number }
  /** Says "Message 1" to "Message N", each after a thought of its own. */
  | { series: number }
  | { write: string; content: string }
  | { shell: string }
  /** Calls a tool of the http server given with the session. */
  | { mcp: string; args?: object }
  | { plan: [text: string, status: "pending" | "in_progress" | "completed"][] }
  /** Reports a tool call without doing anything. The output is repeated `repeat` times. */
  | { tool: string; kind?: string; status?: "in_progress" | "completed" | "failed"; output?: string; repeat?: number }
  /** Asks for permission. The result is the kind of the chosen option, or "cancelled". */
  | {
      ask: string;
      kind?: string | null;
      options?: [id: string, kind: string][];
      command?: string;
      path?: string;
      /** Goes on without the answer. */
      background?: true;
    }
  /** Has the client read or write a file. If the client refuses, the result is its error, as JSON. */
  | { clientRead: string; line?: number; limit?: number }
  | { clientWrite: string; content: string }
  /** Has the client run a command. The result is its last answer to `terminal/output`, as JSON. */
  | {
      terminal: string;
      args?: string[];
      env?: Record<string, string>;
      cwd?: string;
      outputByteLimit?: number;
      /** Once the output holds this text, kills the command or leaves it running. */
      once?: [text: string, action: "kill" | "leave"];
    }
  /** The result is the agent's variables or the prompt's blocks, as JSON. */
  | { list: "environment" | "prompt" }
  /** Prints these bytes, given in hex, on stdout. */
  | { bytes: string; repeat?: number }
  /** Waits until the test opens this gate. */
  | { wait: string }
  /** Waits until cancelled. */
  | { hang: true }
  /** From here on a cancel is ignored, or answered with error -32800. */
  | { onCancel: "ignore" | "error" }
  /** Prints this on stderr and exits with status 3. */
  | { crash: string }
  /** Ends the turn with a JSON-RPC error. */
  | { fail: string; code?: number; data?: unknown }
  /** Prints a line that is not JSON on stdout. */
  | { garbage: string };

export interface JournalEntry {
  /** An ACP method, or `wait:<gate>`. */
  event: string;
  pid: number;
  params?: Json;
  /** At a gate: the token that the turn has for Nudge's tools. */
  token?: string;
}

// biome-ignore lint/suspicious/noExplicitAny: the mock takes the client's messages as they come.
export type Json = any;
export type Handler = (params: Json) => unknown;

export interface McpServer {
  type?: string;
  url: string;
  headers: { name: string; value: string }[];
}

export interface Session {
  id: string;
  cwd: string;
  server?: McpServer;
  settings: Record<string, string>;
  /** What `session/load` replays. */
  history: { sessionUpdate: string; text: string }[];
  /** The script of a turn that has not ended well. */
  unfinished?: Step[];
}

export interface Turn {
  session: Session;
  blocks: object[];
  cancelled: AbortController;
  onCancel?: "ignore" | "error";
  last: string;
}
