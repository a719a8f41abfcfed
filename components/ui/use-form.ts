import { useState, type ChangeEvent } from "react";

interface Binding {
  name: string;
  value: string;
  onChange: (event: ChangeEvent<HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement>) => void;
}

/** The text fields of a small form. Spread `bind(name)` onto each control. */
export function useForm<Values extends Record<string, string>>(
  initial: Values,
): { values: Values; bind: (name: keyof Values & string) => Binding; reset: (values?: Values) => void } {
  const [values, setValues] = useState(initial);
  return {
    values,
    bind: (name) => ({
      name,
      value: values[name] ?? "",
      onChange: ({ target }) => setValues((current) => ({ ...current, [name]: target.value })),
    }),
    reset: (next = initial) => setValues(next),
  };
}
