// Builds VASSAL modules from the description of their format, with pictures that a browser can show.

import { writeFileSync } from "node:fs";
import { crc32, deflateSync } from "node:zlib";
import { zipSync } from "fflate";

/** A PNG in shades of one colour, with so many bytes of padding. */
export function png(width, height, [red, green, blue], padding = 0) {
  const number = (value) => Buffer.from(new Uint32Array([value]).buffer).reverse();
  const chunk = (kind, data) => {
    const body = Buffer.concat([Buffer.from(kind), data]);
    return Buffer.concat([number(data.length), body, number(crc32(body))]);
  };
  const row = Buffer.from(Array.from({ length: width + 1 }, (_, x) => x && Number(x % 50 === 1)));
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", Buffer.concat([number(width), number(height), Buffer.from([8, 3, 0, 0, 0])])),
    chunk("PLTE", Buffer.from([red, green, blue, red / 2, green / 2, blue / 2])),
    chunk("paDd", Buffer.alloc(padding)),
    chunk("IDAT", deflateSync(Buffer.alloc(row.length * height, row))),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

export const tag = (name, attributes, ...inside) => `<VASSAL.build.${name} ${attributes}>${inside.flat().join("")}</VASSAL.build.${name}>`;

/** A piece with one trait at most, as its type and its state. */
export function slot(name, picture, trait) {
  const [kind, state] = trait ? trait.map((part) => `${part}\t`) : ["", ""];
  return tag("PieceSlot", "", `+/null/${kind}piece;;;${picture};${name}/${state}null;0;0`);
}

export const layer = (name, pictures, names = "") => [`emb2;;2;;;2;;;2;;;;1;false;0;0;${pictures};${names};true;${name};;;false;;1;1;true`, "1"];
export const mask = (back) => [`obs;70,130;${back};Flip;I;Card;player:`, "null"];
export const stack = (x, y, ...slots) => tag("SetupStack", `x='${x}' y='${y}'`, ...slots);
export const map = (picture, grid, ...stacks) => tag("Map", "mapName='Main Map'", tag("BoardPicker", "", tag("Board", `name='Board' image='${picture}'`, grid)), ...stacks);
export const hexes = (attributes) => tag("HexGrid", attributes, tag("HexGridNumbering", "stagger='false'"));

/** Writes a module, and returns its path. `pictures` has the bytes for each name. */
export function saveModule(path, { name, sides, components, pictures }) {
  const roster = tag("PlayerRoster", "", sides.map((side) => `<entry>${side}</entry>`));
  const files = { "buildFile.xml": Buffer.from(tag("GameModule", `name='${name}' version='1.0'`, roster, components)) };
  for (const [file, bytes] of Object.entries(pictures)) files[`images/${file}`] = Buffer.from(bytes);
  writeFileSync(path, zipSync(files, { level: 0 }));
  return path;
}
