import { Deadline } from "../../core/deadline.ts";
import { toRecord } from "../../core/error-record.ts";
import { abortedBy } from "../../core/errors.ts";
import type { ExtractResult } from "../../core/extraction.ts";
import type { OcrAssets, OcrImage, OcrWord } from "../../core/ocr-engine.ts";
import type { Runtime } from "../../core/runtime.ts";
import { runWithPauses, type Steps } from "../../core/steps.ts";
import type { Block } from "../../model/blocks.ts";
import { EngineDocument } from "../../pdfium/document.ts";
import type { Job } from "../pipeline/job.ts";
import { type Scans, startRecogniser } from "../pipeline/ocr/stage.ts";
import { extractSteps, selectPages } from "../pipeline/pipeline.ts";
import {
  type Answer,
  type Delivery,
  type EngineParts,
  Flag,
  type Order,
  type Report,
  type ScanList,
  type Task,
} from "./messages.ts";
import { packLines } from "./packed-lines.ts";
import { claimScan, readUnclaimed, SharedPages } from "./shared-pages.ts";

/** The text of the pages in one message: a few milliseconds of the host's time, even as the blocks of a table. */
const PART_CHARS = 100_000;

export interface PoolPort {
  postMessage(report: Report): void;
  on(event: "message", listener: (order: Order) => void): void;
}

export type WorkerRuntime = Pick<Runtime, "codec" | "pause">;

/** All that a worker thread does. */
export function serve(pool: PoolPort, runtime: WorkerRuntime): void {
  let server: Server;
  pool.on("message", (order: Order): void => {
    if (order.type === "start") server = new Server(pool, runtime, order.parts, order.flag);
    else if (order.type === "lead") server.lead(order.task);
    else if (order.type === "assist") server.assist(order.task, order.port, order.scans);
    else if (order.type === "answer") server.hear(order.id, order.answer);
    else if (order.type === "more") server.sendMore?.();
    else server.listen(order.port);
  });
}

class Server {
  /** Set once a part of a result is on its way. */
  sendMore: (() => void) | undefined;
  readonly #pool: PoolPort;
  readonly #runtime: WorkerRuntime;
  readonly #parts: EngineParts;
  readonly #flag: Int32Array;
  #pages: SharedPages | undefined;
  /** The last one asked. An answer to an earlier one has come too late. */
  #question: { id: number; resolve(answer: Answer): void } | undefined;

  constructor(pool: PoolPort, runtime: WorkerRuntime, parts: EngineParts, flag: Int32Array) {
    this.#pool = pool;
    this.#runtime = runtime;
    this.#parts = parts;
    this.#flag = flag;
    pool.postMessage({ type: "idle" });
  }

