// The Python tab's editor and its scripts. Code runs only when Run is pressed.

import { notify } from "../js/clipboard.js";
import { CodeEditor } from "../js/code-editor.js";
import { send } from "../js/engine.js";
import { t } from "../js/language.js";
import { read, write } from "../js/store.js";

const CHOICE = "code/python"; // the key of the chosen script's name

export default async function mount(root) {
  const find = (name) => root.querySelector(`#python-${name}`);
  const [menu, output, restore] = ["script", "output", "restore"].map(find);
  let original = "";

  const run = () => send("python.run", { source: editor.text });
  const editor = new CodeEditor(find("code"), {
    onRun: run,
    onChange: () => (restore.hidden = menu.selectedIndex === 0 || editor.text === original),
  });

  // Each example is a document of its own, so choosing one never replaces what was typed.
  async function openScript() {
    const name = menu.value;
    const address = new URL(`../examples/${name}.py`, import.meta.url);
    const response = await fetch(address).catch(() => null);
    if (!response?.ok) return notify(t("The script could not be loaded."), true);
    const text = await response.text();
    if (name !== menu.value) return;
    original = text;
    await editor.open(`python.${name}`, text);
  }

  menu.onchange = () => {
    send("python.switch");
    write({ group: CHOICE, put: { [CHOICE]: menu.value } });
    openScript();
  };
  find("run").onclick = run;
  find("undo").onclick = () => editor.undo();
  // Stop is about to be disabled, and would take the focus with it.
  find("stop").onclick = () => find("run").focus();
  find("line").onclick = ({ target }) => editor.selectLine(Number(target.dataset.line));
  restore.onclick = () => {
    editor.text = original;
    editor.selectLine(1);
  };
  const scrollToEnd = () => requestAnimationFrame(() => output.scrollTo(0, output.scrollHeight));
  new MutationObserver(scrollToEnd).observe(output, { childList: true, subtree: true });

  menu.value = (await read([CHOICE]))[CHOICE];
  menu.selectedIndex = Math.max(menu.selectedIndex, 0);
  await openScript();
}
