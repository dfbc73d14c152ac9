// Calls a function of the package in a worker of its own, which can be stopped at any moment.
// This is where users' code runs, so that it cannot freeze the page or lose the board.

const script = new URL("runner-worker.js", import.meta.url);
// A worker obeys the page's Content-Security-Policy only if it starts from a blob.
const starter = URL.createObjectURL(
  new Blob([`import ${JSON.stringify(script.href)};`], { type: "text/javascript" }),
);

export class Runner {
  #worker = null;
  #call = null;

  get busy() {
    return this.#call !== null;
  }

  /**
   * Calls `target`, such as "lifelab.console.script.run", with keyword arguments of plain data.
   * `listeners` has a function for each kind of event that is wanted: `started`, `output`, `cut`,
   * and those that the function posts itself. A call that is still running is stopped first.
   * Resolves to { status: "done", value }, { status: "stopped" } or { status: "crashed", reason }.
   */
  call(target, args = {}, listeners = {}) {
    this.stop();
    this.#worker ??= this.#start();
    this.#worker.postMessage({ target, args: JSON.stringify(args) });
    return new Promise((resolve) => {
      this.#call = { resolve, listeners };
    });
  }

  stop() {
    if (this.busy) this.#discard({ status: "stopped" });
  }

  #start() {
    const worker = new Worker(starter, { type: "module" });
    worker.onmessage = ({ data }) => {
      const [kind, value] = JSON.parse(data);
      if (kind === "done") this.#finish({ status: "done", value });
      else if (kind === "crashed") this.#discard({ status: "crashed", reason: value });
      else this.#call?.listeners[kind]?.(value);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      this.#discard({ status: "crashed", reason: event.message ?? script.href });
    };
    return worker;
  }

  #discard(outcome) {
    // A busy worker can run on for seconds after `terminate`, and is not to be heard again.
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
    this.#worker = null;
    this.#finish(outcome);
  }

  #finish(outcome) {
    this.#call?.resolve(outcome);
    this.#call = null;
  }
}