  lead(task: Task): void {
    const shared = new SharedPages(task.claimed);
    this.#pages = shared;
    const share = (pages: readonly number[]): Scans => {
      const scans = { pages, claimed: new Int32Array(new SharedArrayBuffer(4)) };
      this.#pool.postMessage({ type: "scans", scans });
      return shared.share(scans);
    };
    this.#work(task, new Deadline(task.limit, task), async (job: Job): Promise<ExtractResult> => {
      // Assistants can start on the pages while this thread checks the signatures.
      if (job.settings.mode !== "images")
        this.#pool.postMessage({ type: "pages", count: selectPages(job).selected.length });
      const onPartial = (result: ExtractResult): void => this.#pool.postMessage({ type: "partial", result });
      const steps = extractSteps(task.reportsPartials ? { ...job, onPartial } : job, {
        reader: shared.read.bind(shared),
        share,
      });
      let step = steps.next();
      for (; !step.done; step = steps.next()) {
        if (!step.value) await shared.pause(this.#runtime.pause);
        else if (step.value instanceof Promise) await step.value;
        else if (task.reportsProgress) this.#pool.postMessage({ type: "progress", progress: step.value });
      }
      return this.#sendAhead(step.value);
    });
  }

  /** The call's deadline is the lead's to keep: when it passes, the pool raises this worker's flag. */
  assist(task: Task, lead: MessagePort, scans: ScanList | undefined): void {
    this.#work(task, new Deadline({ ...task.limit, baseMs: Infinity }, task), async (job: Job): Promise<undefined> => {
      if (scans) await runWithPauses(this.#recognise(job, scans, lead), this.#runtime.pause);
      else this.#readPages(job, task.claimed, lead);
    });
  }

  #readPages(job: Job, claimed: Int32Array, lead: MessagePort): void {
    const { selected } = selectPages(job);
    while (Atomics.load(this.#flag, 0) === Flag.WORK) {
      const read = readUnclaimed(job, selected, claimed);
      if (!read) break;
      lead.postMessage({ ...read, lines: packLines(read.reading) } satisfies Delivery);
    }
  }

  listen(assistant: MessagePort): void {
    if (this.#pages) this.#pages.listen(assistant);
    else assistant.close();
  }

  hear(id: number, answer: Answer): void {
    if (this.#question?.id === id) this.#question.resolve(answer);
  }

  #ask<T extends Answer>(image?: OcrImage): Promise<T> {
    return new Promise((resolve: (answer: T) => void): void => {
      this.#question = { id: (this.#question?.id ?? 0) + 1, resolve };
      this.#pool.postMessage({ type: "ask", id: this.#question.id, image });
    });
  }

  *#recognise(job: Job, scans: ScanList, lead: MessagePort): Steps<void> {
    const recogniser = yield* startRecogniser(job);
    try {
      while (Atomics.load(this.#flag, 0) === Flag.WORK) {
        const page = claimScan(scans);
        if (page === undefined) break;
        lead.postMessage({ outcome: yield* recogniser.read(page) });
      }
    } finally {
      recogniser.close();
    }
  }

  /** Sends the leading pages of a large result, and returns the rest of it. */
  async #sendAhead(result: ExtractResult): Promise<ExtractResult> {
    let [sent, chars] = [0, 0];
    for (const [index, { text, blocks = [] }] of result.pages.entries()) {
      if (chars > PART_CHARS) {
        this.#pool.postMessage({ type: "part", pages: result.pages.slice(sent, index) });
        await new Promise((resolve: (value?: unknown) => void): void => {
          this.sendMore = resolve;
        });
        this.#throwIfStopped();
        [sent, chars] = [index, 0];
      }
      chars += text.length || blocks.reduce((sum: number, block: Block): number => sum + block.text.length, 0);
    }
    return { ...result, pages: result.pages.slice(sent) };
  }

  #throwIfStopped(): void {
    if (Atomics.load(this.#flag, 0) === Flag.STOP) throw abortedBy(undefined);
  }

  #check(deadline: Deadline): void {
    this.#throwIfStopped();
    deadline.check();
  }

  async #work(task: Task, deadline: Deadline, use: (job: Job) => Promise<ExtractResult | undefined>): Promise<void> {
    const { bytes, password, settings, limit } = task;
    const checkpoint = this.#check.bind(this, deadline);
    let document: EngineDocument | undefined;
    let result: ExtractResult | undefined;
    try {
      document = new EngineDocument({ ...this.#parts, bytes, password }, checkpoint);
      result = await use({
        document,
        settings,
        checkpoint,
        timeoutMs: limit.baseMs,
        extendDeadline: deadline.extend,
        isNearDeadline: deadline.isNear,
        codec: this.#runtime.codec,
        ocr: {
          loadAssets: (): Promise<OcrAssets | undefined> => this.#ask(),
          askHost: (image: OcrImage): Promise<readonly OcrWord[]> => this.#ask(image),
        },
      });
    } catch (error) {
      this.#pool.postMessage({ type: "error", error: toRecord(error) });
    }
    document?.close();
    this.#pages?.close();
    this.#pages = undefined;
    this.#pool.postMessage({ type: "idle", result });
  }
}
