// Generated from the operations by scripts/generate. Do not edit.

export interface Operations {
  whoami: { input: Whoami; output: UserResult };
  update_profile: { input: UpdateProfile; output: UserResult };
  list_members: { input: ListMembers; output: Members };
  find_user_by_email: { input: FindUserByEmail; output: UserResult };
  my_notifications: { input: MyNotifications; output: Notifications };
  mark_notifications_read: { input: MarkNotificationsRead; output: Done };
  list_boards: { input: ListBoards; output: Boards };
  get_board: { input: GetBoard; output: BoardResult };
  create_board: { input: CreateBoard; output: BoardCreated };
  update_board: { input: UpdateBoard; output: BoardResult };
  delete_board: { input: DeleteBoard; output: Boards };
  list_lists: { input: ListLists; output: Lists };
  create_list: { input: CreateList; output: ListCreated };
  update_list: { input: UpdateList; output: BoardResult };
  delete_list: { input: DeleteList; output: BoardResult };
  create_label: { input: CreateLabel; output: LabelCreated };
  update_label: { input: UpdateLabel; output: BoardResult };
  delete_label: { input: DeleteLabel; output: BoardResult };
  list_cards: { input: ListCards; output: Cards };
  my_cards: { input: MyCards; output: Cards };
  search_cards: { input: SearchCards; output: Cards };
  get_card: { input: GetCard; output: CardDetails };
  create_card: { input: CreateCard; output: CardCreated };
  update_card: { input: UpdateCard; output: CardResult };
  move_card: { input: MoveCard; output: CardResult };
  set_card_completed: { input: SetCardCompleted; output: CardResult };
  delete_card: { input: DeleteCard; output: CardResult };
  restore_card: { input: RestoreCard; output: CardResult };
  list_trash: { input: ListTrash; output: Cards };
  list_comments: { input: ListComments; output: Comments };
  add_comment: { input: AddComment; output: CommentResult };
  list_activity: { input: ListActivity; output: Activities };
  list_canvases: { input: ListCanvases; output: Canvases };
  get_canvas: { input: GetCanvas; output: CanvasDetails };
  create_canvas: { input: CreateCanvas; output: CanvasCreated };
  update_canvas: { input: UpdateCanvas; output: Done };
  delete_canvas: { input: DeleteCanvas; output: Done };
  get_canvas_node: { input: GetCanvasNode; output: NodeResult };
  create_html_node: { input: CreateHtmlNode; output: NodeCreated };
  update_html_node: { input: UpdateHtmlNode; output: NodeResult };
  create_canvas_node: { input: CreateCanvasNode; output: NodeCreated };
  update_canvas_node: { input: UpdateCanvasNode; output: NodeResult };
  delete_canvas_node: { input: DeleteCanvasNode; output: NodeResult };
  propose_job: { input: ProposeJob; output: CardResult };
  dismiss_proposal: { input: DismissProposal; output: CardResult };
  start_job: { input: StartJob; output: JobResult };
  get_job: { input: GetJob; output: JobResult };
  list_jobs: { input: ListJobs; output: Jobs };
  cancel_job: { input: CancelJob; output: JobResult };
  retry_job: { input: RetryJob; output: JobResult };
  get_job_transcript: { input: GetJobTranscript; output: Transcript };
  start_intake: { input: StartIntake; output: JobResult };
  ask_human: { input: AskHuman; output: Done };
  answer_job: { input: AnswerJob; output: JobResult };
  steer_job: { input: SteerJob; output: JobResult };
  list_needs_you: { input: ListNeedsYou; output: Jobs };
  dismiss_job: { input: DismissJob; output: JobResult };
  get_artifact: { input: GetArtifact; output: FileContent };
  list_ci_workflows: { input: ListCiWorkflows; output: Workflows };
  run_ci_workflow: { input: RunCiWorkflow; output: PipelineResult };
  list_machines: { input: ListMachines; output: Machines };
  reload_machine: { input: ReloadMachine; output: Done };
  forget_machine: { input: ForgetMachine; output: Machines };
  set_board_defaults: { input: SetBoardDefaults; output: BoardResult };
  set_board_folder: { input: SetBoardFolder; output: ComputerResult };
  set_limit_plan: { input: SetLimitPlan; output: ComputerResult };
  get_job_changes: { input: GetJobChanges; output: JobChanges };
  get_file_diff: { input: GetFileDiff; output: FileDiff };
  get_file_version: { input: GetFileVersion; output: FileContent };
  undo_job: { input: UndoJob; output: FolderResult };
  redo_job: { input: RedoJob; output: FolderResult };
  keep_changes: { input: KeepChanges; output: FolderResult };
  discard_changes: { input: DiscardChanges; output: Done };
  accept_job: { input: AcceptJob; output: JobResult };
  commit_job: { input: CommitJob; output: JobChanges };
  revert_commits: { input: RevertCommits; output: JobChanges };
  get_storage: { input: GetStorage; output: Storage };
  clean_up_storage: { input: CleanUpStorage; output: Storage };
  set_folder_undo: { input: SetFolderUndo; output: ComputerResult };
  preview_schedule: { input: PreviewSchedule; output: SchedulePreview };
  set_auto_start: { input: SetAutoStart; output: CardResult };
  confirm_auto_start: { input: ConfirmAutoStart; output: CardResult };
  import_file: { input: ImportFile; output: Imported };
  export_boards: { input: ExportBoards; output: Exported };
  list_backups: { input: ListBackups; output: Backups };
  create_backup: { input: CreateBackup; output: BackupResult };
  restore_backup: { input: RestoreBackup; output: Done };
  list_apps: { input: ListApps; output: McpApps };
  connect_app: { input: ConnectApp; output: McpApps };
  create_chat: { input: CreateChat; output: ChatResult };
  list_chats: { input: ListChats; output: Chats };
  get_chat: { input: GetChat; output: ChatResult };
  get_chat_transcript: { input: GetChatTranscript; output: Transcript };
  send_message: { input: SendMessage; output: ChatResult };
  stop_chat: { input: StopChat; output: ChatResult };
  wake_chat: { input: WakeChat; output: Done };
  unqueue_message: { input: UnqueueMessage; output: ChatResult };
  rename_chat: { input: RenameChat; output: ChatResult };
  delete_chat: { input: DeleteChat; output: Done };
  make_task: { input: MakeTask; output: JobResult };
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
  open_window: { input: OpenWindow; output: Done };
  list_folders: { input: ListFolders; output: Folders };
  create_folder: { input: CreateFolder; output: Folders };
  set_folder_shared: { input: SetFolderShared; output: ComputerResult };
  create_pairing: { input: CreatePairing; output: Pairing };
  list_devices: { input: ListDevices; output: Devices };
  rename_device: { input: RenameDevice; output: Devices };
  revoke_device: { input: RevokeDevice; output: Devices };
  set_phone_access: { input: SetPhoneAccess; output: Devices };
  follow: { input: Follow; output: Changes };
  follow_boards: { input: FollowBoards; output: Changes };
}

