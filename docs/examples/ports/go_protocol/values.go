package protocol

import (
	"encoding/hex"
	"math/big"
	"reflect"
	"unsafe"
)

type kind struct {
	read  func(any) reflect.Value
	write func(reflect.Value) any
}

var kinds = map[reflect.Type]kind{}

// Kind says how a T is read from JSON, and written to it. Pointers and slices follow from that.
// A struct or array with no kind is an element of an extension: its parts are its coefficients.
func Kind[T any](read func(any) T, write func(T) any) {
	kinds[reflect.TypeFor[T]()] = kind{
		func(data any) reflect.Value { return reflect.ValueOf(read(data)) },
		func(value reflect.Value) any { return write(value.Interface().(T)) },
	}
}

// Read makes a T from JSON.
func Read[T any](data any) T { return read(reflect.TypeFor[T](), data).Interface().(T) }

// Write makes JSON from a value.
func Write(value any) any { return write(reflect.ValueOf(value)) }

// Used returns a T whose bytes are all 1, for a type that is made of limbs. As the place for a result,
// it shows a part that is left unwritten, which a new T's zeros would hide.
func Used[T any]() *T {
	value := new(T)
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(value)), unsafe.Sizeof(*value))
	for i := range bytes {
		bytes[i] = 1
	}
	return value
}

func init() {
	Kind(nil, func(b bool) any { return b })
	Kind(func(data any) *big.Int {
		n, _ := new(big.Int).SetString(data.(string), 0)
		return n
	}, func(n *big.Int) any { return "0x" + n.Text(16) })
	Kind(func(data any) []byte {
		b, _ := hex.DecodeString(data.(string))
		return b
	}, func(b []byte) any { return hex.EncodeToString(b) })
}

func read(t reflect.Type, data any) reflect.Value {
	if long, ok := data.(Object); ok {
		cycle, n := read(t, long["cycle"]), int(long["length"].(float64))
		list := reflect.MakeSlice(t, n, n)
		for i := 0; i < n; i += cycle.Len() {
			reflect.Copy(list.Slice(i, n), cycle)
		}
		return list
	}
	if kind, ok := kinds[t]; ok {
		return kind.read(data)
	}
	value := reflect.New(t).Elem()
	switch t.Kind() {
	case reflect.Pointer:
		value.Set(reflect.New(t.Elem()))
		value.Elem().Set(read(t.Elem(), data))
	case reflect.Slice:
		for _, item := range data.([]any) {
			value = reflect.Append(value, read(t.Elem(), item))
		}
	default:
		for i, part := range coefficients(value) {
			part.Set(read(part.Type(), data.([]any)[i]))
		}
	}
	return value
}

func write(value reflect.Value) any {
	if kind, ok := kinds[value.Type()]; ok {
		return kind.write(value)
	}
	items := []any{}
	switch value.Kind() {
	case reflect.Pointer:
		return write(value.Elem())
	case reflect.Slice:
		for _, item := range value.Seq2() {
			items = append(items, write(item))
		}
	default:
		for _, part := range coefficients(value) {
			items = append(items, write(part))
		}
	}
	return items
}

// coefficients flattens nested structs and arrays, down to the types that have a kind.
func coefficients(value reflect.Value) (parts []reflect.Value) {
	if _, ok := kinds[value.Type()]; ok {
		return []reflect.Value{value}
	}
	if value.Kind() == reflect.Struct {
		for i := range value.NumField() {
			parts = append(parts, coefficients(value.Field(i))...)
		}
	} else {
		for i := range value.Len() {
			parts = append(parts, coefficients(value.Index(i))...)
		}
	}
	return parts
}
