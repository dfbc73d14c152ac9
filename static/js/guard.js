// Says so when the page's modules cannot load. It is a classic script, since from disk no module runs.

addEventListener(
  "error",
  async ({ target }) => {
    const root = document.documentElement;
    if (target.type !== "module" || root.dataset.engine !== "loading") return;
    if (document.readyState === "loading") {
      await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
    }
    const message = document.getElementById("message");
    root.dataset.engine = "failed";
    message.classList.add("error");
    const reason = location.protocol === "file:" ? "from-disk" : "incomplete";
    // The translations are loaded by a module too, so both languages are in the page.
    const language = navigator.language.startsWith("ja") ? "ja" : "en";
    const { content } = document.getElementById("unbuilt-template");
    message.replaceChildren(content.querySelector(`.${reason}[lang=${language}]`).cloneNode(true));
  },
  true,
);