/**
 * Moves a job's card to Done. Its changes can still be undone, until they are cleaned up.
 */
export type AcceptJob = { jobId: string, };

export type Activities = { activities: Array<Activity>, nextCursor?: string, };

export type Activity = { id: string, actor: Actor,
/**
 * What they did, such as "moved it to Review".
 */
text: string, createdAt: Time, };

/**
 * Who did something: a person, and the agent that acted for them if there was one.
 */
export type Actor = { userId: string, name: string, agent: string | null, };

/**
 * Adds a comment to a card. @username notifies that member. From a person, @agent gets an answer from an agent.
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
 * Answers a job's question. The agent goes on in the same conversation.
 */
export type AnswerJob = { jobId: string, text: string, };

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

/**
 * An output file of a job.
 */
export type Artifact = { id: string, name: string,
/**
 * As the agent gave it; never trust it to be safe to show.
 */
contentType: string, size: number, };

/**
 * Asks the person something that you cannot go on without. End your turn after it; their answer starts the next.
 */
export type AskHuman = { question: string, };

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
 * When a card goes to an agent by itself: at its time, once all that it waits for is done.
 */
export type AutoStart = {
/**
 * As Nudge understood it, such as "Every Monday at 09:00".
 */
when: string | null, timeZone: string, nextAt: Time | null, repeats: boolean,
/**
 * Cards' ids.
 */
waitsFor: Array<string>, agent: string | null,
/**
 * An agent edited the card, so it does not start until a person calls `confirm_auto_start`.
 */
needsConfirming: boolean, };

export type Backup = { path: string, reason: BackupReason, createdAt: Time, bytes: number, };

export type BackupReason = "daily" | "asked" | "beforeRestore" | "beforeUpdate";

export type BackupResult = { backup: Backup, };

export type Backups = { backups: Array<Backup>, };

/**
 * How a turn is paid for.
 */
export type Billing = "signIn" | "apiKey";

export type Board = { id: string, title: string,
/**
 * Left to right.
 */
lists: Array<List>, labels: Array<Label>, members: Array<User>,
/**
 * Yours.
 */
role: BoardRole, defaults: BoardDefaults, };

export type BoardCreated = { board: Board, schema: string, entities: Array<Entity>, };

/**
 * What a board's jobs start with.
 */
export type BoardDefaults = { agent: string | null,
/**
 * Used with that agent only.
 */
model: string | null,
/**
 * Told to the agent of every job.
 */
instructions: string,
/**
 * On GitHub, as owner/name or its address. Jobs can then run its workflows.
 */
repository: string | null, };

export type BoardFolder = { boardId: string, workspace: Workspace, };

export type BoardResult = { board: Board, };

export type BoardRole = "owner";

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

export type Canvas = { id: string, boardId: string, title: string, };

export type CanvasCreated = { canvas: Canvas, schema: string, entities: Array<Entity>, };

export type CanvasDetails = { canvas: Canvas, nodes: Array<CanvasNode>, nextCursor?: string, };

export type CanvasNode = { id: string, canvasId: string, kind: NodeKind, title: string,
/**
 * A note's Markdown, a card's id, a page's HTML or a Canva embed address. `get_canvas` leaves out HTML.
 */
content: string | null,
/**
 * Why stored HTML cannot be shown.
 */
unsupported: string | null, x: number, y: number, width: number, height: number,
/**
 * Goes up with each change of the content.
 */
contentRevision: number, };

export type Canvases = { canvases: Array<Canvas>, };

export type Card = { id: string, boardId: string, listId: string, title: string,
/**
 * The start of the description, as one line.
 */
preview: string,
/**
 * Markdown. Only `get_card` returns it.
 */
description?: string,
/**
 * Goes up with each change of the description; see `update_card`.
 */
descriptionRevision: number, completed: boolean, icon: string | null,
/**
 * A day, YYYY-MM-DD, the same in every time zone.
 */
dueDate: string | null, priority: Priority | null, assigneeIds: Array<string>, labelIds: Array<string>, parentCardId: string | null, subtasks: Tally,
/**
 * The tick boxes in the description.
 */
checklist: Tally,
/**
 * The agent or app that suggests giving this card to an agent.
 */
proposedBy: string | null, autoStart: AutoStart | null,
/**
 * Set while it is in the trash.
 */
deletedAt: Time | null,
/**
 * Cards in a list are ordered by this, then by id.
 */
position: number, commentCount: number,
/**
 * The latest job that works on it.
 */
job: CardJob | null, createdAt: Time, updatedAt: Time,
/**
 * Of two copies of a card, the one with the higher revision is newer.
 */
revision: number, };

export type CardCreated = { card: Card, schema: string, entities: Array<Entity>, };

export type CardDetails = { card: Card, subtasks: Array<Card>, };

export type CardJob = { id: string, state: JobState, agentName: string | null, stopping: boolean, problem: ProblemKind | null, quietSince: Time | null, resumesAt: Time | null, };

export type CardResult = { card: Card, };

