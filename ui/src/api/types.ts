// Generated from the operations by scripts/generate. Do not edit.

export interface Operations {
  whoami: { input: Whoami; output: UserResult };
  list_boards: { input: ListBoards; output: Boards };
  get_board: { input: GetBoard; output: BoardResult };
  create_board: { input: CreateBoard; output: BoardCreated };
  list_cards: { input: ListCards; output: Cards };
  get_card: { input: GetCard; output: CardResult };
  create_card: { input: CreateCard; output: CardCreated };
  update_card: { input: UpdateCard; output: CardResult };
  move_card: { input: MoveCard; output: CardResult };
  list_comments: { input: ListComments; output: Comments };
  add_comment: { input: AddComment; output: CommentResult };
  start_job: { input: StartJob; output: JobResult };
  get_job: { input: GetJob; output: JobResult };
  list_jobs: { input: ListJobs; output: Jobs };
  cancel_job: { input: CancelJob; output: JobResult };
  retry_job: { input: RetryJob; output: JobResult };
  get_job_transcript: { input: GetJobTranscript; output: Transcript };
  create_chat: { input: CreateChat; output: ChatResult };
  list_chats: { input: ListChats; output: Chats };
  get_chat: { input: GetChat; output: ChatResult };
  get_chat_transcript: { input: GetChatTranscript; output: Transcript };
  send_message: { input: SendMessage; output: ChatResult };
  stop_chat: { input: StopChat; output: ChatResult };
  check_agents: { input: CheckAgents; output: ComputerResult };
  install_agent: { input: InstallAgent; output: ComputerResult };
  cancel_install: { input: CancelInstall; output: ComputerResult };
  list_registry_agents: { input: ListRegistryAgents; output: RegistryAgents };
  set_agent_program: { input: SetAgentProgram; output: ComputerResult };
  set_api_key: { input: SetApiKey; output: ComputerResult };
  trust_agent: { input: TrustAgent; output: ComputerResult };
  start_sign_in: { input: StartSignIn; output: SignIn };
  get_sign_in: { input: GetSignIn; output: SignIn };
  type_in_sign_in: { input: TypeInSignIn; output: Done };
  cancel_sign_in: { input: CancelSignIn; output: Done };
  answer_approval: { input: AnswerApproval; output: Done };
  get_computer: { input: GetComputer; output: ComputerResult };
  set_workspace: { input: SetWorkspace; output: ComputerResult };
  set_folder_access: { input: SetFolderAccess; output: ComputerResult };
  run_checks: { input: RunChecks; output: Checks };
  set_paused: { input: SetPaused; output: ComputerResult };
  pick_folder: { input: PickFolder; output: PickedFolder };
  list_folders: { input: ListFolders; output: Folders };
  create_pairing: { input: CreatePairing; output: Pairing };
  open_window: { input: OpenWindow; output: Done };
  follow: { input: Follow; output: Changes };
  follow_boards: { input: FollowBoards; output: Changes };
}

/**
 * Who did something: a person, and the agent that acted for them if there was one.
 */
export type Actor = { userId: string, name: string, agent: string | null, };

/**
 * Adds a comment to a card.
 */
export type AddComment = {
/**
 * An agent working on a card may leave this out to mean that card.
 */
cardId?: string,
/**
 * Markdown.
 */
body: string, };

export type AgentStatus = { id: string, name: string, readiness: Readiness,
/**
 * A check is under way; `readiness` is the result of the one before.
 */
checking: boolean,
/**
 * What is wrong and what to do, unless the agent is ready.
 */
advice: string | null,
/**
 * When an agent that is out of usage can work again, if it said.
 */
resetsAt: Time | null, version: string | null, models: Array<Choice>, efforts: Array<Choice>,
/**
 * What `install_agent` would do; absent if it has nothing to offer.
 */
offer: InstallOffer | null, installing: InstallProgress | null,
/**
 * Why the last install or update failed.
 */
installError: string | null,
/**
 * Where to get an agent that Nudge cannot install.
 */
website: string | null,
/**
 * Known after a check.
 */
signInMethods: Array<Choice>,
/**
 * Whether `set_api_key` works for this agent.
 */
takesApiKey: boolean,
/**
 * The user chose to pay by use, with a key that is in the keychain.
 */
usesApiKey: boolean,
/**
 * The owner lets it work even where nothing can hold it back.
 */
trusted: boolean,
/**
 * Nudge has never been tried with the real agent.
 */
unverified: boolean, };

