// The editor of "My code". lifelab.editor.panels.learn.checking does the checking.

import { notify } from "../js/clipboard.js";
import { CodeEditor } from "../js/code-editor.js";
import { send } from "../js/engine.js";
import { t } from "../js/language.js";

const starter = () => `def next_state(matrix):
    rows = len(matrix)
    cols = len(matrix[0])
    new = [[0] * cols for _ in matrix]
    for row in range(rows):
        for col in range(cols):
            # ${t("Count live neighbours,")}
            # ${t("then choose 0 or 1.")}
            new[row][col] = 0
    return new
`;

export async function mountEditor(find) {
  const check = () => send("learn.check", { source: editor.text });
  const editor = new CodeEditor(find("editor"), {
    onRun: check,
    onChange: () => send("learn.code", { source: editor.text }),
  });
  await editor.open("learn", starter());

  find("check").onclick = check;
  find("undo").onclick = () => editor.undo();
  find("crash-line").onclick = ({ target }) => editor.selectLine(Number(target.dataset.line));
  find("starter").onclick = () => {
    editor.text = starter();
    notify(t("To get your code back, undo in the editor."));
  };
  for (const name of ["check", "undo", "starter"]) find(name).disabled = false;
}
