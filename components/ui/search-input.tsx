"use client";

import { Search } from "lucide-react";
import { useRef, type ReactNode } from "react";
import { cn } from "./cn";
import { useHotkey } from "./hotkeys";
import { Input } from "./input";

interface SearchInputProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
  placeholder?: string;
  className?: string;
}

export function SearchInput({ label, value, onChange, placeholder, className }: SearchInputProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  useHotkey({ keys: "/", label }, () => input.current?.focus());
  return (
    <div className={cn("relative w-full sm:w-72", className)}>
      <Search className="pointer-events-none absolute top-1/2 left-2.5 size-3.5 -translate-y-1/2 text-muted" />
      <Input
        ref={input}
        type="search"
        aria-label={label}
        placeholder={placeholder ?? label}
        value={value}
        onChange={(event) => onChange(event.target.value)}
        className="pl-8"
      />
    </div>
  );
}
