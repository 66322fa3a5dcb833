// The protocol, which needs no change.

package main

import (
	"encoding/hex"
	"encoding/json"
	"io"
	"log"
	"math/big"
	"os"
	"strings"
)

// An object is one of JSON. Its values are strings, and lists of type []any.
type object = map[string]any

// number reads an integer, or an element of a prime field.
func number(value any) *big.Int {
	n, ok := new(big.Int).SetString(value.(string), 0)
	if !ok {
		log.Panicf("not a number: %v", value)
	}
	return n
}

// octets reads bytes.
func octets(value any) []byte {
	data, err := hex.DecodeString(value.(string))
	if err != nil {
		log.Panic(err)
	}
	return data
}

// expanded returns the list or the hex that a compact value stands for, and any other as it is.
func expanded(value any) any {
	compact, ok := value.(object)
	if !ok {
		return value
	}
	length := int(compact["length"].(float64))
	if digits, ok := compact["cycle"].(string); ok {
		return strings.Repeat(digits, 2*length/len(digits)+1)[:2*length]
	}
	cycle, items := compact["cycle"].([]any), make([]any, length)
	for i := range items {
		items[i] = cycle[i%len(cycle)]
	}
	return items
}

type request struct {
	ID, Op, Curve string
	In            object
}

func greeting(name string) object {
	if name != curve {
		return object{"error": "this adapter is for another curve"}
	}
	names := []string{}
	for name := range operations {
		names = append(names, name)
	}
	hello["suite"], hello["compact"], hello["operations"] = 2, true, names
	return hello
}

func reply(r request) object {
	if r.Op == "hello" {
		return greeting(r.Curve)
	}
	for name, value := range r.In {
		r.In[name] = expanded(value)
	}
	out, err := operations[r.Op](r.In)
	if err != nil {
		return object{"id": r.ID, "error": err.Error()}
	}
	return object{"id": r.ID, "out": out}
}

func main() {
	// A Decoder takes lines of any length, as a Scanner does not. os.Stdout has no buffer to flush.
	requests, replies := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for {
		var r request
		if err := requests.Decode(&r); err == io.EOF {
			return
		} else if err != nil {
			log.Fatal(err)
		}
		if err := replies.Encode(reply(r)); err != nil {
			log.Fatal(err)
		}
	}
}
