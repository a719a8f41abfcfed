/** A copy of a JSON value with `change` applied to each string in it. */
export function mapStrings<Value>(value: Value, change: (text: string) => string): Value {
  return JSON.parse(JSON.stringify(value), (_key, entry: unknown) =>
    typeof entry === "string" ? change(entry) : entry,
  );
}
