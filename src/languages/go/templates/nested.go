package main

type NestedInteger struct {
	isInteger bool
	value     int
	items     []*NestedInteger
}

func (n NestedInteger) IsInteger() bool { return n.isInteger }

func (n NestedInteger) GetInteger() int { return n.value }

func (n NestedInteger) GetList() []*NestedInteger { return n.items }

func (n *NestedInteger) SetInteger(value int) { n.isInteger, n.value = true, value }

func (n *NestedInteger) Add(item NestedInteger) {
	n.isInteger, n.items = false, append(n.items, &item)
}
