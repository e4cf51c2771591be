-- Times are milliseconds since 1970. Names of states and kinds are those of the API.

CREATE TABLE users (
    id TEXT PRIMARY KEY,
    email TEXT UNIQUE,
    display_name TEXT NOT NULL,
    username TEXT NOT NULL UNIQUE
);

-- One row. A new epoch makes every cursor start afresh.
CREATE TABLE installation (
    id TEXT PRIMARY KEY,
    epoch TEXT NOT NULL
);
INSERT INTO installation (id, epoch) VALUES ('this', '');

CREATE TABLE boards (
    id TEXT PRIMARY KEY,
    title TEXT NOT NULL,
    -- JSON, as in the API.
    defaults TEXT NOT NULL DEFAULT '{}',
    -- Numbers this board's events. A sequence would not do: PostgreSQL commits those out of order.
    revision BIGINT NOT NULL DEFAULT 0
);

CREATE TABLE members (
    user_id TEXT NOT NULL REFERENCES users (id),
    board_id TEXT NOT NULL REFERENCES boards (id),
    PRIMARY KEY (user_id, board_id)
);

CREATE TABLE lists (
    id TEXT PRIMARY KEY,
    board_id TEXT NOT NULL REFERENCES boards (id),
    title TEXT NOT NULL,
    stage TEXT,
    position DOUBLE PRECISION NOT NULL
);
CREATE INDEX lists_by_board ON lists (board_id, position);

CREATE TABLE labels (
    id TEXT PRIMARY KEY,
    board_id TEXT NOT NULL REFERENCES boards (id),
    title TEXT NOT NULL,
    color TEXT NOT NULL
);
CREATE INDEX labels_by_board ON labels (board_id, id);

CREATE TABLE cards (
    id TEXT PRIMARY KEY,
    board_id TEXT NOT NULL REFERENCES boards (id),
    list_id TEXT NOT NULL REFERENCES lists (id),
    parent_id TEXT,
    position DOUBLE PRECISION NOT NULL,
    title TEXT NOT NULL,
    preview TEXT NOT NULL,
    completed BOOLEAN NOT NULL,
    icon TEXT,
    -- YYYY-MM-DD.
    due_date TEXT,
    priority TEXT,
    -- Ids with a space between them.
    label_ids TEXT NOT NULL,
    assignee_ids TEXT NOT NULL,
    checklist_done BIGINT NOT NULL,
    checklist_total BIGINT NOT NULL,
    subtasks_done BIGINT NOT NULL,
    subtasks_total BIGINT NOT NULL,
    comment_count BIGINT NOT NULL,
    job_id TEXT,
    proposed_by TEXT,
    -- JSON, as in the API.
    auto_start TEXT,
    -- From when it may start by itself; absent while that needs confirming.
    starts_at BIGINT,
    starter_id TEXT,
    starter_is_guest BOOLEAN NOT NULL DEFAULT FALSE,
    creator_id TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    updated_at BIGINT NOT NULL,
    deleted_at BIGINT,
    -- The card whose deletion took this one along; itself, if it was the one deleted.
    deleted_with TEXT,
    revision BIGINT NOT NULL,
    description_revision BIGINT NOT NULL,
    -- Last, so that listing cards need not read past it.
    description TEXT NOT NULL
);
CREATE INDEX cards_by_list ON cards (list_id, position, id);
CREATE INDEX subtasks ON cards (parent_id) WHERE parent_id IS NOT NULL;
CREATE INDEX trash ON cards (board_id, deleted_at, id) WHERE deleted_at IS NOT NULL;

CREATE INDEX cards_by_start ON cards (starts_at) WHERE starts_at IS NOT NULL;

-- The awaited card may be gone, and is then never done.
CREATE TABLE waits (
    card_id TEXT NOT NULL REFERENCES cards (id),
    awaited_id TEXT NOT NULL,
    PRIMARY KEY (card_id, awaited_id)
);
CREATE INDEX waits_by_awaited ON waits (awaited_id);

-- The cards' assignee_ids the other way round.
CREATE TABLE assignments (
    card_id TEXT NOT NULL REFERENCES cards (id),
    user_id TEXT NOT NULL REFERENCES users (id),
    PRIMARY KEY (card_id, user_id)
);
CREATE INDEX assignments_by_user ON assignments (user_id);

CREATE TABLE comments (
    id TEXT PRIMARY KEY,
    card_id TEXT NOT NULL REFERENCES cards (id),
    position BIGINT NOT NULL,
    author_id TEXT NOT NULL REFERENCES users (id),
    -- Who wrote an imported comment, if that is nobody here.
    author_name TEXT,
    agent TEXT,
    created_at BIGINT NOT NULL,
    body TEXT NOT NULL
);
CREATE INDEX comments_by_card ON comments (card_id, position);

-- Like comments, written by Nudge.
CREATE TABLE activity (
    id TEXT PRIMARY KEY,
    card_id TEXT NOT NULL REFERENCES cards (id),
    position BIGINT NOT NULL,
    author_id TEXT NOT NULL REFERENCES users (id),
    author_name TEXT,
    agent TEXT,
    created_at BIGINT NOT NULL,
    body TEXT NOT NULL
);
CREATE INDEX activity_by_card ON activity (card_id, position);

CREATE TABLE canvases (
    id TEXT PRIMARY KEY,
    board_id TEXT NOT NULL REFERENCES boards (id),
    title TEXT NOT NULL
);
CREATE INDEX canvases_by_board ON canvases (board_id, id);

