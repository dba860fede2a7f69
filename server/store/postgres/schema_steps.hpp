#pragma once

#include <array>
#include <string_view>

// The SQL that makes the tables, a format at a time.
namespace gridhall::postgres {

// Texts sort by their bytes, as in every other store. Times are milliseconds since 1970.
inline constexpr std::string_view first_tables = R"(
  CREATE DOMAIN label AS text COLLATE "C";

  CREATE TABLE gridhall (
    format bigint NOT NULL,
    oldest_sharer bigint NOT NULL,
    cluster text NOT NULL DEFAULT gen_random_uuid(),
    -- No serial up to this is given out again, though its row may have been pruned.
    used_serial bigint NOT NULL DEFAULT 0);
  INSERT INTO gridhall VALUES (0, 0);

  CREATE TABLE players (
    id bigint PRIMARY KEY,
    name text NOT NULL,
    folded_name label NOT NULL,
    registered boolean NOT NULL,
    token_hash label NOT NULL UNIQUE,
    seen bigint NOT NULL);
  CREATE UNIQUE INDEX registered_names ON players (folded_name) WHERE registered;
  CREATE INDEX guests_by_age ON players (seen) WHERE NOT registered;

  -- A move changes no indexed column, and finds room in its page, so it writes to no index.
  CREATE TABLE sessions (
    serial bigint NOT NULL UNIQUE,
    id label PRIMARY KEY,
    game label NOT NULL,
    status bigint NOT NULL,
    listed boolean NOT NULL,
    changed bigint NOT NULL,
    has_history boolean NOT NULL DEFAULT true,
    asset label NOT NULL,
    record text NOT NULL,
    game_head text NOT NULL,
    ended bigint GENERATED ALWAYS AS (CASE WHEN status = 2 THEN changed END) STORED)
    WITH (fillfactor = 60, toast_tuple_target = 4000);
  CREATE INDEX sessions_by_status ON sessions (status, serial);
  CREATE INDEX sessions_by_kind ON sessions (status, game, serial) WHERE listed;
  CREATE INDEX ended_by_age ON sessions (has_history, ended) WHERE ended IS NOT NULL;

  CREATE TABLE game_pages (
    session label,
    number bigint,
    page bytea NOT NULL,
    PRIMARY KEY (session, number)) WITH (fillfactor = 60);
  CREATE TABLE seats (player bigint, session label, PRIMARY KEY (player, session));
  CREATE INDEX seats_by_session ON seats (session);
  CREATE TABLE events (
    session label,
    seq bigint,
    turn bigint NOT NULL,
    line text NOT NULL,
    secrets text NOT NULL,
    receipt text NOT NULL,
    PRIMARY KEY (session, seq));
  CREATE TABLE request_keys (
    key_hash label,
    player bigint,
    at bigint NOT NULL,
    sealed bytea NOT NULL,
    PRIMARY KEY (key_hash, player));
  CREATE INDEX request_keys_by_age ON request_keys (at);
  CREATE TABLE assets (id label PRIMARY KEY, bytes bytea NOT NULL);
  CREATE TABLE bans (subject label PRIMARY KEY, ban text NOT NULL);

  CREATE TABLE ratings (
    folded_name label,
    pool label,
    name text NOT NULL,
    rating float8 NOT NULL,
    deviation float8 NOT NULL,
    volatility float8 NOT NULL,
    wins bigint NOT NULL,
    draws bigint NOT NULL,
    losses bigint NOT NULL,
    last_game bigint NOT NULL,
    PRIMARY KEY (folded_name, pool));
  CREATE INDEX leaderboards ON ratings (pool, rating DESC, folded_name);
  CREATE TABLE rated_games (
    serial bigserial PRIMARY KEY,
    folded_name label NOT NULL,
    pool label NOT NULL,
    name text NOT NULL,
    session label NOT NULL,
    at bigint NOT NULL,
    opponents text NOT NULL,
    points float8 NOT NULL,
    score bigint NOT NULL,
    rating_before float8 NOT NULL,
    rating_after float8 NOT NULL);
  CREATE INDEX rated_games_by_player ON rated_games (folded_name, serial);
  CREATE TABLE tournaments (
    serial bigint PRIMARY KEY,
    id label NOT NULL UNIQUE,
    status bigint NOT NULL,
    changed bigint NOT NULL,
    record text NOT NULL);
  CREATE INDEX tournaments_by_status ON tournaments (status);
  CREATE TABLE fixtures (
    tournament bigint,
    number bigint,
    fixture text NOT NULL,
    PRIMARY KEY (tournament, number));

