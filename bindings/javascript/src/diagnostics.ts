/** An error, a warning or a note. Lines and columns start at 1, and columns count UTF-8's bytes. */
export interface Diagnostic {
  severity: "error" | "warning" | "note";
  /** A name that stays the same from release to release, such as "unresolved_name". */
  code: string;
  message: string;
  detail?: string;
  /** This and the rest are absent if the problem has no place in the source. */
  file?: string;
  line?: number;
  column?: number;
  length?: number;
  source_line?: string;
  end_line?: number;
  end_column?: number;
}

// WGSL has more kinds of line break than JavaScript.
const lineBreak = /\r\n|[\n\v\f\r\u0085\u2028\u2029]/g;

function indexOf(text: string, line: number, column: number): number {
  let start = text.startsWith("\ufeff") ? 1 : 0;
  let lines = 1;
  for (const found of text.matchAll(lineBreak)) {
    if (lines++ >= line) break;
    start = found.index + found[0].length;
  }
  return start + new TextEncoder().encodeInto(text.slice(start), new Uint8Array(column - 1)).read;
}

/** Returns what a diagnostic marks in its file's text, as indices of the string. */
export function rangeOf(
  diagnostic: Diagnostic,
  text: string,
): { from: number; to: number } | undefined {
  const { line, column, end_line, end_column } = diagnostic;
  if (!line || !column) return undefined;
  const from = indexOf(text, line, column);
  return { from, to: end_line && end_column ? indexOf(text, end_line, end_column) : from };
}
