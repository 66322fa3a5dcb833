// Package protocol is the port's side of `miracl-core crosscheck`, for adapters in Go.
//
// An adapter states how its library's types are read and written, with Kind, and what each
// operation calls, with Op. A panic is not recovered, so it is reported as a crash.
package protocol

import (
	"encoding/json"
	"io"
	"log"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
)

// Object is a JSON object.
type Object = map[string]any

type operation struct {
	inputs []string
	run    reflect.Value
}

var operations = map[string]operation{}

// Op adds an operation. `inputs` are named as in the protocol, in the order that the function
// `run` takes them. It returns its answer, and refuses with a nil pointer or with an error after it.
// An operation that the vectors lack on a curve is never asked for.
func Op(name, inputs string, run any) {
	operations[name] = operation{strings.Fields(inputs), reflect.ValueOf(run)}
}

func (op operation) answer(id string, in Object) Object {
	arguments := make([]reflect.Value, len(op.inputs))
	for i, name := range op.inputs {
		arguments[i] = read(op.run.Type().In(i), in[name])
	}
	results := op.run.Call(arguments)
	if len(results) == 2 && !results[1].IsNil() {
		return Object{"id": id, "error": results[1].Interface().(error).Error()}
	}
	if results[0].Kind() == reflect.Pointer && results[0].IsNil() {
		return Object{"id": id, "error": "no result"}
	}
	return Object{"id": id, "out": write(results[0])}
}

// Serve answers requests until its input ends. Each function of `curves` adds the operations of
// its curve, and returns the rest of the reply to hello, such as the conventions.
func Serve(name string, curves map[string]func() Object) {
	requests, replies := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for {
		var request struct {
			ID, Op, Curve string
			In            Object
		}
		if err := requests.Decode(&request); err == io.EOF {
			return
		} else if err != nil {
			log.Fatal(err)
		}
		var reply Object
		if request.Op != "hello" {
			reply = operations[request.Op].answer(request.ID, request.In)
		} else if setUp, ok := curves[request.Curve]; ok {
			reply = setUp()
			reply["name"], reply["suite"], reply["compact"] = name, 2, true
			reply["operations"] = slices.Sorted(maps.Keys(operations))
		} else {
			reply = Object{"error": "this adapter has no " + request.Curve}
		}
		if err := replies.Encode(reply); err != nil {
			log.Fatal(err)
		}
	}
}
