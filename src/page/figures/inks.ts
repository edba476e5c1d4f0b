import type { Color } from "../../model/page-content.ts";

/** Colours are of one ink within this angle of their mean, which allows for a JPEG. A pen across a stamp may add this share of another. */
const ONE_INK = { cosine: Math.cos(Math.PI / 15), stray: 0.2 };
/** Of the green that it takes, stamp red takes less red than crimson does, more blue than pink and less than orange. */
const RED = { red: 0.3, leastBlue: 0.7, mostBlue: 1.2 };

/** The red, green and blue that ink takes from white paper. Their ratio stays the same where it is thin or blurred. */
type Shade = [number, number, number];

function shadeOf(colors: readonly Color[]): Shade {
  const shade: Shade = [0, 0, 0];
  for (const color of colors) {
    shade[0] += ~color >>> 24;
    shade[1] += (~color >>> 16) & 0xff;
    shade[2] += (~color >>> 8) & 0xff;
  }
  return shade;
}

export function isOneInk(colors: readonly Color[]): boolean {
  const mean = shadeOf(colors);
  let stray = 0;
  for (const color of colors) if (!hasShade(color, mean)) stray++;
  return stray <= ONE_INK.stray * colors.length;
}

export function isSameInk(a: Color, b: Color): boolean {
  return hasShade(a, shadeOf([b]));
}

function hasShade(color: Color, shade: Shade): boolean {
  const red = ~color >>> 24;
  const green = (~color >>> 16) & 0xff;
  const blue = (~color >>> 8) & 0xff;
  const along = red * shade[0] + green * shade[1] + blue * shade[2];
  const lengths = (red ** 2 + green ** 2 + blue ** 2) * (shade[0] ** 2 + shade[1] ** 2 + shade[2] ** 2);
  return along > ONE_INK.cosine * Math.sqrt(lengths);
}

/** The bright red of a stamp pad. */
export function isStampRed(colors: readonly Color[]): boolean {
  const [red, green, blue] = shadeOf(colors);
  return red < RED.red * green && blue > RED.leastBlue * green && blue < RED.mostBlue * green;
}
