// The Python tab. Code runs only when Run is pressed, in a worker apart from the board's.
import { CodeEditor, store, stored } from "../js/code-editor.js";
import { Runner } from "../js/runner.js";

export default function mount(root, page) {
  const { t } = page;
  const [script, runButton, stopButton, status, lineButton, restoreButton, output] = [
    "script",
    "run",
    "stop",
    "status",
    "line",
    "restore",
    "output",
  ].map((name) => root.querySelector(`#python-${name}`));
  const runner = new Runner();
  const shows = latestOnly((text) => page.send("show", { text }));
  const editor = new CodeEditor(root.querySelector("#python-code"), {
    onRun: () => page.send("run"),
    onChange: update,
    onUnsaved: () => page.notify(t("This browser will not store your code. Keep a copy."), true),
  });

  let original = "";
  let errorLine = null;
  let statusText = () => t("Output");

  function update() {
    status.textContent = statusText();
    stopButton.disabled = !runner.busy;
    lineButton.hidden = errorLine === null;
    lineButton.textContent = t("Go to line {line}", { line: errorLine });
    restoreButton.hidden = script.selectedIndex === 0 || editor.text === original;
  }

  function say(text) {
    statusText = text;
    update();
  }

  // Each example is a document of its own, so choosing one never replaces what was typed.
  async function openScript() {
    const name = script.value;
    const response = await fetch(new URL(`../examples/${name}.py`, import.meta.url));
    if (!response.ok) throw new Error(response.statusText);
    const text = await response.text();
    if (name !== script.value) return;
    original = text;
    errorLine = null;
    editor.open(`python.${name}`, text);
    store("python", name);
    update();
  }

  function print(text, className = "") {
    output.append(Object.assign(document.createElement("span"), { textContent: text, className }));
    requestAnimationFrame(() => output.scrollTo(0, output.scrollHeight));
  }

  async function run(board) {
    output.replaceChildren();
    errorLine = null;
    shows.reset();
    const call = runner.call(
      "lifelab.console.script.run",
      { source: editor.text, board },
      {
        started: () => say(() => t("Running…")),
        output: print,
        cut: () => print(`\n${t("Too much output: the rest is not shown.")}\n`, "error"),
        show: shows.offer,
      },
    );
    say(() => t("Starting Python…"));
    const { status, value: failure, reason } = await call;
    if (runner.busy) return; // Run was pressed again.
    if (status === "stopped") {
      say(() => t("Stopped"));
    } else if (status === "crashed") {
      print(reason, "error");
      say(() => t("Python stopped working. Run starts it again."));
    } else if (failure) {
      print(failure.traceback, "error");
      errorLine = failure.line;
      say(() => t("Ended with an error"));
    } else {
      say(() => t("Finished"));
    }
  }

  const open = () => openScript().catch(() => say(() => t("The script could not be loaded.")));
  script.onchange = open;
  runButton.onclick = () => page.send("run");
  stopButton.onclick = () => {
    runButton.focus(); // Stop is about to be disabled.
    runner.stop();
  };
  lineButton.onclick = () => editor.selectLine(errorLine);
  restoreButton.onclick = () => {
    editor.text = original;
    editor.selectLine(1);
  };
  root.addEventListener("keydown", ({ key }) => key === "Escape" && runner.stop());
  document.addEventListener("languagechange", update);

  script.value = stored("python");
  script.selectedIndex = Math.max(script.selectedIndex, 0);
  open();

  return { receive: (kind, board) => (kind === "board" ? run(board) : shows.taken()) };
}

// Passes on one value at a time. Those that come faster than they are taken give way to the last.
function latestOnly(send) {
  let isSent = false;
  let waiting = null;
  const next = () => {
    isSent = waiting !== null;
    if (isSent) send(waiting);
    waiting = null;
  };
  return {
    offer(value) {
      waiting = value;
      if (!isSent) next();
    },
    taken: next,
    reset() {
      isSent = false;
      waiting = null;
    },
  };
}
