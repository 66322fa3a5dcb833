// The mutator finds the sites of mutants in Go packages, and plants some. It runs in their module.
//
//	mutator list PACKAGE...            prints each site as a line of JSON
//	mutator plant SWITCH PACKAGE...    rewrites the files
//
// `plant` reads the keys of sites, one a line, and numbers them from 0. All are planted at once, but
// do nothing until the package `mutant`, whose import path is SWITCH, turns one on. So one build
// serves them all (Untch, Offutt and Harrold, "Mutation analysis using mutant schemata", 1993).
package main

import (
	"bytes"
	"encoding/json"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// A source is a file whose types are known.
type source struct {
	*types.Info
	fset *token.FileSet
	pkg  *types.Package
	file *ast.File
}

// load reads the files that a build of these packages uses.
func load(packages []string) (sources []source) {
	command := exec.Command("go", append([]string{"list", "-export", "-deps", "-json"}, packages...)...)
	command.Stderr = os.Stderr
	listing := json.NewDecoder(bytes.NewReader(must(command.Output())))
	fset, exports := token.NewFileSet(), map[string]string{}
	config := types.Config{Importer: importer.ForCompiler(fset, "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(exports[path])
	})}
	for listing.More() {
		var listed struct {
			ImportPath, Dir, Export string
			GoFiles                 []string
			DepOnly                 bool
		}
		must(0, listing.Decode(&listed))
		if exports[listed.ImportPath] = listed.Export; listed.DepOnly {
			continue
		}
		var files []*ast.File
		for _, name := range listed.GoFiles {
			files = append(files, must(parser.ParseFile(fset, filepath.Join(listed.Dir, name), nil, 0)))
		}
		info := &types.Info{
			Types:      map[ast.Expr]types.TypeAndValue{},
			Selections: map[*ast.SelectorExpr]*types.Selection{},
		}
		pkg := must(config.Check(listed.ImportPath, fset, files, info))
		for _, file := range files {
			sources = append(sources, source{info, fset, pkg, file})
		}
	}
	return sources
}

func main() {
	switch {
	case len(os.Args) > 2 && os.Args[1] == "list":
		for _, source := range load(os.Args[2:]) {
			for _, site := range source.sites() {
				must(0, json.NewEncoder(os.Stdout).Encode(site))
			}
		}
	case len(os.Args) > 3 && os.Args[1] == "plant":
		numbers := map[string]int{}
		for line := range strings.Lines(string(must(io.ReadAll(os.Stdin)))) {
			numbers[strings.TrimSpace(line)] = len(numbers)
		}
		for _, source := range load(os.Args[3:]) {
			source.plant(numbers, os.Args[2])
		}
	default:
		log.Fatal("usage: mutator list PACKAGE... | mutator plant SWITCH PACKAGE...")
	}
}
