/** JSON that keeps what `JSON.stringify` would lose or refuse. Two different sets must not both be `{}`. */
export function toJson(value: unknown, longest = Number.POSITIVE_INFINITY): string {
  const parents: { given: unknown; written: unknown }[] = [];
  return JSON.stringify(value, function (this: unknown, _name, given: unknown) {
    while (parents.length && parents.at(-1)?.written !== this) parents.pop();
    if (parents.some((parent) => parent.given === given)) return "[circular]";
    const written = shorten(plain(given), longest);
    if (typeof written === "object" && written !== null) parents.push({ given, written });
    return written;
  });
}

/** For a model. */
export function asText(value: unknown): string {
  try {
    return typeof value === "string" ? value : (toJson(value) ?? "null");
  } catch {
    return "(a value that cannot be written as JSON)";
  }
}

function plain(value: unknown): unknown {
  if (typeof value === "bigint") return String(value);
  if (value instanceof Map) return Object.fromEntries(value);
  if (value instanceof Set) return [...value];
  if (value instanceof Error) return { ...value, name: value.name, message: value.message };
  if (value instanceof Response) return { ok: value.ok, status: value.status };
  return value;
}

function shorten(value: unknown, longest: number): unknown {
  if (typeof value === "string") return value.slice(0, longest).toWellFormed();
  return Array.isArray(value) && value.length > longest / 100 ? value.slice(0, longest / 100) : value;
}