export type Cards = { cards: Array<Card>, nextCursor?: string, };

/**
 * Something that changed, as it is now. Several changes to one thing arrive as one.
 */
export type Change = { "kind": "board", board: Board, } | { "kind": "card", card: Card, } | { "kind": "canvas", boardId: string, canvasId: string, } | { "kind": "comments", cardId: string, } | { "kind": "job", job: Job, } | { "kind": "machine", machine: Machine, } | { "kind": "schedule" } | { "kind": "jobTranscript", jobId: string, } | { "kind": "notification", notification: Notification, } | { "kind": "chat", chat: Chat, } | { "kind": "chatDeleted", chatId: string, } | { "kind": "devices" } | { "kind": "chatTranscript", chatId: string, } | { "kind": "computer", computer: Computer, };

export type ChangeState = "held" | "applied" | "undone";

export type ChangedFile = {
/**
 * Inside the job's folder, with forward slashes.
 */
path: string, change: FileChange, renamedFrom: string | null, kind: FileKind, state: ChangeState, bytesBefore: number | null, bytesAfter: number | null,
/**
 * Nothing ties it to the agent, so undo leaves it unless it is named.
 */
possiblyYours: boolean,
/**
 * False if a version was too large to keep.
 */
canUndo: boolean, };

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
 * Sent while the agent was replying. Each is sent on when the reply before it ends or is stopped.
 */
queued: Array<QueuedMessage>,
/**
 * What the agent offers after a slash; known once it has started.
 */
commands: Array<SlashCommand>,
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

/**
 * Removes the snapshots of all reviewed jobs, which can then no longer be undone.
 */
export type CleanUpStorage = Record<symbol, never>;

export type Color = "gray" | "red" | "orange" | "yellow" | "green" | "teal" | "blue" | "purple" | "pink";

export type Comment = { id: string, cardId: string, author: Actor,
/**
 * Markdown.
 */
body: string, createdAt: Time, };

export type CommentResult = { comment: Comment, };

export type Comments = { comments: Array<Comment>, nextCursor?: string, };

export type Commit = { id: string, subject: string, pushed: boolean, reverted: boolean, };

/**
 * Commits a job's changes, and none of yours, to the current branch; or to a new one with a pull request.
 */
export type CommitJob = { jobId: string,
/**
 * The card's title by default.
 */
message?: string,
/**
 * Pushes a new branch to origin and opens a pull request with gh.
 */
pullRequest?: boolean, };

export type Computer = { version: string,
/**
 * What the computer is called.
 */
name: string,
/**
 * False for a phone, which has no settings, installs, approvals or pairings.
 */
isOwner: boolean, agents: Array<AgentStatus>,
/**
 * The agent that new chats start with, if `--provider` named one.
 */
preferredAgent: string | null,
/**
 * The folders that phones may use, with all that is inside them.
 */
sharedFolders: Array<Folder>,
/**
 * Where jobs and new chats work; absent until one is chosen.
 */
workspace: Workspace | null,
/**
 * The boards whose jobs work elsewhere than in `workspace`.
 */
boardFolders: Array<BoardFolder>,
/**
 * This Nudge among the `list_machines`; absent if it works no jobs.
 */
machineId: string | null,
/**
 * Takes over the jobs of an agent that is out of usage.
 */
fallbackAgent: string | null,
/**
 * Jobs that met a usage limit go on by themselves when it lifts.
 */
resumeAfterLimit: boolean,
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
 * Lets a card that an agent has edited start by itself again.
 */
export type ConfirmAutoStart = { cardId: string, };

/**
 * Adds Nudge to an app's settings, with no secret, and leaves the rest of the file as it is. The app needs a restart.
 */
export type ConnectApp = { app: string, };

/**
 * Saves a copy of all boards, with their jobs, in one file.
 */
export type CreateBackup = {
/**
 * A file that does not exist yet; in Nudge's own folder by default.
 */
path?: string, };

/**
 * Makes a board with the lists Backlog, In progress, Review and Done.
 */
export type CreateBoard = { title: string, };

/**
 * Adds an empty canvas to a board.
 */
export type CreateCanvas = { boardId: string, title: string, };

/**
 * Puts a note, a card, an HTML page or a Canva design on a canvas.
 */
export type CreateCanvasNode = { canvasId: string, kind: NodeKind,
/**
 * Markdown, a card's id, HTML or a Canva link.
 */
content: string, title?: string, x?: number, y?: number, width?: number, height?: number, };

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
description?: string,
/**
 * Makes it a subtask of that card.
 */
parentCardId?: string,
/**
 * One emoji.
 */
icon?: string,
/**
 * YYYY-MM-DD.
 */
dueDate?: string,
/**
 * low, medium, high or urgent.
 */
priority?: string,
/**
 * Members' ids, emails or usernames, or "me".
 */
assigneeIds?: Array<string>,
/**
 * Labels' ids or titles.
 */
labelIds?: Array<string>, };

/**
 * Opens a chat and starts its agent, which may read the folder but not change it.
 */
export type CreateChat = { agent: string, model?: string, effort?: string,
/**
 * The computer's current folder by default.
 */
workspace?: string, };

/**
 * Makes a folder inside another, and lists the new one.
 */
export type CreateFolder = { path: string, name: string, };

/**
 * Puts a self-contained HTML page on a canvas: inline scripts, styles and data only, 900 KB at most. It gets no network, so embeds and CDNs cannot work. Success means saved, not that it runs.
 */
export type CreateHtmlNode = { html: string, canvasId?: string,
/**
 * Without canvasId: this board's first canvas, which is made if there is none.
 */
boardId?: string, title?: string, x?: number, y?: number, width?: number, height?: number, };

/**
 * Adds a label to a board, or returns the one that has this title already.
 */
export type CreateLabel = { boardId: string, title: string,
/**
 * gray, red, orange, yellow, green, teal, blue, purple or pink.
 */
color?: string, };

/**
 * Adds a list at the right of a board.
 */
