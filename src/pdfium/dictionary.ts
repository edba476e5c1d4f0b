// The C API reads only a few keys of a few dictionaries. As in `internals.ts`, these layouts are the pinned binary's.
import { keepBlank, Resident } from "../core/resident.ts";
import type { Pointer } from "./bindings.ts";
import type { Instance } from "./instance.ts";

/** Byte offsets in the virtual table of `CPDF_Object`. */
const Method = { TYPE: 8, TEXT: 20, NUMBER: 24, INTEGER: 28, DIRECT: 84, DICTIONARY: 88 } as const;
/** Byte offsets in `CPDF_Object` and its subclasses. */
const Field = { NUMBER: 8, NAME: 16, FIRST_ITEM: 16, END_OF_ITEMS: 20, ROOT: 28, STORAGE: 28 } as const;
/** Byte offsets in a node of a dictionary's tree, and in the data of a `ByteString`. */
const Node = { LEFT: 0, RIGHT: 4, KEY: 16, VALUE: 20 } as const;
const ByteString = { LENGTH: 4, BYTES: 12 } as const;
const Type = { STRING: 3, NUMBER: 2, NAME: 4, ARRAY: 5, DICTIONARY: 6, STREAM: 7 } as const;
/** The `STORAGE` of a stream that holds its bytes itself, as a decrypted one does. Any other has a reader. */
const OWN_STORAGE = 1;
/** Byte offsets in that reader, which the parser fills from the file. */
const Reader = { BYTES: 4, LENGTH: 8 } as const;
/** Byte offsets of the dictionary in `CPDF_Page`, `CPDF_AnnotContext` and `CPDF_Font`, and of the catalogue in `CPDF_Document`. */
const OWNERS = { page: 64, annotation: 4, font: 104, document: 40 } as const;
/** The byte offset of the highest object number in `CPDF_Document`. */
const LAST_OBJECT = 4;

/** An object of the file, with references followed. One that is missing answers every question with nothing. */
export class PdfObject extends Resident {
  static {
    keepBlank(PdfObject);
  }

  /** 0 when it is missing. */
  readonly pointer: Pointer;
  readonly #instance: Instance;

  constructor(instance: Instance, pointer: Pointer) {
    super();
    this.#instance = instance;
    this.pointer = this.#call(pointer, Method.DIRECT);
  }

  static of(instance: Instance, owner: keyof typeof OWNERS, handle: Pointer): PdfObject {
    return new PdfObject(instance, instance.view.getUint32(handle + OWNERS[owner], true));
  }

