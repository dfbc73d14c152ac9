// The editor of "My code". lifelab.editor.panels.learn.checking does the checking.

import { notify } from "../js/clipboard.js";
import { CodeEditor } from "../js/code-editor.js";
import { send } from "../js/engine.js";
import { t } from "../js/language.js";

const indented = (code) => code.replace(/^(?=.)/gm, "    ");

const loops = () => `new = [[0] * cols for _ in matrix]
for row in range(rows):
    for col in range(cols):
        # ${t("Count live neighbours,")}
        # ${t("then choose 0 or 1.")}
        new[row][col] = 0
`;

const body = () => indented(`rows = len(matrix)\ncols = len(matrix[0])\n${loops()}return new\n`);

const STARTERS = {
  function: () => `def next_state(matrix):\n${body()}`,
  class: () => `class Solution:\n${indented(`def solve(self, matrix):\n${body()}`)}`,
  program: () => `rows, cols = map(int, input().split())
matrix = [list(map(int, input().split())) for _ in range(rows)]
${loops()}for line in new:
    print(*line)
`,
};

/** Gives the function that changes the starter. It replaces only a starter that is untouched. */
export async function mountEditor(find, kind) {
  const check = () => send("learn.check", { source: editor.text });
  const editor = new CodeEditor(find("editor"), {
    onRun: check,
    onChange: () => send("learn.code", { source: editor.text }),
  });
  await editor.open("learn", STARTERS[kind]());

  find("check").onclick = check;
  find("undo").onclick = () => editor.undo();
  find("crash-line").onclick = ({ target }) => editor.selectLine(Number(target.dataset.line));
  find("starter").onclick = () => {
    editor.text = STARTERS[kind]();
    notify(t("To get your code back, undo in the editor."));
  };
  for (const name of ["check", "undo", "starter"]) find(name).disabled = false;

  let last = "function";
  return (next) => {
    const isUntouched = Object.values(STARTERS).some((starter) => starter() === editor.text);
    if (isUntouched) editor.text = STARTERS[next]();
    else if (next !== last) notify(t("Your code is kept. Start again gives the starter."));
    kind = last = next;
  };
}
