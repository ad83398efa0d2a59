import * as fs from "fs";

const [task, numbers] = fs.readFileSync("/dev/stdin", "utf8").split("\n");
const [a, b] = numbers.split(" ").map(Number);

const depth = (n: number): number => (n === 0 ? 0 : 1 + depth(n - 1));

if (task === "sum") console.log(a + b);
if (task === "recurse") console.log(depth(a));
if (task === "crash") console.log(BigInt(a) / BigInt(b));
if (task === "fill") console.log(Array.from({ length: a }, () => Array(1 << 17).fill(0.5)).length);