/**
 * Allows or refuses what an agent asked to do. The first answer counts; later ones change nothing.
 */
export type AnswerApproval = { approvalId: string, allow: boolean, };

/**
 * A refused or failed operation. The message names the cause and the next step.
 */
export type ApiError = { code: ErrorCode, message: string, };

export type AppWindow = "panel" | "board";

/**
 * Something that an agent wants to do, on a computer whose system cannot confine it.
 */
export type Approval = { id: string, agentName: string, folder: string, title: string,
/**
 * The exact command or input, if the agent gave it.
 */
detail: string, state: ApprovalState, };

export type ApprovalState = "open" | "allowed" | "refused" | "closed";

export type Attachment = { name: string,
/**
 * Such as image/png.
 */
mediaType: string,
/**
 * Base64.
 */
data: string, };

/**
 * How a turn is paid for.
 */
export type Billing = "signIn" | "apiKey";

export type Board = { id: string, title: string,
/**
 * Left to right.
 */
lists: Array<List>, };

export type BoardCreated = { board: Board, schema: string, entities: Array<Entity>, };

export type BoardResult = { board: Board, };

export type Boards = { boards: Array<Board>, };

/**
 * Stops an install. What was installed before stays.
 */
export type CancelInstall = { agent: string, };

/**
 * Stops a job. One that has ended already stays as it is.
 */
export type CancelJob = { jobId: string, };

/**
 * Ends a sign-in that is under way.
 */
export type CancelSignIn = { agent: string, };

export type Card = { id: string, boardId: string, listId: string, title: string,
/**
 * The start of the description, as one line.
 */
preview: string,
/**
 * Markdown. Only `get_card` returns it.
 */
description?: string, completed: boolean,
/**
 * Cards in a list are ordered by this, then by id.
 */
position: number, commentCount: number,
/**
 * The latest job.
 */
job: CardJob | null, createdAt: Time, updatedAt: Time,
/**
 * Of two copies of a card, the one with the higher revision is newer.
 */
revision: number, };

export type CardCreated = { card: Card, schema: string, entities: Array<Entity>, };

export type CardJob = { id: string, state: JobState, agentName: string | null, stopping: boolean, problem: ProblemKind | null, };

export type CardResult = { card: Card, };

export type Cards = { cards: Array<Card>, nextCursor?: string, };

/**
 * Something that changed, as it is now. Several changes to one thing arrive as one.
 */
export type Change = { "kind": "board", board: Board, } | { "kind": "card", card: Card, } | { "kind": "comments", cardId: string, } | { "kind": "job", job: Job, } | { "kind": "jobTranscript", jobId: string, } | { "kind": "notification", notification: Notification, } | { "kind": "chat", chat: Chat, } | { "kind": "chatTranscript", chatId: string, } | { "kind": "computer", computer: Computer, };

export type Changes = { cursor: string,
/**
 * The cursor was absent or from another life of the store: read everything afresh, then follow.
 */
reset: boolean, changes: Array<Change>, };

export type Chat = { id: string,
/**
 * The start of the first message; empty before that.
 */
title: string, agent: string, agentName: string, model: string | null, effort: string | null, workspace: string, state: ChatState,
/**
 * Someone pressed Stop and the agent has not ended yet.
 */
stopping: boolean, updatedAt: Time,
/**
 * The latest messages, oldest first. Only `get_chat` returns them.
 */
messages?: Array<Message>, };

export type ChatResult = { chat: Chat, };

export type ChatState = "idle" | "running" | "waiting";

export type Chats = { chats: Array<Chat>, nextCursor?: string, };

export type Check = { name: string, verdict: Verdict,
/**
 * What was found and, unless all is well, what to do.
 */
detail: string, };

/**
 * Looks for agents again and checks them in the background.
 */
export type CheckAgents = {
/**
 * All of them by default.
 */
agent?: string, };

export type Checks = { checks: Array<Check>, };

export type Choice = { id: string, name: string, };

export type Comment = { id: string, cardId: string, author: Actor,
/**
 * Markdown.
 */
body: string, createdAt: Time, };

export type CommentResult = { comment: Comment, };

export type Comments = { comments: Array<Comment>, nextCursor?: string, };

