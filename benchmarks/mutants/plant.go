package main

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"os"
	"slices"
	"strconv"
	"strings"
)

// An edit replaces the text between two positions. In its own text, # is the mutant's number.
type edit struct {
	from, to token.Pos
	text     string
	rank     int // Orders the edits at one position, so that mutants nest.
}

const closing, opening = -1, 1

// wrap puts text around a node. No operand is copied, so each is still evaluated once.
func wrap(node ast.Node, before, after string, inner ...edit) []edit {
	return append(inner, edit{node.Pos(), node.Pos(), before, opening}, edit{node.End(), node.End(), after, closing})
}

func replace(from, to token.Pos, text string) edit { return edit{from, to, text, opening} }

// plant rewrites a file with those of its sites that have numbers.
func (s source) plant(numbers map[string]int, switchPath string) {
	var edits []edit
	var helpers string
	imports := map[string]string{switchPath: "mutant"}
	qualify := func(pkg *types.Package) string {
		if pkg == s.pkg {
			return ""
		}
		imports[pkg.Path()] = "mutant_" + pkg.Name()
		return imports[pkg.Path()]
	}
	// Sites come outermost first, so they open in that order and close in the other.
	for i, site := range s.sites() {
		if n, ok := numbers[site.Key]; ok {
			for _, e := range site.edits {
				edits = append(edits, edit{e.from, e.to, strings.ReplaceAll(e.text, "#", strconv.Itoa(n)), e.rank * (i + 1)})
			}
			if site.helper != nil {
				helpers += strings.ReplaceAll(site.helper(qualify), "#", strconv.Itoa(n))
			}
		}
	}
	if edits == nil {
		return
	}
	for path, name := range imports {
		edits = append(edits, replace(s.file.Name.End(), s.file.Name.End(), fmt.Sprintf("; import %s %q", name, path)))
	}
	slices.SortFunc(edits, func(a, b edit) int {
		return cmp.Or(cmp.Compare(a.from, b.from), cmp.Compare(a.rank, b.rank), cmp.Compare(a.text, b.text))
	})
	file := s.fset.File(s.file.Pos())
	original, done := must(os.ReadFile(file.Name())), 0
	var text []byte
	for _, e := range edits {
		text = append(append(text, original[done:file.Offset(e.from)]...), e.text...)
		done = file.Offset(e.to)
	}
	must(0, os.WriteFile(file.Name(), slices.Concat(text, original[done:], []byte(helpers)), 0o644))
}
