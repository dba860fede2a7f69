// The parts of the protocol that the page reads. `gridhall schema` has all of it.

interface Player {
  name: string | null;
  score: number;
  bot: boolean;
  registered: boolean;
  out: boolean;
  left_ms?: number;
  tiles?: number;
  reserve?: number;
}

interface Options {
  private?: boolean;
  move_seconds?: number;
  total_seconds?: number;
  lexicon?: string;
  challenge?: string;
  exchange_minimum?: number;
  hints?: boolean;
  mode?: "open" | "turns";
  placement?: "chosen" | "random";
}

interface Play {
  at: string;
  word: string;
  words: string[];
  score: number;
}
interface Point {
  y: number;
  x: number;
}
interface Monster extends Point {
  name: string;
  seat: number;
  score: number;
}

/** The fields of both games; a view reads only its own game's. */
interface State {
  session: string;
  game: string;
  status: "waiting" | "playing" | "ended";
  seq: number;
  seat: number | null;
  turn: number;
  to_move: number | null;
  rated: boolean;
  seeded: boolean;
  options: Options;
  players: Player[];
  code?: string;
  tournament?: string;
  reason?: string;
  winners?: number[];
  adjustments?: number[];
  time_penalties?: number[];

  board: string[];
  rack: string | null;
  racks?: string[];
  bag: number;
  challengeable: (Play & { seat: number; went_out: boolean }) | null;
  premiums: string[];
  start: string;
  tile_set: Record<string, [count: number, value: number]>;

  height: number;
  width: number;
  monsters: Monster[];
  next_spot?: number;
}

/** Which fields it has depends on `event`. */
interface GameEvent extends Play, Point {
  event: string;
  session: string;
  seq: number;
  seat: number;
  player: string;
  turn: number;
  reason: string;
  rack?: string;
  tiles?: string;
  count: number;
  against: number;
  withdrawn: boolean;
  turn_lost: boolean;
  points: number;
  name: string;
  killed: string[];
  monsters: Monster[];
}

interface RatedMove extends Play {
  move: "play" | "exchange" | "pass";
  tiles: string;
  leave: string;
  equity: number;
  win: number | null;
}

interface Analysis {
  session: string;
  done: number;
  positions: number;
  turn: number;
  seat: number;
  plays?: RatedMove[];
  played?: RatedMove;
  cost?: { equity: number; win: number | null };
  skipped?: string;
}

interface Identity {
  name: string;
  registered: boolean;
  token: string;
}
interface Listing {
  session: string;
  game: string;
  status: string;
  names: string[];
}
interface Lexicon {
  name: string;
  blanks: Record<string, string>;
}
interface Tally {
  wins: number;
  draws: number;
  losses: number;
}
interface Rating extends Tally {
  name: string;
  pool: string;
  rating: number;
  deviation: number;
  rank?: number;
}
interface Standing extends Tally {
  rank: number;
  name: string;
  points: number;
  spread: number;
  withdrawn: boolean;
  online?: boolean;
}
interface Pairing {
  round: number;
  names: string[];
  session?: string;
  scores?: number[];
  points?: number[];
}

interface RatedGame {
  session: string;
  pool: string;
  ended_ms: number;
  opponents: string[];
  points: number;
  rating: number;
  change: number;
}

interface Tournament {
  tournament: string;
  name: string;
  game: string;
  format: string;
  status: string;
  closed: boolean;
  entrants: number;
  round: number;
  reason?: string;
}

interface Standings extends Tournament {
  rounds: number;
  standings: Standing[];
}

interface Replies {
  hello: Identity & { sessions: string[]; ended: string[] };
  register: Identity;
  help: { games: { name: string; bots: string[] }[] };
  lexicons: { lexicons: Lexicon[]; boards: { name: string; size: number }[] };
  list: { sessions: Listing[]; next?: number };
  create: { state: State };
  join: { state: State };
  watch: { state: State };
  state: { state: State };
  history: { events: GameEvent[]; next?: number };
  export: { record: { events: GameEvent[] }; text: string };
  play: Play;
  moves: { plays: Play[] };
  analyze: { analysis: number; positions: number };
  leaderboard: { pool: string; players: Rating[]; bots: Rating[]; next?: number };
  player: { name: string; ratings: Rating[]; games: RatedGame[]; next?: number };
  tournaments: { tournaments: Tournament[]; next?: number };
  standings: Standings;
  pairings: { pairings: Pairing[]; next?: number };
}

type Reply<Command> = Command extends keyof Replies ? Replies[Command] : object;
type Fields = Record<string, unknown>;
