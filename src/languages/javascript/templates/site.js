
// What the site gives every solution. These are globals, so a file's own definitions hide them.

globalThis.NestedInteger = class NestedInteger {
  constructor(value = null) {
    this.value = value;
    this.items = [];
  }

  isInteger() {
    return this.value !== null;
  }

  getInteger() {
    return this.value;
  }

  setInteger(value) {
    this.value = value;
  }

  add(item) {
    this.value = null;
    this.items.push(item);
  }

  getList() {
    return this.items;
  }
};

// A binary heap with the interface of @datastructures-js/priority-queue 6.
class Heap {
  constructor(compare, items = []) {
    this.compare = compare?.compare ?? compare;
    this.items = [];
    for (const item of items) this.enqueue(item);
  }

  static fromArray(items, order) {
    return new this(order, items);
  }

  enqueue(item) {
    const { items, compare } = this;
    let at = items.length;
    for (; at > 0 && compare(items[(at - 1) >> 1], item) > 0; at = (at - 1) >> 1) {
      items[at] = items[(at - 1) >> 1];
    }
    items[at] = item;
    return this;
  }

  dequeue() {
    const { items, compare } = this;
    const [first, last] = [this.front(), items.pop()];
    let at = 0;
    for (let child = 1; child < items.length; at = child, child = 2 * at + 1) {
      if (child + 1 < items.length && compare(items[child], items[child + 1]) > 0) child++;
      if (!(compare(last, items[child]) > 0)) break;
      items[at] = items[child];
    }
    if (items.length > 0) items[at] = last;
    return first;
  }

  push(item) {
    return this.enqueue(item);
  }

  pop() {
    return this.dequeue();
  }

  front() {
    return this.isEmpty() ? null : this.items[0];
  }

  back() {
    return this.toArray().pop() ?? null;
  }

  size() {
    return this.items.length;
  }

  isEmpty() {
    return this.items.length === 0;
  }

  clear() {
    this.items = [];
  }

  toArray() {
    const copy = new Heap(this.compare, this.items);
    return this.items.map(() => copy.dequeue());
  }

  *[Symbol.iterator]() {
    while (!this.isEmpty()) yield this.dequeue();
  }
}

const heapByKey = (sign) =>
  class extends Heap {
    constructor(order, items) {
      const key = typeof order === "function" ? order : (item) => item;
      const compare = (a, b) => sign * (key(a) > key(b) ? 1 : key(a) < key(b) ? -1 : 0);
      super(order?.compare ?? compare, items);
    }
  };

globalThis.Queue = class Queue {
  constructor(items = []) {
    this.items = [...items];
    this.head = 0;
  }

  static fromArray(items) {
    return new Queue(items);
  }

  enqueue(item) {
    this.items.push(item);
    return this;
  }

  push(item) {
    return this.enqueue(item);
  }

  dequeue() {
    if (this.isEmpty()) return null;
    const item = this.items[this.head++];
    // Dropping the dequeued half keeps the memory in step with the size.
    if (this.head * 2 >= this.items.length) [this.items, this.head] = [this.toArray(), 0];
    return item;
  }

  pop() {
    return this.dequeue();
  }

  front() {
    return this.isEmpty() ? null : this.items[this.head];
  }

  back() {
    return this.isEmpty() ? null : this.items.at(-1);
  }

  size() {
    return this.items.length - this.head;
  }

  isEmpty() {
    return this.size() === 0;
  }

  clear() {
    [this.items, this.head] = [[], 0];
  }

  toArray() {
    return this.items.slice(this.head);
  }
};

globalThis.PriorityQueue = Heap;
globalThis.MinPriorityQueue = heapByKey(1);
globalThis.MaxPriorityQueue = heapByKey(-1);

Object.defineProperty(globalThis, "_", {
  configurable: true,
  get() {
    const globalModules = require("path").join(process.execPath, "../../lib");
    try {
      return require(require.resolve("lodash", { paths: [...module.paths, globalModules] }));
    } catch {
      throw new Error("`_` is lodash, which is not installed: npm install --global lodash");
    }
  },
  set: (value) => Object.defineProperty(globalThis, "_", { value, writable: true }),
});
