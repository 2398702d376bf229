// The code editor. fetch.py bundles this file with the parts of CodeMirror that it imports.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import * as commands from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import * as language from "@codemirror/language";
import { countColumn, StateEffect, StateField, Transaction } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

const MODIFIERS = ["Shift", "Control", "Alt", "Meta"];

const SUBMIT_KEYS = ["Mod-Enter", "Ctrl-Enter", "Shift-Enter"];

// On a phone nearly every line would wrap, so the editor scrolls there.
const WRAP_MEDIA_QUERY = "(min-width: 768px)";

const MAX_HANGING_TAB_STOPS = 8;

/** Set each line's `--hanging-indent` to a multiple of `tabSize`, which keeps tab stops aligned. */
const hangingIndents = EditorView.decorations.compute(["doc"], ({ doc, tabSize }) =>
  Decoration.set(
    Array.from({ length: doc.lines }, (_, index) => {
      const { from, text } = doc.line(index + 1);
      const indentWidth = countColumn(text.match(/^\s*/)[0], tabSize);
      const stopCount = Math.min(Math.floor(indentWidth / tabSize) + 1, MAX_HANGING_TAB_STOPS);
      const style = `--hanging-indent: ${stopCount * tabSize}ch`;
      return Decoration.line({ attributes: { style } }).range(from);
    }),
  ),
);

const setErrorLine = StateEffect.define();
/** The decoration of the line that raised an error. An edit removes it. */
const errorLineField = StateField.define({
  create: () => Decoration.none,
  update(decorations, { docChanged, effects, newDoc }) {
    const effect = effects.find((candidate) => candidate.is(setErrorLine));
    if (!effect) return docChanged ? Decoration.none : decorations;
    if (!(effect.value >= 1 && effect.value <= newDoc.lines)) return Decoration.none;
    const decoration = Decoration.line({ class: "error-line" });
    return Decoration.set(decoration.range(newDoc.line(effect.value).from));
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** Tab indents after a click or typing. At first, and after Escape or a submit, it moves focus. */
function createKeyBindings(onSubmit) {
  let isEditing = false;
  return [
    EditorView.domEventObservers({
      mousedown: () => void (isEditing = true),
      blur: () => void (isEditing = false),
      keydown({ key }) {
        if (key !== "Tab" && !MODIFIERS.includes(key)) isEditing = key !== "Escape";
      },
    }),
    keymap.of([
      ...SUBMIT_KEYS.map((key) => ({
        key,
        run() {
          isEditing = false;
          onSubmit();
          return true;
        },
      })),
      {
        key: "Tab",
        run: (view) => isEditing && commands.indentMore(view),
        shift: (view) => isEditing && commands.indentLess(view),
      },
    ]),
  ];
}

/** Return the editor's element and its methods. `setText` does not call `onEdit`. */
export function createEditor({ attributes, onEdit, onSubmit }) {
  const view = new EditorView({
    extensions: [
      createKeyBindings(onSubmit),
      keymap.of([...closeBracketsKeymap, ...commands.defaultKeymap, ...commands.historyKeymap]),
      commands.history(),
      pythonLanguage,
      language.indentUnit.of("    "),
      language.indentOnInput(),
      language.bracketMatching(),
      language.syntaxHighlighting(classHighlighter),
      closeBrackets(),
      lineNumbers(),
      matchMedia(WRAP_MEDIA_QUERY).matches ? [EditorView.lineWrapping, hangingIndents] : [],
      errorLineField,
      EditorView.contentAttributes.of({ ...attributes, tabindex: "0" }),
      EditorView.updateListener.of(({ transactions, state }) => {
        const isUserEdit = (change) => change.docChanged && !change.annotation(Transaction.remote);
        if (transactions.some(isUserEdit)) onEdit(state.doc.toString());
      }),
    ],
  });
  // Sphinx has shortcuts of its own, and would send a typed "/" to the search box.
  view.dom.addEventListener("keydown", (event) => event.stopPropagation());

  function setText(text) {
    const { doc } = view.state;
    if (text === doc.toString()) return;
    view.dispatch({
      changes: { from: 0, to: doc.length, insert: text },
      annotations: [
        Transaction.remote.of(true),
        Transaction.addToHistory.of(doc.length > 0), // Undo must not empty a new editor.
        commands.isolateHistory.of("full"),
      ],
    });
  }

  const markLine = (lineNumber) => view.dispatch({ effects: setErrorLine.of(lineNumber) });
  return { element: view.dom, setText, markLine, focus: () => view.focus() };
}