CREATE TABLE nodes (
    id TEXT PRIMARY KEY,
    canvas_id TEXT NOT NULL REFERENCES canvases (id),
    position BIGINT NOT NULL,
    kind TEXT NOT NULL,
    title TEXT NOT NULL,
    x DOUBLE PRECISION NOT NULL,
    y DOUBLE PRECISION NOT NULL,
    width DOUBLE PRECISION NOT NULL,
    height DOUBLE PRECISION NOT NULL,
    content_revision BIGINT NOT NULL,
    content TEXT NOT NULL
);
CREATE INDEX nodes_by_canvas ON nodes (canvas_id, position);

CREATE TABLE jobs (
    id TEXT PRIMARY KEY,
    board_id TEXT NOT NULL REFERENCES boards (id),
    kind TEXT NOT NULL,
    card_id TEXT REFERENCES cards (id),
    -- Shown while there is no card.
    title TEXT NOT NULL,
    requester_id TEXT NOT NULL REFERENCES users (id),
    -- A phone had a hand in it, so it works only in shared folders and reads little else.
    for_guest BOOLEAN NOT NULL DEFAULT FALSE,
    -- Where the card goes back to if the job is stopped.
    origin_list_id TEXT,
    state TEXT NOT NULL,
    stopping BOOLEAN NOT NULL DEFAULT FALSE,
    restarting BOOLEAN NOT NULL DEFAULT FALSE,
    insists BOOLEAN NOT NULL DEFAULT FALSE,
    needs_you BOOLEAN NOT NULL DEFAULT FALSE,
    agent TEXT,
    agent_name TEXT,
    model TEXT,
    effort TEXT,
    folder TEXT,
    conversation_id TEXT,
    attempt BIGINT NOT NULL DEFAULT 0,
    interruptions BIGINT NOT NULL DEFAULT 0,
    limit_waits BIGINT NOT NULL DEFAULT 0,
    -- How many of its follow-ups the agent has been told.
    told BIGINT NOT NULL DEFAULT 0,
    -- The runner that has it, or had it last.
    runner_id TEXT,
    lease_ends_at BIGINT,
    token_fingerprint TEXT UNIQUE,
    problem TEXT,
    resumes_at BIGINT,
    quiet_since BIGINT,
    milliseconds BIGINT NOT NULL DEFAULT 0,
    input_tokens BIGINT NOT NULL DEFAULT 0,
    output_tokens BIGINT NOT NULL DEFAULT 0,
    created_at BIGINT NOT NULL,
    started_at BIGINT,
    finished_at BIGINT,
    revision BIGINT NOT NULL DEFAULT 0,
    -- An intake's fields for its card, as the JSON of create_card.
    frozen TEXT,
    request TEXT,
    question TEXT,
    error TEXT,
    answer TEXT
);
CREATE INDEX jobs_by_card ON jobs (card_id, id);
CREATE INDEX jobs_by_state ON jobs (state, id);
CREATE INDEX jobs_needing_you ON jobs (requester_id, id) WHERE needs_you;

-- What people said to a job after it began.
CREATE TABLE follow_ups (
    job_id TEXT NOT NULL REFERENCES jobs (id),
    position BIGINT NOT NULL,
    question TEXT,
    text TEXT NOT NULL,
    PRIMARY KEY (job_id, position)
);

-- The bytes are in a file named by the id. A row that expires, or has lost its job, takes that file along.
CREATE TABLE artifacts (
    id TEXT PRIMARY KEY,
    job_id TEXT REFERENCES jobs (id),
    attempt BIGINT NOT NULL,
    name TEXT NOT NULL,
    content_type TEXT NOT NULL,
    size BIGINT NOT NULL,
    fingerprint TEXT NOT NULL,
    -- Absent once confirmed.
    expires_at BIGINT
);
CREATE INDEX artifacts_by_job ON artifacts (job_id, id);
CREATE INDEX expiring_artifacts ON artifacts (expires_at) WHERE expires_at IS NOT NULL;

CREATE TABLE pipelines (
    id TEXT PRIMARY KEY,
    job_id TEXT NOT NULL REFERENCES jobs (id),
    dispatch_key TEXT NOT NULL,
    is_watched BOOLEAN NOT NULL,
    -- JSON, as in the API.
    pipeline TEXT NOT NULL
);
CREATE INDEX watched_pipelines ON pipelines (job_id) WHERE is_watched;
CREATE INDEX pipelines_by_job ON pipelines (job_id, id);

CREATE TABLE machines (
    id TEXT PRIMARY KEY,
    user_id TEXT NOT NULL REFERENCES users (id),
    last_seen_at BIGINT NOT NULL,
    has_left BOOLEAN NOT NULL,
    reloads BIGINT NOT NULL,
    -- JSON, as in the API.
    report TEXT NOT NULL
);

CREATE TABLE notifications (
    id TEXT PRIMARY KEY,
    user_id TEXT NOT NULL REFERENCES users (id),
    card_id TEXT REFERENCES cards (id),
    kind TEXT NOT NULL,
    text TEXT NOT NULL,
    actor_id TEXT REFERENCES users (id),
    agent TEXT,
    seen BOOLEAN NOT NULL,
    created_at BIGINT NOT NULL,
    job_id TEXT REFERENCES jobs (id)
);
CREATE INDEX notifications_by_user ON notifications (user_id, id);
CREATE INDEX unread_notifications ON notifications (user_id) WHERE NOT seen;
CREATE INDEX notifications_by_card ON notifications (card_id);
CREATE INDEX notifications_by_job ON notifications (job_id) WHERE job_id IS NOT NULL;

-- The latest event of each thing. A later event replaces the earlier, so the log never needs pruning.
CREATE TABLE events (
    subject TEXT NOT NULL,
    subject_id TEXT NOT NULL,
    board_id TEXT NOT NULL REFERENCES boards (id),
    revision BIGINT NOT NULL,
    PRIMARY KEY (subject, subject_id)
);
CREATE INDEX events_by_board ON events (board_id, revision);