  CREATE SEQUENCE fences;
  CREATE TABLE nodes (
    id bigint PRIMARY KEY,
    fence bigint NOT NULL,
    slot bigint NOT NULL UNIQUE,
    renewed timestamptz NOT NULL DEFAULT now(),
    in_touch timestamptz NOT NULL DEFAULT now(),
    assets text[] NOT NULL DEFAULT '{}') WITH (fillfactor = 10);
  -- One for each unfinished session and tournament. Its lot decides who adopts it.
  CREATE TABLE leases (
    id label PRIMARY KEY,
    node bigint,
    asset label NOT NULL,
    lot bigint NOT NULL DEFAULT random() * 1e9,
    freed timestamptz NOT NULL DEFAULT now(),
    interrupted boolean NOT NULL DEFAULT true);
  CREATE INDEX leases_by_node ON leases (node);
  CREATE TABLE notices (
    number bigserial,
    xid xid8 NOT NULL DEFAULT pg_current_xact_id(),
    node bigint NOT NULL,
    at timestamptz NOT NULL DEFAULT now(),
    notice text NOT NULL);
  CREATE INDEX notices_by_xid ON notices (xid);
  CREATE INDEX notices_by_age ON notices (at);
  CREATE TABLE answers (
    gateway bigint,
    connection bigint,
    number bigint NOT NULL,
    at timestamptz NOT NULL DEFAULT now(),
    sealed bytea NOT NULL,
    PRIMARY KEY (gateway, connection)) WITH (fillfactor = 50);
  CREATE TABLE attendance (
    node bigint REFERENCES nodes ON DELETE CASCADE,
    player bigint,
    entry text NOT NULL,
    PRIMARY KEY (node, player));
  -- These two mean nothing once every node has had to connect again, so they need no log.
  CREATE UNLOGGED TABLE claims (
    name label PRIMARY KEY,
    node bigint NOT NULL REFERENCES nodes ON DELETE CASCADE);
  CREATE UNLOGGED TABLE seeks (
    id bigint PRIMARY KEY,
    node bigint NOT NULL REFERENCES nodes ON DELETE CASCADE,
    taker bigint REFERENCES nodes ON DELETE SET NULL,
    seek text NOT NULL);
)";

// A seat knows when its session ended, so a player's latest and unfinished sessions are each one
// run of an index. Triggers keep it, since nodes of the release before do not. They lock `sessions`
// before `seats`, as a commit does. A column named `ended` would make their joins ambiguous.
inline constexpr std::string_view bound_costs = R"(
  LOCK sessions IN SHARE ROW EXCLUSIVE MODE;
  ALTER TABLE seats ADD COLUMN session_end bigint;
  CREATE INDEX seats_by_end ON seats (player, session_end, session);

  CREATE FUNCTION end_seats() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    UPDATE seats SET session_end = NEW.ended WHERE session = NEW.id;
    RETURN NULL;
  END $$;
  CREATE TRIGGER end_seats AFTER UPDATE ON sessions FOR EACH ROW
    WHEN (OLD.ended IS NULL AND NEW.ended IS NOT NULL) EXECUTE FUNCTION end_seats();
  CREATE FUNCTION date_seat() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    NEW.session_end := (SELECT ended FROM sessions WHERE id = NEW.session);
    RETURN NEW;
  END $$;
  CREATE TRIGGER date_seat BEFORE INSERT ON seats FOR EACH ROW EXECUTE FUNCTION date_seat();

  -- Removed sessions, whose pages and seats can be too many to go at once.
  CREATE TABLE leftovers (id label PRIMARY KEY);
  CREATE INDEX tournaments_by_age ON tournaments (changed) WHERE status = 2;
)";

