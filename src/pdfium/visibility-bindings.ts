/** An address in the engine's memory, and a C boolean. */
type Pointer = number;
type Bool = number;

interface EffectBindings {
  FPDFPageObj_HasTransparency(object: Pointer): Bool;
  FPDFPageObj_SetIsActive(object: Pointer, active: Bool): Bool;
  FPDFPageObj_GetClipPath(object: Pointer): Pointer;
  FPDFClipPath_CountPaths(clip: Pointer): number;
  FPDFClipPath_CountPathSegments(clip: Pointer, path: number): number;
  FPDFClipPath_GetPathSegment(clip: Pointer, path: number, index: number): Pointer;
  FPDFPageObjMark_GetName(mark: Pointer, buffer: Pointer, size: number, needed: Pointer): Bool;
  FPDFImageObj_GetImagePixelSize(image: Pointer, width: Pointer, height: Pointer): Bool;
  FPDFImageObj_GetImageDataDecoded(image: Pointer, buffer: Pointer, size: number): number;
  FPDFImageObj_GetImageDataRaw(image: Pointer, buffer: Pointer, size: number): number;
  FPDFImageObj_GetImageFilterCount(image: Pointer): number;
  FPDFImageObj_GetImageFilter(image: Pointer, index: number, buffer: Pointer, size: number): number;
  FPDFFont_GetGlyphPath(font: Pointer, code: number, size: number): Pointer;
  FPDFGlyphPath_CountGlyphSegments(outline: Pointer): number;
  FPDF_SetSystemFontInfo(info: Pointer): void;
}

interface AnnotationBindings {
  FPDFPage_GetAnnotCount(page: Pointer): number;
  FPDFPage_GetAnnot(page: Pointer, index: number): Pointer;
  FPDFPage_CloseAnnot(annotation: Pointer): void;
  FPDFAnnot_GetSubtype(annotation: Pointer): number;
  FPDFAnnot_GetFlags(annotation: Pointer): number;
  FPDFAnnot_SetFlags(annotation: Pointer, flags: number): Bool;
  FPDF_NewFormObjectFromXObject(context: Pointer): Pointer;
  FPDFPageObj_SetMatrix(object: Pointer, matrix: Pointer): Bool;
  FPDFPage_InsertObject(page: Pointer, object: Pointer): Bool;
  FPDFPage_RemoveObject(page: Pointer, object: Pointer): Bool;
  FPDFPageObj_Destroy(object: Pointer): void;
  FPDFAnnot_GetRect(annotation: Pointer, rect: Pointer): Bool;
  FPDFAnnot_HasKey(annotation: Pointer, key: Pointer): Bool;
  FPDFAnnot_GetStringValue(annotation: Pointer, key: Pointer, buffer: Pointer, size: number): number;
  FPDFAnnot_GetNumberValue(annotation: Pointer, key: Pointer, value: Pointer): Bool;
  FPDFAnnot_CountAttachmentPoints(annotation: Pointer): number;
  FPDFAnnot_GetAttachmentPoints(annotation: Pointer, index: number, quad: Pointer): Bool;
  FPDFAnnot_GetLine(annotation: Pointer, start: Pointer, end: Pointer): Bool;
  FPDFAnnot_GetInkListCount(annotation: Pointer): number;
  FPDFAnnot_GetInkListPath(annotation: Pointer, index: number, points: Pointer, count: number): number;
  FPDFAnnot_GetLink(annotation: Pointer): Pointer;
  FPDFAnnot_GetFileAttachment(annotation: Pointer): Pointer;
  FPDFLink_GetAction(link: Pointer): Pointer;
  FPDFLink_GetDest(document: Pointer, link: Pointer): Pointer;
  FPDFAction_GetURIPath(document: Pointer, action: Pointer, buffer: Pointer, size: number): number;
}

interface FieldBindings {
  FPDFAnnot_GetFormFieldType(form: Pointer, widget: Pointer): number;
  FPDFAnnot_GetFormFieldFlags(form: Pointer, widget: Pointer): number;
  FPDFAnnot_GetFormFieldValue(form: Pointer, widget: Pointer, buffer: Pointer, size: number): number;
  FPDFAnnot_GetOptionCount(form: Pointer, widget: Pointer): number;
  FPDFAnnot_IsOptionSelected(form: Pointer, widget: Pointer, index: number): Bool;
  FPDFAnnot_GetOptionLabel(form: Pointer, widget: Pointer, index: number, buffer: Pointer, size: number): number;
}

interface EnclosureBindings {
  FPDFDoc_GetAttachmentCount(document: Pointer): number;
  FPDFDoc_GetAttachment(document: Pointer, index: number): Pointer;
  FPDFAttachment_GetName(attachment: Pointer, buffer: Pointer, size: number): number;
  FPDFAttachment_GetFile(attachment: Pointer, buffer: Pointer, size: number, needed: Pointer): Bool;
}

/** The functions that tell what shows on a page, and what a file holds besides its pages. */
export type VisibilityBindings = EffectBindings & AnnotationBindings & FieldBindings & EnclosureBindings;
