// schema.ts is generated from the server's OpenAPI document at each build.
import type { components, operations } from "./schema.js";

export type Schemas = components["schemas"];
export type Query<Name extends keyof operations> = NonNullable<operations[Name]["parameters"]["query"]>;
export type Json = Record<string, unknown>;
export type Outcome = Schemas["Outcome"];
export type Receipt = Schemas["Receipt"];
export type CardReceipt = Schemas["CardReceipt"];
export type Checkin = Schemas["Checkin"];
export type Reply = Schemas["Reply"];
export type ReaderRequest = Schemas["ReaderRequest"];
export type StepReceipt = Schemas["StepReceipt"];
export type Event = Schemas["Event"];
export type Permit = Schemas["Permit"];
export type TurnReply = Schemas["TurnReply"];
export type Announcement = Schemas["Announcement"];
