// Reads arguments, makes the calls, and prints their results. The judge appends what to call.
// Every name starts with "judge", since the solution shares the package.

package main

import (
	"bufio"
	"io"
	"os"
	"reflect"
	"strconv"
)

// judgeShape says what a value's own type cannot.
type judgeShape struct {
	// Its bytes and runes are letters.
	isText bool
	// The fields of its nodes, if it has any.
	fields []string
}

type judgeCall struct {
	function interface{}
	shapes   []judgeShape
	// Nil if the result does not count.
	result *judgeShape
	// The argument that is printed after the call, or -1.
	changed int
}

var (
	// Keeps stdout for the results; from here on, whatever the solution prints goes to stderr.
	judgeResult = func() *bufio.Writer {
		stdout := os.Stdout
		os.Stdout = os.Stderr
		return bufio.NewWriter(stdout)
	}()
	judgeInput []byte
	// The nodes that were read; a node's number is its index and 1.
	judgeNodes   []reflect.Value
	judgeOrigins = map[uintptr]int{}
)

func judgeRunMethod(call judgeCall) {
	judgeInput, _ = io.ReadAll(os.Stdin)
	call.run()
	judgeResult.Flush()
}

func judgeRunClass(flushedCalls int64, constructor judgeCall, methods map[int64]judgeCall) {
	judgeInput, _ = io.ReadAll(os.Stdin)
	count := judgeNumber()
	object := constructor.run()[0]
	if object.Kind() != reflect.Ptr {
		pointer := reflect.New(object.Type())
		pointer.Elem().Set(object)
		object = pointer
	}
	for left := count - 1; left > 0; left-- {
		if count <= flushedCalls {
			judgeResult.Flush()
		}
		method, isFound := methods[judgeNumber()]
		if !isFound {
			panic("the type lacks this method")
		}
		method.run(object)
	}
	judgeResult.Flush()
}

// run reads the arguments that follow the given ones, and prints what counts of the call.
func (call judgeCall) run(arguments ...reflect.Value) []reflect.Value {
	function, given := reflect.ValueOf(call.function), len(arguments)
	for index, shape := range call.shapes {
		argument := reflect.New(function.Type().In(given + index)).Elem()
		shape.read(argument)
		arguments = append(arguments, argument)
	}
	results := function.Call(arguments)
	if call.result != nil {
		call.result.print(results[0])
		judgeResult.WriteByte('\n')
	}
	if call.changed >= 0 {
		call.shapes[call.changed].print(arguments[given+call.changed])
		judgeResult.WriteByte('\n')
	} else if call.result == nil {
		judgeResult.WriteString("null\n")
	}
	return results
}

// judgeText reads a quoted string, or else everything up to stop or the end of the line.
func judgeText(stop byte) string {
	for judgeInput[0] == ' ' || judgeInput[0] == '\n' {
		judgeInput = judgeInput[1:]
	}
	isQuoted, end := judgeInput[0] == '"', 1
	if isQuoted {
		stop = '"'
	}
	for ; judgeInput[end] != stop && judgeInput[end] != '\n'; end++ {
		if isQuoted && judgeInput[end] == '\\' {
			end++
		}
	}
	text := string(judgeInput[:end])
	judgeInput = judgeInput[end+1:]
	if isQuoted {
		text, _ = strconv.Unquote(text + `"`)
	}
	return text
}

func judgeNumber() int64 {
	number, _ := strconv.ParseInt(judgeText(' '), 10, 64)
	return number
}

// judgeNested is a NestedInteger, which only some signatures define.
type judgeNested interface {
	IsInteger() bool
	GetInteger() int
	SetInteger(int)
}

func (shape judgeShape) read(into reflect.Value) {
	switch kind := into.Kind(); {
	case kind == reflect.Bool:
		into.SetBool(judgeText(' ') == "true")
	case kind == reflect.String:
		into.SetString(judgeText('\n'))
	case into.CanFloat():
		number, _ := strconv.ParseFloat(judgeText(' '), 64)
		into.SetFloat(number)
	case kind == reflect.Slice:
		length := int(judgeNumber())
		into.Set(reflect.MakeSlice(into.Type(), length, length))
		for index := 0; index < length; index++ {
			shape.read(into.Index(index))
		}
	case len(shape.fields) > 0:
		shape.readNodes(into)
	case kind == reflect.Ptr:
		into.Set(reflect.New(into.Type().Elem()))
		judgeReadNested(into)
	case shape.isText:
		text := judgeText(' ')
		if len(text) != 1 {
			panic("an argument is a string, where the function takes a byte")
		}
		into.Set(reflect.ValueOf(text[0]).Convert(into.Type()))
	case into.CanUint():
		into.SetUint(uint64(judgeNumber()))
	default:
		into.SetInt(judgeNumber())
	}
}