export type CreateList = { boardId: string, title: string, };

/**
 * Makes a link that pairs one browser or phone. It works once, for 10 minutes.
 */
export type CreatePairing = {
/**
 * For a phone, which needs phone access to be on. Otherwise for a browser on this computer, with all rights.
 */
phone?: boolean, };

export type DateOrder = "dayFirst" | "monthFirst";

/**
 * Removes a board for good, with its cards, canvases and trash.
 */
export type DeleteBoard = { boardId: string, };

/**
 * Removes a canvas and its nodes for good. Cards shown on it stay on the board.
 */
export type DeleteCanvas = { canvasId: string, };

/**
 * Removes a node, and returns it with its content so that it can be put back.
 */
export type DeleteCanvasNode = { nodeId: string, };

/**
 * Moves a card to the trash with its subtasks, comments, activity and notifications. It can be restored for 30 days.
 */
export type DeleteCard = { cardId: string, };

/**
 * Stops a chat's agent and removes the chat for good.
 */
export type DeleteChat = { chatId: string, };

/**
 * Removes a label from a board and its cards.
 */
export type DeleteLabel = { labelId: string, };

/**
 * Removes a list that has no cards.
 */
export type DeleteList = { listId: string, };

export type Device = { id: string,
/**
 * Such as "Safari on iPhone".
 */
name: string,
/**
 * Otherwise it has the owner's rights.
 */
isPhone: boolean,
/**
 * It is the one that asks.
 */
isThis: boolean, pairedAt: Time,
/**
 * To within a few minutes.
 */
lastUsedAt: Time, };

export type Devices = { devices: Array<Device>, phone: PhoneAccess, };

export type DiffLine = {
/**
 * Its number before and after; one is absent for a line that was added or removed.
 */
before: number | null, after: number | null, text: string, };

/**
 * Throws away the held changes of a job that is not running, for good.
 */
export type DiscardChanges = { jobId: string, };

/**
 * Takes an ended job off "Needs you". So does moving, ticking off or deleting its card.
 */
export type DismissJob = { jobId: string, };

/**
 * Turns down the suggestion to give a card to an agent.
 */
export type DismissProposal = { cardId: string, };

/**
 * The result of an operation that has nothing to report.
 */
export type Done = Record<symbol, never>;

export type Entity = { kind: EntityKind, id: string, title: string, boardId: string,
/**
 * Relative to the address of the page.
 */
url: string, };

export type EntityKind = "board" | "list" | "label" | "card" | "canvas";

/**
 * One step of a conversation. An entry can change while its turn runs; the index stays.
 */
export type Entry = { index: number, } & ({ "kind": "user", text: string,
/**
 * The names of the pictures and files sent with it.
 */
attachments: Array<string>, } | { "kind": "agent", text: string, continues: boolean, } | { "kind": "thought", text: string, continues: boolean, } | { "kind": "tool" } & ToolUse | { "kind": "approval" } & Approval | { "kind": "plan", steps: Array<PlanStep>, } | { "kind": "created", entity: Entity,
/**
 * The agent suggests giving this card to an agent; see `make_task`.
 */
proposed: boolean, } | { "kind": "notice", text: string, problem: ProblemKind | null, } | { "kind": "turnEnd", at: Time, milliseconds: number, usage: Usage | null, billing: Billing, });

export type ErrorCode = "invalid" | "unauthenticated" | "forbidden" | "notFound" | "conflict" | "tooManyRequests" | "unavailable" | "internal";

/**
 * Writes boards as JSON that imports back whole, or their cards as CSV.
 */
export type ExportBoards = {
/**
 * All your boards by default.
 */
boardId?: string, format: ExportFormat, };

export type ExportFormat = "json" | "csv";

export type Exported = { fileName: string, content: string, };

export type FileAction = "create" | "replace" | "merge" | "remove";

export type FileChange = "added" | "changed" | "permissions" | "removed" | "renamed";

export type FileConflict = { path: string,
/**
 * One sentence.
 */
reason: string,
/**
 * False if it can only be kept.
 */
canReplace: boolean, };

export type FileContent = {
/**
 * Base64.
 */
data: string, truncated: boolean, };

export type FileDiff = {
/**
 * False if no text could be read from it, as from a picture.
 */
isText: boolean,
/**
 * Each is a run of changed lines with a few around them.
 */
hunks: Array<Array<DiffLine>>,
/**
 * There were more than 2,000 lines, or a line was cut.
 */
truncated: boolean, };

export type FileEdit = { path: string,
/**
 * Absent for a new file.
 */
before: string | null, after: string, };

export type FileKind = "file" | "link" | "folder";

export type FileStep = { path: string, action: FileAction, };

/**
 * Finds someone who shares a board with you.
 */
export type FindUserByEmail = { email: string, };

export type Folder = { name: string, path: string, };

/**
 * How far a job in a folder reaches. Chats only ever read.
 */
export type FolderAccess = "standard" | "push" | "full";

export type FolderResult = {
/**
 * False for a preview, and while there are conflicts.
 */
applied: boolean,
/**
 * What happens to each file; the first 1,000.
 */
steps: Array<FileStep>, stepCount: number,
/**
 * Each needs a place in `replace` or `keep`.
 */
conflicts: Array<FileConflict>,
/**
 * Possibly yours, or too large to have been kept; the first 1,000.
 */
leftAlone: Array<string>, };

