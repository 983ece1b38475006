export { TrueupError, Unavailable } from "./errors.js";
export type { Guarded, GuardOptions } from "./guarding.js";
export type { ConnectOptions } from "./http.js";
export { connect, type Ledger } from "./ledger.js";
export type { ListenOptions } from "./listening.js";
export type { ClaimsOptions, ReaderOptions } from "./reader.js";
export { ReplyStream } from "./streaming.js";
export type { Turn } from "./turn.js";
export type * from "./types.js";
