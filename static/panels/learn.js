// The Learn tab: draws the diagrams that Python describes, and sends back what is pressed.
import { mountCode } from "./learn-code.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export default function mount(root, page) {
  const find = (name) => root.querySelector(`#learn-${name}`);
  const code = mountCode(find, page, element);
  const [now, next] = [find("now"), find("next")];
  let stop;

  function showWhy(why) {
    const cells = why.block.map(([className, label]) => element("span", { className }, label));
    find("block").replaceChildren(...cells);
    find("fate").className = why.next;
    find("details").textContent = why.details.join(" ");
  }

  // Cells are kept for as long as the shape is, so that the focus stays on one.
  function showMatrix(grid, tag, matrix, before) {
    const [rows, columns] = [matrix.length, matrix[0].length];
    if (grid.dataset.shape !== `${rows} ${columns}`) {
      grid.dataset.shape = `${rows} ${columns}`;
      grid.style.setProperty("--columns", columns);
      grid.replaceChildren(...matrix.flat().map(() => element(tag)));
    }
    for (const [index, cell] of [...grid.children].entries()) {
      const [row, column] = [Math.floor(index / columns), index % columns];
      const value = matrix[row][column];
      Object.assign(cell.dataset, { row, column });
      cell.textContent = value;
      cell.className = value ? "live" : "dead";
      cell.classList.toggle("changed", value !== before[row][column]);
      if (tag === "button") cell.ariaLabel = `matrix[${row}][${column}] = ${value}`;
    }
  }

  const placeOf = ({ dataset }) => ({ row: Number(dataset.row), column: Number(dataset.column) });
  const onCell = (grid, type, action) =>
    grid.addEventListener(type, (event) => event.target.dataset.row && action(event));
  const point = ({ target }) => page.send("point", placeOf(target));
  const keepOneTabStop = (chosen) => {
    for (const cell of now.children) cell.tabIndex = cell === chosen ? 0 : -1;
  };

  onCell(now, "click", ({ target }) => page.send("toggle", placeOf(target)));
  onCell(now, "pointerover", point);
  onCell(next, "pointerover", point);
  onCell(now, "focusin", (event) => {
    keepOneTabStop(event.target);
    point(event);
  });
  onCell(now, "keydown", (event) => {
    if (!(event.key in ARROWS)) return;
    const [{ row, column }, [down, right]] = [placeOf(event.target), ARROWS[event.key]];
    now.querySelector(`[data-row="${row + down}"][data-column="${column + right}"]`)?.focus();
    event.preventDefault();
    event.stopPropagation();
  });
  for (const button of root.querySelectorAll("[data-list]")) {
    const list = find(button.dataset.list);
    button.addEventListener("click", () => {
      page.copy(list.textContent, page.t("Copied as a Python list."));
    });
  }
  // This button hides itself, and would take the focus with it.
  find("loan").addEventListener("click", () => root.querySelector("[aria-pressed=true]").focus());
  if (matchMedia("(hover: none)").matches) page.send("pointing", { value: true });

  return {
    render(changes) {
      if (changes.why) showWhy(changes.why);
      if (changes.matrices) {
        showMatrix(now, "button", changes.matrices.now, changes.matrices.now);
        showMatrix(next, "span", changes.matrices.next, changes.matrices.now);
        keepOneTabStop(now.querySelector('[tabindex="0"]') ?? now.firstChild);
      }
      // A new stop is read from its title, and the button that led to it may have gone.
      if ("stop" in changes && changes.stop !== stop) {
        stop = changes.stop;
        if (stop >= 0) find("tour-title").focus();
      }
      code.render(changes);
    },
    receive: code.receive,
  };
}