func judgeReadNested(nested reflect.Value) {
	left := judgeNumber()
	if left < 0 {
		nested.Interface().(judgeNested).SetInteger(int(judgeNumber()))
	}
	for ; left > 0; left-- {
		item := reflect.New(nested.Type().Elem())
		judgeReadNested(item)
		nested.MethodByName("Add").Call([]reflect.Value{item.Elem()})
	}
}

func (shape judgeShape) fieldIndices(node reflect.Type) (indices []int) {
	for _, name := range shape.fields {
		field, isFound := node.FieldByName(name)
		if !isFound {
			panic(node.Name() + " has no field " + name)
		}
		indices = append(indices, field.Index[0])
	}
	return indices
}

func (shape judgeShape) readNodes(into reflect.Value) {
	first, indices := len(judgeNodes), shape.fieldIndices(into.Type().Elem())
	for left := judgeNumber(); left > 0; left-- {
		judgeNodes = append(judgeNodes, reflect.New(into.Type().Elem()))
	}
	for _, node := range judgeNodes[first:] {
		for _, index := range indices {
			judgeReadField(node.Elem().Field(index))
		}
	}
	judgeReadField(into)
}

func judgeReadField(field reflect.Value) {
	switch number := judgeNumber(); field.Kind() {
	case reflect.Bool:
		field.SetBool(number != 0)
	case reflect.Ptr:
		if number > 0 {
			field.Set(judgeNodes[number-1])
		}
	case reflect.Slice:
		field.Set(reflect.MakeSlice(field.Type(), int(number), int(number)))
		for index := 0; index < field.Len(); index++ {
			judgeReadField(field.Index(index))
		}
	default:
		field.SetInt(number)
	}
}

func (shape judgeShape) print(value reflect.Value) {
	switch kind := value.Kind(); {
	case kind == reflect.Bool:
		judgeResult.WriteString(strconv.FormatBool(value.Bool()))
	case kind == reflect.String:
		judgePrintText(value.String())
	case value.CanFloat():
		judgeResult.WriteString(strconv.FormatFloat(value.Float(), 'g', -1, 64))
	case kind == reflect.Slice || kind == reflect.Array:
		judgeResult.WriteByte('[')
		for index := 0; index < value.Len(); index++ {
			if index > 0 {
				judgeResult.WriteByte(',')
			}
			shape.print(value.Index(index))
		}
		judgeResult.WriteByte(']')
	case len(shape.fields) > 0:
		shape.printNodes(value)
	case kind == reflect.Ptr:
		if nested := value.Interface().(judgeNested); nested.IsInteger() {
			judgeResult.WriteString(strconv.Itoa(nested.GetInteger()))
		} else {
			shape.print(value.MethodByName("GetList").Call(nil)[0])
		}
	case shape.isText:
		judgePrintText(value.Convert(reflect.TypeOf("")).String())
	case value.CanUint():
		judgeResult.WriteString(strconv.FormatUint(value.Uint(), 10))
	default:
		judgeResult.WriteString(strconv.FormatInt(value.Int(), 10))
	}
}

func judgePrintText(text string) {
	const digits = "0123456789abcdef"
	judgeResult.WriteByte('"')
	for _, letter := range []byte(text) {
		if letter < ' ' || letter == '"' || letter == '\\' {
			judgeResult.Write([]byte{'\\', 'u', '0', '0', digits[letter>>4], digits[letter&15]})
		} else {
			judgeResult.WriteByte(letter)
		}
	}
	judgeResult.WriteByte('"')
}

func (shape judgeShape) printNodes(first reflect.Value) {
	for number := len(judgeOrigins) + 1; number <= len(judgeNodes); number++ {
		judgeOrigins[judgeNodes[number-1].Pointer()] = number
	}
	var found []reflect.Value
	var record func(fields []int64, field reflect.Value) []int64
	numbers := map[uintptr]int{0: 0}
	record = func(fields []int64, field reflect.Value) []int64 {
		switch field.Kind() {
		case reflect.Bool:
			if field.Bool() {
				return append(fields, 1)
			}
			return append(fields, 0)
		case reflect.Ptr:
			if _, isKnown := numbers[field.Pointer()]; !isKnown {
				found = append(found, field)
				numbers[field.Pointer()] = len(found)
			}
			return append(fields, int64(numbers[field.Pointer()]))
		case reflect.Slice:
			for index := 0; index < field.Len(); index++ {
				fields = record(fields, field.Index(index))
			}
			return fields
		}
		return append(fields, field.Int())
	}
	record(nil, first)
	records, indices := [][]int64{}, shape.fieldIndices(first.Type().Elem())
	for len(records) < len(found) {
		node := found[len(records)]
		fields := []int64{int64(judgeOrigins[node.Pointer()])}
		for _, index := range indices {
			fields = record(fields, node.Elem().Field(index))
		}
		records = append(records, fields)
	}
	judgeShape{}.print(reflect.ValueOf(records))
}
