import { PdfLimitError } from "../core/errors.ts";
import { advise, raise } from "../core/message.ts";
import type { Picture, Shape } from "../model/page-content.ts";
import type { Pointer } from "./bindings.ts";
import { append, type Matrix, transformBox } from "./matrix.ts";
import type { LoadedPage } from "./page.ts";
import { formMatrixOf, objectsOfForm, objectsOfPage } from "./page-object.ts";
import { readPath } from "./read-path.ts";

const ObjectType = { TEXT: 1, PATH: 2, IMAGE: 3, SHADING: 4, FORM: 5 } as const;
/** This loop is ours, so the engine's counter does not see it. */
const OBJECTS_PER_CHECKPOINT = 1024;

/** The page, or a form XObject on it. */
export interface Container {
  /** The form's place in the paint order; 0 for the page. */
  order: number;
  toDisplay: Matrix;
}

export interface PageObjects {
  shapes: Shape[];
  pictures: Picture[];
  /** The paint order of each text object. */
  textOrders: number[];
  /** Each object and what holds it, by paint order, which counts from 1. */
  handles: Pointer[];
  containers: Container[];
}

/** Walks the page's objects in paint order, into form XObjects too. */
export function readObjects(page: LoadedPage): PageObjects {
  const root = { order: 0, toDisplay: page.toDisplay };
  const objects: PageObjects = { shapes: [], pictures: [], textOrders: [], handles: [0], containers: [root] };
  for (const object of objectsOfPage(page.instance.view, page.handle)) visit(page, object, root, objects);
  return objects;
}

function visit(page: LoadedPage, object: Pointer, container: Container, objects: PageObjects): void {
  const { instance } = page;
  const { api, scratch } = instance;
  const parent = container.toDisplay;
  const order = objects.handles.push(object) - 1;
  objects.containers.push(container);
  if (order % OBJECTS_PER_CHECKPOINT === 0) instance.checkpoint();
  const type = api.FPDFPageObj_GetType(object);
  if (type === ObjectType.TEXT) {
    objects.textOrders.push(order);
  } else if (type === ObjectType.PATH) {
    readPath(instance.view, object, parent, order, objects.shapes);
    if (objects.shapes.length > page.limits.maxPathsPerPage) throw pathLimit(page);
  } else if (type === ObjectType.IMAGE || type === ObjectType.SHADING) {
    api.FPDFPageObj_GetBounds(object, scratch, scratch + 4, scratch + 8, scratch + 12);
    const { left, top, right, bottom } = transformBox(
      parent,
      instance.float(0),
      instance.float(1),
      instance.float(2),
      instance.float(3),
    );
    objects.pictures.push({ left, top, right, bottom, kind: type === ObjectType.IMAGE ? "image" : "shading", order });
  } else if (type === ObjectType.FORM) {
    const form = { order, toDisplay: append(formMatrixOf(instance.view, object), parent) };
    for (const member of objectsOfForm(instance.view, object)) visit(page, member, form, objects);
  }
}

function pathLimit({ number, limits }: LoadedPage): PdfLimitError {
  const message = advise(`Page ${number} has more than ${limits.maxPathsPerPage} paths.`, raise("maxPathsPerPage"));
  return new PdfLimitError("path_limit", message);
}
