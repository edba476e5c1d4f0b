import type { Annotation } from "./annotation.ts";
import { appearanceOf } from "./appearances.ts";
import type { Pointer } from "./bindings.ts";

const FieldType = { BUTTON: 1, CHECKBOX: 2, RADIO: 3, COMBO: 4, LIST: 5, TEXT: 6, SIGNATURE: 7 } as const;
const FieldFlag = { MULTILINE: 1 << 12, PASSWORD: 1 << 13, RADIO: 1 << 15, BUTTON: 1 << 16 } as const;

export const SIGNED = "[digital signature, not verified]";

export interface FieldValue {
  text: string;
  multiline: boolean;
  symbol: boolean;
  /** Its appearance also draws the choices that are not made. */
  list?: boolean;
  caption?: string;
}

/** What a form field stores. An empty field and a push button give no text. */
export function readField(widget: Annotation): FieldValue {
  const { instance, form } = widget.page;
  const known = form ? instance.api.FPDFAnnot_GetFormFieldType(form, widget.handle) : -1;
  // A file that was merged or split often keeps its widgets and loses the form that lists them.
  const flags =
    known > 0 ? instance.api.FPDFAnnot_GetFormFieldFlags(form, widget.handle) : widget.inherited("Ff").integer();
  const type = known > 0 ? known : orphanType(widget, flags);
  const symbol = (text: string): FieldValue => ({ text, multiline: false, symbol: true });
  if (type === FieldType.BUTTON) return { text: "", multiline: false, symbol: false };
  if (type === FieldType.CHECKBOX || type === FieldType.RADIO) return symbol(isTicked(widget, type) ? "[x]" : "[ ]");
  if (type === FieldType.SIGNATURE)
    return { ...symbol(widget.inherited("V").exists ? SIGNED : ""), caption: "Signature" };

  const getValue = (buffer: Pointer, size: number): number =>
    instance.api.FPDFAnnot_GetFormFieldValue(form, widget.handle, buffer, size);
  const value = known > 0 ? instance.readUtf16(getValue) : widget.text("V");
  if (type === FieldType.TEXT && flags & FieldFlag.PASSWORD) return symbol(value && "[password]");
  const text = (known === FieldType.COMBO || known === FieldType.LIST ? chosenLabels(widget) : "") || value;
  return {
    text,
    multiline: type === FieldType.LIST || (flags & FieldFlag.MULTILINE) !== 0,
    symbol: false,
    list: type === FieldType.LIST,
  };
}

function orphanType(widget: Annotation, flags: number): number {
  const kind = widget.inherited("FT").name();
  if (kind === "Sig") return FieldType.SIGNATURE;
  if (kind !== "Btn" && !widget.has("AS")) return FieldType.TEXT;
  if (flags & FieldFlag.BUTTON) return FieldType.BUTTON;
  return flags & FieldFlag.RADIO ? FieldType.RADIO : FieldType.CHECKBOX;
}

/** The state that is drawn counts. A box without appearances has only what a script may have set. */
function isTicked(widget: Annotation, type: number): boolean {
  const isOn = (state: string): boolean => state !== "" && state !== "Off";
  const states = widget.dictionary.get("AP").get("N");
  const isDrawn =
    states.exists && !states.isStream && widget.has("AS") && states.get("Off").objectNumber <= widget.page.lastObject;
  if (isDrawn) return isOn(widget.text("AS")) && hasAppearance(widget);
  return isOn(widget.text("AS")) || (type === FieldType.CHECKBOX && isOn(widget.text("V")));
}

/** A state's name may be in any encoding, and only an ASCII one can be looked up. */
function hasAppearance(widget: Annotation): boolean {
  return /[^ -~]/.test(widget.text("AS")) || appearanceOf(widget).isStream;
}

/** A list stores a code, such as `PT`, and shows its label. */
function chosenLabels({ page: { instance, form }, handle }: Annotation): string {
  const { api } = instance;
  const labels: string[] = [];
  const count = api.FPDFAnnot_GetOptionCount(form, handle);
  for (let index = 0; index < count; index++) {
    if (!api.FPDFAnnot_IsOptionSelected(form, handle, index)) continue;
    const getLabel = (buffer: Pointer, size: number): number =>
      api.FPDFAnnot_GetOptionLabel(form, handle, index, buffer, size);
    labels.push(instance.readUtf16(getLabel));
  }
  return labels.join(", ");
}
