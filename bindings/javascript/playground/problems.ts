import { setDiagnostics } from "@codemirror/lint";
import type { EditorView } from "@codemirror/view";
import { type Diagnostic, rangeOf } from "refract-compiler";
import { byId, create } from "./dom.js";

function count(diagnostics: Diagnostic[], severity: Diagnostic["severity"]): string[] {
  const found = diagnostics.filter((each) => each.severity === severity).length;
  return found === 0 ? [] : [`${found} ${severity}${found === 1 ? "" : "s"}`];
}

/** Underlines the diagnostics, and lists them as buttons that go to their places. */
export function showProblems(editor: EditorView, diagnostics: Diagnostic[]): void {
  const { doc } = editor.state;
  const placed = diagnostics.map((each) => ({ ...each, range: rangeOf(each, doc.toString()) }));
  const marks = placed.flatMap(({ range, severity, message }) =>
    range
      ? [{ ...range, message, severity: severity === "note" ? "info" : severity } as const]
      : [],
  );
  editor.dispatch(setDiagnostics(editor.state, marks));

  const items = placed.map(({ range, severity, message }) => {
    const place = range ? `Line ${doc.lineAt(range.from).number}: ` : "";
    const button = create("button", `${place}${severity}: ${message}`);
    button.className = severity;
    button.onclick = (): void => {
      const anchor = Math.min(range?.from ?? 0, editor.state.doc.length);
      editor.dispatch({ selection: { anchor }, scrollIntoView: true });
      editor.focus();
    };
    const item = create("li");
    item.append(button);
    return item;
  });
  byId("list").replaceChildren(...items);
  const counts = [...count(diagnostics, "error"), ...count(diagnostics, "warning")];
  byId("summary").textContent = counts.join(", ") || "No problems";
}
