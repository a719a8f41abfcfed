// The look-behind keeps a long run of letters from being scanned once for each of them.
const ADDRESS =
  /(?<![\p{L}\p{N}._%+-])[\p{L}\p{N}._%+'-]{1,64}(?:@|%40)[\p{L}\p{N}-]{1,63}(?:\.[\p{L}\p{N}-]{1,63}){1,8}/gu;

/** Hides every email address but those in `keep`, which are in lower case. */
export function maskAddresses(text: string, keep: readonly string[] = []): string {
  if (!text.includes("@") && !text.includes("%40")) return text;
  return text.replace(ADDRESS, (address) => (keep.includes(address.toLowerCase()) ? address : "[address]"));
}

/** A copy of a JSON value with `change` applied to each string in it. */
export function mapStrings<Value>(value: Value, change: (text: string) => string): Value {
  return JSON.parse(JSON.stringify(value), (_key, entry: unknown) =>
    typeof entry === "string" ? change(entry) : entry,
  );
}
