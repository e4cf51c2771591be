-- Times are milliseconds since 1970. Names of states and kinds are those of the API.

CREATE TABLE users (
    id TEXT PRIMARY KEY,
    email TEXT UNIQUE,
    display_name TEXT NOT NULL
);

-- One row. A new epoch makes every cursor start afresh.
CREATE TABLE installation (
    id TEXT PRIMARY KEY,
    epoch TEXT NOT NULL,
    owner_id TEXT REFERENCES users (id)
);
INSERT INTO installation (id, epoch) VALUES ('this', '');

CREATE TABLE boards (
    id TEXT PRIMARY KEY,
    title TEXT NOT NULL,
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

CREATE TABLE cards (
    id TEXT PRIMARY KEY,
    board_id TEXT NOT NULL REFERENCES boards (id),
    list_id TEXT NOT NULL REFERENCES lists (id),
    position DOUBLE PRECISION NOT NULL,
    title TEXT NOT NULL,
    preview TEXT NOT NULL,
    completed BOOLEAN NOT NULL,
    comment_count BIGINT NOT NULL DEFAULT 0,
    job_id TEXT,
    created_at BIGINT NOT NULL,
    updated_at BIGINT NOT NULL,
    revision BIGINT NOT NULL,
    -- Last, so that listing cards need not read past it.
    description TEXT NOT NULL
);
CREATE INDEX cards_by_list ON cards (list_id, position, id);

CREATE TABLE comments (
    id TEXT PRIMARY KEY,
    card_id TEXT NOT NULL REFERENCES cards (id),
    position BIGINT NOT NULL,
    author_id TEXT NOT NULL REFERENCES users (id),
    agent TEXT,
    created_at BIGINT NOT NULL,
    body TEXT NOT NULL
);
CREATE INDEX comments_by_card ON comments (card_id, position);

CREATE TABLE jobs (
    id TEXT PRIMARY KEY,
    board_id TEXT NOT NULL REFERENCES boards (id),
    card_id TEXT NOT NULL REFERENCES cards (id),
    requester_id TEXT NOT NULL REFERENCES users (id),
    -- Where the card goes back to if the job is stopped.
    origin_list_id TEXT NOT NULL,
    state TEXT NOT NULL,
    stopping BOOLEAN NOT NULL DEFAULT FALSE,
    agent TEXT,
    agent_name TEXT,
    model TEXT,
    effort TEXT,
    folder TEXT,
    conversation_id TEXT,
    attempt BIGINT NOT NULL DEFAULT 0,
    interruptions BIGINT NOT NULL DEFAULT 0,
    runner_id TEXT,
    lease_ends_at BIGINT,
    token_fingerprint TEXT UNIQUE,
    problem TEXT,
    created_at BIGINT NOT NULL,
    started_at BIGINT,
    finished_at BIGINT,
    revision BIGINT NOT NULL DEFAULT 0,
    error TEXT,
    answer TEXT
);
CREATE INDEX jobs_by_card ON jobs (card_id, id);
CREATE INDEX jobs_by_state ON jobs (state, id);

CREATE TABLE notifications (
    id TEXT PRIMARY KEY,
    user_id TEXT NOT NULL REFERENCES users (id),
    card_id TEXT NOT NULL REFERENCES cards (id),
    kind TEXT NOT NULL,
    text TEXT NOT NULL,
    created_at BIGINT NOT NULL
);

-- The latest event of each thing. A later event replaces the earlier, so the log never needs pruning.
CREATE TABLE events (
    subject TEXT NOT NULL,
    subject_id TEXT NOT NULL,
    board_id TEXT NOT NULL REFERENCES boards (id),
    revision BIGINT NOT NULL,
    PRIMARY KEY (subject, subject_id)
);
CREATE INDEX events_by_board ON events (board_id, revision);
