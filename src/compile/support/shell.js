// The input and output of the JavaScript shells that judges run: V8's d8 on Codeforces, and
// SpiderMonkey on Kattis. Node.js loads this file before the solution.
"use strict";

const fs = require("fs");

const NEWLINE = 10;
const BLOCK_SIZE = 1 << 16;
let unread = Buffer.alloc(0);

// Takes only what has arrived, since an interactor waits for a reply before it sends more.
function readBlock() {
  const block = Buffer.allocUnsafe(BLOCK_SIZE);
  return block.subarray(0, fs.readSync(0, block));
}

// The next line without its newline, or null at the end of the input.
function readline() {
  let end = unread.indexOf(NEWLINE);
  if (end < 0) {
    const blocks = [unread];
    let block;
    do {
      blocks.push((block = readBlock()));
    } while (block.length > 0 && !block.includes(NEWLINE));
    unread = Buffer.concat(blocks);
    if (unread.length === 0) return null;
    end = unread.indexOf(NEWLINE);
    if (end < 0) end = unread.length;
  }
  const line = unread.toString("utf8", 0, end);
  unread = unread.subarray(end + 1);
  return line;
}

const words = (values) => values.map(String).join(" ");
const write = (...values) => void process.stdout.write(words(values));

Object.assign(globalThis, {
  readline,
  write,
  putstr: write,
  print: (...values) => write(words(values) + "\n"),
  printErr: (...values) => void process.stderr.write(words(values) + "\n"),
  quit: (code) => process.exit(code),
});
