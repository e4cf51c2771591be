import type {
  AgentStatus,
  ApiError,
  Approval,
  Board,
  Card,
  Chat,
  Job,
  JobState,
  Operations,
  StartJob,
} from "../../ui/src/api/types.ts";
import { bearer, postJson, type Reply, type RequestOptions } from "./http.ts";
import { waitFor } from "./wait.ts";

export type Operation = keyof Operations;
export type Input<Name extends Operation> = Operations[Name]["input"];
export type Output<Name extends Operation> = Operations[Name]["output"];
export type Refusal = ApiError & { status: number };

/** A job that works on a card, and so always has one. */
export type WorkJob = Job & { cardId: string };

export function pairingCode(pairingUrl: string): string {
  return new URL(pairingUrl).hash.replace("#pair=", "");
}

export function cardIdOf({ id, cardId }: Job): string {
  if (!cardId) throw new Error(`The job ${id} has no card.`);
  return cardId;
}

export function refusalOf({ status, text }: Reply): Refusal {
  if (status === 200) throw new Error(`Expected a refusal, got ${text.slice(0, 500)}`);
  return { status, ...JSON.parse(text).error };
}

function resultOf<T>(what: string, { status, text }: Reply): T {
  if (status !== 200) throw new Error(`${what} answered ${status}: ${text}`);
  return JSON.parse(text);
}

/** The HTTP API as one caller sees it. */
export class Client {
  url: string;
  token: string;

  constructor(url = "", token = "") {
    this.url = url;
    this.token = token;
  }

  async pair(pairingUrl: string): Promise<this> {
    this.url = new URL(pairingUrl).origin;
    const reply = await postJson(`${this.url}/api/v1/pair`, { code: pairingCode(pairingUrl) });
    this.token = resultOf<{ token: string }>("pair", reply).token;
    return this;
  }

  post(operation: string, input: unknown = {}, options: RequestOptions = {}): Promise<Reply> {
    const headers = { ...bearer(this.token), ...options.headers };
    return postJson(`${this.url}/api/v1/${operation}`, input, { ...options, headers });
  }

  async call<Name extends Operation>(operation: Name, input: Input<Name>): Promise<Output<Name>> {
    return resultOf(operation, await this.post(operation, input));
  }

  /** Calls an operation that must fail. */
  async refusal(operation: string, input: unknown = {}, options?: RequestOptions): Promise<Refusal> {
    return refusalOf(await this.post(operation, input, options));
  }

  /** The board that a new store comes with. */
  async board(): Promise<Board> {
    return (await this.call("list_boards", {})).boards[0];
  }

  /** Every card of that board. */
  async cards(): Promise<Card[]> {
    const boardId = (await this.board()).id;
    const cards: Card[] = [];
    let cursor: string | undefined;
    do {
      const page = await this.call("list_cards", { boardId, cursor, limit: 1000 });
      cards.push(...page.cards);
      cursor = page.nextCursor;
    } while (cursor);
    return cards;
  }

  async cardTitles(): Promise<string[]> {
    return (await this.cards()).map(({ title }) => title);
  }

  async addCard(title: string, description?: string): Promise<Card> {
    return (await this.call("create_card", { title, description })).card;
  }

  /** The title of the list that a card is in. */
  async listOf(cardId: string): Promise<string | undefined> {
    const { card } = await this.call("get_card", { cardId });
    const { board } = await this.call("get_board", { boardId: card.boardId });
    return board.lists.find(({ id }) => id === card.listId)?.title;
  }

  /** Writes a card and gives it to an agent. */
  async giveCard(title: string, description?: string, choices: Omit<StartJob, "cardId"> = {}): Promise<WorkJob> {
    const card = await this.addCard(title, description);
    return { ...(await this.call("start_job", { cardId: card.id, ...choices })).job, cardId: card.id };
  }

  async job(jobId: string): Promise<Job> {
    return (await this.call("get_job", { jobId })).job;
  }

  waitForJob(jobId: string, until: JobState | ((job: Job) => unknown), milliseconds?: number): Promise<Job> {
    const accept = (job: Job) => {
      if (typeof until !== "string") return until(job);
      if (job.state !== until && job.finishedAt) throw new Error(`The job is ${job.state}, not ${until}: ${job.error}`);
      return job.state === until;
    };
    return waitFor(`the job to be ${until}`, () => this.job(jobId), accept, milliseconds);
  }

  /** By default, until the agent's turn is over. */
  waitForChat(
    chatId: string,
    until = (chat: Chat): unknown => chat.state === "idle",
    milliseconds?: number,
  ): Promise<Chat> {
    return waitFor(
      `the chat: ${until}`,
      async () => (await this.call("get_chat", { chatId })).chat,
      until,
      milliseconds,
    );
  }

  async openChat(agent = "mock"): Promise<string> {
    return (await this.call("create_chat", { agent })).chat.id;
  }

  /** Sends a message and waits for the whole reply. */
  async converse(chatId: string, text: string, milliseconds?: number): Promise<Chat> {
    await this.call("send_message", { chatId, text });
    return this.waitForChat(chatId, undefined, milliseconds);
  }

  async approvals(): Promise<Approval[]> {
    return (await this.call("get_computer", { check: false })).computer.approvals;
  }

  /** The oldest open approval, once there is one. */
  approval(): Promise<Approval> {
    return waitFor("an approval", async () => (await this.approvals())[0]);
  }

  /** An agent's status once its check is over. */
  checkedAgent(agentId: string, milliseconds?: number): Promise<AgentStatus> {
    const read = async () => (await this.call("get_computer", {})).computer.agents.find(({ id }) => id === agentId);
    const checked = (agent?: AgentStatus) => !agent?.checking && agent?.readiness !== "unknown";
    return waitFor(`the check of ${agentId}`, read, checked, milliseconds);
  }
}