// The slow part is a step of its own, which holds up no commit.
inline constexpr std::string_view date_old_seats = R"(
  UPDATE seats SET session_end = ended FROM sessions
    WHERE id = session AND ended IS NOT NULL AND session_end IS NULL;
)";

inline constexpr std::string_view arena_tables = R"(
  CREATE TABLE arenas (
    id label PRIMARY KEY,
    organiser bigint NOT NULL,
    created bigint NOT NULL,
    due bigint NOT NULL,
    summary text NOT NULL) WITH (fillfactor = 50);
  CREATE TABLE arena_items (
    name label PRIMARY KEY,
    full_size bigint NOT NULL,
    bytes bytea NOT NULL);
  -- The bytes come compressed.
  ALTER TABLE arena_items ALTER bytes SET STORAGE EXTERNAL;
  CREATE TABLE arena_leftovers (prefix label PRIMARY KEY);
)";

inline constexpr std::string_view privacy_tables = R"(
  CREATE TABLE hidden_players (player bigint PRIMARY KEY REFERENCES players ON DELETE CASCADE);
  CREATE TABLE blocks (
    player bigint NOT NULL REFERENCES players ON DELETE CASCADE,
    blocked bigint NOT NULL,
    name text NOT NULL,
    PRIMARY KEY (player, blocked));
)";

inline constexpr std::string_view acts_table = R"(
  CREATE TABLE acts (
    tournament bigint,
    number bigint,
    act text NOT NULL,
    PRIMARY KEY (tournament, number));
)";

// A copy has all of its original's rows, so the store records where and when it was last used:
// - In another `place`, it has come from a dump or a template. Its notices have another
//   installation's transaction ids, its nodes are not here, and clients may know later sessions.
// - After another start of PostgreSQL, it may be a copy of the files, which nothing tells from a
//   restart or a standby. So the cluster takes a new name, which nodes learn as they reconnect.
// Nodes of older releases count no commits, and keep to the first name that they had. The return of
// one shows that this is no copy, so its name comes back. A trigger does all this for them too.
inline constexpr std::string_view notice_copies = R"(
  ALTER TABLE nodes ADD COLUMN commits bigint;
  ALTER TABLE gridhall ADD COLUMN place text, ADD COLUMN started timestamptz;
  CREATE TABLE older_nodes (id bigint PRIMARY KEY, cluster text NOT NULL);
  INSERT INTO older_nodes SELECT id, cluster FROM nodes, gridhall;

  CREATE FUNCTION current_place() RETURNS text LANGUAGE plpgsql AS $$
  DECLARE installation bigint;
  BEGIN
    IF has_function_privilege('pg_control_system()', 'EXECUTE') THEN
      installation := (pg_control_system()).system_identifier;
    END IF;
    RETURN concat_ws('/', installation, oid, 'gridhall'::regclass::oid)
      FROM pg_database WHERE datname = current_database();
  END $$;
  UPDATE gridhall SET place = current_place(), started = pg_postmaster_start_time() WHERE EXISTS (
    SELECT FROM nodes JOIN pg_stat_activity ON application_name = 'gridhall ' || to_hex(id)
      WHERE datname = current_database());

  CREATE FUNCTION admit_node() RETURNS trigger LANGUAGE plpgsql AS $$
  DECLARE
    was gridhall := (SELECT gridhall FROM gridhall);
    here text := current_place();
    chosen text := was.cluster;
  BEGIN
    DELETE FROM notices WHERE xid >= pg_snapshot_xmax(pg_current_snapshot());
    IF was.place IS DISTINCT FROM here THEN
      DELETE FROM notices;
      DELETE FROM nodes WHERE id <> NEW.id;
      UPDATE leases SET node = NULL, freed = now(), interrupted = true
        WHERE node IS DISTINCT FROM NEW.id;
      UPDATE gridhall SET used_serial = latest + 10000000 FROM greatest(was.used_serial,
        (SELECT max(serial) FROM sessions), (SELECT max(serial) FROM tournaments)) latest
        WHERE latest > 0;
    END IF;
    IF (was.place, was.started) IS DISTINCT FROM (here, pg_postmaster_start_time()) THEN
      UPDATE gridhall SET place = here, started = pg_postmaster_start_time();
      chosen := gen_random_uuid();
    END IF;
    IF NEW.commits IS NULL THEN
      INSERT INTO older_nodes VALUES (NEW.id, chosen) ON CONFLICT DO NOTHING;
      chosen := (SELECT cluster FROM older_nodes WHERE id = NEW.id);
    END IF;
    IF chosen <> was.cluster THEN
      UPDATE gridhall SET cluster = chosen;
      -- Any node that is connected must enrol again, and so learn it.
      UPDATE nodes SET fence = nextval('fences') WHERE id <> NEW.id;
    END IF;
    RETURN NEW;
  END $$;
  CREATE TRIGGER admit_node BEFORE INSERT ON nodes FOR EACH ROW EXECUTE FUNCTION admit_node();
)";

