import type { Job } from "../pipeline/job.ts";
import type { Outcome } from "../pipeline/ocr/outcome.ts";
import type { Scans } from "../pipeline/ocr/stage.ts";
import type { PageReading } from "../pipeline/page-stage.ts";
import { readJobPage } from "../pipeline/pipeline.ts";
import type { Delivery, ScanDelivery, ScanList } from "./messages.ts";
import { unpackLines } from "./packed-lines.ts";

/** How long the lead sleeps without news, before it looks at its deadline and its flag again. */
const WAIT_MS = 10;

/** Reads the next page that no worker has claimed, if there is one. */
export function readUnclaimed(
  job: Job,
  pages: readonly number[],
  claimed: Int32Array,
): Omit<Delivery, "lines"> | undefined {
  const index = Atomics.add(claimed, 0, 1);
  return index < pages.length ? { index, reading: readJobPage(job, pages[index]) } : undefined;
}

export function claimScan({ pages, claimed }: ScanList): number | undefined {
  return pages.at(Atomics.add(claimed, 0, 1));
}

/** The lead's side of the page stage: it reads pages too, and puts everyone's readings in order. */
export class SharedPages {
  readonly #claimed: Int32Array;
  readonly #readings = new Map<number, PageReading>();
  readonly #outcomes: Outcome[] = [];
  readonly #ports: MessagePort[] = [];
  #waiting = false;
  #wake: (() => void) | undefined;

  constructor(claimed: Int32Array) {
    this.#claimed = claimed;
  }

  listen(port: MessagePort): void {
    this.#ports.push(port);
    port.onmessage = ({ data }: MessageEvent<Delivery | ScanDelivery>): void => {
      if ("outcome" in data) this.#outcomes.push(data.outcome);
      else this.#readings.set(data.index, unpackLines(data.reading, data.lines));
      this.#wake?.();
    };
  }

  *read(job: Job, pages: readonly number[]): Iterable<PageReading | undefined> {
    try {
      for (let index = 0; index < pages.length; index++) {
        while (!this.#readings.has(index)) {
          const own = readUnclaimed(job, pages, this.#claimed);
          if (own) this.#readings.set(own.index, own.reading);
          this.#waiting = !own;
          yield;
        }
        yield this.#readings.get(index);
        this.#readings.delete(index);
      }
    } finally {
      // The pipeline may have had enough before the last page.
      Atomics.store(this.#claimed, 0, pages.length);
    }
  }

  share(list: ScanList): Scans {
    return {
      claim: (): number | undefined => claimScan(list),
      collect: (): Outcome[] => this.#outcomes.splice(0),
      wait: (): Promise<void> => this.#sleep(),
      close: (): void => void Atomics.store(list.claimed, 0, list.pages.length),
    };
  }

  /** Lets messages in. With no page left to claim, it sleeps until a reading arrives. */
  async pause(briefly: () => Promise<void>): Promise<void> {
    if (!this.#waiting) return briefly();
    this.#waiting = false;
    await this.#sleep();
  }

  #sleep(): Promise<void> {
    return new Promise((resolve: () => void): void => {
      this.#wake = resolve;
      setTimeout(resolve, WAIT_MS);
    });
  }

  close(): void {
    for (const port of this.#ports) port.close();
  }
}
