// Reads arguments, makes the calls, and prints their results. It is TypeScript too.
"use strict";

const fs = require("fs");

// From here on, whatever the solution prints goes to stderr.
Object.defineProperty(process, "stdout", { get: () => process.stderr });

// The result holds something that its type does not allow.
class WrongType {
  constructor(value) {
    this.value = value;
  }
}

// Reads and prints values, and remembers the nodes that were read.
class Values {
  constructor(classes, kinds) {
    this.classes = classes;
    this.kinds = kinds;
    this.lines = fs.readFileSync(0, "utf8").split("\n").values();
    this.nodes = [null];
    this.origins = new Map();
  }

  line() {
    return this.lines.next().value;
  }

  // A line of tokens.
  row(kind) {
    if (kind !== "char") return JSON.parse(`[${this.line().replaceAll(" ", ",")}]`);
    return this.line().match(/"(?:\\.|[^"])+"|\S/g).map(unquote);
  }

  read(kind) {
    if (kind === "string") return unquote(this.line());
    if (kind in this.kinds) return this.readNodes(this.kinds[kind], this.numbers());
    if (kind === "NestedInteger") return this.readNested(this.numbers());
    if (!kind.endsWith("[]")) return this.row(kind)[0];
    const item = kind.slice(0, -2);
    const length = Number(this.line());
    const hasLines = /(\[\]|Node|string|NestedInteger)$/.test(item) || length === 0;
    return hasLines ? Array.from({ length }, () => this.read(item)) : this.row(item);
  }

  // A function that takes the next number of a line.
  numbers() {
    const row = this.row("int").values();
    return () => row.next().value;
  }

  classNamed(name) {
    return this.classes[name] ?? this.classes[`_${name}`] ?? globalThis[name];
  }

  readNodes(kind, take) {
    const [Class, first] = [this.classNamed(kind.class), this.nodes.length];
    for (let left = take(); left > 0; left--) this.nodes.push(new Class(0));
    const link = () => this.nodes[take()];
    const readers = {
      int: take,
      bool: () => take() !== 0,
      link,
      links: () => Array.from({ length: take() }, link),
    };
    for (const node of this.nodes.slice(first)) {
      for (const [name, field] of kind.fields) node[fieldName(node, name)] = readers[field]();
    }
    return link();
  }

  readNested(take) {
    const nested = new (this.classNamed("NestedInteger"))();
    let left = take();
    if (left < 0) nested.setInteger(take());
    for (; left > 0; left--) nested.add(this.readNested(take));
    return nested;
  }

  print(value, kind) {
    const type = typeof value;
    if (kind.endsWith("[]")) {
      if (type === "object" && value?.[Symbol.iterator]) {
        const item = kind.slice(0, -2);
        return `[${Array.from(value, (it) => this.print(it, item))}]`;
      }
    } else if (kind in this.kinds) {
      return JSON.stringify(value == null ? [] : this.records(value, this.kinds[kind]));
    } else if (kind === "NestedInteger") {
      if (value?.isInteger?.()) return this.print(value.getInteger(), "int");
      if (value?.getList) return this.print(value.getList(), "NestedInteger[]");
    } else if (kind === "string" || kind === "char") {
      if (type === "string") return JSON.stringify(value);
    } else if (type === "number" || type === "bigint" || (kind === "bool" && type === "boolean")) {
      return String(value);
    }
    throw new WrongType(value);
  }

  records(first, kind) {
    for (let number = this.origins.size + 1; number < this.nodes.length; number++) {
      this.origins.set(this.nodes[number], number);
    }
    // A map's loop also visits what is added during it.
    const [numbers, records] = [new Map([[first, 1]]), []];
    const numberOf = (node) => {
      if (node == null) return 0;
      if (!numbers.has(node)) numbers.set(node, numbers.size + 1);
      return numbers.get(node);
    };
    for (const node of numbers.keys()) {
      if (typeof node !== "object") throw new WrongType(node);
      const fields = kind.fields.flatMap(([name, field]) => {
        const value = node[fieldName(node, name)];
        if (field === "links") return (value ?? []).map(numberOf);
        return field === "link" ? numberOf(value) : field === "bool" ? Boolean(value) : value;
      });
      records.push([this.origins.get(node) ?? 0].concat(fields));
    }
    return records;
  }

  printLine(value, kind) {
    try {
      return `${this.print(value, kind)}\n`;
    } catch (error) {
      if (!(error instanceof WrongType)) throw error;
      return `<${require("util").inspect(error.value).replaceAll("\n", " ")}>\n`;
    }
  }

  // Reads the arguments. Gives what the function returns, and what is to be printed.
  call(callee, call) {
    const values = call.kinds.map((kind) => this.read(kind));
    const passed = [...values];
    for (const [at, of] of call.length) passed.splice(at, 0, values[of].length);
    const returned = callee(...passed);
    let text = call.result ? this.printLine(returned, call.result) : "";
    for (const index of call.changed) text += this.printLine(values[index], call.kinds[index]);
    return [returned, text || "null\n"];
  }
}

function unquote(text) {
  return text.startsWith('"') ? JSON.parse(text) : text;
}

// Some sites call a node's value `data`.
function fieldName(node, name) {
  return name === "val" && "data" in node && !("val" in node) ? "data" : name;
}

globalThis.judgeRun = (callee, classes, subject) => {
  const values = new Values(classes, subject.nodes);
  const count = subject.methods ? Number(values.line()) : 1;
  let [instance, text] = values.call(callee, subject.call);
  for (let left = count - 1; left > 0; left--) {
    if (count <= subject.flushed) {
      fs.writeFileSync(1, text);
      text = "";
    }
    const call = subject.methods[values.line()];
    text += values.call((...passed) => instance[call.name](...passed), call)[1];
  }
  fs.writeFileSync(1, text);
};