// A heartbeat fits in its page, so it succeeds on a full disk. These rows spill into a temporary
// file beside the tables, which takes no privilege and leaves nothing to log or vacuum.
inline constexpr std::string_view notice_full_disks = R"(
  CREATE FUNCTION has_room() RETURNS boolean LANGUAGE plpgsql
    SET work_mem = '64kB' SET temp_tablespaces = '' AS $$ BEGIN
    PERFORM count(*) FROM unnest(array_fill(repeat(' ', 1024), ARRAY[256]));
    RETURN true;
  EXCEPTION
    -- The role may have no temporary files, which says nothing of the disk.
    WHEN configuration_limit_exceeded THEN RETURN true;
    -- A spent quota has no code of its own.
    WHEN OTHERS THEN RETURN false;
  END $$;
)";

// Owners fill in the holdings of what they adopt.
inline constexpr std::string_view holding_tables = R"(
  CREATE TABLE holdings (
    lease label REFERENCES leases ON DELETE CASCADE,
    player bigint,
    sessions bigint NOT NULL,
    bot_games bigint NOT NULL,
    cells bigint NOT NULL,
    tournaments bigint NOT NULL,
    PRIMARY KEY (lease, player));
  CREATE INDEX holdings_by_player ON holdings (player);
)";

inline constexpr std::string_view count_analyses = R"(
  ALTER TABLE attendance ADD COLUMN analyses bigint NOT NULL DEFAULT 0;
  CREATE INDEX analysts ON attendance (player) WHERE analyses > 0;
)";

struct SchemaStep {
  std::string_view sql;
  /// The oldest format whose release can go on using the store after this step. It must never be
  /// above the format of the release before, or an upgrade could not go a node at a time.
  int oldest_sharer = 0;
};

/// Step N takes a store from format N to N + 1. A released step is never changed.
inline constexpr std::array schema_steps{
    SchemaStep{first_tables, 1},   SchemaStep{bound_costs, 1},       SchemaStep{date_old_seats, 1},
    SchemaStep{arena_tables, 1},   SchemaStep{privacy_tables, 1},    SchemaStep{acts_table, 1},
    SchemaStep{notice_copies, 1},  SchemaStep{notice_full_disks, 1}, SchemaStep{holding_tables, 1},
    SchemaStep{count_analyses, 1},
};

}  // namespace gridhall::postgres
