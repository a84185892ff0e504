// Has a worker do slow jobs, so that the page goes on answering.
//
// A static site can share no memory with a worker, so a job can't be told to stop. One that is no longer
// wanted is left to end if it soon will, and otherwise its worker is replaced.

import { module } from "./library.js";

/** @typedef {typeof import("./worker.js").jobs} Kinds */

/**
 * @typedef {object} Job
 * @property {{name: string, inputs: unknown[]}} message
 * @property {number} ms How long it may take.
 * @property {(result: any) => void} resolve
 * @property {(error: Error) => void} reject
 * @property {(done: number, total: number) => void} [onProgress]
 */

/** For how many milliseconds a job that is no longer wanted may go on. */
const PATIENCE = 200;

export class Jobs {
  /** @type {Worker | undefined} */
  #worker;
  /** When the worker will be free, while it is busy. @type {number | undefined} */
  #due;
  /** The one job that is wanted. @type {Job | undefined} */
  #wanted;
  #isStarted = false;

  /**
   * Runs a job in place of any earlier one, whose promise then never settles.
   * @template {keyof Kinds} K
   * @param {K} name
   * @param {Parameters<Kinds[K]>} inputs
   * @param {Partial<Pick<Job, "ms" | "onProgress">>} [options]
   * @returns {Promise<ReturnType<Kinds[K]>>}
   */
  run(name, inputs, { ms = Infinity, onProgress } = {}) {
    this.cancel();
    return new Promise((resolve, reject) => {
      this.#wanted = { message: { name, inputs }, ms, resolve, reject, onProgress };
      this.#start();
    });
  }

  cancel() {
    this.#wanted = undefined;
    this.#isStarted = false;
    if ((this.#due ?? 0) - performance.now() > PATIENCE) this.close();
  }

  /** Ends the worker, and frees all that it holds. */
  close() {
    this.#worker?.terminate();
    this.#worker = this.#due = undefined;
  }

  #start() {
    if (!this.#wanted || this.#due !== undefined) return;
    this.#worker ??= this.#spawn();
    this.#worker.postMessage(this.#wanted.message);
    this.#due = performance.now() + this.#wanted.ms;
    this.#isStarted = true;
  }

  #spawn() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.addEventListener("message", ({ data }) => worker === this.#worker && this.#hear(data));
    worker.addEventListener("error", (event) => {
      event.preventDefault();
      if (worker !== this.#worker) return;
      this.close();
      this.#hear({ error: `The computer has stopped: ${event.message ?? "it could not be loaded"}.` });
    });
    worker.postMessage({ module });
    return worker;
  }

  /** @param {{progress?: [number, number], result?: unknown, error?: string}} answer */
  #hear({ progress, result, error }) {
    const job = this.#isStarted ? this.#wanted : undefined;
    if (progress) return job?.onProgress?.(...progress);
    this.#due = undefined;
    if (!job) return this.#start();
    this.cancel();
    if (error === undefined) job.resolve(result);
    else job.reject(new Error(error));
  }
}
