import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { clike } from "@codemirror/legacy-modes/mode/clike";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { basicSetup } from "codemirror";

const keywords = `alias break case const const_assert continue continuing default diagnostic discard
  else enable false fn for if import let loop override requires return struct switch true var while
  buffer constant constexpr device do fragment global in inout kernel layout local namespace out
  precision shared static template thread threadgroup typedef uniform using vertex`;
const types =
  /^(void|bool|[iuf](16|32)|u?(int|short|long|char)\d*|(float|half|double)(\d(x\d)?)?|[iub]?(vec|mat)\d\w*|array|atomic|ptr|sampler\w*|texture_\w+)$/;

// All the languages here are close enough to C to share one highlighter.
const language = StreamLanguage.define(
  clike({
    name: "shader",
    keywords: Object.fromEntries(keywords.split(/\s+/).map((word) => [word, true])),
    types: ((word: string): boolean => types.test(word)) as never,
  }),
);

const colors = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--keyword)" },
  { tag: [tags.number, tags.string], color: "var(--number)" },
  { tag: tags.typeName, color: "var(--type)" },
  { tag: tags.comment, color: "var(--faint)" },
]);

// Tab is left to the browser, so that the keyboard can always leave an editor.
function createEditor(parent: HTMLElement, label: string, extension: Extension): EditorView {
  const attributes = EditorView.contentAttributes.of({ "aria-label": label });
  return new EditorView({
    parent,
    extensions: [basicSetup, language, syntaxHighlighting(colors), attributes, extension],
  });
}

export function createSourceEditor(parent: HTMLElement, onChange: () => void): EditorView {
  const listener = EditorView.updateListener.of((update) => update.docChanged && onChange());
  return createEditor(parent, "Source", listener);
}

export function createOutputView(parent: HTMLElement): EditorView {
  return createEditor(parent, "Output", EditorState.readOnly.of(true));
}

export function setText(view: EditorView, text: string): void {
  if (view.state.doc.toString() === text) return;
  view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text } });
}
