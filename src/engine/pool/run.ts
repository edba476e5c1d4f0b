import { onAbort } from "../../core/abort.ts";
import { Deadline, startStopwatch, timedOut } from "../../core/deadline.ts";
import { fromRecord } from "../../core/error-record.ts";
import { abortedBy, PdfError, PdfLimitError } from "../../core/errors.ts";
import type { ExtractedPage, ExtractOptions, ExtractResult } from "../../core/extraction.ts";
import { leaveForFollowUp } from "../../core/follow-up.ts";
import { LONGEST_TIMER_MS } from "../../core/limits.ts";
import type { OcrSupply } from "../../core/ocr-engine.ts";
import type { Answer, Report, ScanList, Task } from "./messages.ts";
import type { Assignment, PoolWorker } from "./worker.ts";

/** An assistant must open the document first, which does not pay for fewer pages than this. */
const PAGES_PER_ASSISTANT = 3;
/** How long after the deadline the lead may still answer, with the pages that it has. */
const GRACE_MS = 100;

export type Watchers = Pick<ExtractOptions, "signal" | "onProgress" | "onPartial"> & { ocr: OcrSupply };

export interface RunEvents {
  /** The run can use assistants, or has let go of its workers. */
  onChange(): void;
  /** The run has its outcome, and no worker reads its file any more. */
  onEnd(run: Run): void;
}

/** One task on its way through the pool. Its outcome never waits for a worker to notice an abort or a deadline. */
export class Run implements Assignment {
  /** Resolves to `undefined` when the run is handed back. */
  readonly outcome: Promise<ExtractResult | undefined>;
  readonly task: Task;
  readonly assistants = new Set<PoolWorker>();
  readonly #onProgress: Watchers["onProgress"];
  readonly #onPartial: Watchers["onPartial"];
  readonly #ocr: OcrSupply;
  readonly #events: RunEvents;
  readonly #age: () => number = startStopwatch();
  readonly #stopListening: () => void;
  readonly #pause: () => Promise<void>;
  /** Those that came ahead of the result. */
  readonly #pages: ExtractedPage[][] = [];
  #deadline: Deadline | undefined;
  #resolve!: (result?: ExtractResult) => void;
  #reject!: (error: unknown) => void;
  #lead: PoolWorker | undefined;
  #watchdog: NodeJS.Timeout | undefined;
  #scans: ScanList | undefined;
  #pageCount = 0;
  #settled = false;

  constructor(
    task: Task,
    { signal, onProgress, onPartial, ocr }: Watchers,
    events: RunEvents,
    pause: () => Promise<void>,
  ) {
    this.#pause = pause;
    this.task = task;
    this.#onProgress = onProgress;
    this.#onPartial = onPartial;
    this.#ocr = ocr;
    this.#events = events;
    this.outcome = new Promise((resolve: (result?: ExtractResult) => void, reject: (error: unknown) => void): void => {
      this.#resolve = resolve;
      this.#reject = reject;
    });
    this.#stopListening = onAbort(signal, (): void => this.fail(abortedBy(signal)));
  }

  get waiting(): boolean {
    return !this.#settled && !this.#lead;
  }

  get assistantsWanted(): number {
    if (this.#settled) return 0;
    if (this.#scans) {
      // One page of OCR pays for a worker.
      const { pages, claimed } = this.#scans;
      return Math.max(0, Math.min(pages.length - Atomics.load(claimed, 0), pages.length - 1 - this.assistants.size));
    }
    const unclaimed = this.#pageCount - Atomics.load(this.task.claimed, 0);
    return Math.max(0, Math.floor(unclaimed / PAGES_PER_ASSISTANT) - this.assistants.size);
  }

  start(lead: PoolWorker): void {
    this.#lead = lead;
    // Waiting for a worker to start is part of the call. Waiting behind other calls is not.
    if (lead.fresh) this.task.spentMs += Math.min(this.#age(), lead.age());
    lead.assign({ type: "lead", task: this.task }, this);
    this.#deadline = new Deadline(this.task.limit, this.task);
    this.#watch(this.#deadline);
  }

  #watch(deadline: Deadline): void {
    const { limitMs } = deadline;
    const expire = (): void => {
      if (deadline.limitMs > limitMs) this.#watch(deadline);
      // The second timer lets in an answer that came while the host's own code held up this thread.
      else this.#watchdog = setTimeout((): void => this.fail(timedOut(limitMs)), GRACE_MS);
    };
    if (limitMs <= LONGEST_TIMER_MS) this.#watchdog = setTimeout(expire, Math.max(0, limitMs - deadline.spentMs()));
  }

  addAssistant(worker: PoolWorker): void {
    const { port1, port2 } = new MessageChannel();
    this.assistants.add(worker);
    worker.assign({ type: "assist", task: this.task, port: port1, scans: this.#scans }, this);
    this.#lead?.send({ type: "listen", port: port2 });
  }

  hear(report: Report, from: PoolWorker): void {
    // Also once the run is settled, since the lead waits for it.
    if (report.type === "part") this.#pause().then((): void => this.#lead?.send({ type: "more" }));
    if (this.#settled) return;
    if (report.type === "pages") {
      this.#pageCount = report.count;
      this.#events.onChange();
    } else if (report.type === "scans") {
      this.#scans = report.scans;
      this.#events.onChange();
    } else if (report.type === "ask") {
      (report.image ? this.#ocr.askHost(report.image) : this.#ocr.loadAssets()).then(
        (answer: Answer): void => from.send({ type: "answer", id: report.id, answer }),
        (error: unknown): void => this.fail(error),
      );
    } else if (report.type === "progress" || report.type === "partial") {
      try {
        if (report.type === "partial") this.#onPartial?.(report.result);
        else this.#onProgress?.(report.progress);
      } catch (error) {
        this.fail(error);
      }
    } else if (report.type === "part") this.#pages.push(report.pages);
    else if (report.type === "idle" && report.result)
      this.finish({ ...report.result, pages: [...this.#pages.flat(), ...report.result.pages] });
    else if (report.type === "error") this.fail(fromRecord(report.error));
  }

  release(worker: PoolWorker, failure?: Error): void {
    if (worker === this.#lead) this.#lead = undefined;
    this.assistants.delete(worker);
    if (this.#settled) this.#endIfLeft();
    else if (failure) this.fail(explainDeath(failure));
  }

  finish(result?: ExtractResult): void {
    if (result && this.#deadline) leaveForFollowUp(result, this.#deadline, this.#pause);
    this.#resolve(result);
    this.#settle();
  }

  fail(error: unknown): void {
    this.#reject(error);
    this.#settle();
  }

  #settle(): void {
    if (this.#settled) return;
    this.#settled = true;
    clearTimeout(this.#watchdog);
    this.#stopListening();
    for (const worker of [this.#lead, ...this.assistants]) worker?.stop();
    this.#endIfLeft();
    this.#events.onChange();
  }

  #endIfLeft(): void {
    if (!this.#lead && this.assistants.size === 0) this.#events.onEnd(this);
  }
}

function explainDeath(cause: Error & { code?: string }): PdfError {
  if (cause.code === "ERR_WORKER_OUT_OF_MEMORY") {
    const message = "This PDF filled a worker's JavaScript heap. Read fewer pages at a time.";
    return new PdfLimitError("memory_limit", message, { cause });
  }
  return new PdfError("worker_failed", "A worker thread died, and another takes its place. Try again.", { cause });
}
