import { startStopwatch } from "../../core/deadline.ts";
import type { Thread } from "../../core/runtime.ts";
import { type EngineParts, Flag, type Order, type Report } from "./messages.ts";

/** A worker that has had nothing to do for this long ends, and gives its memory back. */
const IDLE_MS = 60_000;
/** A worker that ignores its flag for this long is stuck where no checkpoint reaches. */
const STUCK_MS = 2_000;
/** A worker that has not reported by then never will, and the documents that wait for it have no deadline yet. */
const START_MS = 30_000;

export interface Assignment {
  hear(report: Report, from: PoolWorker): void;
  /** The worker is done with the order, or died of `failure`. */
  release(worker: PoolWorker, failure?: Error): void;
}

export interface WorkerEvents {
  onIdle(worker: PoolWorker): void;
  /** `failure` is absent when the worker was retired. */
  onEnd(worker: PoolWorker, failure?: Error): void;
}

/** A worker thread, as the pool sees it. It keeps the process alive only while someone waits for it. */
export class PoolWorker {
  /** False until its first report. */
  ready = false;
  /** Has had no order yet. */
  fresh = true;
  readonly age: () => number = startStopwatch();
  readonly #thread: Thread;
  readonly #events: WorkerEvents;
  readonly #flag = new Int32Array(new SharedArrayBuffer(4));
  #assignment: Assignment | undefined;
  #endTimer: NodeJS.Timeout | undefined;
  #ended = false;

  constructor(thread: Thread, parts: EngineParts, events: WorkerEvents) {
    this.#thread = thread;
    this.#events = events;
    thread.on("message", (report: Report): void => this.#hear(report));
    thread.on("error", (error: Error): void => this.#end(error));
    thread.on("exit", (code: number): void => this.#end(new Error(`The thread exited with code ${code}.`)));
    this.send({ type: "start", parts, flag: this.#flag });
    this.#endAfter(START_MS, new Error(`The thread did not start within ${START_MS} ms.`));
  }

  get idle(): boolean {
    return this.ready && !this.#assignment;
  }

  assign(order: Order, assignment: Assignment): void {
    clearTimeout(this.#endTimer);
    Atomics.store(this.#flag, 0, Flag.WORK);
    this.#assignment = assignment;
    this.fresh = false;
    this.#thread.ref();
    this.send(order);
  }

  send(order: Order): void {
    this.#thread.postMessage(order, "port" in order ? [order.port] : []);
  }

  /** Asks an assistant back, for a document that is waiting. */
  recall(): void {
    Atomics.compareExchange(this.#flag, 0, Flag.WORK, Flag.LEAVE_AFTER_PAGE);
  }

  /** Nobody waits for its work any more. */
  stop(): void {
    Atomics.store(this.#flag, 0, Flag.STOP);
    this.#endAfter(STUCK_MS);
  }

  /** For when other work waits for this worker to come free. */
  keepAlive(): void {
    this.#thread.ref();
  }

  retire(): void {
    this.#end();
  }

  #hear(report: Report): void {
    if (this.#ended) return;
    this.#assignment?.hear(report, this);
    if (report.type !== "idle") return;
    this.ready = true;
    this.#release();
    this.#endAfter(IDLE_MS);
    this.#events.onIdle(this);
  }

  #endAfter(ms: number, failure?: Error): void {
    clearTimeout(this.#endTimer);
    this.#endTimer = setTimeout((): void => this.#end(failure), ms).unref();
    this.#thread.unref();
  }

  #release(failure?: Error): void {
    const assignment = this.#assignment;
    this.#assignment = undefined;
    assignment?.release(this, failure);
  }

  #end(failure?: Error): void {
    if (this.#ended) return;
    this.#ended = true;
    clearTimeout(this.#endTimer);
    this.#thread.unref();
    this.#thread.terminate();
    this.#release(failure);
    this.#events.onEnd(this, failure);
  }
}
