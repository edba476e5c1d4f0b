import type { VisibilityBindings } from "./visibility-bindings.ts";

/** An address in the engine's memory; 0 is null. Handles are pointers too. */
export type Pointer = number;
/** A C boolean. */
type Bool = number;

interface RuntimeBindings {
  memory: WebAssembly.Memory;
  __indirect_function_table: WebAssembly.Table;
  __wasm_call_ctors(): void;
  emscripten_stack_init(): void;
  emscripten_stack_get_current(): Pointer;
  _emscripten_stack_restore(top: Pointer): void;
  setThrew(threw: Bool, value: number): void;
  /** Writes the binary's data into a zeroed memory, and resets its globals. */
  restart(): void;
  /** Nothing at or beyond this address has been written. */
  heapEnd(): Pointer;
  /** A decoded image of more bytes than this is not kept whole. */
  limitImageCache(bytes: number): void;
  /** While it is on, an image is decoded no finer than it is drawn. */
  setDraft(on: Bool): void;
  malloc(size: number): Pointer;
  free(pointer: Pointer): void;
}

interface DocumentBindings {
  FPDF_InitLibrary(): void;
  FPDF_GetLastError(): number;
  FPDF_LoadCustomDocument(access: Pointer, password: Pointer): Pointer;
  FPDF_DocumentHasValidCrossReferenceTable(document: Pointer): Bool;
  FPDF_GetPageCount(document: Pointer): number;
  FPDF_GetSecurityHandlerRevision(document: Pointer): number;
  FPDF_GetDocUserPermissions(document: Pointer): number;
  FPDF_GetMetaText(document: Pointer, tag: Pointer, buffer: Pointer, size: number): number;
  FPDF_GetPageLabel(document: Pointer, index: number, buffer: Pointer, size: number): number;
  FPDF_LoadPage(document: Pointer, index: number): Pointer;
  FPDF_ClosePage(page: Pointer): void;
  FPDF_GetPageBoundingBox(page: Pointer, rect: Pointer): Bool;
  FPDFPage_GetRotation(page: Pointer): number;
}

interface TextBindings {
  FPDFText_LoadPage(page: Pointer): Pointer;
  FPDFText_ClosePage(text: Pointer): void;
  /** For the test that checks `internals.ts` against PDFium's own boxes. */
  FPDFText_GetLooseCharBox(text: Pointer, index: number, box: Pointer): Bool;
  FPDFText_CountChars(text: Pointer): number;
  FPDFText_GetText(text: Pointer, start: number, count: number, buffer: Pointer): number;
  FPDFText_GetUnicode(text: Pointer, index: number): number;
  FPDFText_GetTextObject(text: Pointer, index: number): Pointer;
  FPDFPageObj_CountMarks(object: Pointer): number;
  FPDFPageObj_GetMark(object: Pointer, index: number): Pointer;
  FPDFPageObjMark_GetParamBlobValue(mark: Pointer, key: Pointer, buffer: Pointer, size: number, needed: Pointer): Bool;
  FPDFTextObj_GetFont(object: Pointer): Pointer;
  FPDFFont_GetBaseFontName(font: Pointer, buffer: Pointer, size: number): number;
  FPDFFont_GetFlags(font: Pointer): number;
  FPDFFont_GetWeight(font: Pointer): number;
  FPDFFont_GetFontData(font: Pointer, buffer: Pointer, size: number, needed: Pointer): Bool;
  FPDFFont_GetIsEmbedded(font: Pointer): Bool;
}

interface ObjectBindings {
  FPDFPage_CountObjects(page: Pointer): number;
  FPDFPageObj_GetType(object: Pointer): number;
  FPDFPageObj_GetBounds(object: Pointer, left: Pointer, bottom: Pointer, right: Pointer, top: Pointer): Bool;
}

interface OutlineBindings {
  FPDFBookmark_GetFirstChild(document: Pointer, bookmark: Pointer): Pointer;
  FPDFBookmark_GetNextSibling(document: Pointer, bookmark: Pointer): Pointer;
  FPDFBookmark_GetTitle(bookmark: Pointer, buffer: Pointer, size: number): number;
  FPDFBookmark_GetAction(bookmark: Pointer): Pointer;
  FPDFBookmark_GetDest(document: Pointer, bookmark: Pointer): Pointer;
  FPDFAction_GetType(action: Pointer): number;
  FPDFDest_GetDestPageIndex(document: Pointer, destination: Pointer): number;
  FPDFCatalog_IsTagged(document: Pointer): Bool;
  FPDFPageObj_GetMarkedContentID(object: Pointer): number;
}

type DrawArguments = [
  bitmap: Pointer,
  page: Pointer,
  left: number,
  top: number,
  width: number,
  height: number,
  quarterTurns: number,
  flags: number,
];

interface RenderBindings {
  FPDFBitmap_CreateEx(width: number, height: number, format: number, buffer: Pointer, stride: number): Pointer;
  FPDFBitmap_Destroy(bitmap: Pointer): void;
  FPDF_RenderPageBitmap(...draw: DrawArguments): void;
  FPDF_GetFormType(document: Pointer): number;
  FPDFDOC_InitFormFillEnvironment(document: Pointer, info: Pointer): Pointer;
  FORM_OnAfterLoadPage(page: Pointer, form: Pointer): void;
  FORM_OnBeforeClosePage(page: Pointer, form: Pointer): void;
  FPDF_FFLDraw(form: Pointer, ...draw: DrawArguments): void;
}

/** The functions of the engine binary that we call. */
export type Bindings = RuntimeBindings &
  DocumentBindings &
  TextBindings &
  ObjectBindings &
  OutlineBindings &
  RenderBindings &
  VisibilityBindings;