export type Computer = { version: string, agents: Array<AgentStatus>,
/**
 * Where jobs and new chats work; absent until one is chosen.
 */
workspace: Workspace | null,
/**
 * No new job starts while this is set.
 */
paused: boolean,
/**
 * The tray app is running, so `pick_folder` and `open_window` work.
 */
desktop: boolean,
/**
 * The system limits what agents can touch. Where it cannot, they ask before each command.
 */
confined: boolean,
/**
 * What agents are waiting to be allowed, oldest first.
 */
approvals: Array<Approval>, };

export type ComputerResult = { computer: Computer, };

/**
 * Makes a board with the lists Backlog, In progress, Review and Done.
 */
export type CreateBoard = { title: string, };

/**
 * Adds a card to the bottom of a list.
 */
export type CreateCard = { title: string,
/**
 * May be left out if listId is given or there is only one board.
 */
boardId?: string,
/**
 * The board's first list by default.
 */
listId?: string,
/**
 * Markdown.
 */
description?: string, };

/**
 * Opens a chat and starts its agent, which may read the folder but not change it.
 */
export type CreateChat = { agent: string, model?: string, effort?: string,
/**
 * The computer's current folder by default.
 */
workspace?: string, };

/**
 * Makes a link that pairs one browser on this computer. It works once, for 10 minutes.
 */
export type CreatePairing = Record<symbol, never>;

/**
 * The result of an operation that has nothing to report.
 */
export type Done = Record<symbol, never>;

export type Entity = { kind: EntityKind, id: string, title: string, boardId: string,
/**
 * Relative to the address of the page.
 */
url: string, };

export type EntityKind = "board" | "card";

/**
 * One step of a conversation. An entry can change while its turn runs; the index stays.
 */
export type Entry = { index: number, } & ({ "kind": "user", text: string,
/**
 * The names of the pictures and files sent with it.
 */
attachments: Array<string>, } | { "kind": "agent", text: string, continues: boolean, } | { "kind": "thought", text: string, continues: boolean, } | { "kind": "tool" } & ToolUse | { "kind": "approval" } & Approval | { "kind": "plan", steps: Array<PlanStep>, } | { "kind": "notice", text: string, problem: ProblemKind | null, } | { "kind": "turnEnd", at: Time, milliseconds: number, usage: Usage | null, billing: Billing, });

export type ErrorCode = "invalid" | "unauthenticated" | "forbidden" | "notFound" | "conflict" | "unavailable" | "internal";

export type FileEdit = { path: string,
/**
 * Absent for a new file.
 */
before: string | null, after: string, };

export type Folder = { name: string, path: string, };

/**
 * How far a job in a folder reaches. Chats only ever read.
 */
export type FolderAccess = "standard" | "push" | "full";

export type Folders = {
/**
 * From the top down to the listed folder, which is last.
 */
trail: Array<Folder>, folders: Array<Folder>,
/**
 * There were more than 1,000; the rest are left out.
 */
more: boolean, };

/**
 * Waits until something changes after the cursor, for under a minute, and returns what did.
 */
export type Follow = {
/**
 * Without one the answer comes at once, with the cursor to follow from.
 */
cursor?: string, };

/**
 * Like `follow`, for boards alone.
 */
export type FollowBoards = { cursor?: string,
/**
 * False answers at once even if nothing has changed.
 */
wait?: boolean, };

/**
 * One board with its lists.
 */
export type GetBoard = { boardId: string, };

/**
 * One card with its description.
 */
export type GetCard = {
/**
 * An agent working on a card may leave this out to mean that card.
 */
cardId?: string, };

/**
 * One chat with its latest messages.
 */
export type GetChat = { chatId: string, };

/**
 * What was said and done in a chat.
 */
export type GetChatTranscript = { chatId: string, range?: TranscriptRange, };

/**
 * This computer's agents and folder. Agents that were never checked are checked now, in the background.
 */
export type GetComputer = {
/**
 * False starts no check.
 */
check?: boolean, };

/**
 * One job: its state, and its answer or error.
 */
export type GetJob = { jobId: string, };

/**
 * What the agent said and did in a job.
 */
export type GetJobTranscript = { jobId: string, range?: TranscriptRange, };

/**
 * What a sign-in shows. Waits, for under a minute, until that differs from the given revision.
 */
export type GetSignIn = { agent: string, revision?: number, };

/**
 * Starts to install or update an agent in Nudge's own folder. Its status shows the progress.
 */
