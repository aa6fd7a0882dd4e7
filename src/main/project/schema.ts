/**
 * Migration i takes a store from version i to i + 1. A released one is never edited: append another.
 * A `body` is a record's JSON, kept letter for letter because the audit trail vouches for its digest.
 */
export const MIGRATIONS: string[] = [
  `
  CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
  CREATE TABLE readers (id TEXT PRIMARY KEY, name TEXT NOT NULL, role TEXT NOT NULL, changedAt TEXT NOT NULL) STRICT;

  CREATE TABLE images (
    id TEXT PRIMARY KEY, patientKey TEXT NOT NULL, studyUid TEXT, sopInstanceUid TEXT, body TEXT NOT NULL
  ) STRICT;
  CREATE INDEX imagesByPatient ON images (patientKey, studyUid);
  CREATE INDEX imagesByStudy ON images (studyUid) WHERE studyUid IS NOT NULL;
  CREATE INDEX imagesByUid ON images (sopInstanceUid) WHERE sopInstanceUid IS NOT NULL;

  -- No foreign key: returned labels may arrive before their images.
  CREATE TABLE revisions (id TEXT PRIMARY KEY, imageId TEXT NOT NULL, originDigest TEXT, body TEXT NOT NULL) STRICT;
  CREATE INDEX revisionsByImage ON revisions (imageId);
  CREATE INDEX revisionsByOrigin ON revisions (originDigest) WHERE originDigest IS NOT NULL;

  CREATE TABLE audit (hash TEXT PRIMARY KEY, received INTEGER NOT NULL, body TEXT NOT NULL) STRICT;

  -- The ids of purged images and revisions, and the keys of patients who withdrew.
  CREATE TABLE purged (id TEXT PRIMARY KEY, reason TEXT NOT NULL) STRICT, WITHOUT ROWID;

  CREATE TRIGGER imagesNeverChange BEFORE UPDATE ON images BEGIN SELECT RAISE(ABORT, 'append-only'); END;
  CREATE TRIGGER revisionsNeverChange BEFORE UPDATE ON revisions BEGIN SELECT RAISE(ABORT, 'append-only'); END;
  CREATE TRIGGER auditNeverChanges BEFORE UPDATE ON audit BEGIN SELECT RAISE(ABORT, 'append-only'); END;
  CREATE TRIGGER auditStays BEFORE DELETE ON audit BEGIN SELECT RAISE(ABORT, 'append-only'); END;
  CREATE TRIGGER revisionsStay BEFORE DELETE ON revisions WHEN OLD.id NOT IN (SELECT id FROM purged)
    BEGIN SELECT RAISE(ABORT, 'append-only'); END;

  CREATE TABLE drafts (
    imageId TEXT REFERENCES images ON DELETE CASCADE, readerId TEXT, body TEXT NOT NULL,
    PRIMARY KEY (imageId, readerId)
  ) STRICT;
  CREATE TABLE thumbnails (imageId TEXT PRIMARY KEY REFERENCES images ON DELETE CASCADE, jpeg BLOB NOT NULL) STRICT;
  CREATE TABLE predictions (
    imageId TEXT PRIMARY KEY REFERENCES images ON DELETE CASCADE, body BLOB NOT NULL, costs BLOB
  ) STRICT;

  -- One narrow row an image, with all that the worklist filters and sorts by.
  CREATE TABLE cases (
    n INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE REFERENCES images ON DELETE CASCADE,
    nameOrder TEXT NOT NULL, patientOrder TEXT NOT NULL, words TEXT NOT NULL, taggedMlo INTEGER,
    -- What readers asked for.
    readerSaysMlo INTEGER, readsRequested INTEGER NOT NULL DEFAULT 0,
    -- From the revisions, the drafts and the protocol.
    state TEXT NOT NULL DEFAULT 'unread', reads INTEGER NOT NULL DEFAULT 0, readsNeeded INTEGER NOT NULL DEFAULT 1,
    opinionsAsked INTEGER NOT NULL DEFAULT 0, leastDice REAL NOT NULL DEFAULT 1, mostMm REAL NOT NULL DEFAULT 0,
    flagged INTEGER NOT NULL DEFAULT 0, signers TEXT NOT NULL DEFAULT '', drafters TEXT NOT NULL DEFAULT '',
    -- From the prediction.
    modelId TEXT, finding TEXT, viewInferred INTEGER, chestWall TEXT, doubt REAL, advice TEXT, reviewReasons TEXT,
    notMlo INTEGER GENERATED ALWAYS AS (NOT coalesce(readerSaysMlo, finding <> 'not-mlo', taggedMlo, true)) STORED
  ) STRICT;
  CREATE INDEX casesByKind ON cases (state, advice, notMlo, flagged, signers, drafters);
  CREATE INDEX casesByDoubt ON cases (doubt DESC, n, state, advice, notMlo, flagged, signers, drafters);
  CREATE INDEX casesByName ON cases (nameOrder, n, state, advice, notMlo, flagged, signers, drafters);
  CREATE INDEX casesByPatient ON cases (patientOrder, n, state, advice, notMlo, flagged, signers, drafters);

  CREATE TABLE watched (version TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

  -- A send waits while it has a dueAt, and has failed if it has only an error.
  CREATE TABLE sends (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    imageId TEXT NOT NULL REFERENCES images ON DELETE CASCADE,
    peer TEXT NOT NULL, results TEXT NOT NULL, format TEXT NOT NULL,
    asked INTEGER NOT NULL DEFAULT 1, attempts INTEGER NOT NULL DEFAULT 0, dueAt INTEGER DEFAULT 0,
    error TEXT, sentId TEXT,
    UNIQUE (imageId, peer, results, format)
  ) STRICT;
  CREATE INDEX sendsDue ON sends (peer, dueAt) WHERE dueAt NOT NULL;

  CREATE VIEW sendable AS
    SELECT id, iif(reads > 0, 'signed', 'unsigned') AS results FROM cases JOIN images USING (id)
    WHERE sopInstanceUid NOT NULL AND (state = 'final' OR (reads = 0 AND finding <> 'not-mlo'));

  CREATE VIEW sendRules AS
    SELECT rule.value ->> 'peer' AS peer, rule.value ->> 'results' AS results, format.value AS format
    FROM settings, json_each(settings.value, '$.rules') AS rule, json_each(rule.value, '$.formats') AS format
    WHERE settings.key = 'pacs';

  -- A label that becomes final or is corrected, or an image's first prediction: a new model does not send them all again.
  CREATE TRIGGER rulesQueueResults AFTER UPDATE OF state, reads, modelId ON cases
    WHEN iif(NEW.reads > 0, NEW.state = 'final' AND NEW.modelId IS OLD.modelId, OLD.modelId IS NULL)
  BEGIN
    INSERT INTO sends (imageId, peer, results, format)
    SELECT id, peer, results, format FROM sendable JOIN sendRules USING (results) WHERE id = NEW.id
    ON CONFLICT DO UPDATE SET asked = asked + 1, dueAt = 0, attempts = 0, error = NULL;
  END;

  CREATE TABLE models (n INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, digest TEXT NOT NULL, body TEXT NOT NULL) STRICT;
  CREATE TRIGGER modelsNeverChange BEFORE UPDATE ON models BEGIN SELECT RAISE(ABORT, 'append-only'); END;

  -- Ids alone, which outlive a purge so that it marks the models.
  CREATE TABLE modelSources (
    modelId TEXT REFERENCES models (id), imageId TEXT, revisionId TEXT, PRIMARY KEY (modelId, imageId, revisionId)
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE modelCases (
    imageId TEXT REFERENCES images ON DELETE CASCADE, modelId TEXT REFERENCES models (id),
    setback REAL NOT NULL, body TEXT NOT NULL, PRIMARY KEY (imageId, modelId)
  ) STRICT;
  `,
];
