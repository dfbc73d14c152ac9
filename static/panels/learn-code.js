// "Check my code": the editor, and the calls to the worker where the learner's code runs.
import { Runner } from "../js/runner.js";

export function mountCode(find, page, element) {
  const runner = new Runner();
  let editor;
  let checked = ""; // the source of the last check, which is what drives the board

  const starter = () => `def next_state(matrix):
    rows = len(matrix)
    cols = len(matrix[0])
    new = [[0] * cols for _ in matrix]
    for row in range(rows):
        for col in range(cols):
            # ${page.t("Count live neighbours,")}
            # ${page.t("then choose 0 or 1.")}
            new[row][col] = 0
    return new
`;

  async function openEditor() {
    const { CodeEditor } = await import("../js/code-editor.js");
    const opened = new CodeEditor(find("editor"), {
      onRun: check,
      onUnsaved: () => page.notify(page.t("This browser is not keeping your code. Copy it."), true),
    });
    opened.open("learn", starter());
    return opened;
  }

  /** The value of a function in the worker, or nothing if it was stopped or crashed. */
  async function call(name, args, listeners) {
    const outcome = await runner.call(`lifelab.teaching.practice.${name}`, args, listeners);
    if (outcome.status === "crashed") page.send("crashed", { reason: outcome.reason });
    return outcome.value;
  }

  async function check() {
    const source = (await editor).text;
    checked = source;
    page.send("checking", { started: false });
    const started = () => page.send("checking", { started: true });
    const report = await call("check_source", { source }, { started });
    if (!report) return;
    page.send("checked", { report: JSON.stringify(report) });
    const speeds = report.passed && (await call("race", { source }));
    if (speeds) page.send("raced", speeds);
  }

  function showFindings(findings) {
    const parts = findings.flatMap(({ title, advice, code }) => [
      element("h4", {}, title),
      element("p", {}, advice),
      ...(code ? [element("pre", { translate: false }, code)] : []),
    ]);
    find("findings").replaceChildren(...parts);
  }

  function showPicture(table, rows) {
    const cell = ([text, wrong]) => {
      const className = `${text === "1" ? "live" : "dead"}${wrong ? " wrong" : ""}`;
      return element("td", { className }, text);
    };
    table.replaceChildren(...rows.map((row) => element("tr", {}, ...row.map(cell))));
    table.parentElement.hidden = rows.length === 0;
  }

  find("check").addEventListener("click", check);
  find("stop").addEventListener("click", () => runner.stop());
  find("starter").addEventListener("click", async () => {
    (await editor).text = starter();
    page.notify(page.t("To get your code back, undo in the editor."));
  });
  find("crash-line").addEventListener("click", async ({ target }) => {
    (await editor).selectLine(Number(target.dataset.line));
  });

  return {
    render(changes) {
      if (changes.section === "code") editor ??= openEditor();
      if (changes.findings) showFindings(changes.findings);
      for (const [name, rows] of Object.entries(changes.pictures ?? {})) {
        showPicture(find(name), rows);
      }
      const appeared = (name) => changes[`#learn-${name}`]?.hidden === false;
      if (changes.findings?.length || appeared("passed") || appeared("speeds")) {
        find("check").scrollIntoView({ block: "start" });
      }
    },
    async receive(_kind, matrix) {
      const result = await call("step", { source: checked, matrix });
      if (result) page.send("stepped", { result: JSON.stringify(result) });
    },
  };
}