export type InstallAgent = {
/**
 * One of this computer's agents, or an id from `list_registry_agents`.
 */
agent: string, };

export type InstallOffer = "install" | "update";

export type InstallProgress = {
/**
 * Such as "Downloading Claude".
 */
step: string,
/**
 * Bytes so far in this step.
 */
done: number, total: number | null, };

export type Job = { id: string, boardId: string, cardId: string, cardTitle: string, state: JobState,
/**
 * Someone pressed Stop and the agent has not ended yet.
 */
stopping: boolean,
/**
 * Absent until a computer has chosen, unless one was asked for.
 */
agent: string | null, agentName: string | null, model: string | null, effort: string | null, folder: string | null, attempt: number,
/**
 * The agent's last message, as Markdown.
 */
answer: string | null,
/**
 * Why the job failed, or why a queued job cannot start, with what to do.
 */
error: string | null, problem: ProblemKind | null, createdAt: Time, startedAt: Time | null, finishedAt: Time | null,
/**
 * Of two copies of a job, the one with the higher revision is newer.
 */
revision: number, };

export type JobResult = { job: Job, };

export type JobState = "queued" | "running" | "waiting" | "succeeded" | "failed" | "cancelled";

export type Jobs = { jobs: Array<Job>, nextCursor?: string, };

export type List = { id: string, title: string,
/**
 * What it means for a card to be here, whatever the list is called.
 */
stage: Stage | null, };

/**
 * The boards you are a member of, with their lists.
 */
export type ListBoards = Record<symbol, never>;

/**
 * The cards of a board, list by list, top to bottom.
 */
export type ListCards = { boardId: string,
/**
 * Only this list.
 */
listId?: string,
/**
 * The nextCursor of the page before.
 */
cursor?: string,
/**
 * 100 by default, 1000 at most.
 */
limit?: number, };

/**
 * The chats on this computer that have a message, most recent first.
 */
export type ListChats = { cursor?: string, limit?: number, };

/**
 * The comments on a card, oldest first.
 */
export type ListComments = {
/**
 * An agent working on a card may leave this out to mean that card.
 */
cardId?: string,
/**
 * The nextCursor of the page before.
 */
cursor?: string,
/**
 * 100 by default, 1000 at most.
 */
limit?: number, };

/**
 * The folders inside a folder on this computer.
 */
export type ListFolders = {
/**
 * The home folder by default.
 */
path?: string, };

/**
 * The jobs of a card, or without cardId all jobs that have not ended. Newest first.
 */
export type ListJobs = { cardId?: string,
/**
 * The nextCursor of the page before.
 */
cursor?: string,
/**
 * 100 by default, 1000 at most.
 */
limit?: number, };

/**
 * Other agents from the public ACP registry that can be installed on this computer.
 */
export type ListRegistryAgents = Record<symbol, never>;

export type Message = { role: Speaker, text: string, };

/**
 * Moves a card to a list. Landing in a Done list completes it; leaving one reopens it.
 */
export type MoveCard = { cardId: string, listId: string,
/**
 * The card to land above; the bottom of the list by default.
 */
beforeCardId?: string, };

export type Notification = { id: string, kind: NotificationKind, boardId: string, cardId: string, cardTitle: string,
/**
 * One sentence, such as "Claude finished. The card is ready for review."
 */
text: string, createdAt: Time, };

export type NotificationKind = "jobSucceeded" | "jobNeedsYou";

/**
 * Opens or raises one of the tray app's windows.
 */
export type OpenWindow = { window: AppWindow,
/**
 * One of the page's own addresses, such as a card's.
 */
path?: string, };

export type Pairing = { url: string, expiresAt: Time, };

/**
 * Shows the system's folder dialog and waits for the choice. Needs the tray app.
 */
export type PickFolder = {
/**
 * Picks a file instead.
 */
file?: boolean, };

export type PickedFolder = {
/**
 * Absent if the dialog was cancelled.
 */
path: string | null, };

export type PlanStep = { text: string, status: Progress, };

export type ProblemKind = "agentMissing" | "signedOut" | "outOfUsage" | "needsTrust" | "folderMissing" | "blocked" | "agentFailed";

export type Progress = "pending" | "running" | "done" | "failed";

export type Readiness = "unknown" | "ready" | "notInstalled" | "signedOut" | "outOfUsage" | "needsTrust" | "broken";

export type RegistryAgent = { id: string, name: string, version: string, description: string, };

