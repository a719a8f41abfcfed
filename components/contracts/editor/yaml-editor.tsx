"use client";

import { autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { setDiagnostics, type Diagnostic } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from "react";
import type { InputProblem } from "@/lib/base/refusal";
import { contractJsonSchema } from "@/lib/contract/json-schema";
import { completeFrom } from "./completion";

const THEME = EditorView.theme({
  "&": { fontSize: "12.5px", minHeight: "24rem" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--font-geist-mono), monospace", lineHeight: "1.65", overflow: "visible" },
  ".cm-content": { caretColor: "var(--color-ink)", padding: "0.5rem 0", minHeight: "24rem" },
  ".cm-gutters": { background: "var(--color-subtle)", color: "var(--color-muted)", borderColor: "var(--color-line)" },
  ".cm-tooltip": {
    background: "var(--color-raised)",
    border: "1px solid var(--color-line-strong)",
    borderRadius: "6px",
  },
  ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "var(--color-primary)" },
  ".cm-completionDetail": { fontStyle: "normal", fontFamily: "var(--font-geist-sans), sans-serif" },
});

const COLOURS = HighlightStyle.define([
  { tag: tags.propertyName, color: "var(--color-accent)" },
  { tag: tags.string, color: "var(--color-good)" },
  { tag: [tags.comment, tags.separator], color: "var(--color-muted)" },
]);

function toDiagnostic(text: Text, { line = 1, column = 1, path, message }: InputProblem): Diagnostic {
  const { from, to } = text.line(Math.min(line, text.lines));
  return { from: Math.min(from + column - 1, to), to, severity: "error", message: `${path ?? ""} ${message}`.trim() };
}

interface YamlEditorProps {
  /** Read once: while the editor is on screen, it alone changes the text. */
  initialText: string;
  problems: InputProblem[];
  onChange: (text: string) => void;
}

export default function YamlEditor({ initialText, problems, onChange }: YamlEditorProps): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const [doc] = useState(initialText);
  const report = useEffectEvent(onChange);

  useEffect(() => {
    const editor = new EditorView({
      doc,
      parent: frame.current ?? undefined,
      extensions: [
        lineNumbers(),
        history(),
        yaml(),
        syntaxHighlighting(COLOURS),
        autocompletion({ override: [completeFrom(contractJsonSchema())], icons: false }),
        keymap.of([...defaultKeymap, ...historyKeymap]),
        THEME,
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": "The contract as YAML" }),
        EditorView.updateListener.of(({ docChanged, state }) => docChanged && report(state.doc.toString())),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, [doc]);

  useEffect(() => {
    const editor = view.current;
    editor?.dispatch(
      setDiagnostics(
        editor.state,
        problems.map((problem) => toDiagnostic(editor.state.doc, problem)),
      ),
    );
  }, [problems]);

  return <div ref={frame} className="overflow-clip rounded-lg border outline-accent focus-within:outline-2" />;
}