  /** An entry of a dictionary or of a stream's dictionary. `key` has a character for each byte. */
  get(key: string): PdfObject {
    const dictionary = this.#call(this.pointer, Method.DICTIONARY);
    let node = dictionary && this.#word(dictionary + Field.ROOT);
    while (node !== 0) {
      const order = this.#compare(key, this.#word(node + Node.KEY));
      if (order === 0) break;
      node = this.#word(node + (order < 0 ? Node.LEFT : Node.RIGHT));
    }
    return new PdfObject(this.#instance, node && this.#word(node + Node.VALUE));
  }

  get exists(): boolean {
    return this.pointer !== 0;
  }

  get isStream(): boolean {
    return this.#is(Type.STREAM);
  }

  get objectNumber(): number {
    return this.pointer && this.#word(this.pointer + Field.NUMBER);
  }

  name(): string {
    return this.#is(Type.NAME) ? this.#string(this.#word(this.pointer + Field.NAME)) : "";
  }

  number(): number | undefined {
    return this.#is(Type.NUMBER) ? this.#call(this.pointer, Method.NUMBER) : undefined;
  }

  /** The items of an array of just this length. */
  numbers(count: number): number[] | undefined {
    const items = this.items();
    return items.length === count ? items.map((item: PdfObject): number => item.number() ?? 0) : undefined;
  }

  /** Exact where `number` is not: a float loses bytes from an offset past 16 MiB. Also 1 for `true`. */
  integer(): number {
    return this.#call(this.pointer, Method.INTEGER);
  }

  /** PDFium's number for its type, and 0 when it is missing. */
  get type(): number {
    return this.#call(this.pointer, Method.TYPE);
  }

  get isDictionary(): boolean {
    return this.#is(Type.DICTIONARY);
  }

  /** That of an array, and 0 for anything else. */
  get length(): number {
    if (!this.#is(Type.ARRAY)) return 0;
    return (this.#word(this.pointer + Field.END_OF_ITEMS) - this.#word(this.pointer + Field.FIRST_ITEM)) / 4;
  }

  /** An item of an array. The objects that the others refer to are not read. */
  at(index: number): PdfObject {
    const slot = index >= 0 && index < this.length ? this.#word(this.pointer + Field.FIRST_ITEM) + 4 * index : 0;
    return new PdfObject(this.#instance, slot && this.#word(slot));
  }

  /** Those of an array. */
  items(): PdfObject[] {
    return Array.from({ length: this.length }, (_: unknown, index: number): PdfObject => this.at(index));
  }

  /** Those of a dictionary or of a stream's dictionary, in the order of their keys. References are followed on demand. */
  entries(): [key: string, value: () => PdfObject][] {
    const entries: [string, () => PdfObject][] = [];
    const visit = (node: Pointer): void => {
      if (node === 0) return;
      visit(this.#word(node + Node.LEFT));
      const value = this.#word(node + Node.VALUE);
      entries.push([this.#string(this.#word(node + Node.KEY)), (): PdfObject => new PdfObject(this.#instance, value)]);
      visit(this.#word(node + Node.RIGHT));
    };
    const dictionary = this.#call(this.pointer, Method.DICTIONARY);
    visit(dictionary && this.#word(dictionary + Field.ROOT));
    return entries;
  }

  /**
   * A name, a string, or a stream before its filters, as a view that the next call into the engine may detach.
   * Absent for a stream whose reader is of another kind.
   */
  bytes(): Uint8Array | undefined {
    const [type, start] = [this.type, this.pointer + Field.NAME];
    if (type === Type.STREAM) {
      const [stated, held] = [this.get("Length").integer(), this.#word(start)];
      const { bytes } = this.#instance;
      if (bytes[this.pointer + Field.STORAGE] === OWN_STORAGE)
        return bytes.subarray(held, this.#word(this.pointer + Field.END_OF_ITEMS));
      const first = this.#word(held + Reader.BYTES);
      return this.#word(held + Reader.LENGTH) === stated ? bytes.subarray(first, first + stated) : undefined;
    }
    const data = type === Type.STRING || type === Type.NAME ? this.#word(start) : 0;
    const length = data && this.#word(data + ByteString.LENGTH);
    return this.#instance.bytes.subarray(data + ByteString.BYTES, data + ByteString.BYTES + length);
  }

  /** The start of a text string, in whichever encoding it is. */
  text(mostCharacters: number): string {
    // A `WideString` is laid out as a `ByteString` is, with four bytes for each character.
    const data = this.#is(Type.STRING) ? this.#call(this.pointer, Method.TEXT) : 0;
    const length = data && Math.min(mostCharacters, this.#word(data + ByteString.LENGTH));
    const codes = Array.from({ length }, (_: unknown, at: number): number =>
      this.#word(data + ByteString.BYTES + 4 * at),
    );
    return String.fromCodePoint(...codes.filter((code: number): boolean => code <= 0x10ffff));
  }

  #is(type: number): boolean {
    return this.#call(this.pointer, Method.TYPE) === type;
  }

  #compare(key: string, data: Pointer): number {
    const { bytes } = this.#instance;
    const length = data && this.#word(data + ByteString.LENGTH);
    for (let at = 0; at < Math.min(length, key.length); at++) {
      const order = key.charCodeAt(at) - bytes[data + ByteString.BYTES + at];
      if (order !== 0) return order;
    }
    return key.length - length;
  }

  #word(address: Pointer): number {
    return this.#instance.view.getUint32(address, true);
  }

  #call(object: Pointer, method: number): number {
    if (object === 0) return 0;
    return this.#instance.methodOf(object, method)(object);
  }

  /** No name that we ask about is longer than PDF's limit of 127 bytes. */
  #string(data: Pointer): string {
    if (data === 0) return "";
    const start = data + ByteString.BYTES;
    const length = Math.min(128, this.#word(data + ByteString.LENGTH));
    return String.fromCharCode(...this.#instance.bytes.subarray(start, start + length));
  }
}

/** Objects that PDFium makes later get higher numbers. */
export function lastObjectNumber({ view }: Instance, document: Pointer): number {
  return view.getUint32(document + LAST_OBJECT, true);
}
