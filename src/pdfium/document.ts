import type { Checkpoint } from "../core/deadline.ts";
import { PdfDestroyedError, type PdfError, PdfFormatError } from "../core/errors.ts";
import { type Limits, MEBIBYTE } from "../core/limits.ts";
import { checkPage } from "../core/page-ranges.ts";
import { keepBlank, Resident } from "../core/resident.ts";
import type { PdfWarning } from "../core/warnings.ts";
import { keepYoung } from "../core/young.ts";
import type { Pointer } from "./bindings.ts";
import { lastObjectNumber } from "./dictionary.ts";
import { FontSupply, type Handles } from "./fonts.ts";
import { mayHaveFormLayers } from "./form-layers.ts";
import { Instance } from "./instance.ts";
import { hideSwitchedOff } from "./layers.ts";
import { openFile } from "./open.ts";
import { damagedPage, type LoadedPage, readFrame } from "./page.ts";
import { enclosureWarnings } from "./read-enclosures.ts";
import { type FileInfo, readInfo } from "./read-info.ts";

/** Larger than FPDF_FORMFILLINFO in any version; all its callbacks stay null. */
const FORM_INFO_BYTES = 256;
/** Share of the memory limit in use before a page, under which a second try would fail as the first did. */
const CROWDED_SHARE = 0.1;

export interface DocumentSource {
  module: WebAssembly.Module;
  limits: Limits;
  /** Read while the document is open, so it must not change until then. */
  bytes: Uint8Array;
  password: string;
  /** Font files that stand in for those the PDF does not hold. */
  fonts?: readonly Uint8Array[];
}

/** The document, open in one instance. */
export interface OpenDocument {
  instance: Instance;
  document: Pointer;
  form: Pointer;
  lastObject: number;
  fonts: FontSupply;
  info: FileInfo;
  warnings: PdfWarning[];
}

/**
 * A document in an engine instance of its own. A throw leaves PDFium's state unknown, so the instance
 * is wiped, and the next call opens the file again in a fresh one: one bad page does not cost the others.
 */
export class EngineDocument extends Resident {
  static {
    keepBlank(EngineDocument);
  }

  readonly info: FileInfo;
  /** The repairs that opening needed, and what the file holds besides its pages. */
  readonly warnings: PdfWarning[];
  #source: DocumentSource | undefined;
  #open: OpenDocument | undefined;
  #formLayers: boolean | undefined;

  constructor(source: DocumentSource, checkpoint: Checkpoint) {
    super();
    this.#source = source;
    this.#open = open(source, checkpoint);
    this.info = this.#open.info;
    this.warnings = this.#open.warnings;
  }

  /** Throws `PdfDestroyedError` after `close`. */
  assertOpen(): DocumentSource {
    if (!this.#source) throw new PdfDestroyedError();
    return this.#source;
  }

  withDocument<T>(checkpoint: Checkpoint, use: (opened: OpenDocument) => T): T {
    const source = this.assertOpen();
    checkpoint();
    this.#open ??= open(source, checkpoint);
    this.#open.instance.checkpoint = checkpoint;
    try {
      return use(this.#open);
    } catch (thrown) {
      this.#discard();
      throw typed(thrown);
    }
  }

  withPage<T>(number: number, checkpoint: Checkpoint, use: (page: LoadedPage) => T): T {
    return this.withRoom((): T => this.#withPageOnce(number, checkpoint, use));
  }

  /** PDFium keeps what earlier pages parsed. Work that runs out of memory for that is done again in a fresh instance. */
  withRoom<T>(work: () => T): T {
    const heldMb = (this.#open?.instance.api.heapEnd() ?? 0) / MEBIBYTE;
    try {
      return work();
    } catch (error) {
      const wasCrowded = heldMb > this.assertOpen().limits.maxMemoryMb * CROWDED_SHARE;
      if (!wasCrowded || (error as PdfError).code !== "memory_limit") throw error;
      return work();
    }
  }

  #withPageOnce<T>(number: number, checkpoint: Checkpoint, use: (page: LoadedPage) => T): T {
    const source = this.assertOpen();
    checkPage(number, this.info.pageCount);
    const result = this.withDocument(checkpoint, (opened: OpenDocument): [T] | undefined => {
      const { instance, fonts } = opened;
      const { api } = instance;
      const { document, form, lastObject, handle } = fonts.loadPage(
        opened,
        number - 1,
        (): Handles => load(instance, source),
      );
      // A page that is merely missing leaves the instance sound; reopening for each would be quadratic.
      if (handle === 0) return undefined;
      if (form) api.FORM_OnAfterLoadPage(handle, form);
      const { width, height, rotation, toDisplay, unit } = readFrame(instance, handle);
      const page: LoadedPage = {
        instance,
        limits: source.limits,
        document,
        form,
        lastObject,
        fonts,
        handle,
        number,
        width,
        height,
        rotation,
        toDisplay,
        unit,
        mayHaveFormLayers: this.#mayHaveFormLayers,
      };
      hideSwitchedOff(page);
      const value = use(page);
      if (form) api.FORM_OnBeforeClosePage(handle, form);
      api.FPDF_ClosePage(handle);
      return [value];
    });
    if (!result) throw damagedPage(number);
    return result[0];
  }

  close(): void {
    this.#discard();
    this.#source = undefined;
  }

  readonly #mayHaveFormLayers = (): boolean => {
    this.#formLayers ??= mayHaveFormLayers(this.assertOpen().bytes);
    return this.#formLayers;
  };

  #discard(): void {
    this.#open?.instance.wipe();
    this.#open = undefined;
  }
}

function load(instance: Instance, { bytes, password }: DocumentSource): Handles & { warnings: PdfWarning[] } {
  const { handle: document, warnings } = openFile(instance, bytes, password);
  const lastObject = lastObjectNumber(instance, document);
  const form = instance.api.FPDF_GetFormType(document)
    ? instance.api.FPDFDOC_InitFormFillEnvironment(document, instance.struct([1], FORM_INFO_BYTES))
    : 0;
  return { document, form, lastObject, warnings };
}

function open(source: DocumentSource, checkpoint: Checkpoint): OpenDocument {
  const instance = new Instance(source.module, source.limits.maxMemoryMb, checkpoint);
  try {
    const fonts = new FontSupply(instance, source.fonts ?? []);
    const { document, form, lastObject, warnings } = load(instance, source);
    const info = readInfo(instance, document);
    warnings.push(...enclosureWarnings(instance, document));
    return keepYoung({ instance, document, form, lastObject, fonts, warnings, info });
  } catch (thrown) {
    instance.wipe();
    throw typed(thrown);
  }
}

/**
 * A trap is the file's doing. So is a `RangeError`, from a stack that overflows or from a length that the engine read
 * in damaged data. Anything else is a fault of ours, and must not be blamed on the file.
 */
function typed(thrown: unknown): unknown {
  const isFilesDoing = thrown instanceof WebAssembly.RuntimeError || thrown instanceof RangeError || isOverflow(thrown);
  if (!isFilesDoing) return thrown;
  return new PdfFormatError("The engine failed on damaged content in this PDF.", { cause: thrown });
}

/** Firefox has an error of its own for an overflow of the stack. */
function isOverflow(thrown: unknown): boolean {
  return thrown instanceof Error && thrown.name === "InternalError";
}