export type Folders = {
/**
 * From the top down to the listed folder, which is last.
 */
trail: Array<Folder>, folders: Array<Folder>,
/**
 * Where the latest chats were.
 */
recent: Array<Folder>,
/**
 * There were more than 1,000; narrow them with `query`.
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
 * Takes a machine that is not online off the list. It comes back if it starts again.
 */
export type ForgetMachine = { machineId: string, };

/**
 * The bytes of an output file.
 */
export type GetArtifact = { artifactId: string,
/**
 * Only the first 256 KiB.
 */
preview?: boolean, };

/**
 * One board with its lists, labels and members, and your role.
 */
export type GetBoard = { boardId: string, };

/**
 * One canvas with its notes, cards and HTML nodes. Read a node's HTML with get_canvas_node.
 */
export type GetCanvas = { canvasId: string,
/**
 * The nextCursor of the page before.
 */
cursor?: string,
/**
 * 100 by default, 1000 at most.
 */
limit?: number, };

/**
 * One node of a canvas with all its content.
 */
export type GetCanvasNode = { nodeId: string, };

/**
 * One card with its description and its subtasks.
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
 * The lines that differ between a file's two versions; for Word, Excel and PDF files, in their text.
 */
export type GetFileDiff = { jobId: string, path: string, };

/**
 * Up to 8 MiB of a changed file as it was before or after. `truncated` says that more follows.
 */
export type GetFileVersion = { jobId: string, path: string, version: Version, offset?: number, };

/**
 * One job: its state, and its answer or error.
 */
export type GetJob = { jobId: string, };

/**
 * What a job added, changed, removed and renamed. It is kept on the computer that did the work.
 */
export type GetJobChanges = { jobId: string, cursor?: string, limit?: number, };

/**
 * What the agent said and did in a job.
 */
export type GetJobTranscript = { jobId: string, range?: TranscriptRange, };

/**
 * What a sign-in shows. Waits, for under a minute, until that differs from the given revision.
 */
export type GetSignIn = { agent: string, revision?: number, };

/**
 * How much room snapshots and private copies take.
 */
export type GetStorage = Record<symbol, never>;

export type Health = "online" | "stopped" | "offline";

/**
 * Makes new boards from Trello's JSON export, a CSV file or Nudge's own JSON export: all of it or nothing.
 */
export type ImportFile = {
/**
 * A board from a CSV file is named after it.
 */
fileName: string,
/**
 * The file as Base64, 200 MiB at most.
 */
data: string,
/**
 * How to read 03/04/2027, if the file itself does not show.
 */
dateOrder?: DateOrder,
/**
 * Only say what would be imported.
 */
preview?: boolean, };

export type Imported = { boards: Array<ImportedBoard>,
/**
 * What could not be brought, one sentence each.
 */
leftOut: Array<string>, };

export type ImportedBoard = {
/**
 * Absent in a preview.
 */
id: string | null, title: string, lists: Array<ImportedList>, labels: number, comments: number, canvases: number, };

export type ImportedList = { title: string,
/**
 * With subtasks.
 */
cards: number,
/**
 * The first few.
 */
firstTitles: Array<string>, };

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

export type Job = { id: string, boardId: string, kind: JobKind,
/**
 * Absent until an intake has made its card.
 */
cardId: string | null,
/**
 * The list that an intake's card goes to, or that a stopped job's card goes back to.
 */
listId: string | null,
/**
 * Without a card, the start of the request.
 */
cardTitle: string,
/**
 * The person's own words, for an intake or a question.
 */
request: string | null, state: JobState,
/**
 * Someone pressed Stop and the agent has not ended yet.
 */
stopping: boolean,
/**
 * It was steered or retried while running, and the agent has not taken that up yet.
 */
restarting: boolean,
/**
 * It asks a question, failed, needs a sign-in or waits for review, and nobody has dealt with that.
 */
needsYou: boolean,
/**
 * What the agent asks; see `answer_job`.
 */
question: string | null,
/**
 * When a job that met a usage limit goes on.
 */
resumesAt: Time | null,
/**
 * Set while a running agent has done nothing for some minutes. Sleep and waits for approval do not count.
 */
quietSince: Time | null,
/**
 * The agent's working time and tokens, over all finished turns.
 */
milliseconds: number, usage: Usage | null, artifacts: Array<Artifact>,
/**
 * The CI runs that it started, oldest first.
 */
pipelines: Array<Pipeline>,
/**
 * The machine that has it or had it last.
 */
runnerId: string | null,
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

export type JobChanges = {
/**
 * False if the job has had no writing turn here, ran without undo, or its snapshots were cleaned up.
 */
available: boolean,
/**
 * By path, up to the end of the latest turn.
 */
files: Array<ChangedFile>,
/**
 * How many files there are in each state, on all pages.
 */
held: number, applied: number, undone: number,
/**
 * It worked in the folder itself, not in a private copy.
 */
inPlace: boolean,
/**
 * What undo does not reach, one sentence each.
 */
notCovered: Array<string>, isRepository: boolean,
/**
 * Made by the agent or by `commit_job`, oldest first. Undo leaves them; see `revert_commits`.
 */
commits: Array<Commit>,
/**
 * Holds the commits that the agent made in a private copy.
 */
branch: string | null, pullRequestUrl: string | null, nextCursor?: string, };

export type JobKind = "work" | "intake" | "question";

export type JobResult = { job: Job, };

export type JobState = "queued" | "running" | "waiting" | "succeeded" | "failed" | "cancelled";

export type Jobs = { jobs: Array<Job>, nextCursor?: string, };

/**
 * Brings the held changes of a stopped or failed job into its folder.
 */
export type KeepChanges = { jobId: string,
/**
 * Only these files, even if they are possibly yours.
 */
paths?: Array<string>,
/**
 * Without `paths`: files that are possibly yours, to take in as well.
 */
include?: Array<string>,
/**
 * Of the conflicts, those to overwrite. What is overwritten is saved first.
 */
replace?: Array<string>,
/**
 * Of the conflicts, those to leave as they are now.
 */
keep?: Array<string>,
/**
 * Only say what would happen.
 */
preview?: boolean, };

export type Keeper = "app" | "terminal";

export type Label = { id: string, title: string, color: Color, };

export type LabelCreated = { label: Label, schema: string, entities: Array<Entity>, };

export type List = { id: string, title: string,
/**
 * What it means for a card to be here, whatever the list is called.
 */
stage: Stage | null, };

/**
 * What has happened to a card, newest first.
 */
export type ListActivity = { cardId: string,
/**
 * The nextCursor of the page before.
 */
cursor?: string,
/**
 * 100 by default, 1000 at most.
 */
limit?: number, };

/**
 * The apps that Nudge can add itself to.
 */
export type ListApps = Record<symbol, never>;

/**
 * The backups in Nudge's own folder, newest first.
 */
export type ListBackups = Record<symbol, never>;

/**
 * The boards you are a member of, with their lists.
 */
export type ListBoards = Record<symbol, never>;

/**
 * The canvases of a board.
 */
export type ListCanvases = { boardId: string, };

/**
 * The cards of a board, list by list, top to bottom. Subtasks are left out unless asked for.
 */
export type ListCards = { boardId: string,
/**
 * Only this list.
 */
listId?: string, includeSubtasks?: boolean,
/**
 * Only cards that hold all of these words.
 */
query?: string, labelId?: string, assigneeId?: string, priority?: string,
/**
 * Only open cards due on or before this day.
 */
dueBy?: string,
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
export type ListChats = {
/**
 * Only chats whose title or one of whose messages holds all of these words.
 */
query?: string, cursor?: string, limit?: number, };

/**
 * The GitHub Actions workflows of the board's repository.
 */
export type ListCiWorkflows = Record<symbol, never>;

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

export type ListCreated = { list: List, schema: string, entities: Array<Entity>, };

/**
 * The paired browsers and phones, and how phones reach this computer.
 */
export type ListDevices = Record<symbol, never>;

/**
 * The folders inside a folder on this computer.
 */
export type ListFolders = {
/**
 * By default the home folder; for a phone, the list of shared folders, with an empty trail.
 */
path?: string,
/**
 * Only folders whose name holds this.
 */
query?: string, };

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
 * The lists of a board, left to right.
 */
export type ListLists = { boardId: string, };

/**
 * The machines that work your jobs.
 */
export type ListMachines = Record<symbol, never>;

/**
 * The members of a board. Use their ids as assigneeIds.
 */
export type ListMembers = { boardId: string, };

/**
 * Your jobs that have `needsYou`, newest first.
 */
export type ListNeedsYou = { cursor?: string, limit?: number, };

/**
 * Other agents from the public ACP registry that can be installed on this computer.
 */
export type ListRegistryAgents = Record<symbol, never>;

/**
 * The deleted cards of a board that can still be restored, latest first.
 */
export type ListTrash = { boardId: string,
/**
 * The nextCursor of the page before.
 */
cursor?: string,
/**
 * 100 by default, 1000 at most.
 */
limit?: number, };

export type Lists = { lists: Array<List>, };

/**
 * A runner, as the board knows it.
 */
export type Machine = { id: string, health: Health, runningJobs: number, lastSeenAt: Time,
/**
 * How often Reload was pressed since it started.
 */
reloads: number, name: string, instance: string | null, system: string, version: string, folder: string | null, concurrency: number, paused: boolean, keptAliveBy: Keeper,
/**
 * What starts it again, typed on that machine. Absent for the app.
 */
recoveryCommand: string | null, agents: Array<AgentStatus>, };

export type Machines = { machines: Array<Machine>, };

/**
 * Turns a chat into a card and gives it to the chat's agent, to work in the chat's folder.
 */
export type MakeTask = { chatId: string,
/**
 * The board for the new card; may be left out if there is only one.
 */
boardId?: string,
/**
 * A card that the agent proposed, in place of a new one.
 */
cardId?: string, };

/**
 * Marks one notification as read, or all of them.
 */
export type MarkNotificationsRead = { notificationId?: string, };

/**
 * An app that can use the board's tools.
 */
export type McpApp = { id: string, name: string,
/**
 * Its settings were found on this computer.
 */
found: boolean, connected: boolean,
/**
 * The settings file that connecting changes.
 */
file: string, };

export type McpApps = { apps: Array<McpApp>, };

export type Members = { members: Array<User>, };

export type Message = { role: Speaker, text: string, };

/**
 * Moves a card to a list. Landing in a Done list completes it; leaving one reopens it.
 */
export type MoveCard = { cardId: string, listId: string,
/**
 * The card to land above; the bottom of the list by default.
 */
beforeCardId?: string, };

/**
 * The cards assigned to you on all boards, soonest due first.
 */
export type MyCards = {
/**
 * False leaves out completed cards.
 */
includeCompleted?: boolean,
/**
 * The nextCursor of the page before.
 */
cursor?: string,
/**
 * 100 by default, 1000 at most.
 */
limit?: number, };

/**
 * Your notifications, newest first.
 */
export type MyNotifications = { unreadOnly?: boolean,
/**
 * The nextCursor of the page before.
 */
cursor?: string,
/**
 * 100 by default, 1000 at most.
 */
limit?: number, };

export type NodeCreated = { node: CanvasNode, schema: string, entities: Array<Entity>, };

export type NodeKind = "note" | "card" | "html" | "canva";

export type NodeResult = { node: CanvasNode, };

export type Notification = { id: string, kind: NotificationKind, boardId: string,
/**
 * Absent if it is about an intake that has made no card.
 */
cardId: string | null, cardTitle: string,
/**
 * One sentence, such as "Claude finished. The card is ready for review."
 */
text: string,
/**
 * Absent if it is about a job.
 */
actor: Actor | null, read: boolean, createdAt: Time, };

export type NotificationKind = "assigned" | "mentioned" | "commented" | "moved" | "updated" | "jobProposed" | "jobSucceeded" | "jobNeedsYou";

export type Notifications = { notifications: Array<Notification>, unreadCount: number, nextCursor?: string, };

/**
 * Opens or raises one of the tray app's windows.
 */
export type OpenWindow = { window: AppWindow,
/**
 * One of the page's own addresses, such as a card's.
 */
path?: string, };

export type Pairing = { url: string, expiresAt: Time,
/**
 * A phone's link as a QR code: rows of 1 for dark and 0 for light, without the margin.
 */
qr: Array<string> | null, };

export type PhoneAccess = {
/**
 * The owner has turned it on. It works while there is also a `url`.
 */
enabled: boolean, url: string | null,
/**
 * The ways that a phone could take, best first.
 */
routes: Array<PhoneRoute>,
/**
 * The one in use.
 */
routeId: string | null,
/**
 * The SHA-256 of our own certificate, as browsers show it. Absent through Tailscale.
 */
fingerprint: string | null,
/**
 * Why it is on but not working, with what to do.
 */
error: string | null, };

export type PhoneRoute = { id: string,
/**
 * Such as "Wi-Fi (192.168.1.20)".
 */
name: string,
/**
 * Trusted by browsers, and works away from home.
 */
isTailscale: boolean, };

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

/**
 * One run of a GitHub Actions workflow.
 */
export type Pipeline = { id: string, workflow: string, branch: string,
/**
 * Their values are never stored.
 */
inputNames: Array<string>, createdAt: Time, state: PipelineState,
/**
 * GitHub's word once completed, such as success, failure or cancelled.
 */
conclusion: string | null, runId: number | null, url: string | null, };

export type PipelineResult = { pipeline: Pipeline, };

export type PipelineState = "starting" | "queued" | "running" | "completed" | "refused" | "unknown";

export type PlanStep = { text: string, status: Progress, };

/**
 * Reads a time in plain words, such as "tomorrow at 9" or "every weekday at 8:30", and gives the next times.
 */
export type PreviewSchedule = { when: string,
/**
 * Such as Europe/Berlin; the board's computer's by default.
 */
timeZone?: string, };

export type Priority = "low" | "medium" | "high" | "urgent";

export type ProblemKind = "agentMissing" | "signedOut" | "outOfUsage" | "needsTrust" | "folderMissing" | "blocked" | "conflict" | "folderTooLarge" | "agentFailed";

export type Progress = "pending" | "running" | "done" | "failed";

/**
 * Suggests giving a card to an agent. The person is notified and decides; nothing starts.
 */
export type ProposeJob = { cardId: string, };

export type QueuedMessage = { id: string, text: string,
/**
 * Their names.
 */
attachments: Array<string>, };

export type Readiness = "unknown" | "ready" | "notInstalled" | "signedOut" | "outOfUsage" | "needsTrust" | "broken";

/**
 * Puts back what `undo_job` took out.
 */
export type RedoJob = { jobId: string,
/**
 * Only these files, even if they are possibly yours.
 */
paths?: Array<string>,
/**
 * Without `paths`: files that are possibly yours, to take in as well.
 */
include?: Array<string>,
/**
 * Of the conflicts, those to overwrite. What is overwritten is saved first.
 */
replace?: Array<string>,
/**
 * Of the conflicts, those to leave as they are now.
 */
keep?: Array<string>,
/**
 * Only say what would happen.
 */
preview?: boolean, };

export type RegistryAgent = { id: string, name: string, version: string, description: string, };

export type RegistryAgents = { agents: Array<RegistryAgent>, };

/**
 * Has a machine that is online check its agents again.
 */
export type ReloadMachine = { machineId: string, };

/**
 * Renames a chat.
 */
export type RenameChat = { chatId: string, title: string, };

/**
 * Renames a paired browser or phone.
 */
export type RenameDevice = { deviceId: string, name: string, };

/**
 * Replaces all boards with those of a backup. What is replaced is backed up first.
 */
export type RestoreBackup = { path: string, };

/**
 * Brings a deleted card back, with all that went with it.
 */
export type RestoreCard = { cardId: string, };

/**
 * Has a job go on, whatever its state; a running agent is restarted. The agent picks up its conversation.
 */
export type RetryJob = { jobId: string, };

/**
 * Adds a commit that takes back those of the job's commits that are on the current branch. It pushes nothing.
 */
export type RevertCommits = { jobId: string, };

/**
 * Unpairs a browser or phone, and cuts its open connection.
 */
export type RevokeDevice = { deviceId: string, };

/**
 * Checks agents, keychain, confinement, port and store. It starts the agents, so it takes some seconds.
 */
export type RunChecks = Record<symbol, never>;

/**
 * Dispatches a workflow of the board's repository and waits for its result. The same call again never starts a second run: it waits for the first.
 */
export type RunCiWorkflow = {
/**
 * Its name, file name or id.
 */
workflow: string,
/**
 * A branch or tag; the default branch by default.
 */
ref?: string,
/**
 * Its workflow_dispatch inputs.
 */
inputs?: Array<WorkflowInput>,
/**
 * False returns once it has started.
 */
wait?: boolean,
/**
 * True starts a new run after an equal one has completed.
 */
again?: boolean, };

export type SchedulePreview = { when: string,
/**
 * Up to five.
 */
times: Array<Time>, };

/**
 * Finds cards by the words in their title and description, newest first.
 */
export type SearchCards = {
/**
 * All words must be there; the last may be unfinished.
 */
query: string, boardId?: string,
/**
 * The nextCursor of the page before.
 */
cursor?: string,
/**
 * 100 by default, 1000 at most.
 */
limit?: number, };

/**
 * Sends a message and returns at once, with the chat running. During a reply, the message is queued.
 */
export type SendMessage = { chatId: string, text: string,
/**
 * The board that the user is looking at.
 */
boardId?: string,
/**
 * The canvas or the card of that board that is open.
 */
canvasId?: string, cardId?: string,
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
 * Has a card start by itself, in place of what was set. With neither `when` nor `waitsFor`, it no longer does.
 */
export type SetAutoStart = { cardId: string,
/**
 * As for `preview_schedule`. What that or the card returns is read the same.
 */
when?: string, timeZone?: string,
/**
 * Up to 50 cards of the same board.
 */
waitsFor?: Array<string>, agent?: string, };

/**
 * Replaces what a board's jobs start with.
 */
export type SetBoardDefaults = { boardId: string, defaults: BoardDefaults, };

/**
 * Gives a board a folder of its own on this computer.
 */
export type SetBoardFolder = { boardId: string,
/**
 * Leave it out to go back to the computer's folder.
 */
path?: string, };

/**
 * Ticks a card or subtask off, or reopens it. It stays in its list.
 */
export type SetCardCompleted = { cardId: string, completed: boolean, };

/**
 * Sets how far jobs in a folder reach.
 */
export type SetFolderAccess = { path: string, access: FolderAccess, };

/**
 * Lets phones chat and start jobs in a folder, or stops that.
 */
export type SetFolderShared = { path: string, shared: boolean, };

/**
 * For a folder past the limit of undo: leaves out some of its folders, or turns undo off there.
 */
export type SetFolderUndo = { path: string, enabled: boolean,
/**
 * Folders inside it, such as "Videos/raw".
 */
exclude: Array<string>, };

/**
 * Says what becomes of jobs whose agent is out of usage.
 */
export type SetLimitPlan = { fallbackAgent?: string, resumeAfterLimit: boolean, };

/**
 * Pauses or resumes the queue. Running jobs go on.
 */
export type SetPaused = { paused: boolean, };

/**
 * Turns "Use on my phone" on or off. If it cannot be turned on, it stays as it was.
 */
export type SetPhoneAccess = { enabled: boolean,
/**
 * The best by default.
 */
routeId?: string,
/**
 * Keeps the certificate's key in an owner-only file. Offer it after an error that names the keychain.
 */
insecureStorage?: boolean, };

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

export type SlashCommand = {
/**
 * Without the slash.
 */
name: string, description: string,
/**
 * What may follow it.
 */
hint: string | null, };

export type Speaker = "user" | "assistant" | "system";

export type Stage = "backlog" | "inProgress" | "review" | "done";

/**
 * Has an agent look at the folder and write one good card from a request. No card exists until it has.
 */
export type StartIntake = {
/**
 * Its title and description are the request; a leading @agent is dropped. The card gets the other fields as they are.
 */
card: CreateCard, agent?: string, model?: string, effort?: string, };

/**
 * Gives a card to an agent. The card moves to In progress, and to Review when the work is done.
 */
export type StartJob = { cardId: string,
/**
 * By default the board's, else the first that is ready.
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
 * Tells a job's agent something more, in the same conversation. A running turn is cut short; an ended job starts again.
 */
export type SteerJob = { jobId: string, text: string, };

/**
 * Stops the agent's reply. The chat can go on afterwards.
 */
export type StopChat = { chatId: string, };

export type Storage = { snapshotBytes: number, copyBytes: number, copies: number, };

export type Tally = { done: number, total: number, };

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
 * Takes a job's changes out of its folder and keeps everyone else's. If that needs a decision, nothing changes.
 */
export type UndoJob = { jobId: string,
/**
 * Only these files, even if they are possibly yours.
 */
paths?: Array<string>,
/**
 * Without `paths`: files that are possibly yours, to take in as well.
 */
include?: Array<string>,
/**
 * Of the conflicts, those to overwrite. What is overwritten is saved first.
 */
replace?: Array<string>,
/**
 * Of the conflicts, those to leave as they are now.
 */
keep?: Array<string>,
/**
 * Only say what would happen.
 */
preview?: boolean, };

/**
 * Takes a queued message back. One that has been sent on stays.
 */
export type UnqueueMessage = { chatId: string, messageId: string, };

/**
 * Renames a board.
 */
export type UpdateBoard = { boardId: string, title: string, };

/**
 * Renames a canvas.
 */
export type UpdateCanvas = { canvasId: string, title: string, };

/**
 * Moves, resizes or edits a node.
 */
export type UpdateCanvasNode = { nodeId: string, content?: string,
/**
 * The contentRevision that the new content is based on. If it has changed since, nothing is saved.
 */
contentRevision?: number, title?: string, x?: number, y?: number, width?: number, height?: number, };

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
description?: string,
/**
 * The descriptionRevision that your text is based on. If it has changed since, nothing is saved.
 */
descriptionRevision?: number,
/**
 * Moves it to the bottom of this list.
 */
listId?: string,
/**
 * One emoji; "none" clears it.
 */
icon?: string,
/**
 * YYYY-MM-DD; "none" clears it.
 */
dueDate?: string,
/**
 * low, medium, high or urgent; "none" clears it.
 */
priority?: string,
/**
 * Members' ids, emails or usernames, or "me"; replaces all.
 */
assigneeIds?: Array<string>,
/**
 * Labels' ids or titles; replaces all.
 */
labelIds?: Array<string>, };

/**
 * Replaces the HTML or title of an HTML node, under the rules of create_html_node. If refused, the old HTML stays.
 */
export type UpdateHtmlNode = { nodeId: string, html?: string, title?: string, };

/**
 * Renames or recolours a label.
 */
export type UpdateLabel = { labelId: string, title?: string, color?: Color, };

/**
 * Renames a list or moves it.
 */
export type UpdateList = { listId: string, title?: string,
/**
 * Its new place, counted from 0 at the left.
 */
index?: number, };

/**
 * Changes your own name, username or email address.
 */
export type UpdateProfile = { displayName?: string, username?: string,
/**
 * "none" removes it.
 */
email?: string, };

export type Usage = { inputTokens: number, outputTokens: number, };

export type User = { id: string, email: string | null, displayName: string,
/**
 * What follows the @ in a mention.
 */
username: string, team: string | null, };

export type UserResult = { user: User, };

export type Verdict = "good" | "limited" | "failed";

export type Version = "before" | "after";

/**
 * Starts a chat's agent ahead of the next message, such as while the user types.
 */
export type WakeChat = { chatId: string, };

/**
 * The person you act for.
 */
export type Whoami = Record<symbol, never>;

export type Workflow = { id: number, name: string, path: string, state: string, };

export type WorkflowInput = { name: string, value: string, };

export type Workflows = { workflows: Array<Workflow>, };

export type Workspace = { path: string, name: string, exists: boolean, access: FolderAccess,
/**
 * See `set_folder_undo`.
 */
undo: boolean, exclude: Array<string>,
/**
 * Why a smaller folder would be better.
 */
advice: string | null, };
