-- Never changed, so a compiled schema can be cached by its guid: a digest of the last three columns.
CREATE TABLE schemas (
  id               integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  guid             uuid NOT NULL UNIQUE,
  body             text NOT NULL,
  -- As Confluent has them: [{"name", "subject", "version"}].
  refs             jsonb NOT NULL,
  -- By name, the text of every schema that those lead to.
  referenced_texts text NOT NULL
);

CREATE TABLE schema_versions (
  subject       text COLLATE "C" NOT NULL,
  version       integer NOT NULL,
  schema_id     integer NOT NULL REFERENCES schemas,
  major         integer, -- NULL unless the subject is an event that ordercast sends
  is_shipped    boolean NOT NULL,
  is_deprecated boolean NOT NULL DEFAULT false,
  is_deleted    boolean NOT NULL DEFAULT false,
  PRIMARY KEY (subject, version)
);
CREATE INDEX schema_versions_by_schema ON schema_versions (schema_id);
CREATE INDEX schema_versions_of_events ON schema_versions (subject, major, version DESC)
  WHERE major IS NOT NULL AND NOT is_deleted;

-- The empty subject holds the settings of the whole registry.
CREATE TABLE schema_settings (
  subject text COLLATE "C" PRIMARY KEY,
  level   text,
  policy  text
);
