PRAGMA application_id = 0x53485347;
PRAGMA user_version = 3;
CREATE TABLE games (key TEXT PRIMARY KEY, revision INTEGER NOT NULL, summary TEXT, game TEXT);
INSERT INTO games VALUES ('a', 2, '{"length":2}', 'a at 2'), ('b', 1, NULL, NULL);
