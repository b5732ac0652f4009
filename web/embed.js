// Writes files as rows of C++ for a list of web::EmbeddedFile: node embed.js OUTPUT FILE...
import { readFileSync, writeFileSync } from "node:fs";

// With every byte escaped, a piece is still within the 16,380 characters that MSVC allows a literal.
const pieceBytes = 4000;

function literal(bytes) {
  const escape = (letter) => `\\${letter.charCodeAt(0).toString(8).padStart(3, "0")}`;
  return `"${bytes.toString("latin1").replace(/[^ -~]|["?\\]/g, escape)}"`;
}

function row(path) {
  const bytes = readFileSync(path);
  const pieces = [];
  for (let at = 0; at < bytes.length; at += pieceBytes) {
    const piece = bytes.subarray(at, at + pieceBytes);
    pieces.push(`{${literal(piece)}, ${piece.length}},\n`);
  }
  return `{"${path}", {\n${pieces.join("")}}},\n`;
}

const [output, ...paths] = process.argv.slice(2);
writeFileSync(output, paths.map(row).join(""));