export type RegistryAgents = { agents: Array<RegistryAgent>, };

/**
 * Queues a failed, stopped or held job again. The agent picks up its conversation.
 */
export type RetryJob = { jobId: string, };

/**
 * Checks agents, keychain, confinement, port and store. It starts the agents, so it takes some seconds.
 */
export type RunChecks = Record<symbol, never>;

/**
 * Sends a message and returns at once, with the chat running.
 */
export type SendMessage = { chatId: string, text: string,
/**
 * The board that the user is looking at.
 */
boardId?: string,
/**
 * 20 MiB in all.
 */
attachments?: Array<Attachment>, };

/**
 * Says where an agent's program is, when Nudge does not find it.
 */
export type SetAgentProgram = { agent: string, path: string, };

/**
 * Has an agent pay by use with an API key, which is kept in the keychain.
 */
export type SetApiKey = { agent: string,
/**
 * Leave it out to remove the key and go back to the agent's own sign-in.
 */
key?: string, };

/**
 * Sets how far jobs in a folder reach.
 */
export type SetFolderAccess = { path: string, access: FolderAccess, };

/**
 * Pauses or resumes the queue. Running jobs go on.
 */
export type SetPaused = { paused: boolean, };

/**
 * Sets the folder in which jobs and new chats work.
 */
export type SetWorkspace = { path: string, };

export type SignIn = { revision: number, state: SignInState,
/**
 * What the agent shows, as plain text.
 */
screen: string,
/**
 * The web addresses in it.
 */
links: Array<string>, takesInput: boolean,
/**
 * Why it failed, in the agent's words.
 */
error: string | null, };

export type SignInState = "running" | "succeeded" | "failed";

export type Speaker = "user" | "assistant" | "system";

export type Stage = "backlog" | "inProgress" | "review" | "done";

/**
 * Gives a card to an agent. The card moves to In progress, and to Review when the work is done.
 */
export type StartJob = { cardId: string,
/**
 * The first agent that is ready, by default.
 */
agent?: string, model?: string, effort?: string, };

/**
 * Starts an agent's own sign-in, in place of any that is under way for it.
 */
export type StartSignIn = { agent: string,
/**
 * One of its `signInMethods`; the first by default.
 */
method?: string, };

/**
 * Stops the agent's reply. The chat can go on afterwards.
 */
export type StopChat = { chatId: string, };

/**
 * A moment, to the millisecond; RFC 3339 on the wire.
 */
export type Time = string;

export type ToolAction = "read" | "edit" | "delete" | "move" | "search" | "run" | "think" | "fetch" | "other";

export type ToolUse = { title: string, action: ToolAction, status: Progress, output: string, edits: Array<FileEdit>,
/**
 * More is stored than is shown here; ask for this entry `whole`.
 */
shortened: boolean, };

export type Transcript = {
/**
 * Oldest first.
 */
entries: Array<Entry>,
/**
 * Pass as `since` to get what changes from here on.
 */
revision: number,
/**
 * Earlier entries match too; read them with `before`.
 */
more: boolean, };

/**
 * Which entries to read. The newest that match are returned.
 */
export type TranscriptRange = {
/**
 * Only entries added or changed after this `revision`.
 */
since?: number,
/**
 * Only entries with a lower index.
 */
before?: number, limit?: number,
/**
 * The one newest entry, with nothing shortened.
 */
whole?: boolean, };

/**
 * Lets an agent work although neither the system nor its own modes can hold it back.
 */
export type TrustAgent = { agent: string, trusted: boolean, };

/**
 * Types into a sign-in that takes input.
 */
export type TypeInSignIn = { agent: string,
/**
 * As a terminal would send it: "\r" for Enter, "\u001b[A" and "\u001b[B" for up and down.
 */
keys: string, };

/**
 * Changes the given fields of a card and leaves the others.
 */
export type UpdateCard = {
/**
 * An agent working on a card may leave this out to mean that card.
 */
cardId?: string, title?: string,
/**
 * Markdown; replaces the whole description.
 */
description?: string, };

export type Usage = { inputTokens: number, outputTokens: number, };

export type User = { id: string, email: string | null, displayName: string, };

export type UserResult = { user: User, };

export type Verdict = "good" | "limited" | "failed";

/**
 * The person you act for.
 */
export type Whoami = Record<symbol, never>;

export type Workspace = { path: string, name: string, exists: boolean, access: FolderAccess, };
